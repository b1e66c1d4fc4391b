//! The first record of each algorithm's KAT file, against the digests in unit_tests/vectors.

use aes::cipher::{BlockEncrypt, KeyInit};
use pqov::signature::{Keypair, Verifier};
use pqov::{Algorithm, SigningKey};
use sha2::{Digest, Sha256};

/// NIST's AES-256 CTR_DRBG, as the KAT generators use it.
#[derive(Default)]
struct Drbg {
    key: [u8; 32],
    counter: u128,
}

impl Drbg {
    fn new(seed: &[u8]) -> Self {
        let mut drbg = Self::default();
        drbg.update(seed);
        drbg
    }

    fn stream(&mut self, len: usize) -> Vec<u8> {
        let cipher = aes::Aes256::new(&self.key.into());
        let blocks = (0..len.div_ceil(16)).flat_map(|_| {
            self.counter = self.counter.wrapping_add(1);
            let mut block = self.counter.to_be_bytes().into();
            cipher.encrypt_block(&mut block);
            block
        });
        blocks.take(len).collect()
    }

    fn update(&mut self, seed: &[u8]) {
        let state: Vec<u8> = self.stream(48).iter().zip(seed).map(|(a, b)| a ^ b).collect();
        self.key = state[..32].try_into().unwrap();
        self.counter = u128::from_be_bytes(state[32..].try_into().unwrap());
    }

    fn draw(&mut self, len: usize) -> Vec<u8> {
        let bytes = self.stream(len);
        self.update(&[0; 48]);
        bytes
    }
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02X}")).collect()
}

fn first_record(algorithm: Algorithm, title: &str) -> String {
    let mut requests = Drbg::new(&(0..48).collect::<Vec<_>>());
    let (seed, msg) = (requests.draw(48), requests.draw(33));
    let mut drbg = Drbg::new(&seed);
    let key = SigningKey::from_seed(algorithm, &drbg.draw(algorithm.seed_len())).unwrap();
    let signature = key.hazmat_sign_with_salt(&msg, &drbg.draw(16)).unwrap();
    key.verifying_key().verify(&msg, &signature).unwrap();
    let sm = if title.starts_with("SNOVA") { [signature.as_ref(), &msg] } else { [&msg, signature.as_ref()] }
        .concat();
    let [seed, msg, pk, sk] = [&seed, &msg, key.verifying_key().as_bytes(), key.as_bytes()].map(hex);
    format!(
        "# {title}\n\ncount = 0\nseed = {seed}\nmlen = 33\nmsg = {msg}\npk = {pk}\nsk = {sk}\nsmlen = {}\nsm = {}\n\n",
        sm.len(),
        hex(&sm)
    )
}

fn uov_title(set: &str, variant: &str) -> String {
    let rows = include_str!("../../../src/sets.txt").lines();
    let row = rows
        .map(|line| line.split_whitespace().collect::<Vec<_>>())
        .find(|row| row.starts_with(&["uov", &set[4..]]));
    let dimensions = &row.unwrap()[2..5];
    format!("OV({})-{variant}", dimensions.join(","))
}

#[test]
fn every_algorithm() {
    let uov = include_str!("../../../unit_tests/vectors/kat-digests.tsv");
    let snova = include_str!("../../../unit_tests/vectors/snova-kat-digests.tsv");
    let mut checked = 0;
    for line in uov.lines().chain(snova.lines()).filter(|line| !line.starts_with('#')) {
        let row: Vec<_> = line.split('\t').collect();
        let (name, title) = match row[..3] {
            [set, variant, "10"] => (format!("{set}-{variant}"), uov_title(set, variant)),
            [name, "ssk", _] => (name.to_owned(), name.to_owned()),
            _ => continue,
        };
        if let Ok(algorithm) = name.parse() {
            assert_eq!(
                hex(&Sha256::digest(first_record(algorithm, &title))).to_lowercase(),
                row[4],
                "{name}"
            );
            checked += 1;
        }
    }
    assert_eq!(checked, Algorithm::all().count());
}
