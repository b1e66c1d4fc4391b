use crate::ffi;
use std::fmt;

/// Why a key or an algorithm could not be had.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// No algorithm has this name, or its feature is off.
    UnknownAlgorithm,
    /// A key, seed, salt or signature has the wrong length for its algorithm.
    Length,
    /// A secret key is not what its seed stands for.
    DamagedKey,
    /// The algorithm has no compressed verifier.
    CannotCompress,
    /// Another status of pqov.h, such as no memory or no randomness.
    Other(i32),
}

pub(crate) const SIGNATURE: ffi::Status = -1;
const LENGTH: ffi::Status = -3;
const FLAGS: ffi::Status = -7;
const SECRET_KEY: ffi::Status = -9;

pub(crate) fn check(status: ffi::Status) -> Result<(), Error> {
    match status {
        0 => Ok(()),
        LENGTH => Err(Error::Length),
        FLAGS => Err(Error::CannotCompress),
        SECRET_KEY => Err(Error::DamagedKey),
        _ => Err(Error::Other(status)),
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let status = match *self {
            Self::UnknownAlgorithm => return f.write_str("unknown algorithm, or one whose feature is off"),
            Self::CannotCompress => return f.write_str("keys of this algorithm cannot be compressed"),
            Self::Length => LENGTH,
            Self::DamagedKey => SECRET_KEY,
            Self::Other(status) => status,
        };
        // SAFETY: any status has a constant sentence.
        f.write_str(unsafe { ffi::constant(ffi::pqov_strerror(status)) })
    }
}

impl std::error::Error for Error {}

impl From<Error> for signature::Error {
    fn from(error: Error) -> Self {
        Self::from_source(error)
    }
}
