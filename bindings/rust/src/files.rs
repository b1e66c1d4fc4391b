//! Key files by path. RustCrypto's own functions write in place, and leave what they read unwiped.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;
use zeroize::Zeroizing;

/// As in docs/file-formats.md.
const MAX_BYTES: usize = 32 << 20;

/// The modes of new files, before the umask.
pub const SECRET: u32 = 0o600;
pub const PUBLIC: u32 = 0o666;

pub fn read(path: &Path) -> io::Result<Zeroizing<Vec<u8>>> {
    let mut file = File::open(path)?;
    let (mut bytes, mut len) = (Zeroizing::new(Vec::new()), 0);
    while len <= MAX_BYTES {
        if len == bytes.len() {
            // A vector that grew by itself would free its old block unwiped.
            let mut larger = Zeroizing::new(vec![0; (2 * len).clamp(4096, MAX_BYTES + 1)]);
            larger[..len].copy_from_slice(&bytes);
            bytes = larger;
        }
        match file.read(&mut bytes[len..]) {
            Ok(0) => {
                bytes.truncate(len);
                return Ok(bytes);
            }
            Ok(count) => len += count,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Err(ErrorKind::FileTooLarge.into())
}

/// Puts a new file in the place of any old one, in one step. After an error the path is as it was.
#[cfg_attr(not(unix), allow(unused_variables))]
pub fn write(path: &Path, bytes: &[u8], mode: u32) -> io::Result<()> {
    // Renaming would put the key in the place of a link or a device, not into it.
    if fs::symlink_metadata(path).is_ok_and(|old| !old.is_file()) {
        return Err(ErrorKind::AlreadyExists.into());
    }
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(mode));
    let mut file = builder.prefix(".pqov-").tempfile_in(path.parent().ok_or(ErrorKind::InvalidInput)?)?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}
