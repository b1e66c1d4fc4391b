"""JSON Web Keys of RFC 9964's type AKP, as the name of an algorithm and the bytes of its keys."""

from __future__ import annotations

import base64
import functools
import hashlib
import json
import re
from collections.abc import Mapping

from . import _native


def has_alg(algorithm: str) -> bool:
    return _native.standing(algorithm)[0] not in ("weakened", "experimental")


@functools.cache
def alg_of(algorithm: str) -> str:
    """Variants that only store one key in different ways share their alg."""
    if not has_alg(algorithm):
        raise ValueError(f"{algorithm} is {_native.standing(algorithm)[0]}, and has no JWK and no tokens")
    return re.sub("-(classic|pkc|pkc-skc)$", "", algorithm)


@functools.cache
def compact_algorithms() -> dict[str, str]:
    """By alg. Of the variants that share one, the most compact is listed last."""
    return {alg_of(name): name for name in _native.algorithms(None) if has_alg(name)}


def encode(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()


def member_bytes(jwk: Mapping[str, object], name: str) -> bytes:
    text = jwk.get(name)
    if not isinstance(text, str):
        raise ValueError(f'the JWK has no string "{name}"')
    if re.fullmatch("[A-Za-z0-9_-]*", text) and len(text) % 4 != 1:
        data = base64.urlsafe_b64decode(text + "==")
        if encode(data) == text:
            return data
    raise ValueError(f'the JWK\'s "{name}" is not canonical base64url')


def allows(jwk: Mapping[str, object], operation: str) -> bool:
    operations = jwk.get("key_ops", [operation])
    if not isinstance(operations, list) or not all(isinstance(one, str) for one in operations):
        return False
    return jwk.get("use", "sig") == "sig" and operation in operations


def read(jwk: Mapping[str, object], operation: str) -> tuple[str, bytes]:
    """The algorithm and the public key."""
    if not isinstance(jwk, Mapping):
        raise TypeError("a JWK must be a dict, such as json.loads gives")
    if jwk.get("kty") != "AKP":
        raise ValueError('the JWK\'s "kty" is not "AKP"')
    alg = jwk.get("alg")
    if not isinstance(alg, str) or alg not in compact_algorithms():
        raise ValueError(f'the JWK\'s "alg" is {alg!a:.60}, which is unknown, weakened or experimental')
    if operation == "verify" and "priv" in jwk:
        raise ValueError('this JWK is private: it has "priv", which must not be published')
    if "kid" in jwk and not (isinstance(jwk["kid"], str) and jwk["kid"]):
        raise ValueError('the JWK\'s "kid" is empty, or is not a string')
    if not allows(jwk, operation):
        raise ValueError(f'the JWK\'s "use" or "key_ops" does not let it {operation}')
    return compact_algorithms()[alg], member_bytes(jwk, "pub")


def write(algorithm: str, public_key: bytes) -> dict[str, str]:
    if algorithm.endswith("-classic"):
        raise ValueError("a JWK holds a compact public key, and an expanded one cannot be made compact")
    return {"kty": "AKP", "alg": alg_of(algorithm), "pub": encode(public_key)}


def thumbprint(public_jwk: Mapping[str, str]) -> str:
    return encode(
        hashlib.sha256(json.dumps(public_jwk, sort_keys=True, separators=(",", ":")).encode()).digest()
    )
