"""JSON Web Tokens through PyJWT, which checks the headers and the claims. It needs `pip install '.[jwt]'`.

pqov.jwt.register()
token = jwt.encode({"sub": "alice"}, key, "uov-Is")
claims = jwt.decode(token, key.public_key(), ["uov-Is"])
"""

from __future__ import annotations

import contextlib
import json
from collections.abc import Iterable
from typing import Any

import jwt
from jwt.algorithms import Algorithm
from jwt.jwk_set_cache import JWKSetCache

from . import InvalidSignature, PublicKey, SecretKey, _jwk

__all__ = ["KeySet", "PyJWKClient", "register", "to_jwks"]


class _Algorithm(Algorithm):
    def __init__(self, alg: str) -> None:
        self._alg = alg

    def prepare_key(self, key: object) -> PublicKey | SecretKey:
        if not isinstance(key, (PublicKey, SecretKey)):
            raise jwt.InvalidKeyError(f"{self._alg} needs a key of pqov's, not {type(key).__name__!r}")
        try:
            own = _jwk.alg_of(key.algorithm)
        except ValueError as error:
            raise jwt.InvalidKeyError(str(error)) from None
        if own != self._alg:
            raise jwt.InvalidAlgorithmError(f'the "alg" is "{self._alg}", but the key\'s is "{own}"')
        return key

    def sign(self, msg: bytes, key: PublicKey | SecretKey) -> bytes:
        if not isinstance(key, SecretKey):
            raise jwt.InvalidKeyError("signing needs a SecretKey")
        return key.sign(msg)

    def verify(self, msg: bytes, key: PublicKey | SecretKey, sig: bytes) -> bool:
        try:
            (key.public_key() if isinstance(key, SecretKey) else key).verify(sig, msg)
        except InvalidSignature:
            return False
        return True

    @staticmethod
    def to_jwk(key_obj: PublicKey | SecretKey, as_dict: bool = False) -> Any:
        return key_obj.to_jwk() if as_dict else json.dumps(key_obj.to_jwk())

    @staticmethod
    def from_jwk(jwk: str | dict[str, Any]) -> PublicKey | SecretKey:
        members = json.loads(jwk) if isinstance(jwk, str) else jwk
        return SecretKey.from_jwk(members) if "priv" in members else PublicKey.from_jwk(members)


def register() -> None:
    """Teaches jwt.encode and jwt.decode our algorithms. Calling it again does nothing."""
    for alg in _jwk.compact_algorithms():
        with contextlib.suppress(ValueError):
            jwt.register_algorithm(alg, _Algorithm(alg))


def to_jwks(keys: Iterable[PublicKey]) -> dict[str, Any]:
    """The JWK Set to publish. Each key has its thumbprint as its kid."""
    keys = list(keys)
    if not all(isinstance(key, PublicKey) for key in keys):
        raise TypeError("a key set is for publishing, and takes only public keys")
    return {"keys": [key.to_jwk() | {"kid": key.thumbprint()} for key in keys]}


class _Key(jwt.PyJWK):
    """PyJWK itself knows only the algorithms that come with PyJWT."""

    def __init__(self, jwk: dict[str, Any]) -> None:
        self.key = PublicKey.from_jwk(jwk)
        self.algorithm_name = jwk["alg"]
        self.Algorithm = _Algorithm(jwk["alg"])
        self._jwk_data = {"kty": "AKP", "kid": jwk.get("kid") or self.key.thumbprint()}


def _read_member(jwk: object) -> jwt.PyJWK:
    """Raises a ValueError unless this is a public key for verifying, of ours or of PyJWT's own."""
    if not isinstance(jwk, dict):
        raise ValueError("a JWK must be an object")
    kty = jwk.get("kty")
    if kty == "AKP":
        return _Key(jwk)
    # PyJWT would take these, and then whoever can fetch the set could make tokens.
    if kty == "oct" or "d" in jwk:
        raise ValueError("this JWK is private, and must not be published")
    if not _jwk.allows(jwk, "verify"):
        raise ValueError('the JWK\'s "use" or "key_ops" does not let it verify')
    try:
        return jwt.PyJWK(jwk)
    except jwt.exceptions.MissingCryptographyError:
        raise ValueError(f'PyJWT needs the package cryptography for the "kty" {kty!a:.60}') from None
    except (jwt.PyJWTError, LookupError, NotImplementedError, TypeError):
        # PyJWT's own message would quote the whole key.
        raise ValueError(f'the JWK is damaged or of an unknown kind: its "kty" is {kty!a:.60}') from None


class KeySet(jwt.PyJWKSet):
    """A PyJWKSet that holds our keys beside other public ones. key_for gives the key for jwt.decode.

    As PyJWKSet does, it skips the keys that it cannot use.
    """

    def __init__(self, keys: list[Any]) -> None:
        if not isinstance(keys, list):
            raise jwt.PyJWKSetError('the JWK Set has no array "keys"')
        self.keys = []
        cause = ""
        for jwk in keys:
            try:
                self.keys.append(_read_member(jwk))
            except ValueError as error:
                cause = cause or f"; of the first: {error}"
        if not self.keys:
            raise jwt.PyJWKSetError(f"the JWK Set has no key that can be used{cause}")
        ours: dict[str | None, _Key] = {}
        for key in self.keys:
            if isinstance(key, _Key) and ours.setdefault(key.key_id, key).key != key.key:
                raise jwt.PyJWKSetError(f"two keys of the set have the kid {key.key_id!a:.60}")
        self.keys = [key for key in self.keys if not isinstance(key, _Key) or key is ours[key.key_id]]

    @staticmethod
    def from_dict(obj: dict[str, Any]) -> KeySet:
        if not isinstance(obj, dict) or "keys" not in obj:
            raise jwt.PyJWKSetError('the JWK Set has no array "keys"')
        return KeySet(obj["keys"])

    @staticmethod
    def from_json(data: str | bytes) -> KeySet:
        return KeySet.from_dict(json.loads(data.removeprefix("\ufeff") if isinstance(data, str) else data))

    def key_for(self, token: str | bytes) -> jwt.PyJWK:
        """The key that the token's kid names, which a set of one key can do without.

        Where keys[kid] would raise a KeyError, this raises one of PyJWT's errors, as jwt.decode does.
        """
        kid = jwt.get_unverified_header(token).get("kid")
        for key in self.keys:
            if len(self.keys) == 1 if kid is None else key.key_id == kid:
                return key
        raise jwt.InvalidTokenError(f"the key set has no key with the kid {kid!a:.60}")


class _Cache(JWKSetCache):
    def put(self, jwk_set: Any) -> None:
        super().put(KeySet.from_dict(jwk_set) if isinstance(jwk_set, dict) else jwk_set)


class PyJWKClient(jwt.PyJWKClient):
    """PyJWT's client, with the same arguments, for key sets that may hold our keys."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        if self.jwk_set_cache is not None:
            self.jwk_set_cache = _Cache(self.jwk_set_cache.lifespan)

    def fetch_data(self) -> KeySet:
        return KeySet.from_dict(super().fetch_data())
