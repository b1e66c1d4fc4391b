//! Key files on disk, and as people save them. These need the feature uov-is.

use pqov::pkcs8::{DecodePrivateKey, DecodePublicKey, EncodePrivateKey, EncodePublicKey, LineEnding};
use pqov::signature::Keypair;
use pqov::{SigningKey, VerifyingKey};
use std::fs;

fn key() -> SigningKey {
    SigningKey::generate("uov-Is-pkc-skc".parse().unwrap()).unwrap()
}

#[test]
#[cfg(unix)]
fn a_file_is_replaced_whole_and_a_secret_one_is_private() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let (key, folder) = (key(), tempfile::tempdir().unwrap());
    let public = key.verifying_key();
    let [path, old, link] = ["key", "old", "link"].map(|name| folder.path().join(name));
    type Writer<'a> = &'a dyn Fn(&std::path::Path) -> bool;
    let writers: [(bool, Writer); 4] = [
        (true, &|path| key.write_pkcs8_pem_file(path, LineEnding::LF).is_ok()),
        (true, &|path| key.write_pkcs8_der_file(path).is_ok()),
        (false, &|path| public.write_public_key_pem_file(path, LineEnding::LF).is_ok()),
        (false, &|path| public.write_public_key_der_file(path).is_ok()),
    ];
    fs::write(&old, "old").unwrap();
    fs::set_permissions(&old, PermissionsExt::from_mode(0o644)).unwrap();
    symlink(&old, &link).unwrap();
    for (is_secret, write) in writers {
        fs::hard_link(&old, &path).unwrap();
        assert!(write(&path) && !write(&link) && !write(&folder.path().join("missing/key")));
        // Whoever had the old file open sees none of the new one.
        assert_eq!(fs::read(&old).unwrap(), b"old");
        assert!(!is_secret || fs::metadata(&path).unwrap().permissions().mode() & 0o777 == 0o600);
        assert!(fs::metadata(&path).unwrap().len() > 66_000);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
        fs::remove_file(&path).unwrap();
    }
    SigningKey::read_pkcs8_pem_file("/dev/zero").unwrap_err();
}

fn untidy(pem: &str) -> Vec<Vec<u8>> {
    let (begin, rest) = pem.split_once('\n').unwrap();
    let (body, end) = rest.trim_end().rsplit_once('\n').unwrap();
    let marked = format!("\u{feff}{pem}").replace('\n', "\r\n");
    let texts = [
        format!("{pem}\n"),
        format!("\n \n{pem}\n\t\n"),
        format!("Zo\u{eb}'s key\n{pem}Regards\n"),
        format!("{begin}\n{}\n{end}", body.replace('\n', "")),
        pem.replace('\n', " \n    "),
        pem.replace('\n', "\r"),
        marked.clone(),
    ];
    let wide =
        [u16::to_le_bytes, u16::to_be_bytes].map(|order| marked.encode_utf16().flat_map(order).collect());
    texts.map(String::into_bytes).into_iter().chain(wide).collect()
}

#[test]
fn untidy_pem_gives_the_same_key() {
    let (key, file) = (key(), tempfile::NamedTempFile::new().unwrap());
    let public = key.verifying_key();
    for bytes in untidy(&key.to_pkcs8_pem(LineEnding::LF).unwrap()) {
        fs::write(&file, &bytes).unwrap();
        assert_eq!(SigningKey::read_pkcs8_pem_file(&file).unwrap().as_bytes(), key.as_bytes());
        if let Ok(text) = String::from_utf8(bytes) {
            assert_eq!(SigningKey::from_pkcs8_pem(&text).unwrap().as_bytes(), key.as_bytes());
        }
    }
    for bytes in untidy(&public.to_public_key_pem(LineEnding::LF).unwrap()) {
        fs::write(&file, &bytes).unwrap();
        assert_eq!(VerifyingKey::read_public_key_pem_file(&file).unwrap(), public);
        if let Ok(text) = String::from_utf8(bytes) {
            assert_eq!(VerifyingKey::from_public_key_pem(&text).unwrap(), public);
        }
    }
}

#[test]
fn damaged_pem_is_refused() {
    let pem = key().verifying_key().to_public_key_pem(LineEnding::LF).unwrap();
    for bad in ["", &format!("# {pem}"), &pem[..pem.len() - 10], &pem.replacen('A', "?", 1)] {
        VerifyingKey::from_public_key_pem(bad).unwrap_err();
    }
    assert!(SigningKey::from_pkcs8_pem(&pem).unwrap_err().to_string().contains("PRIVATE KEY"));
}
