//! The verdicts that every interface must agree on. The file's header explains each type of group.
//! These need the features uov-is, uov-ip, snova-i-k and snova-24-5-4.

use pqov::pkcs8::{DecodePrivateKey, DecodePublicKey};
use pqov::signature::{Keypair, Verifier};
use pqov::{Signature, SigningKey, Stream, VerifyingKey};
use serde_json::Value;
use std::{fs, io::Write};

fn bytes(digits: &Value) -> Vec<u8> {
    hex::decode(digits.as_str().unwrap()).unwrap()
}

/// The verdicts of every way to check the signature.
fn signature_verdicts(group: &Value, test: &Value) -> Vec<bool> {
    let key = SigningKey::from_pkcs8_der(&bytes(&group["privateKeyDer"])).unwrap().verifying_key();
    assert_eq!(group["algorithm"], key.algorithm().name());
    let (msg, sig) = (bytes(&test["msg"]), Signature::from(&bytes(&test["sig"])[..]));
    let mut stream = Stream::new().unwrap();
    stream.write_all(&msg).unwrap();
    let mut verdicts = vec![key.verify(&msg, &sig).is_ok(), key.verify_stream(&stream, &sig).is_ok()];
    verdicts.extend(key.compressed().map(|key| key.verify(&msg, &sig).is_ok()));
    match key.verify_many(&[&msg; 20], &vec![sig; 20]) {
        Ok(()) => verdicts.push(true),
        Err(error) => verdicts.extend(error.valid()),
    }
    verdicts
}

fn read_key(secret: bool, test: &Value) -> Option<VerifyingKey> {
    let content = test["text"].as_str().map_or_else(|| bytes(&test["hex"]), |text| text.into());
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, &content).unwrap();
    let key = match (secret, test["encoding"] == "pem", test["passphrase"].as_str()) {
        (false, true, _) => return VerifyingKey::read_public_key_pem_file(&file).ok(),
        (false, false, _) => return VerifyingKey::read_public_key_der_file(&file).ok(),
        (true, true, None) => SigningKey::read_pkcs8_pem_file(&file),
        (true, false, None) => SigningKey::read_pkcs8_der_file(&file),
        (true, true, Some(phrase)) => SigningKey::from_pkcs8_encrypted_pem(test["text"].as_str()?, phrase),
        (true, false, Some(phrase)) => SigningKey::from_pkcs8_encrypted_der(&content, phrase),
    };
    Some(key.ok()?.verifying_key())
}

fn key_verdict(secret: bool, group: &Value, test: &Value) -> bool {
    let Some(key) = read_key(secret, test) else { return false };
    if test["result"] == "valid" {
        assert_eq!(group["algorithm"], key.algorithm().name());
        key.verify(&bytes(&group["msg"]), &Signature::from(&bytes(&group["sig"])[..])).unwrap();
    }
    true
}

#[test]
fn shared_verdicts() {
    let file: Value =
        serde_json::from_slice(&fs::read("../../unit_tests/vectors/verdicts.json").unwrap()).unwrap();
    let (mut count, mut wrong) = (0, Vec::new());
    for group in file["testGroups"].as_array().unwrap() {
        for test in group["tests"].as_array().unwrap() {
            let verdicts = match group["type"].as_str().unwrap() {
                "SignatureVerify" => signature_verdicts(group, test),
                "PublicKeyFile" => vec![key_verdict(false, group, test)],
                "PrivateKeyFile" => vec![key_verdict(true, group, test)],
                "PublicJwk" | "PrivateJwk" | "Token" | "TokenWithKeySet" => continue,
                other => panic!("a group of the unknown type {other}"),
            };
            let is_read = !test["flags"].as_array().unwrap().contains(&"Certificate".into());
            if verdicts.contains(&!(test["result"] == "valid" && is_read)) {
                wrong.push(format!("{}: {}", test["tcId"], test["comment"]));
            }
            count += 1;
        }
    }
    assert!(count > 100 && wrong.is_empty(), "{wrong:#?}");
}
