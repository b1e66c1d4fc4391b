"""JSON Web Keys, and tokens through PyJWT."""

import base64
import json

import jwt
import pqov
import pytest

from helpers.harness import ROOT

STORED = ROOT / "unit_tests/stored/js"
pqov.jwt.register()


def base64url(data):
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()


def token_with(header, key):
    signed = f"{base64url(json.dumps(header).encode())}.{base64url(b'{}')}"
    return f"{signed}.{base64url(key.sign(signed.encode()))}"


def test_what_javascript_has_stored():
    private = json.loads((STORED / "snova-I-K.key.jwk").read_text())
    key, token = pqov.SecretKey.from_jwk(private), (STORED / "snova-I-K.jwt").read_text().strip()
    kid = jwt.get_unverified_header(token)["kid"]
    assert key.to_jwk() == private and key.public_key().thumbprint() == kid
    published = (STORED / "snova-I-K.jwks").read_text()
    assert pqov.jwt.to_jwks([key.public_key()]) == json.loads(published)
    assert jwt.decode(token, pqov.jwt.KeySet.from_json(published)[kid]) == {"sub": "alice"}


@pytest.mark.parametrize(
    "algorithm, alg",
    [
        ("uov-Is-classic", "uov-Is"),
        ("uov-Ip-r3-pkc", "uov-Ip-r3"),
        ("snova-I-S-aes",) * 2,
        ("snova-24-5-4",) * 2,
    ],
)
def test_every_variant_comes_back_compact(algorithm, alg):
    key = pqov.SecretKey.generate(algorithm)
    jwk = key.to_jwk()
    assert (jwk["kty"], jwk["alg"], len(jwk["priv"])) == ("AKP", alg, 43 if "uov" in alg else 64)
    token = jwt.encode({"n": 1}, key, alg)
    published = {name: jwk[name] for name in ("kty", "alg", "pub")}
    for public in pqov.PublicKey.from_jwk(published), pqov.SecretKey.from_jwk(jwk).public_key():
        assert jwt.decode(token, public, [alg]) == {"n": 1}


@pytest.mark.parametrize(
    "change, cause",
    [
        ({"kty": "OKP"}, "kty"),
        ({"alg": "uov-is"}, "unknown"),
        ({"alg": "uov-Is-pkc-skc"}, "unknown"),
        ({"alg": "uov-Ip-r2"}, "weakened"),
        ({"alg": ["uov-Is"]}, "unknown"),
        ({"use": "enc"}, "use"),
        ({"key_ops": ["verify"]}, "key_ops"),
        ({"priv": None}, "no string"),
        ({"priv": "A" * 42 + "B"}, "canonical"),
        ({"priv": "A" * 43 + "="}, "canonical"),
        ({"priv": "A" * 43}, "not the public key"),
        ({"priv": "AAAA"}, "32"),
    ],
)
def test_bad_jwks(key, change, cause):
    with pytest.raises(ValueError, match=cause):
        pqov.SecretKey.from_jwk(key.to_jwk() | change)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("algorithm", ["uov-Ip-r2-pkc-skc", "snova-I-X"])
def test_sets_without_an_alg(algorithm):
    key = pqov.SecretKey.generate(algorithm)
    for export in key.to_jwk, key.public_key().to_jwk:
        with pytest.raises(ValueError, match=pqov.standing(algorithm)):
            export()
    with pytest.raises(jwt.InvalidKeyError):
        jwt.encode({}, key, "uov-Is")


def test_only_compact_public_keys_are_published(key):
    with pytest.raises(ValueError, match="compact"):
        key.convert("classic").public_key().to_jwk()
    with pytest.raises(TypeError, match="only public keys"):
        pqov.jwt.to_jwks([key])
    with pytest.raises(jwt.PyJWKSetError, match=r"no key that can be used.*private"):
        pqov.jwt.KeySet([key.to_jwk()])


@pytest.mark.parametrize(
    "member, cause",
    [
        ({"kty": "oct", "k": "c2VjcmV0"}, "private"),
        ({"kty": "OKP", "crv": "Ed25519", "x": "AAAA", "d": "c2VjcmV0"}, "private"),
        ({"kty": "RSA", "use": "enc"}, "does not let it verify"),
        ({"kty": "akp", "priv": "c2VjcmV0"}, "unknown kind: .* 'akp'"),
    ],
)
def test_a_set_says_why_it_has_no_key(member, cause):
    with pytest.raises(jwt.PyJWKSetError, match=cause) as raised:
        pqov.jwt.KeySet([member])
    assert "c2VjcmV0" not in str(raised.value)


def test_the_key_decides(key):
    others = [None, {"kty": "AKP", "alg": "ML-DSA-44", "pub": ""}]
    keys = pqov.jwt.KeySet(others + pqov.jwt.to_jwks([key.public_key()])["keys"])
    found = keys[key.public_key().thumbprint()]
    assert jwt.decode(token_with({"alg": "uov-Is"}, key), found) == {}
    for token, error in [
        (token_with({"alg": "none"}, key), jwt.InvalidAlgorithmError),
        (token_with({"alg": "snova-I-S"}, key), jwt.InvalidAlgorithmError),
        (token_with({"alg": "uov-Is", "crit": ["x"], "x": 1}, key), jwt.InvalidTokenError),
        (token_with({"alg": "uov-Is"}, pqov.SecretKey.generate()), jwt.InvalidSignatureError),
        (token_with({"alg": "uov-Is"}, key)[:-4], jwt.InvalidSignatureError),
        (jwt.encode({"exp": 1}, key, "uov-Is"), jwt.ExpiredSignatureError),
    ]:
        with pytest.raises(error):
            jwt.decode(token, found)
        with pytest.raises(error):
            jwt.decode(token, key.public_key(), ["uov-Is", "snova-I-S"])
