"""Key files by path."""

from __future__ import annotations

import contextlib
import errno
import mmap
import os
import secrets
import stat
from collections.abc import Iterator
from typing import Union

from . import _native

Path = Union[str, os.PathLike[str]]


@contextlib.contextmanager
def wiping(data: bytearray | mmap.mmap, length: int) -> Iterator[memoryview]:
    """Lends the start of a buffer, and zeroes that afterwards."""
    with memoryview(data)[:length] as view:
        try:
            yield view
        finally:
            view[:] = bytes(length)


@contextlib.contextmanager
def contents(path: Path) -> Iterator[memoryview]:
    """Lends the only copy of a file. Stops one byte past the limit, which the reader of keys refuses."""
    # Only the pages that are read into take memory.
    with mmap.mmap(-1, _native.MAX_KEY_BYTES + 1, flags=mmap.MAP_PRIVATE) as pages:
        length = 0
        with open(os.fspath(path), "rb", buffering=0) as file, memoryview(pages) as room:
            while count := file.readinto(room[length:]):
                length += count
        with wiping(pages, length) as view:
            yield view


def _write_new(path: str, data: memoryview, mode: int) -> None:
    descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode)
    try:
        # Without a buffer, which would keep a copy.
        with open(descriptor, "wb", buffering=0) as file:
            written = 0
            while written < len(data):
                written += file.write(data[written:])
            os.fsync(descriptor)
    except BaseException:
        os.unlink(path)
        raise


def _replace(path: str, data: memoryview, mode: int) -> None:
    # Renaming would put the key in the place of a link or a device, not into it.
    with contextlib.suppress(FileNotFoundError):
        if not stat.S_ISREG(os.lstat(path).st_mode):
            raise OSError(errno.EEXIST, "Not a regular file, so not replaced")
    temporary = os.path.join(os.path.dirname(path), f".pqov-{secrets.token_hex(8)}")
    _write_new(temporary, data, mode)
    try:
        os.replace(temporary, path)
    finally:
        with contextlib.suppress(FileNotFoundError):
            os.unlink(temporary)


def write(path: Path, data: memoryview, mode: int, overwrite: bool) -> None:
    """After an error the path is as it was. An old file is replaced, so its mode does not carry over."""
    name = os.fsdecode(path)
    try:
        (_replace if overwrite else _write_new)(name, data, mode)
    except OSError as error:
        # It may name the temporary file, or none.
        raise OSError(error.errno, error.strerror, name) from None
