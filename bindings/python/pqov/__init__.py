"""UOV and SNOVA post-quantum signatures.

key = pqov.SecretKey.generate()
key.public_key().verify(key.sign(b"data"), b"data")   # raises pqov.InvalidSignature
"""

from __future__ import annotations

import base64
import enum
import importlib
import threading
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, NoReturn, Protocol, SupportsIndex, final

from . import _files, _jwk, _native

__all__ = [
    "DEFAULT_ALGORITHM",
    "Encoding",
    "InvalidSignature",
    "Message",
    "PublicKey",
    "SecretKey",
    "algorithms",
    "armor",
    "backend",
    "load_public_key",
    "load_secret_key",
    "standing",
]
__version__: str = _native.VERSION

DEFAULT_ALGORITHM = "uov-Is-pkc-skc"

_PIECE_BYTES = 1 << 18


class _Buffer(Protocol):
    """Any bytes-like object: collections.abc.Buffer, which Python 3.11 lacks."""

    def __buffer__(self, flags: int, /) -> memoryview: ...


class _Readable(Protocol):
    def read(self, size: int, /) -> _Buffer | None: ...


class InvalidSignature(Exception):
    """The signature is not valid for this message and key."""

    valid: Sequence[bool] = ()
    """From verify_many, the verdict on each signature of the batch."""


class Encoding(enum.Enum):
    """How a SubjectPublicKeyInfo or a PKCS#8 key is written."""

    PEM = "PEM"
    DER = "DER"


def algorithms(scheme: str | None = "uov") -> tuple[str, ...]:
    """The names of the algorithms of "uov" or of "snova", or with None of both."""
    known = _native.SCHEMES.split()
    if scheme is not None and scheme not in known:
        choices = ", ".join(f'"{name}"' for name in known)
        raise ValueError(f"the scheme must be {choices} or None")
    return _native.algorithms(scheme)


def standing(algorithm: str) -> str:
    """One of "meets", "compatibility", "experimental" and "weakened", as `pqov list` prints it."""
    return _native.standing(algorithm)[0]


def backend() -> str:
    """The code chosen for this CPU: "avx512", "gfni", "avx2", "ssse3", "neon" or "ref"."""
    return _native.backend()


def armor(signature: _Buffer) -> bytes:
    """A signature as one line of base64, as `pqov sign --armor` writes it."""
    return base64.b64encode(signature) + b"\n"


def _native_encoding(encoding: Encoding) -> int:
    if not isinstance(encoding, Encoding):
        raise TypeError("the encoding must be pqov.Encoding.PEM or pqov.Encoding.DER")
    return _native.PEM if encoding is Encoding.PEM else _native.DER


def _warn_of_standing(key: _native.Key) -> None:
    algorithm = _native.algorithm(key)
    word, caveat = _native.standing(algorithm)
    if word == "weakened":
        warnings.warn(
            f"{algorithm} is weakened: a known attack puts it below its security level; "
            "use a round-3 set for new keys",
            stacklevel=3,
        )
    if word == "experimental":
        warnings.warn(f"{algorithm} is experimental: {caveat}", stacklevel=3)


def _dump(
    key: _native.Key, encoding: int, password: _Buffer | None = None, seed_only: bool = False
) -> AbstractContextManager[memoryview]:
    """Lends the key's bytes, and then wipes them."""
    data = _native.dump(key, encoding, seed_only, password)
    return _files.wiping(data, len(data))


def _warn_of_form(key: _native.Key) -> None:
    # Software that reads one form does not read the other.
    if change := _native.form_change(key):
        warnings.warn(
            f"the key's OID changes from {change}, the default for {_native.algorithm(key)}; "
            "`pqov convert --oid` chooses",
            stacklevel=3,
        )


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
class Message:
    """A message that arrives in pieces, in constant memory. sign and verify take it in the place of bytes.

    It belongs to no key, and may grow after it was signed or verified.
    """

    __slots__ = ("_lock", "_stream")

    def __init__(self, piece: _Buffer = b"") -> None:
        # The stream is used without the GIL.
        self._lock = threading.Lock()
        self._stream = _native.stream_new()
        self.update(piece)

    def update(self, piece: _Buffer) -> None:
        """Appends piece."""
        with self._lock:
            _native.stream_update(self._stream, piece)

    def __reduce_ex__(self, protocol: SupportsIndex) -> NoReturn:
        raise TypeError("a Message cannot be pickled or copied")


@final
class PublicKey(_native.Verifying):
    """Verifies signatures. It never changes, and threads may share it."""

    __slots__ = ("__weakref__", "_hash")
    _hash: int | None

    def __init__(self) -> None:
        raise TypeError("use SecretKey.public_key, PublicKey.from_public_bytes or load_public_key")

    @classmethod
    def _holding(cls, key: _native.Key, compress: bool = False) -> PublicKey:
        if compress:
            _native.compress(key)
        self = _native.Verifying.__new__(cls)
        self._hash = None
        self._key = key
        return self

    @classmethod
    def from_public_bytes(cls, algorithm: str, data: _Buffer, *, compress: bool = False) -> PublicKey:
        """The key with these raw bytes.

        With compress it verifies faster, against a secret random digest of the key. An invalid signature then
        passes with probability 2^-128, and whoever can read this object's memory can forge for it.
        That is for UOV only, and a ValueError for SNOVA.
        """
        return cls._holding(_native.from_raw(algorithm, data, False), compress)

    @classmethod
    def load(cls, path: _files.Path, *, algorithm: str | None = None, compress: bool = False) -> PublicKey:
        """Like load_public_key, from a file."""
        with _files.contents(path) as data:
            return cls._holding(_native.load(algorithm, data, False, None), compress)

    def save(self, path: _files.Path, *, overwrite: bool = False) -> None:
        """Writes the key as PEM. Without overwrite, a file that exists is a FileExistsError."""
        with _dump(self._key, _native.PEM) as data:
            _warn_of_form(self._key)
            _files.write(path, data, secret=False, overwrite=overwrite)

    @property
    def algorithm(self) -> str:
        """The algorithm's name, as algorithms() spells it."""
        return _native.algorithm(self._key)

    def fingerprint(self) -> bytes:
        """The 32 bytes that the command shows in hex. A key's compact and expanded forms differ in it."""
        return _native.fingerprint(self._key)

    def convert(self, variant: str) -> PublicKey:
        """The same key of UOV as "classic", "pkc" or "pkc-skc". A classic one cannot be made compact."""
        return self._holding(_native.convert(self._key, variant))

    def load_signature(self, data: _Buffer) -> bytes:
        """The raw signature in a signature file: raw, armored or hex. Another length is a ValueError."""
        return _native.load_signature(self._key, data)

    def _refuse(self, objection: str) -> NoReturn:
        raise InvalidSignature(objection)

    def _verify(self, signature: _Buffer, data: _Buffer | Message) -> None:
        """The method verify, for the cases that the base class does not do itself."""
        if type(data) is Message:
            with data._lock:
                objection = _native.objection(self._key, signature, data._stream)
        else:
            objection = _native.objection(self._key, signature, data)
        if objection is not None:
            self._refuse(objection)

    def verify_many(self, signatures: Iterable[_Buffer], messages: Iterable[_Buffer]) -> None:
        """Like verify, for each signature with its message, and faster than one by one.

        Raises InvalidSignature unless all are valid. Its attribute `valid` then has the verdict on each.
        """
        verdicts = _native.verdicts(self._key, signatures, messages)
        if 0 in verdicts:
            counts = f"{verdicts.count(0)} of {len(verdicts)} signatures"
            error = InvalidSignature(f"not valid: {counts}, first at index {verdicts.index(0)}")
            error.valid = [bool(verdict) for verdict in verdicts]
            raise error

    def verify_file(self, signature: _Buffer, file: _Readable) -> None:
        """Like verify, for the rest of a binary file object, in constant memory."""
        objection = _native.objection(self._key, signature, _stream_of(file))
        if objection is not None:
            self._refuse(objection)

    def public_bytes(self, encoding: Encoding) -> bytes:
        """The key as a SubjectPublicKeyInfo. Warns if it was loaded under another OID."""
        with _dump(self._key, _native_encoding(encoding)) as data:
            _warn_of_form(self._key)
            return bytes(data)

    def public_bytes_raw(self) -> bytes:
        """The key as its specification lays it out, which does not name the algorithm."""
        with _dump(self._key, _native.RAW) as data:
            return bytes(data)

    @classmethod
    def from_jwk(cls, jwk: Mapping[str, object], *, compress: bool = False) -> PublicKey:
        """The key in a public JSON Web Key of type AKP. compress is as in from_public_bytes."""
        return cls.from_public_bytes(*_jwk.read(jwk, "verify"), compress=compress)

    def to_jwk(self) -> dict[str, str]:
        """The key as a JSON Web Key. An expanded, weakened or experimental key is a ValueError."""
        return _jwk.write(self.algorithm, self.public_bytes_raw())

    def thumbprint(self) -> str:
        """The RFC 7638 thumbprint of its JSON Web Key, with SHA-256. It serves as the key's kid."""
        return _jwk.thumbprint(self.to_jwk())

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
    def generate(cls, algorithm: str = DEFAULT_ALGORITHM) -> SecretKey:
        """A new key from the system's randomness. Warns if the algorithm is weakened or experimental."""
        key = _native.generate(algorithm)
        _warn_of_standing(key)
        return cls._holding(key)

    @classmethod
    def from_seed(cls, algorithm: str, seed: _Buffer) -> SecretKey:
        """The key that a secret, uniformly random seed stands for. Warns like generate.

        A seed has 32 bytes in UOV and 48 in SNOVA.
        """
        key = _native.generate(algorithm, seed)
        _warn_of_standing(key)
        return cls._holding(key)

    @classmethod
    def from_secret_bytes(cls, algorithm: str, data: _Buffer) -> SecretKey:
        """The key with these raw bytes. A damaged expanded key, or a wrong binding, is a ValueError."""
        return cls._holding(_native.from_raw(algorithm, data, True))

    @classmethod
    def load(
        cls, path: _files.Path, password: _Buffer | None = None, *, algorithm: str | None = None
    ) -> SecretKey:
        """Like load_secret_key, from a file."""
        with _files.contents(path) as data:
            return cls._holding(_native.load(algorithm, data, True, password))

    def save(
        self,
        path: _files.Path,
        password: _Buffer | None = None,
        *,
        seed_only: bool = False,
        overwrite: bool = False,
    ) -> None:
        """Writes the PEM of secret_bytes, with mode 0600. overwrite is as in PublicKey.save."""
        with _dump(self._key, _native.PEM, password, seed_only) as data:
            _warn_of_form(self._key)
            _files.write(path, data, secret=True, overwrite=overwrite)

    @property
    def algorithm(self) -> str:
        """The algorithm's name, as algorithms() spells it."""
        return _native.algorithm(self._key)

    def public_key(self) -> PublicKey:
        """The public half, which keeps no secret alive."""
        if self._public is None:
            self._public = PublicKey._holding(_native.public_part(self._key))
        return self._public

    def convert(self, variant: str) -> SecretKey:
        """The same key of UOV as "classic", "pkc" or "pkc-skc", without its tokens."""
        return self._holding(_native.convert(self._key, variant))

    def sign(self, data: _Buffer | Message) -> bytes:
        """A signature of data, with a fresh salt."""
        if type(data) is Message:
            with data._lock:
                return _native.sign(self._key, data._stream)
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

    def secret_bytes(self, encoding: Encoding, password: _Buffer | None, *, seed_only: bool = False) -> bytes:
        """The key as PKCS#8, encrypted unless password is None. Warns if it was loaded under another OID.

        seed_only leaves the public key out, which makes it under 500 bytes. An expanded key is a ValueError.
        """
        with _dump(self._key, _native_encoding(encoding), password, seed_only) as data:
            _warn_of_form(self._key)
            return bytes(data)

    def secret_bytes_raw(self) -> bytes:
        """The key as its specification lays it out. It starts with its seed."""
        with _dump(self._key, _native.RAW) as data:
            return bytes(data)

    @classmethod
    def from_jwk(cls, jwk: Mapping[str, object]) -> SecretKey:
        """The key in a private JSON Web Key. If its pub is not that of its seed, that is a ValueError."""
        algorithm, public = _jwk.read(jwk, "sign")
        key = cls.from_seed(algorithm, _jwk.member_bytes(jwk, "priv"))
        if key.public_key().public_bytes_raw() != public:
            raise ValueError('the JWK\'s "pub" is not the public key of its "priv"')
        return key

    def to_jwk(self) -> dict[str, str]:
        """The key as a private JSON Web Key, which holds the seed. Publish that of public_key() instead."""
        algorithm = _jwk.compact_algorithms()[_jwk.alg_of(self.algorithm)]
        compact = self if algorithm == self.algorithm else self.convert("pkc-skc")
        seed = compact.secret_bytes_raw()[: _native.seed_bytes(algorithm)]
        return compact.public_key().to_jwk() | {"priv": _jwk.encode(seed)}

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


# pqov.jwt needs PyJWT, so it is imported only when it is used. A type checker would take any name for valid.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name == "jwt":
            return importlib.import_module(".jwt", __name__)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
