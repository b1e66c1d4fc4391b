//! Batches, streams and compressed verifiers. These need the features uov-is and snova-i-k.

use pqov::signature::{Keypair, Signer, Verifier};
use pqov::{Error, Signature, SigningKey, Stream, VerifyingKey};
use std::io::Write;

fn key_of(name: &str) -> SigningKey {
    SigningKey::generate(name.parse().unwrap()).unwrap()
}

fn each_kind_of_key(test: impl Fn(&SigningKey, &VerifyingKey)) {
    let (uov, snova) = (key_of("uov-Is-pkc-skc"), key_of("snova-I-K"));
    test(&uov, &uov.verifying_key());
    test(&uov, &uov.verifying_key().compressed().unwrap());
    test(&snova, &snova.verifying_key());
}

#[test]
fn a_batch_has_a_verdict_on_each_signature() {
    each_kind_of_key(|key, public| {
        let msgs: Vec<_> = (0..70).map(|len| vec![7; 3 * len]).collect();
        let mut signatures = key.sign_many(&msgs).unwrap();
        for (msg, signature) in msgs.iter().zip(&signatures) {
            public.verify(msg, signature).unwrap();
        }
        public.verify_many(&msgs, &signatures).unwrap();
        public.verify_many(&msgs[..0], &key.sign_many(&msgs[..0]).unwrap()).unwrap();
        for (msgs, signatures) in [(&msgs[..], &signatures[..69]), (&msgs[..0], &signatures[..])] {
            let error = public.verify_many(msgs, signatures).unwrap_err();
            assert!(error.to_string().contains("counts") && error.valid() == vec![false; msgs.len()]);
        }

        // The short one and the long one would join into two good ones.
        let joined = [signatures[5].as_ref(), signatures[6].as_ref()].concat();
        (signatures[5], signatures[6]) = (joined[..10].into(), joined[10..].into());
        (signatures[0], signatures[69]) = (signatures[1].clone(), Signature::from(&[][..]));
        let error = public.verify_many(&msgs, &signatures).unwrap_err();
        assert_eq!(error.valid(), (0..70).map(|i| ![0, 5, 6, 69].contains(&i)).collect::<Vec<_>>());
        assert_eq!(error.to_string(), "not valid: 4 of 70 signatures");
    });
}

#[test]
fn a_stream_is_the_message_so_far() {
    each_kind_of_key(|key, public| {
        let (mut stream, mut whole) = (Stream::new().unwrap(), Vec::new());
        for len in [0, 1, 135, 1000] {
            let (before, piece) = (key.sign_stream(&stream).unwrap(), vec![len as u8; len]);
            public.verify(&whole, &before).unwrap();
            assert_eq!(stream.write(&piece).unwrap(), len);
            whole.extend(piece);
            public.verify_stream(&stream, &key.sign(&whole)).unwrap();
            assert_eq!(public.verify_stream(&stream, &before).is_ok(), len == 0);
        }
        public.verify_stream(&stream, &key.sign(&whole).as_ref()[1..].into()).unwrap_err();
    });
}

#[test]
fn only_uov_is_compressed() {
    let public = key_of("uov-Is-pkc").verifying_key();
    assert_eq!(public.compressed(), Ok(public));
    assert_eq!(key_of("snova-I-K").verifying_key().compressed(), Err(Error::CannotCompress));
}
