//! SubjectPublicKeyInfo and PKCS#8, in the forms of docs/file-formats.md.

use crate::oids::{Form, Identity, identities};
use crate::{Algorithm, SigningKey, VerifyingKey, files, pem};
use pkcs8::der::asn1::{AnyRef, BitStringRef};
use pkcs8::der::{self, Decode, Document, Encode, SecretDocument, Tag, TagNumber, Tagged};
use pkcs8::spki::{self, DecodePublicKey, EncodePublicKey};
use pkcs8::{DecodePrivateKey, EncodePrivateKey, LineEnding};
use std::path::Path;
use zeroize::Zeroizing;

const ATTRIBUTES: Tag = Tag::ContextSpecific { constructed: true, number: TagNumber(0) };
const PUBLIC_KEY: Tag = Tag::ContextSpecific { constructed: false, number: TagNumber(1) };

const PUBLIC_LABEL: &str = "PUBLIC KEY";
const SECRET_LABEL: &str = "PRIVATE KEY";

fn read(path: impl AsRef<Path>) -> der::Result<Zeroizing<Vec<u8>>> {
    Ok(files::read(path.as_ref())?)
}

fn write(path: impl AsRef<Path>, bytes: &[u8], mode: u32) -> der::Result<()> {
    Ok(files::write(path.as_ref(), bytes, mode)?)
}

fn contents(field: AnyRef<'_>, tag: Tag) -> der::Result<&[u8]> {
    field.tag().assert_eq(tag)?;
    Ok(field.value())
}

fn unwrap(bytes: &[u8]) -> der::Result<&[u8]> {
    contents(AnyRef::from_der(bytes)?, Tag::OctetString)
}

/// What an AlgorithmIdentifier may stand for, the likelier first.
fn candidates(identifier: AnyRef<'_>) -> spki::Result<Vec<Identity>> {
    let oid = AnyRef::from_der(contents(identifier, Tag::Sequence)?)?;
    let bytes = contents(oid, Tag::ObjectIdentifier)?;
    let found: Vec<_> = identities().into_iter().filter(|row| row.oid == bytes).collect();
    if found.is_empty() { Err(spki::Error::OidUnknown { oid: oid.decode_as()? }) } else { Ok(found) }
}

/// The default form, and the contents of its AlgorithmIdentifier.
fn identify(algorithm: Algorithm) -> spki::Result<(Form, Vec<u8>)> {
    let row =
        identities().into_iter().find(|row| row.algorithm == algorithm).ok_or(spki::Error::KeyMalformed)?;
    Ok((row.form, AnyRef::new(Tag::ObjectIdentifier, &row.oid)?.to_der()?))
}

fn public_key(row: &Identity, bits: &[u8]) -> Option<VerifyingKey> {
    let is_wrapped = row.form == Form::Wrapped && bits.len() != row.algorithm.public_key_len();
    VerifyingKey::from_bytes(row.algorithm, if is_wrapped { unwrap(bits).ok()? } else { bits }).ok()
}

impl DecodePublicKey for VerifyingKey {
    fn from_public_key_der(bytes: &[u8]) -> spki::Result<Self> {
        let [identifier, bits] = Vec::<AnyRef>::from_der(bytes)?[..] else {
            return Err(spki::Error::KeyMalformed);
        };
        let bits = BitStringRef::try_from(bits)?.as_bytes().ok_or(spki::Error::KeyMalformed)?;
        candidates(identifier)?.iter().find_map(|row| public_key(row, bits)).ok_or(spki::Error::KeyMalformed)
    }

    fn from_public_key_pem(text: &str) -> spki::Result<Self> {
        Self::from_public_key_der(&pem::decode(text.as_bytes(), PUBLIC_LABEL)?)
    }

    fn read_public_key_der_file(path: impl AsRef<Path>) -> spki::Result<Self> {
        Self::from_public_key_der(&read(path)?)
    }

    fn read_public_key_pem_file(path: impl AsRef<Path>) -> spki::Result<Self> {
        Self::from_public_key_der(&pem::decode(&read(path)?, PUBLIC_LABEL)?)
    }
}

impl EncodePublicKey for VerifyingKey {
    fn to_public_key_der(&self) -> spki::Result<Document> {
        let (form, identifier) = identify(self.algorithm())?;
        let key = match form {
            Form::Wrapped => AnyRef::new(Tag::OctetString, self.as_bytes())?.to_der()?,
            _ => self.as_bytes().to_vec(),
        };
        let bits = [&[0], &key[..]].concat();
        Ok(Document::encode_msg(&vec![
            AnyRef::new(Tag::Sequence, &identifier)?,
            AnyRef::new(Tag::BitString, &bits)?,
        ])?)
    }

    fn write_public_key_der_file(&self, path: impl AsRef<Path>) -> spki::Result<()> {
        Ok(write(path, self.to_public_key_der()?.as_bytes(), files::PUBLIC)?)
    }

    fn write_public_key_pem_file(&self, path: impl AsRef<Path>, ending: LineEnding) -> spki::Result<()> {
        Ok(write(path, self.to_public_key_pem(ending)?.as_bytes(), files::PUBLIC)?)
    }
}

/// Any public key that is stored with it, inside or in `beside`, must be its own.
fn secret_key(row: &Identity, octets: &[u8], beside: Option<&[u8]>) -> Option<SigningKey> {
    let payload = if row.form == Form::Bare { octets } else { unwrap(octets).ok()? };
    let (sk, inside) = payload.split_at_checked(row.algorithm.secret_key_len())?;
    let key = SigningKey::from_bytes(row.algorithm, sk).ok()?;
    let own: &VerifyingKey = key.as_ref();
    let is_sound = (inside.is_empty() || (row.form == Form::Oqs && inside == own.as_bytes()))
        && beside.is_none_or(|bits| public_key(row, bits).as_ref() == Some(own));
    is_sound.then_some(key)
}

impl DecodePrivateKey for SigningKey {
    fn from_pkcs8_der(bytes: &[u8]) -> pkcs8::Result<Self> {
        let malformed = || pkcs8::Error::from(spki::Error::KeyMalformed);
        let fields = Vec::<AnyRef>::from_der(bytes)?;
        let [version, identifier, octets, ref optional @ ..] = fields[..] else {
            return Err(malformed());
        };
        let has_attributes = optional.first().is_some_and(|field| field.tag() == ATTRIBUTES);
        let beside = match (version.decode_as::<u8>()?, &optional[usize::from(has_attributes)..]) {
            (0 | 1, []) => None,
            (1, &[field]) => Some(contents(field, PUBLIC_KEY)?.strip_prefix(&[0]).ok_or_else(malformed)?),
            _ => return Err(malformed()),
        };
        let octets = contents(octets, Tag::OctetString)?;
        candidates(identifier)?.iter().find_map(|row| secret_key(row, octets, beside)).ok_or_else(malformed)
    }

    fn from_pkcs8_pem(text: &str) -> pkcs8::Result<Self> {
        Self::from_pkcs8_der(&pem::decode(text.as_bytes(), SECRET_LABEL)?)
    }

    fn read_pkcs8_der_file(path: impl AsRef<Path>) -> pkcs8::Result<Self> {
        Self::from_pkcs8_der(&read(path)?)
    }

    fn read_pkcs8_pem_file(path: impl AsRef<Path>) -> pkcs8::Result<Self> {
        Self::from_pkcs8_der(&pem::decode(&read(path)?, SECRET_LABEL)?)
    }
}

impl EncodePrivateKey for SigningKey {
    fn to_pkcs8_der(&self) -> pkcs8::Result<SecretDocument> {
        let (form, identifier) = identify(self.algorithm())?;
        let inside = if form == Form::Oqs { self.as_ref().as_bytes() } else { &[] };
        let mut octets = Zeroizing::new([self.as_bytes(), inside].concat());
        if form != Form::Bare {
            octets = Zeroizing::new(AnyRef::new(Tag::OctetString, &octets)?.to_der()?);
        }
        let fields = vec![
            AnyRef::new(Tag::Integer, &[0])?,
            AnyRef::new(Tag::Sequence, &identifier)?,
            AnyRef::new(Tag::OctetString, &octets)?,
        ];
        Ok(SecretDocument::encode_msg(&fields)?)
    }

    fn write_pkcs8_der_file(&self, path: impl AsRef<Path>) -> pkcs8::Result<()> {
        Ok(write(path, self.to_pkcs8_der()?.as_bytes(), files::SECRET)?)
    }

    fn write_pkcs8_pem_file(&self, path: impl AsRef<Path>, ending: LineEnding) -> pkcs8::Result<()> {
        Ok(write(path, self.to_pkcs8_pem(ending)?.as_bytes(), files::SECRET)?)
    }
}
