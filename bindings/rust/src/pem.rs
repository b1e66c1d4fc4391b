//! PEM as editors and shells leave it. RustCrypto's reader takes only the strict form of RFC 7468.

use base64::{Engine, engine::general_purpose::STANDARD};
use base64ct::{Base64, Encoding};
use memchr::memmem;
use pkcs8::der::pem::Error;
use zeroize::Zeroizing;

pub const PUBLIC_LABEL: &str = "PUBLIC KEY";
pub const SECRET_LABEL: &str = "PRIVATE KEY";
pub const ENCRYPTED_LABEL: &str = "ENCRYPTED PRIVATE KEY";

/// UTF-16 in one byte a character, as far as it is ASCII.
fn narrow(units: &[u8], to_unit: fn([u8; 2]) -> u16) -> Zeroizing<Vec<u8>> {
    // Of the right size from the start, since growing would leave a copy behind.
    let mut text = Zeroizing::new(Vec::with_capacity(units.len() / 2));
    text.extend(units.chunks_exact(2).map(|unit| to_unit([unit[0], unit[1]]).min(0xff) as u8));
    text
}

/// White space, the mark with which mail quotes a line, or a byte of a no-break space from a web page.
fn is_filler(byte: u8) -> bool {
    byte.is_ascii_whitespace() | (byte == b'>') | (byte == 0xc2) | (byte == 0xa0)
}

fn is_commented_out(before: &[u8]) -> bool {
    let line = &before[memchr::memrchr2(b'\n', b'\r', before).map_or(0, |at| at + 1)..];
    line.iter().find(|byte| !is_filler(**byte)) == Some(&b'#')
}

/// Puts the base64 of the first block with this label into `digits`, which is allocated only once.
fn gather(digits: &mut Vec<u8>, text: &[u8], label: &'static str) -> Result<(), Error> {
    let text = match text {
        [0xff, 0xfe, rest @ ..] | rest @ [1..=0x7f, 0, ..] => &narrow(rest, u16::from_le_bytes)[..],
        [0xfe, 0xff, rest @ ..] | rest @ [0, 1..=0x7f, ..] => &narrow(rest, u16::from_be_bytes)[..],
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => rest,
    };
    let (begin, end) = (format!("-----BEGIN {label}-----"), format!("-----END {label}-----"));
    let unexpected = Error::UnexpectedTypeLabel { expected: label };
    let (before, block) = text.split_at(memmem::find(text, begin.as_bytes()).ok_or(unexpected)?);
    if is_commented_out(before) {
        return Err(Error::PreEncapsulationBoundary);
    }
    // Other software would take the certificate's key, which may be another.
    if label == PUBLIC_LABEL && memmem::find(text, b"-----BEGIN CERTIFICATE-----").is_some() {
        return Err(unexpected);
    }
    // Base64 has no dash. Without its END, a public block would take in a secret one that follows.
    let block = &block[begin.len()..];
    let (body, rest) = block.split_at(memchr::memchr(b'-', block).unwrap_or(0));
    if !rest.starts_with(end.as_bytes()) {
        return Err(Error::PostEncapsulationBoundary);
    }
    digits.reserve_exact(body.len());
    let mut start = 0;
    for stop in memchr::memchr2_iter(b'\n', b'\r', body).chain([body.len()]) {
        digits.extend_from_slice(&body[std::mem::replace(&mut start, stop + 1)..stop]);
    }
    // Without an early exit, which lets the compiler look at many bytes at once.
    if digits.iter().fold(false, |found, byte| found | is_filler(*byte)) {
        digits.retain(|byte| !is_filler(*byte));
    }
    Ok(())
}

/// The DER in the first block with this label, decoded in constant time and wiped when it is dropped.
pub fn decode_secret(text: &[u8], label: &'static str) -> Result<Zeroizing<Vec<u8>>, Error> {
    let mut bytes = Zeroizing::new(Vec::new());
    gather(&mut bytes, text, label)?;
    let len = Base64::decode_in_place(&mut bytes).map_err(base64ct::Error::from)?.len();
    bytes.truncate(len);
    Ok(bytes)
}

/// The same without that care, which would make a public key several times slower to load.
pub fn decode_public(text: &[u8], label: &'static str) -> Result<Vec<u8>, Error> {
    let mut digits = Vec::new();
    gather(&mut digits, text, label)?;
    Ok(STANDARD.decode(digits).map_err(|_| base64ct::Error::InvalidEncoding)?)
}
