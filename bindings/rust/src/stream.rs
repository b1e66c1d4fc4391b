//! Messages in pieces.

use crate::{Error, Signature, SigningKey, VerifyingKey, error::check, ffi};
use std::{ffi::c_void, fmt, io, ptr};

/// A message that is written in pieces, in constant memory.
///
/// It belongs to no key, and may grow after it was signed or verified.
pub struct Stream(*mut c_void);

// SAFETY: a stream is tied to no thread.
unsafe impl Send for Stream {}
// SAFETY: signing and verifying only read it, and writing needs `&mut`.
unsafe impl Sync for Stream {}

impl Stream {
    /// The empty message. This fails only for lack of memory.
    pub fn new() -> Result<Self, Error> {
        let mut stream = ptr::null_mut();
        // SAFETY: it only writes the pointer.
        check(unsafe { ffi::pqov_stream_init(&mut stream) })?;
        Ok(Self(stream))
    }
}

impl io::Write for Stream {
    fn write(&mut self, piece: &[u8]) -> io::Result<usize> {
        // SAFETY: the stream lives as long as self, and the piece goes with its length.
        check(unsafe { ffi::pqov_stream_update(self.0, piece.as_ptr(), piece.len()) })
            .map_err(io::Error::other)?;
        Ok(piece.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        // SAFETY: nothing else owns the stream.
        unsafe { ffi::pqov_stream_free(self.0) }
    }
}

impl fmt::Debug for Stream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stream").finish_non_exhaustive()
    }
}

impl SigningKey {
    /// Like `try_sign`, for all that has been written to `msg`. `verify` accepts the signature too.
    pub fn sign_stream(&self, msg: &Stream) -> signature::Result<Signature> {
        // SAFETY: the signer and the stream outlive the call, and the buffer goes with its length.
        Ok(self.signature(|sig, len| unsafe {
            ffi::pqov_signer_sign_final(self.signer.object, sig, len, msg.0)
        })?)
    }
}

impl VerifyingKey {
    /// Like `verify`, for all that has been written to `msg`.
    pub fn verify_stream(&self, msg: &Stream, signature: &Signature) -> signature::Result<()> {
        let (verifier, sig) = (self.verifier()?.object, signature.as_ref());
        // SAFETY: the verifier and the stream outlive the call, and the signature goes with its length.
        Ok(check(unsafe { ffi::pqov_verifier_verify_final(verifier, sig.as_ptr(), sig.len(), msg.0) })?)
    }
}
