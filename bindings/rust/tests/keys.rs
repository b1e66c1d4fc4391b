//! Keys as a user holds them. These need the features uov-is and uov-ip.

use pqov::pkcs8::der::{Decode, Encode, Tag, asn1::AnyRef};
use pqov::pkcs8::pkcs5::pbes2::{self, Kdf, Pbkdf2Params, ScryptParams};
use pqov::pkcs8::{DecodePrivateKey, DecodePublicKey, EncodePrivateKey, EncodePublicKey, LineEnding, spki};
use pqov::pkcs8::{EncryptedPrivateKeyInfoRef, pkcs5};
use pqov::signature::{Keypair, Signer, Verifier};
use pqov::{Algorithm, Error, Signature, SigningKey, VerifyingKey};
use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::{env, fs, path::Path, process::Command, thread};

fn stored(name: &str) -> Vec<u8> {
    fs::read(Path::new("../../unit_tests/stored").join(name)).unwrap()
}

fn key_of(name: &str) -> SigningKey {
    SigningKey::generate(name.parse().unwrap()).unwrap()
}

#[test]
fn threads_share_keys() {
    let key = key_of("uov-Is-pkc-skc");
    thread::scope(|scope| {
        for len in 0..4 {
            let (key, public, msg) = (&key, key.verifying_key(), vec![7; len]);
            scope.spawn(move || {
                let signature = key.sign(&msg);
                assert_ne!(signature, key.sign(&msg));
                public.verify(&msg, &signature).unwrap();
                public.verify(b"other", &signature).unwrap_err();
                public.verify(&msg, &signature.as_ref()[1..].into()).unwrap_err();
            });
        }
    });
    thread::spawn(move || drop(key)).join().unwrap();
}

#[test]
fn bad_input_is_an_error() {
    for name in ["uov-Ip", "", "uov-Is\0"] {
        assert_eq!(name.parse::<Algorithm>(), Err(Error::UnknownAlgorithm));
    }
    let key = key_of("uov-Is-pkc");
    let mut damaged = key.as_bytes().to_vec();
    damaged[1000] ^= 1;
    assert_eq!(SigningKey::from_bytes(key.algorithm(), &damaged).unwrap_err(), Error::DamagedKey);
    assert_eq!(SigningKey::from_bytes(key.algorithm(), &[]).unwrap_err(), Error::Length);
    assert_eq!(SigningKey::from_seed(key.algorithm(), &[]).unwrap_err(), Error::Length);
    assert_eq!(VerifyingKey::from_bytes(key.algorithm(), &[]).unwrap_err(), Error::Length);
    assert!(key.algorithm().meets_level() && !key_of("uov-Ip-r2-pkc").algorithm().meets_level());
    assert_eq!(
        [key.algorithm(), "uov-Ip-r2".parse().unwrap()].map(Algorithm::standing),
        ["meets", "weakened"]
    );

    let mut mismatched = stored("oqs.key.der");
    *mismatched.last_mut().unwrap() ^= 1;
    SigningKey::from_pkcs8_der(&mismatched).unwrap_err();
    SigningKey::from_pkcs8_der(&stored("oqs.pub.der")).unwrap_err();
    VerifyingKey::from_public_key_der(&stored("oqs.pub.der")[..1000]).unwrap_err();
    let ed25519 = String::from_utf8(stored("release/ed25519.pub.pem")).unwrap();
    assert!(matches!(VerifyingKey::from_public_key_pem(&ed25519), Err(spki::Error::OidUnknown { .. })));
}

#[test]
fn stored_keys_and_signatures() {
    for form in ["oqs", "bouncy-castle"] {
        let key = SigningKey::from_pkcs8_der(&stored(&format!("{form}.key.der"))).unwrap();
        let public = VerifyingKey::from_public_key_der(&stored(&format!("{form}.pub.der"))).unwrap();
        assert_eq!(
            (key.algorithm().name(), key.as_bytes()),
            ("uov-Ip-r2-pkc-skc", &stored("bare.key.raw")[..])
        );
        assert_eq!(key.verifying_key(), public);
        public.verify(&stored("message.txt"), &stored("signature.raw")[..].into()).unwrap();
    }
    let seed_only = SigningKey::from_pkcs8_der(&stored("release/seed-only.key.der")).unwrap();
    assert_eq!(seed_only.to_pkcs8_pem(LineEnding::LF).unwrap().as_bytes(), stored("default.key.pem"));
}

#[test]
fn stored_encrypted_keys() {
    let text = |name| String::from_utf8(stored(name)).unwrap();
    let (passphrase, der) = (text("passphrase.txt"), stored("encrypted.key.der"));
    let untidy = format!("\u{feff}{}\n", text("encrypted.key.pem")).replace('\n', "\r\n");
    let key = SigningKey::from_pkcs8_encrypted_pem(&untidy, passphrase.trim_end()).unwrap();
    assert_eq!(key.as_bytes(), stored("bare.key.raw"));
    assert_eq!(
        SigningKey::from_pkcs8_encrypted_der(&der, passphrase.trim_end()).unwrap().as_bytes(),
        key.as_bytes()
    );
    let wrong = SigningKey::from_pkcs8_encrypted_der(&der, "wrong").unwrap_err();
    assert_eq!(wrong, pkcs5::Error::DecryptFailed.into());
}

#[test]
fn a_costly_encryption_is_refused() {
    let der = stored("encrypted.key.der");
    let sealed = EncryptedPrivateKeyInfoRef::try_from(&der[..]).unwrap();
    let scheme = sealed.encryption_algorithm.pbes2().unwrap();
    let usual = *scheme.kdf.pbkdf2().unwrap();
    let pbkdf2 = |iteration_count| Kdf::Pbkdf2(Pbkdf2Params { iteration_count, ..usual });
    let scrypt = |cost_parameter, block_size, parallelization| {
        Kdf::Scrypt(ScryptParams {
            salt: usual.salt,
            cost_parameter,
            block_size,
            parallelization,
            key_length: None,
        })
    };
    for (kdf, is_run) in [
        (pbkdf2(1), true),
        (pbkdf2(0), false),
        (pbkdf2(10_000_001), false),
        (scrypt(16, 8, 1), true),
        (scrypt(0, 8, 1), false),
        (scrypt(1 << 14, 8, 129), false),
        (scrypt(1 << 20, 8, 1), false),
    ] {
        let expected = if is_run { pkcs5::Error::DecryptFailed } else { kdf.to_alg_params_invalid() };
        let mut changed = sealed.clone();
        changed.encryption_algorithm = pbes2::Parameters { kdf, ..scheme.clone() }.into();
        let error = SigningKey::from_pkcs8_encrypted_der(&changed.to_der().unwrap(), "wrong").unwrap_err();
        assert_eq!(error, expected.into());
    }
}

/// A tag with its length and contents.
fn tagged(tag: u8, parts: &[&[u8]]) -> Vec<u8> {
    AnyRef::new(Tag::from_der(&[tag]).unwrap(), &parts.concat()).unwrap().to_der().unwrap()
}

#[test]
fn the_oid_tells_the_round_of_a_secret_key() {
    // 1.3.6.1.4.1.22554.2.14, Bouncy Castle's UOV.
    let identifier = |arcs| tagged(0x30, &[&tagged(6, &[b"\x2b\x06\x01\x04\x01\x81\xb0\x1a\x02\x0e", arcs])]);
    let secret = |arcs, sk: &[u8]| {
        SigningKey::from_pkcs8_der(&tagged(0x30, &[&[2, 1, 0], &identifier(arcs), &tagged(4, &[sk])]))
    };
    let public = |arcs, pk: &[u8]| {
        VerifyingKey::from_public_key_der(&tagged(0x30, &[&identifier(arcs), &tagged(3, &[&[0], pk])]))
    };
    for (arcs, name) in [
        (&[6][..], "uov-Ip-r2-pkc-skc"),
        (&[6, 2], "uov-Ip-r2-pkc-skc"),
        (&[6, 3], "uov-Ip-r3-pkc-skc"),
        (&[3, 2], "uov-Is-pkc-skc"),
        (&[3, 3], "uov-Is-pkc-skc"),
    ] {
        let key = secret(arcs, &stored("bare.key.raw")).unwrap();
        assert_eq!(key.algorithm().name(), name);
        assert_eq!(public(arcs, key.verifying_key().as_bytes()).unwrap(), key.verifying_key());
    }
    let weakened = key_of("uov-Ip-r2-pkc");
    secret(&[5, 2], weakened.as_bytes()).unwrap();
    secret(&[5, 3], weakened.as_bytes()).unwrap_err();
    public(&[5, 3], weakened.verifying_key().as_bytes()).unwrap_err();
}

#[test]
fn second_version_of_pkcs8() {
    let (first, pk) = (stored("bouncy-castle.key.der"), stored("bare.pub.raw"));
    let long = |tag: u8, body: &[u8]| [&[tag, 0x82], &(body.len() as u16).to_be_bytes()[..], body].concat();
    let with = |pk: &[u8]| {
        long(0x30, &[&[2, 1, 1], &first[5..], &[0xa0, 0], &long(0x81, &[&[0], pk].concat())].concat())
    };
    assert_eq!(SigningKey::from_pkcs8_der(&with(&pk)).unwrap().verifying_key().as_bytes(), pk);
    SigningKey::from_pkcs8_der(&with(&vec![0; pk.len()])).unwrap_err();
}

#[test]
#[ignore = "needs PQOV_COMMAND, the path of the pqov command"]
fn same_files_as_the_command() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let run = |line: &str| {
        let mut command = Command::new(env::var("PQOV_COMMAND").unwrap());
        let done = command.args(line.split(' ')).current_dir(folder).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        if done.status.success() { Ok(text(done.stdout)) } else { Err(text(done.stderr)) }
    };
    let read = |name| fs::read_to_string(folder.join(name)).unwrap();
    fs::write(folder.join("m"), "data").unwrap();
    // An error where there is no such form, or a key would be taken for the other round's.
    let convert = |form, name| {
        run(&format!("convert --oid {form} -o - {name}"))
            .inspect_err(|why| assert!(why.contains("has no OID") || why.contains("read back"), "{why}"))
    };
    for algorithm in Algorithm::all() {
        run(&format!("keygen -f -a {algorithm} -o k")).and(run("sign -f -k k.key m")).unwrap();
        let key = SigningKey::from_pkcs8_pem(&read("k.key")).unwrap();
        let public = VerifyingKey::from_public_key_pem(&read("k.pub")).unwrap();
        assert_eq!((key.algorithm(), &key.verifying_key()), (algorithm, &public));
        assert!(*key.to_pkcs8_pem(LineEnding::LF).unwrap() == read("k.key"), "{algorithm}");
        assert!(public.to_public_key_pem(LineEnding::LF).unwrap() == read("k.pub"), "{algorithm}");
        let fingerprint: String = public.fingerprint().iter().map(|byte| format!("{byte:02x}")).collect();
        assert!(run("info k.pub").unwrap().contains(&fingerprint));

        public.verify(b"data", &Signature::from(&fs::read(folder.join("m.sig")).unwrap()[..])).unwrap();
        fs::write(folder.join("m.sig"), key.sign(b"data")).unwrap();
        run("verify -p k.pub m").unwrap();

        for form in ["oqs", "bouncy-castle"] {
            if let Ok(pem) = convert(form, "k.key") {
                assert_eq!(SigningKey::from_pkcs8_pem(&pem).unwrap().verifying_key(), public);
            }
            if let Ok(pem) = convert(form, "k.pub") {
                assert_eq!(VerifyingKey::from_public_key_pem(&pem).unwrap(), public);
            }
        }
    }
}

const SEED: &[u8; 32] = b"a seed that no freed block keeps";
/// Parts of it at each of the three offsets, short enough that one lies within a line.
const IN_BASE64: [&[u8]; 6] =
    [b"YSBzZWVkIHRo", b"IHNlZWQgdGhh", b"c2VlZCB0aGF0", b"ZWQgYmxvY2sg", b"ZCBibG9jayBr", b"IGJsb2NrIGtl"];
static FREED_WITH_SEED: AtomicUsize = AtomicUsize::new(0);

struct Watcher;

// SAFETY: the system's allocator does the work.
unsafe impl GlobalAlloc for Watcher {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as the caller promises. The block is zeroed, so that all of it may be read.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the block is still allocated. A key's seed is near its start.
        let start = unsafe { std::slice::from_raw_parts(block, layout.size().min(256)) };
        let has = |part: &[u8]| start.windows(part.len()).any(|bytes| bytes == part);
        FREED_WITH_SEED.fetch_add(usize::from(has(SEED) || IN_BASE64.into_iter().any(has)), SeqCst);
        // SAFETY: as the caller promises.
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static WATCHER: Watcher = Watcher;

#[test]
fn secrets_are_neither_shown_nor_left() {
    for name in ["uov-Is-pkc-skc", "uov-Ip-r2-pkc"] {
        let key = SigningKey::from_seed(name.parse().unwrap(), SEED).unwrap();
        assert_eq!(format!("{key:?}"), format!("SigningKey {{ algorithm: {name}, .. }}"));
        SigningKey::from_pkcs8_pem(&key.to_pkcs8_pem(LineEnding::LF).unwrap()).unwrap();
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("watched.key");
        key.write_pkcs8_der_file(&path).unwrap();
        SigningKey::read_pkcs8_der_file(&path).unwrap();
        key.write_pkcs8_pem_file(&path, LineEnding::LF).unwrap();
        SigningKey::read_pkcs8_pem_file(&path).unwrap();
    }
    assert_eq!(FREED_WITH_SEED.load(SeqCst), 0);
    drop(std::hint::black_box(SEED.to_vec()));
    assert_eq!(FREED_WITH_SEED.load(SeqCst), 1);
}
