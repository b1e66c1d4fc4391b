//! The worker for Rust. ../compare.py says what a worker does.

use pqov::pkcs8::{DecodePrivateKey, DecodePublicKey};
use pqov::signature::{Signer, Verifier};
use pqov::{Signature, SigningKey, VerifyingKey};
use std::{env, error::Error, fs, hint::black_box, io, time::Instant};

fn main() -> Result<(), Box<dyn Error>> {
    let (key, pem) = (SigningKey::read_pkcs8_pem_file("k.key")?, fs::read_to_string("k.pub")?);
    let public = VerifyingKey::from_public_key_pem(&pem)?;
    let (mut msgs, mut signatures) = (Vec::new(), Vec::new());
    for name in env::args().skip(1) {
        msgs.push(fs::read(&name)?);
        signatures.push(Signature::from(&fs::read(name + ".sig")?[..]));
    }
    for line in io::stdin().lines() {
        let line = line?;
        let (operation, repeats) = line.split_once(' ').ok_or("no count of repeats")?;
        let start = Instant::now();
        for _ in 0..repeats.parse::<usize>()? {
            match operation {
                "sign" => msgs.iter().try_for_each(|msg| key.try_sign(msg).map(drop))?,
                "verify" => {
                    msgs.iter().zip(&signatures).try_for_each(|(msg, sig)| public.verify(msg, sig))?
                }
                "sign-many" => drop(black_box(key.sign_many(&msgs)?)),
                "verify-many" => public.verify_many(&msgs, &signatures)?,
                "load-public-pem" => {
                    for _ in &msgs {
                        black_box(VerifyingKey::from_public_key_pem(&pem)?);
                    }
                }
                _ => return Err("unknown operation".into()),
            }
        }
        println!("{}", start.elapsed().as_nanos());
    }
    Ok(())
}
