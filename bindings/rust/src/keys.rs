use crate::{Algorithm, Error, error::check, ffi};
use std::ffi::{c_uint, c_void};
use std::sync::{Arc, OnceLock};
use std::{fmt, ptr};
use zeroize::{ZeroizeOnDrop, Zeroizing};

/// One of libpqov's signers or verifiers.
pub(crate) struct Prepared {
    pub(crate) object: *mut c_void,
    free: unsafe extern "C" fn(*mut c_void),
}

// SAFETY: pqov.h lets any thread use and free them.
unsafe impl Send for Prepared {}
// SAFETY: and lets threads share them.
unsafe impl Sync for Prepared {}

type New = unsafe extern "C" fn(*mut *mut c_void, ffi::Alg, *const u8, usize, c_uint) -> ffi::Status;

impl Prepared {
    fn new(
        new: New,
        free: unsafe extern "C" fn(*mut c_void),
        algorithm: Algorithm,
        key: &[u8],
        flags: c_uint,
    ) -> Result<Self, Error> {
        let mut object = ptr::null_mut();
        // SAFETY: the key goes with its length, and is copied.
        check(unsafe { new(&mut object, algorithm.0, key.as_ptr(), key.len(), flags) })?;
        Ok(Self { object, free })
    }
}

impl Drop for Prepared {
    fn drop(&mut self) {
        // SAFETY: nothing else owns the object. Freeing a signer wipes it.
        unsafe { (self.free)(self.object) }
    }
}

/// A signature's raw bytes, as in the command's `.sig` files. Verifying checks their length.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Signature(Vec<u8>);

impl From<&[u8]> for Signature {
    fn from(bytes: &[u8]) -> Self {
        Self(bytes.to_vec())
    }
}

impl From<Signature> for Vec<u8> {
    fn from(signature: Signature) -> Self {
        signature.0
    }
}

impl AsRef<[u8]> for Signature {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl signature::SignatureEncoding for Signature {
    type Repr = Vec<u8>;
}

/// A public key. It expands itself at its first verification, and its clones share that.
#[derive(Clone)]
pub struct VerifyingKey {
    algorithm: Algorithm,
    bytes: Arc<[u8]>,
    verifier: Arc<OnceLock<Prepared>>,
}

impl VerifyingKey {
    /// The key with these raw bytes.
    pub fn from_bytes(algorithm: Algorithm, bytes: &[u8]) -> Result<Self, Error> {
        if bytes.len() != algorithm.public_key_len() {
            return Err(Error::Length);
        }
        Ok(Self { algorithm, bytes: bytes.into(), verifier: Arc::default() })
    }

    /// The raw key, which does not name its algorithm.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Its algorithm.
    pub fn algorithm(&self) -> Algorithm {
        self.algorithm
    }

    /// The bytes that `pqov info` shows in hex.
    pub fn fingerprint(&self) -> [u8; 32] {
        let (mut out, pk) = ([0; 32], self.as_bytes());
        // SAFETY: each buffer goes with its length.
        let status = unsafe {
            ffi::pqov_fingerprint(self.algorithm.0, out.as_mut_ptr(), out.len(), pk.as_ptr(), pk.len())
        };
        check(status).expect("the key has its algorithm's length");
        out
    }

    /// An equal key that verifies faster, against a secret random digest of the key. This is for UOV only.
    ///
    /// An invalid signature then passes with probability 2^-128, and whoever can read the process's memory can
    /// forge signatures for that object and its clones.
    pub fn compressed(&self) -> Result<Self, Error> {
        Ok(Self { verifier: Arc::new(self.prepare(ffi::VERIFIER_COMPRESS)?.into()), ..self.clone() })
    }

    fn prepare(&self, flags: c_uint) -> Result<Prepared, Error> {
        Prepared::new(ffi::pqov_verifier_new, ffi::pqov_verifier_free, self.algorithm, &self.bytes, flags)
    }

    pub(crate) fn verifier(&self) -> Result<&Prepared, Error> {
        if let Some(verifier) = self.verifier.get() {
            return Ok(verifier);
        }
        let new = self.prepare(0)?;
        Ok(self.verifier.get_or_init(|| new))
    }
}

impl signature::Verifier<Signature> for VerifyingKey {
    fn verify(&self, msg: &[u8], Signature(sig): &Signature) -> signature::Result<()> {
        let verifier = self.verifier()?.object;
        // SAFETY: the verifier lives as long as self, and each buffer goes with its length.
        Ok(check(unsafe {
            ffi::pqov_verifier_verify(verifier, sig.as_ptr(), sig.len(), msg.as_ptr(), msg.len())
        })?)
    }
}

impl PartialEq for VerifyingKey {
    fn eq(&self, other: &Self) -> bool {
        self.algorithm == other.algorithm && self.bytes == other.bytes
    }
}

impl Eq for VerifyingKey {}

impl fmt::Debug for VerifyingKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("VerifyingKey").field("algorithm", &self.algorithm).finish_non_exhaustive()
    }
}

/// A secret key, expanded for signing. It is wiped when dropped, and `Debug` shows only its algorithm.
pub struct SigningKey {
    public: VerifyingKey,
    bytes: Zeroizing<Vec<u8>>,
    pub(crate) signer: Prepared,
}

impl SigningKey {
    /// `fill` writes the public and the secret key.
    fn new(
        algorithm: Algorithm,
        fill: impl FnOnce(&mut [u8], &mut [u8]) -> ffi::Status,
    ) -> Result<Self, Error> {
        let mut pk = vec![0; algorithm.public_key_len()];
        let mut bytes = Zeroizing::new(vec![0; algorithm.secret_key_len()]);
        check(fill(&mut pk, &mut bytes))?;
        let signer = Prepared::new(ffi::pqov_signer_new, ffi::pqov_signer_free, algorithm, &bytes, 0)?;
        Ok(Self { public: VerifyingKey::from_bytes(algorithm, &pk)?, bytes, signer })
    }

    /// A new key, from the system's randomness.
    pub fn generate(algorithm: Algorithm) -> Result<Self, Error> {
        // SAFETY: each buffer goes with its length.
        Self::new(algorithm, |pk, sk| unsafe {
            ffi::pqov_keypair(algorithm.0, pk.as_mut_ptr(), pk.len(), sk.as_mut_ptr(), sk.len())
        })
    }

    /// The key that a secret, uniformly random seed stands for.
    pub fn from_seed(algorithm: Algorithm, seed: &[u8]) -> Result<Self, Error> {
        // SAFETY: each buffer goes with its length.
        Self::new(algorithm, |pk, sk| unsafe {
            ffi::pqov_keypair_from_seed(
                algorithm.0,
                pk.as_mut_ptr(),
                pk.len(),
                sk.as_mut_ptr(),
                sk.len(),
                seed.as_ptr(),
                seed.len(),
            )
        })
    }

    /// The key with these raw bytes. Checking them costs a key generation.
    pub fn from_bytes(algorithm: Algorithm, bytes: &[u8]) -> Result<Self, Error> {
        if bytes.len() != algorithm.secret_key_len() {
            return Err(Error::Length);
        }
        Self::new(algorithm, |pk, sk| {
            sk.copy_from_slice(bytes);
            // SAFETY: each buffer goes with its length.
            unsafe {
                ffi::pqov_public_key_from_secret(
                    algorithm.0,
                    pk.as_mut_ptr(),
                    pk.len(),
                    sk.as_ptr(),
                    sk.len(),
                )
            }
        })
    }

    /// The raw key, which starts with its seed.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Its algorithm.
    pub fn algorithm(&self) -> Algorithm {
        self.public.algorithm
    }

    pub(crate) fn signature(
        &self,
        fill: impl FnOnce(*mut u8, usize) -> ffi::Status,
    ) -> Result<Signature, Error> {
        let mut sig = vec![0; self.algorithm().signature_len()];
        check(fill(sig.as_mut_ptr(), sig.len()))?;
        Ok(Signature(sig))
    }

    /// For known-answer tests only: with a repeated salt, one faulty signature reveals the key.
    pub fn hazmat_sign_with_salt(&self, msg: &[u8], salt: &[u8]) -> Result<Signature, Error> {
        let (alg, sk) = (self.algorithm().0, self.as_bytes());
        // SAFETY: each buffer goes with its length.
        self.signature(|sig, len| unsafe {
            ffi::pqov_hazmat_sign_with_salt(
                alg,
                sig,
                len,
                msg.as_ptr(),
                msg.len(),
                sk.as_ptr(),
                sk.len(),
                salt.as_ptr(),
                salt.len(),
            )
        })
    }
}

impl signature::Signer<Signature> for SigningKey {
    /// The salt comes from the system's randomness.
    fn try_sign(&self, msg: &[u8]) -> signature::Result<Signature> {
        // SAFETY: the signer lives as long as self, and each buffer goes with its length.
        Ok(self.signature(|sig, len| unsafe {
            ffi::pqov_signer_sign(self.signer.object, sig, len, msg.as_ptr(), msg.len())
        })?)
    }
}

impl AsRef<VerifyingKey> for SigningKey {
    fn as_ref(&self) -> &VerifyingKey {
        &self.public
    }
}

impl signature::KeypairRef for SigningKey {
    type VerifyingKey = VerifyingKey;
}

impl ZeroizeOnDrop for SigningKey {}

impl fmt::Debug for SigningKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SigningKey").field("algorithm", &self.algorithm()).finish_non_exhaustive()
    }
}
