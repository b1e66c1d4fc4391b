"""Key files by path."""

from __future__ import annotations

import contextlib
import errno
import mmap
import os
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


def write(path: Path, data: memoryview, *, secret: bool, overwrite: bool) -> None:
    """After an error the path is as it was. An old file is replaced, so its mode does not carry over."""
    name = os.fsdecode(path)
    # Renaming would put the key in the place of a link or a device, not into it.
    if overwrite and os.path.lexists(name) and not stat.S_ISREG(os.lstat(name).st_mode):
        raise OSError(errno.EEXIST, "Not a regular file, so not replaced", name)
    if error := _native.write_file(os.fsencode(name), data, secret, overwrite):
        raise OSError(error, os.strerror(error), name)
