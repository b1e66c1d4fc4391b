//! SubjectPublicKeyInfo and PKCS#8. The C of der.h decides what they mean.

use crate::pem::{ENCRYPTED_LABEL, PUBLIC_LABEL, SECRET_LABEL};
use crate::{Algorithm, SigningKey, VerifyingKey, encryption, ffi, files, pem};
use pkcs8::der::{self, Document, SecretDocument};
use pkcs8::spki::{self, DecodePublicKey, EncodePublicKey, SubjectPublicKeyInfoRef};
use pkcs8::{DecodePrivateKey, EncodePrivateKey, LineEnding, PrivateKeyInfoRef};
use std::{path::Path, ptr, slice};
use zeroize::Zeroizing;

fn read(path: impl AsRef<Path>) -> der::Result<Zeroizing<Vec<u8>>> {
    Ok(files::read(path.as_ref())?)
}

fn write(path: impl AsRef<Path>, bytes: &[u8], mode: u32) -> der::Result<()> {
    Ok(files::write(path.as_ref(), bytes, mode)?)
}

/// The algorithm and the raw key in `der`.
fn decode(der: &[u8], secret: bool) -> spki::Result<(Algorithm, &[u8])> {
    let mut key = ffi::DerKey::new(ptr::null(), ptr::null(), ptr::null());
    // SAFETY: the bytes go with their length.
    match unsafe { ffi::pqov_der_read(&mut key, secret.into(), der.as_ptr(), der.len(), ptr::null()) } {
        0 => {
            let algorithm = Algorithm(key.alg);
            let (start, len) = if secret {
                (key.sk, algorithm.secret_key_len())
            } else {
                (key.pk, algorithm.public_key_len())
            };
            // SAFETY: a key of that length lies there, within der.
            Ok((algorithm, unsafe { slice::from_raw_parts(start, len) }))
        }
        ffi::DER_FOREIGN if secret => {
            let info = PrivateKeyInfoRef::try_from(der).map_err(|_| spki::Error::KeyMalformed)?;
            Err(spki::Error::OidUnknown { oid: info.algorithm.oid })
        }
        ffi::DER_FOREIGN => {
            Err(spki::Error::OidUnknown { oid: SubjectPublicKeyInfoRef::try_from(der)?.algorithm.oid })
        }
        _ => Err(spki::Error::KeyMalformed),
    }
}

/// The secret key if there is one, and otherwise the public key, in the default form.
fn encode(public: &VerifyingKey, secret: Option<&SigningKey>) -> spki::Result<Vec<u8>> {
    let sk = secret.map_or(ptr::null(), |key| key.as_bytes().as_ptr());
    let key = ffi::DerKey::new(public.algorithm().0, public.as_bytes().as_ptr(), sk);
    // SAFETY: the keys have their algorithm's lengths, and without room nothing is written.
    let mut der = vec![0; unsafe { ffi::pqov_der_write(ptr::null_mut(), 0, &key) }];
    // SAFETY: likewise, and the buffer goes with its length.
    match unsafe { ffi::pqov_der_write(der.as_mut_ptr(), der.len(), &key) } {
        0 => Err(spki::Error::KeyMalformed),
        _ => Ok(der),
    }
}

impl DecodePublicKey for VerifyingKey {
    fn from_public_key_der(bytes: &[u8]) -> spki::Result<Self> {
        let (algorithm, pk) = decode(bytes, false)?;
        Self::from_bytes(algorithm, pk).map_err(|_| spki::Error::KeyMalformed)
    }

    fn from_public_key_pem(text: &str) -> spki::Result<Self> {
        Self::from_public_key_der(&pem::decode_public(text.as_bytes(), PUBLIC_LABEL)?)
    }

    fn read_public_key_der_file(path: impl AsRef<Path>) -> spki::Result<Self> {
        Self::from_public_key_der(&read(path)?)
    }

    fn read_public_key_pem_file(path: impl AsRef<Path>) -> spki::Result<Self> {
        Self::from_public_key_der(&pem::decode_public(&read(path)?, PUBLIC_LABEL)?)
    }
}

impl EncodePublicKey for VerifyingKey {
    fn to_public_key_der(&self) -> spki::Result<Document> {
        Ok(Document::try_from(encode(self, None)?)?)
    }

    fn write_public_key_der_file(&self, path: impl AsRef<Path>) -> spki::Result<()> {
        Ok(write(path, self.to_public_key_der()?.as_bytes(), files::PUBLIC)?)
    }

    fn write_public_key_pem_file(&self, path: impl AsRef<Path>, ending: LineEnding) -> spki::Result<()> {
        Ok(write(path, self.to_public_key_pem(ending)?.as_bytes(), files::PUBLIC)?)
    }
}

impl DecodePrivateKey for SigningKey {
    fn from_pkcs8_der(bytes: &[u8]) -> pkcs8::Result<Self> {
        let (algorithm, sk) = decode(bytes, true)?;
        Ok(Self::from_bytes(algorithm, sk).map_err(|_| spki::Error::KeyMalformed)?)
    }

    fn from_pkcs8_pem(text: &str) -> pkcs8::Result<Self> {
        Self::from_pkcs8_der(&pem::decode_secret(text.as_bytes(), SECRET_LABEL)?)
    }

    fn from_pkcs8_encrypted_der(bytes: &[u8], password: impl AsRef<[u8]>) -> pkcs8::Result<Self> {
        Self::from_pkcs8_der(&encryption::decrypt(bytes, password.as_ref())?)
    }

    fn from_pkcs8_encrypted_pem(text: &str, password: impl AsRef<[u8]>) -> pkcs8::Result<Self> {
        Self::from_pkcs8_encrypted_der(&pem::decode_secret(text.as_bytes(), ENCRYPTED_LABEL)?, password)
    }

    fn read_pkcs8_der_file(path: impl AsRef<Path>) -> pkcs8::Result<Self> {
        Self::from_pkcs8_der(&read(path)?)
    }

    fn read_pkcs8_pem_file(path: impl AsRef<Path>) -> pkcs8::Result<Self> {
        Self::from_pkcs8_der(&pem::decode_secret(&read(path)?, SECRET_LABEL)?)
    }
}

impl EncodePrivateKey for SigningKey {
    fn to_pkcs8_der(&self) -> pkcs8::Result<SecretDocument> {
        // The document takes the buffer over, and wipes it.
        Ok(SecretDocument::try_from(encode(self.as_ref(), Some(self))?)?)
    }

    fn write_pkcs8_der_file(&self, path: impl AsRef<Path>) -> pkcs8::Result<()> {
        Ok(write(path, self.to_pkcs8_der()?.as_bytes(), files::SECRET)?)
    }

    fn write_pkcs8_pem_file(&self, path: impl AsRef<Path>, ending: LineEnding) -> pkcs8::Result<()> {
        Ok(write(path, self.to_pkcs8_pem(ending)?.as_bytes(), files::SECRET)?)
    }
}
