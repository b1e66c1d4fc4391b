//! Signing and verifying in batches.

use crate::error::{SIGNATURE, check};
use crate::{Error, Signature, SigningKey, VerifyingKey, ffi};
use std::fmt;

/// Why a batch did not pass, with the verdict on each signature.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BatchError {
    valid: Vec<bool>,
    /// What kept the batch from being judged, if anything did.
    cause: Option<Error>,
}

impl BatchError {
    /// For each message, whether its signature is valid. If the batch could not be judged, all are false.
    pub fn valid(&self) -> &[bool] {
        &self.valid
    }
}

impl fmt::Display for BatchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let invalid = self.valid.iter().filter(|valid| !**valid).count();
        match self.cause {
            None => write!(f, "not valid: {invalid} of {} signatures", self.valid.len()),
            Some(Error::Length) => f.write_str("the counts of messages and signatures differ"),
            Some(cause) => cause.fmt(f),
        }
    }
}

impl std::error::Error for BatchError {}

/// The two arrays that libpqov takes for messages. Each message is asked for its bytes only once.
fn starts_and_lens(msgs: &[impl AsRef<[u8]>]) -> (Vec<*const u8>, Vec<usize>) {
    msgs.iter().map(AsRef::as_ref).map(|msg| (msg.as_ptr(), msg.len())).unzip()
}

impl SigningKey {
    /// A signature of each message, in their order, faster than one by one.
    pub fn sign_many(&self, msgs: &[impl AsRef<[u8]>]) -> signature::Result<Vec<Signature>> {
        let (signer, len) = (self.signer.object, self.algorithm().signature_len());
        let (starts, lens) = starts_and_lens(msgs);
        let mut sigs = vec![0; msgs.len() * len];
        // SAFETY: the signer and the messages outlive the call, and each array goes with its length.
        check(unsafe {
            ffi::pqov_signer_sign_many(
                signer,
                sigs.as_mut_ptr(),
                sigs.len(),
                starts.as_ptr(),
                lens.as_ptr(),
                msgs.len(),
            )
        })?;
        Ok(sigs.chunks_exact(len).map(Signature::from).collect())
    }
}

impl VerifyingKey {
    /// Like `verify`, for each message with its signature, and faster than one by one. It gives `Ok` only if
    /// every signature is valid.
    pub fn verify_many(&self, msgs: &[impl AsRef<[u8]>], signatures: &[Signature]) -> Result<(), BatchError> {
        match self.verdicts(msgs, signatures) {
            Ok(valid) if valid.contains(&false) => Err(BatchError { valid, cause: None }),
            Ok(_) => Ok(()),
            Err(cause) => Err(BatchError { valid: vec![false; msgs.len()], cause: Some(cause) }),
        }
    }

    fn verdicts(&self, msgs: &[impl AsRef<[u8]>], signatures: &[Signature]) -> Result<Vec<bool>, Error> {
        let (count, len) = (msgs.len(), self.algorithm().signature_len());
        if signatures.len() != count {
            return Err(Error::Length);
        }
        // A signature of the wrong length keeps its place as zeros, and is invalid whatever becomes of those.
        let fits = |signature: &Signature| signature.as_ref().len() == len;
        let (mut sigs, mut valid) = (vec![0; count * len], vec![0; count]);
        for (place, signature) in sigs.chunks_exact_mut(len).zip(signatures) {
            if fits(signature) {
                place.copy_from_slice(signature.as_ref());
            }
        }
        let (verifier, (starts, lens)) = (self.verifier()?.object, starts_and_lens(msgs));
        // SAFETY: the verifier and the messages outlive the call, and each array goes with its length.
        let status = unsafe {
            ffi::pqov_verifier_verify_many(
                verifier,
                valid.as_mut_ptr(),
                sigs.as_ptr(),
                sigs.len(),
                starts.as_ptr(),
                lens.as_ptr(),
                count,
            )
        };
        if status != SIGNATURE {
            check(status)?;
        }
        Ok(valid.iter().zip(signatures).map(|(valid, signature)| *valid == 1 && fits(signature)).collect())
    }
}
