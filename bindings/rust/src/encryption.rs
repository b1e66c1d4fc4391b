//! Encrypted PKCS#8. RustCrypto's own reader does any amount of work that a file asks for, and after an error
//! leaves what it has decrypted unwiped.

use pkcs8::pkcs5::{self, pbes2::Kdf};
use pkcs8::{EncryptedPrivateKeyInfoRef, PrivateKeyInfoRef};
use zeroize::Zeroizing;

/// As in docs/file-formats.md.
const MAX_ITERATIONS: u32 = 10_000_000;
const MAX_SCRYPT_WORK: u128 = 1 << 24;
/// OpenSSL's limit, which the command therefore has.
const MAX_SCRYPT_BYTES: u128 = 32 << 20;

fn is_affordable(kdf: &Kdf) -> bool {
    match kdf {
        Kdf::Pbkdf2(pbkdf2) => (1..=MAX_ITERATIONS).contains(&pbkdf2.iteration_count),
        Kdf::Scrypt(scrypt) => {
            let (n, r, p): (u128, u128, u128) =
                (scrypt.cost_parameter.into(), scrypt.block_size.into(), scrypt.parallelization.into());
            (1..=MAX_SCRYPT_WORK).contains(&(n * r * p)) && 128 * r * (n + p) <= MAX_SCRYPT_BYTES
        }
        _ => false,
    }
}

/// The PKCS#8 inside an EncryptedPrivateKeyInfo.
pub fn decrypt(der: &[u8], password: &[u8]) -> pkcs8::Result<Zeroizing<Vec<u8>>> {
    let sealed = EncryptedPrivateKeyInfoRef::try_from(der)?;
    let scheme = sealed.encryption_algorithm.pbes2().ok_or(pkcs5::Error::NoPbes1CryptSupport)?;
    if !is_affordable(&scheme.kdf) {
        return Err(scheme.kdf.to_alg_params_invalid().into());
    }
    let mut plain = Zeroizing::new(sealed.encrypted_data.as_bytes().to_vec());
    let len = scheme.decrypt_in_place(password, &mut plain)?.len();
    plain.truncate(len);
    // One wrong password in 256 gives padding that looks right.
    PrivateKeyInfoRef::try_from(&plain[..]).map_err(|_| pkcs5::Error::DecryptFailed)?;
    Ok(plain)
}
