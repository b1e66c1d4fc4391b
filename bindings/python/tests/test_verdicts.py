"""The verdicts that every interface must agree on. The file's header explains each type of group."""

import contextlib
import json

import jwt
import pqov
import pytest

from helpers.harness import ROOT

GROUPS = json.loads((ROOT / "unit_tests/vectors/verdicts.json").read_text())["testGroups"]
ALGS = ["uov-Is", "uov-Ip-r3", "snova-24-5-4"]
pqov.jwt.register()


def public_half(group):
    key = pqov.load_secret_key(bytes.fromhex(group["privateKeyDer"]))
    assert key.algorithm == group["algorithm"]
    return key.public_key()


def file_of(test):
    return test["text"].encode() if "text" in test else bytes.fromhex(test["hex"])


def signature_checks(group, test):
    key, sig, msg = public_half(group), bytes.fromhex(test["sig"]), bytes.fromhex(test["msg"])
    # A key is prepared at its second use.
    yield from [lambda: key.verify(sig, msg)] * 2
    yield lambda: key.verify(sig, pqov.Message(msg))
    yield lambda: key.verify_many([sig] * 20, [msg] * 20)
    if key.algorithm in pqov.algorithms("uov"):
        compressed = pqov.PublicKey.from_public_bytes(key.algorithm, key.public_bytes_raw(), compress=True)
        yield lambda: compressed.verify(sig, msg)


def key_checks(read):
    def checks(group, test):
        def check():
            key = read(test)
            assert test["result"] == "valid" and key.algorithm == group["algorithm"]
            assert "thumbprint" not in group or key.thumbprint() == group["thumbprint"]
            key.verify(bytes.fromhex(group["sig"]), bytes.fromhex(group["msg"]))

        yield check

    return checks


def read_secret_file(test):
    return pqov.load_secret_key(file_of(test), test.get("passphrase", "").encode() or None).public_key()


def decode(token, *key):
    assert jwt.decode(token, *key)["sub"] == "alice"


def decode_with_set(token, jwks):
    decode(token, pqov.jwt.KeySet.from_dict(jwks).key_for(token))


def token_checks(group, test):
    key = public_half(group)
    if "Padding" not in test["flags"]:
        yield lambda: decode(test["token"], key, ALGS)
        if pqov.standing(key.algorithm) != "weakened":
            yield lambda: decode_with_set(test["token"], pqov.jwt.to_jwks([key]))


# For each type of group, the calls that must all give the verdict, and the exceptions that mean "invalid".
RUNNERS = {
    "SignatureVerify": (signature_checks, pqov.InvalidSignature),
    "PublicKeyFile": (key_checks(lambda test: pqov.load_public_key(file_of(test))), ValueError),
    "PrivateKeyFile": (key_checks(read_secret_file), ValueError),
    "PublicJwk": (key_checks(lambda test: pqov.PublicKey.from_jwk(test["jwk"])), (ValueError, TypeError)),
    "PrivateJwk": (key_checks(lambda test: pqov.SecretKey.from_jwk(test["jwk"]).public_key()), ValueError),
    "Token": (token_checks, jwt.PyJWTError),
    "TokenWithKeySet": (
        lambda _, test: [lambda: decode_with_set(test["token"], test["jwks"])],
        jwt.PyJWTError,
    ),
}


@pytest.mark.parametrize(
    "group, test",
    [pytest.param(group, test, id=str(test["tcId"])) for group in GROUPS for test in group["tests"]],
)
def test_verdict(group, test):
    checks, refusal = RUNNERS[group["type"]]
    for check in checks(group, test):
        with contextlib.nullcontext() if test["result"] == "valid" else pytest.raises(refusal):
            check()
