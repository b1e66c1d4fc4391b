//! PEM as editors and shells leave it. RustCrypto's reader takes only the strict form of RFC 7468.

use base64ct::{Base64, Encoding};
use pkcs8::der::pem::Error;
use zeroize::Zeroizing;

/// Of the right size from the start, since growing would leave a copy behind.
fn gather(bytes: impl Iterator<Item = u8>, most: usize) -> Zeroizing<Vec<u8>> {
    let mut all = Zeroizing::new(Vec::with_capacity(most));
    all.extend(bytes);
    all
}

/// The text in one byte a character, as far as it is ASCII, and without a byte-order mark.
fn narrow(text: &[u8]) -> Zeroizing<Vec<u8>> {
    let (units, to_unit): (_, fn([u8; 2]) -> u16) = match text {
        [0xff, 0xfe, rest @ ..] => (rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => (rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => return Zeroizing::new(rest.to_vec()),
    };
    gather(units.chunks_exact(2).map(|unit| to_unit([unit[0], unit[1]]).min(0xff) as u8), text.len())
}

/// The DER in the first block with this label. Its BEGIN and END must each be alone on a line.
pub fn decode(text: &[u8], label: &'static str) -> Result<Zeroizing<Vec<u8>>, Error> {
    let text = narrow(text);
    let (begin, end) = (format!("-----BEGIN {label}-----"), format!("-----END {label}-----"));
    let mut lines = text.split(|byte| matches!(byte, b'\n' | b'\r')).map(<[u8]>::trim_ascii);
    lines.find(|line| *line == begin.as_bytes()).ok_or(Error::UnexpectedTypeLabel { expected: label })?;
    let count =
        lines.clone().position(|line| line == end.as_bytes()).ok_or(Error::PostEncapsulationBoundary)?;
    let mut bytes = gather(lines.take(count).flatten().copied(), text.len());
    let len = Base64::decode_in_place(&mut bytes).map_err(base64ct::Error::from)?.len();
    bytes.truncate(len);
    Ok(bytes)
}
