"""Compiles flat instance folders, each distinct translation unit once."""

import collections
import functools
import hashlib
import os
import shlex
import shutil
import tempfile
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Optional

from .command import Failure, in_parallel, output_of, say
from .project import CONFIG_HEADER, Backend, Files, Instance, Project, base_names, headers_named
from .tree import write_files


def host_compiler() -> list[str]:
    """Programs get absolute paths, since the compiler runs in another folder."""
    words = shlex.split(os.environ.get("CC", "")) or ["cc"]
    return [str(Path(word).absolute()) if os.sep in word and shutil.which(word) else word for word in words]


@functools.cache
def host_arch() -> str:
    arch = output_of(*host_compiler(), "-dumpmachine").partition("-")[0]
    return {"arm64": "aarch64", "amd64": "x86_64"}.get(arch, arch)


def compiler_for(arch: str) -> Optional[list[str]]:
    if arch in ("", host_arch()):
        return host_compiler()
    cross = f"{arch}-linux-gnu-gcc"
    return [cross] if shutil.which(cross) else None


def unit_identity(files: Files, source: str) -> str:
    """Equal for two sources that preprocess to the same text, whichever instances they belong to.

    The set reaches a source through sets.h. The variant is an argument to the core, and a constant only
    to the users of api.h."""
    reached = [source]
    for name in reached:
        reached += [
            header for header in headers_named(files[name]) if header in files and header not in reached
        ]
    digest = hashlib.sha256()
    for name in reached:
        content = files[name]
        if name == CONFIG_HEADER and "api.h" not in reached:
            _, set_line, _, *other_lines = content.splitlines()
            content = b"\n".join([set_line if "sets.h" in reached else b"", *other_lines])
        digest.update(b"%b %d %b" % (name.encode(), len(content), content))
    return digest.hexdigest()


class Workshop:
    """A temporary folder of objects and programs, which threads may share."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._objects: dict[tuple[str, ...], Path] = {}
        self._locks: dict[tuple[str, ...], threading.Lock] = collections.defaultdict(threading.Lock)

    def compile(self, command: Sequence[str], files: Files, sources: Sequence[str]) -> list[Path]:
        objects = []
        folder = None
        for source in sources:
            key = (*command, unit_identity(files, source))
            with self._locks[key]:
                if key not in self._objects:
                    if folder is None:
                        folder = Path(tempfile.mkdtemp(dir=self._folder))
                        write_files(folder, files)
                    output_of(*command, "-c", source, "-o", f"{source}.o", cwd=folder)
                    self._objects[key] = folder / f"{source}.o"
            objects.append(self._objects[key])
        return objects

    def link(self, command: Sequence[str], objects: Sequence[Path]) -> Path:
        program = Path(tempfile.mkdtemp(dir=self._folder), "program")
        output_of(*command, *objects, "-o", program)
        return program


@contextmanager
def workshop() -> Iterator[Workshop]:
    with tempfile.TemporaryDirectory(prefix="pqov-") as folder:
        yield Workshop(Path(folder))


def check_complete(shop: Workshop, project: Project, instance: Instance, backends: Sequence[Backend]) -> None:
    """Links one instance of each backend, since make's wildcards cannot tell that a source is lost."""

    def link(backend: Backend) -> None:
        cc = compiler_for(backend.arch)
        if cc is None:
            say(f"Not checking that {backend.name} links: no compiler for {backend.arch} is installed")
            return
        say(f"Checking that {backend.name} links")
        files = project.files(instance, backend, programs=True)
        try:
            objects = shop.compile([*cc, "-std=c11", *backend.flags], files, base_names(backend.sources))
            for sources in project.programs.values():
                names = base_names(project.baseline_sources + sources)
                shop.link(cc, objects + shop.compile([*cc, "-std=c11"], files, names))
        except Failure as failure:
            raise Failure(f"{backend.name} does not build; is a source file missing? {failure}") from None

    in_parallel(link, backends)
