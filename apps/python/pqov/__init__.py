"""UOV post-quantum signatures.

key = pqov.SecretKey.generate("uov-Is-pkc-skc")
key.public_key().verify(key.sign(b"data"), b"data")   # raises pqov.InvalidSignature
"""

from __future__ import annotations

import enum
import warnings
from collections.abc import Callable, Iterable
from typing import NoReturn, Protocol, SupportsIndex, final

from . import _native

__all__ = [
    "Encoding",
    "InvalidSignature",
    "PublicKey",
    "SecretKey",
    "algorithms",
    "backend",
    "load_public_key",
    "load_secret_key",
]
__version__: str = _native.VERSION

_PIECE_BYTES = 1 << 18


class _Buffer(Protocol):
    """Any bytes-like object: collections.abc.Buffer, which Python 3.11 lacks."""

    def __buffer__(self, flags: int, /) -> memoryview: ...


class _Readable(Protocol):
    def read(self, size: int, /) -> _Buffer | None: ...


class InvalidSignature(Exception):
    """The signature is not valid for this message and key."""


class Encoding(enum.Enum):
    """How a SubjectPublicKeyInfo or a PKCS#8 key is written."""

    PEM = "PEM"
    DER = "DER"


def algorithms() -> tuple[str, ...]:
    """The names of all algorithms."""
    return _native.algorithms()


def backend() -> str:
    """The code chosen for this CPU: "gfni", "avx2", "ssse3", "neon", "ref" or, on request, "avx512"."""
    return _native.backend()


def _native_encoding(encoding: Encoding) -> int:
    if not isinstance(encoding, Encoding):
        raise TypeError("the encoding must be pqov.Encoding.PEM or pqov.Encoding.DER")
    return _native.PEM if encoding is Encoding.PEM else _native.DER


def _warn_if_weakened(key: _native.Key) -> None:
    algorithm = _native.algorithm(key)
    if not _native.meets_level(algorithm):
        warnings.warn(
            f"{algorithm} is weakened: a known attack puts it below its security level; "
            "use a round-3 set for new keys",
            stacklevel=3,
        )


def _encoded(key: _native.Key, encoding: Encoding, password: _Buffer | None) -> bytes:
    data = _native.dump(key, _native_encoding(encoding), password)
    # Software that reads one form does not read the other.
    if change := _native.form_change(key):
        warnings.warn(
            f"the key's OID changes from {change}, the default for {_native.algorithm(key)}; "
            "`pqov convert --oid` chooses",
            stacklevel=3,
        )
    return data


def _stream_of(file: _Readable) -> _native.Stream:
    if not hasattr(file, "read"):
        raise TypeError(f"a file object opened in binary mode is required, not {type(file).__name__!r}")
    stream = _native.stream_new()
    while True:
        piece = file.read(_PIECE_BYTES)
        # Taking this for the end would sign or verify only a part of the message.
        if piece is None:
            raise BlockingIOError("the file is non-blocking, and has no data ready")
        if isinstance(piece, str):
            raise TypeError("the file must be opened in binary mode")
        if _native.stream_update(stream, piece) == 0:
            return stream


@final
class PublicKey:
    """Verifies signatures. It never changes, and threads may share it."""

    __slots__ = ("__weakref__", "_hash", "_key")
    _hash: int | None
    _key: _native.Key

    def __init__(self) -> None:
        raise TypeError("use SecretKey.public_key, PublicKey.from_public_bytes or load_public_key")

    @classmethod
    def _holding(cls, key: _native.Key, compress: bool = False) -> PublicKey:
        if compress:
            _native.compress(key)
        self = object.__new__(cls)
        self._hash = None
        self._key = key
        return self

    @classmethod
    def from_public_bytes(cls, algorithm: str, data: _Buffer, *, compress: bool = False) -> PublicKey:
        """The key with these raw bytes.

        With compress it verifies faster, against a secret random digest of the key. An invalid signature then
        passes with probability 2^-128, and whoever can read this object's memory can forge for it.
        """
        return cls._holding(_native.from_raw(algorithm, data, False), compress)

    @property
    def algorithm(self) -> str:
        """The algorithm's name, as algorithms() spells it."""
        return _native.algorithm(self._key)

    def verify(self, signature: _Buffer, data: _Buffer) -> None:
        """Raises InvalidSignature unless this is the key's signature of data."""
        objection = _native.objection(self._key, signature, data)
        if objection is not None:
            raise InvalidSignature(objection)

    def verify_file(self, signature: _Buffer, file: _Readable) -> None:
        """Like verify, for the rest of a binary file object, in constant memory."""
        objection = _native.objection(self._key, signature, _stream_of(file))
        if objection is not None:
            raise InvalidSignature(objection)

    def public_bytes(self, encoding: Encoding) -> bytes:
        """The key as a SubjectPublicKeyInfo. Warns if it was loaded under another OID."""
        return _encoded(self._key, encoding, None)

    def public_bytes_raw(self) -> bytes:
        """The key as its specification lays it out, which does not name the algorithm."""
        return _native.dump(self._key, _native.RAW, None)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, PublicKey):
            return NotImplemented
        return _native.same_public_key(self._key, other._key)

    def __hash__(self) -> int:
        if self._hash is None:
            self._hash = hash(self.public_bytes_raw())
        return self._hash

    def __reduce__(self) -> tuple[Callable[[str, bytes], PublicKey], tuple[str, bytes]]:
        return PublicKey.from_public_bytes, (self.algorithm, self.public_bytes_raw())

    def __repr__(self) -> str:
        return f"<pqov.PublicKey {self.algorithm}>"


@final
class SecretKey:
    """Signs. Threads may share it. The secret is kept outside Python's objects, and wiped when it goes."""

    __slots__ = ("__weakref__", "_key", "_public")
    _key: _native.Key
    _public: PublicKey | None

    def __init__(self) -> None:
        raise TypeError("use SecretKey.generate, from_seed, from_secret_bytes or load_secret_key")

    @classmethod
    def _holding(cls, key: _native.Key) -> SecretKey:
        self = object.__new__(cls)
        self._key = key
        self._public = None
        return self

    @classmethod
    def generate(cls, algorithm: str) -> SecretKey:
        """A new key from the system's randomness. Warns if a known attack has weakened the algorithm."""
        key = _native.generate(algorithm)
        _warn_if_weakened(key)
        return cls._holding(key)

    @classmethod
    def from_seed(cls, algorithm: str, seed: _Buffer) -> SecretKey:
        """The key that a secret, uniformly random seed stands for: 32 bytes in UOV. Warns like generate."""
        key = _native.generate(algorithm, seed)
        _warn_if_weakened(key)
        return cls._holding(key)

    @classmethod
    def from_secret_bytes(cls, algorithm: str, data: _Buffer) -> SecretKey:
        """The key with these raw bytes. A damaged expanded key is a ValueError."""
        return cls._holding(_native.from_raw(algorithm, data, True))

    @property
    def algorithm(self) -> str:
        """The algorithm's name, as algorithms() spells it."""
        return _native.algorithm(self._key)

    def public_key(self) -> PublicKey:
        """The public half, which keeps no secret alive."""
        if self._public is None:
            self._public = PublicKey._holding(_native.public_part(self._key))
        return self._public

    def sign(self, data: _Buffer) -> bytes:
        """A signature of data, with a fresh salt."""
        return _native.sign(self._key, data)

    def sign_many(self, messages: Iterable[_Buffer]) -> list[bytes]:
        """A signature of each message, in their order, faster than one by one. After an error, none."""
        return _native.sign_many(self._key, messages)

    def sign_file(self, file: _Readable) -> bytes:
        """Like sign, for the rest of a binary file object, in constant memory."""
        return _native.sign(self._key, _stream_of(file))

    def precompute(self, count: int) -> None:
        """Adds count one-time tokens, each of which makes one later signature much faster.

        A token used twice reveals the key. A forked child has none, but a copy of a virtual machine does:
        do not precompute in one that may be cloned or restored from a snapshot.
        """
        _native.precompute(self._key, count)

    @property
    def tokens_left(self) -> int:
        """How many tokens are in store. Without any, the key signs in the ordinary way."""
        return _native.tokens_left(self._key)

    def secret_bytes(self, encoding: Encoding, password: _Buffer | None) -> bytes:
        """The key as PKCS#8, encrypted unless password is None. Warns if it was loaded under another OID."""
        return _encoded(self._key, encoding, password)

    def secret_bytes_raw(self) -> bytes:
        """The key as its specification lays it out. It starts with its seed."""
        return _native.dump(self._key, _native.RAW, None)

    def __reduce_ex__(self, protocol: SupportsIndex) -> NoReturn:
        raise TypeError("a SecretKey cannot be pickled or copied: share it, or export it with secret_bytes")

    def __repr__(self) -> str:
        return f"<pqov.SecretKey {self.algorithm}>"


def load_public_key(data: _Buffer, *, algorithm: str | None = None, compress: bool = False) -> PublicKey:
    """Reads a SubjectPublicKeyInfo, or the key in a certificate, as PEM or DER. Checks no certificate.

    If algorithm is given the key must be of it, and may be raw, hex or base64 too.
    compress is as in PublicKey.from_public_bytes.
    """
    return PublicKey._holding(_native.load(algorithm, data, False, None), compress)


def load_secret_key(
    data: _Buffer, password: _Buffer | None = None, *, algorithm: str | None = None
) -> SecretKey:
    """Reads a PKCS#8 key as PEM or DER. It takes a password if, and only if, it is encrypted.

    If algorithm is given the key must be of it, and may be raw, hex or base64 too.
    """
    return SecretKey._holding(_native.load(algorithm, data, True, password))
