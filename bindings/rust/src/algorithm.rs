use crate::{Error, ffi};
use std::{ffi::CString, fmt, ptr, str::FromStr};

/// A parameter set in one variant. It parses from a name, such as `uov-Is-pkc-skc` or `snova-I-K`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Algorithm(pub(crate) ffi::Alg);

// SAFETY: it points into a constant table.
unsafe impl Send for Algorithm {}
// SAFETY: likewise.
unsafe impl Sync for Algorithm {}

impl Algorithm {
    fn new(alg: ffi::Alg) -> Option<Self> {
        (!alg.is_null()).then_some(Self(alg))
    }

    fn ask<T>(self, property: unsafe extern "C" fn(ffi::Alg) -> T) -> T {
        // SAFETY: each property needs only a valid algorithm.
        unsafe { property(self.0) }
    }

    /// Those that the crate's features keep.
    pub fn all() -> impl Iterator<Item = Self> {
        // SAFETY: no scheme means all of them, and any index may be asked for.
        (0..).map_while(|index| Self::new(unsafe { ffi::pqov_alg_of_scheme(ptr::null(), index) }))
    }

    /// Its name in libpqov, which never changes its meaning.
    pub fn name(self) -> &'static str {
        // SAFETY: a name is a constant.
        unsafe { ffi::constant(self.ask(ffi::pqov_alg_name)) }
    }

    /// `meets`, `compatibility`, `experimental` or `weakened`, as `pqov list` prints it.
    pub fn standing(self) -> &'static str {
        // SAFETY: a standing is a constant.
        unsafe { ffi::constant(self.ask(ffi::pqov_alg_standing)) }
    }

    /// False if a known attack puts it below the security level that it was designed for.
    pub fn meets_level(self) -> bool {
        self.ask(ffi::pqov_alg_meets_level) != 0
    }

    /// The bytes of a raw public key.
    pub fn public_key_len(self) -> usize {
        self.ask(ffi::pqov_public_key_bytes)
    }

    /// The bytes of a raw secret key.
    pub fn secret_key_len(self) -> usize {
        self.ask(ffi::pqov_secret_key_bytes)
    }

    /// The bytes of a signature.
    pub fn signature_len(self) -> usize {
        self.ask(ffi::pqov_signature_bytes)
    }

    /// The bytes of a seed.
    pub fn seed_len(self) -> usize {
        self.ask(ffi::pqov_seed_bytes)
    }
}

impl FromStr for Algorithm {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let name = CString::new(name).map_err(|_| Error::UnknownAlgorithm)?;
        // SAFETY: the name ends in a zero, and outlives the call.
        Self::new(unsafe { ffi::pqov_alg_by_name(name.as_ptr()) }).ok_or(Error::UnknownAlgorithm)
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The code chosen for this CPU, such as `avx2`, `neon` or `ref`.
pub fn backend() -> &'static str {
    // SAFETY: a backend's name is a constant.
    unsafe { ffi::constant(ffi::pqov_backend()) }
}
