//! UOV and SNOVA post-quantum signatures, from libpqov. Both are candidates, not standards, and this code is unaudited.
//!
//! ```
//! use pqov::signature::{Keypair, Signer, Verifier};
//!
//! let key = pqov::SigningKey::generate("uov-Is-pkc-skc".parse()?)?;
//! let signature = key.try_sign(b"data")?;
//! key.verifying_key().verify(b"data", &signature)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod algorithm;
mod batch;
mod encoding;
mod encryption;
mod error;
mod ffi;
mod files;
mod keys;
mod pem;
mod stream;

pub use algorithm::{Algorithm, backend};
pub use batch::BatchError;
pub use error::Error;
pub use keys::{Signature, SigningKey, VerifyingKey};
pub use stream::Stream;
pub use {pkcs8, signature};
