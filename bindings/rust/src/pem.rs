//! PEM as editors and shells leave it. RustCrypto's reader takes only the strict form of RFC 7468.

use base64::{Engine, engine::general_purpose::STANDARD};
use base64ct::{Base64, Encoding};
use pkcs8::der::pem::Error;
use zeroize::Zeroizing;

/// UTF-16 in one byte a character, as far as it is ASCII.
fn narrow(units: &[u8], to_unit: fn([u8; 2]) -> u16) -> Zeroizing<Vec<u8>> {
    // Of the right size from the start, since growing would leave a copy behind.
    let mut text = Zeroizing::new(Vec::with_capacity(units.len() / 2));
    text.extend(units.chunks_exact(2).map(|unit| to_unit([unit[0], unit[1]]).min(0xff) as u8));
    text
}

/// Puts the base64 of the first block with this label into `digits`, which is allocated only once.
/// The block's BEGIN and END must each be alone on a line.
fn gather(digits: &mut Vec<u8>, text: &[u8], label: &'static str) -> Result<(), Error> {
    let text = match text {
        [0xff, 0xfe, rest @ ..] => &narrow(rest, u16::from_le_bytes)[..],
        [0xfe, 0xff, rest @ ..] => &narrow(rest, u16::from_be_bytes)[..],
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => rest,
    };
    let (begin, end) = (format!("-----BEGIN {label}-----"), format!("-----END {label}-----"));
    let stops = memchr::memchr2_iter(b'\n', b'\r', text).chain([text.len()]);
    let mut lines =
        stops.scan(0, |start, stop| Some(text[std::mem::replace(start, stop + 1)..stop].trim_ascii()));
    lines.find(|line| *line == begin.as_bytes()).ok_or(Error::UnexpectedTypeLabel { expected: label })?;
    digits.reserve_exact(text.len());
    for line in lines {
        if line == end.as_bytes() {
            return Ok(());
        }
        // Without its END, a public block would take in a secret one that follows.
        if line.starts_with(b"-") {
            break;
        }
        digits.extend_from_slice(line);
    }
    Err(Error::PostEncapsulationBoundary)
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
