"""Puts a generated tree in place, whole or not at all, and never at the cost of somebody's files."""

import contextlib
import hashlib
import itertools
import os
import re
import signal
import tempfile
from pathlib import Path, PurePosixPath

from .command import STOP_SIGNALS, Failure, say
from .project import Files

MANIFEST = ".pqov-manifest"
_STAGING = ".pqov-partial-"


def write_files(folder: Path, files: Files) -> None:
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        if content.startswith(b"#!"):
            mode = path.stat().st_mode
            path.chmod(mode | (mode & 0o444) >> 2)


def is_output(folder: Path) -> bool:
    """Whether a script made this folder: a tree, or what was kept of one."""
    return (folder / MANIFEST).exists() or bool(re.search(r"\.kept-\d+$", folder.name))


def _manifest_line(name: str, content: bytes) -> bytes:
    return hashlib.sha256(content).hexdigest().encode() + b"  " + os.fsencode(name)


class Destination:
    """A folder that this script may fill. Its manifest tells a later run which files are the script's own."""

    def __init__(self, folder: Path, script: str) -> None:
        self.folder = Path(os.path.realpath(folder))
        self._script = script
        self._title = f"# The SHA-256 of every file that {script} wrote here.".encode()
        self._old_manifest()

    def _entries(self) -> list[Path]:
        """All but the staging folders, of which one may belong to another run."""
        return sorted(path for path in self.folder.iterdir() if not path.name.startswith(_STAGING))

    def _old_manifest(self) -> list[bytes]:
        if not os.path.lexists(self.folder) or not self._entries():
            return []
        manifest = self.folder / MANIFEST
        lines = manifest.read_bytes().splitlines() if manifest.is_file() else []
        if lines[:1] != [self._title]:
            raise Failure(
                f"{self.folder} is not empty, and {self._script} did not make it; choose another folder"
            )
        return lines

    def write(self, files: Files) -> None:
        lines = [self._title, *(_manifest_line(name, files[name]) for name in sorted(files)), b""]
        # A folder that exists may be a mount point, or have a read-only parent.
        home = self.folder if self.folder.exists() else self.folder.parent
        home.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=_STAGING, dir=home) as staging:
            new = Path(staging, "tree")
            write_files(new, files | {MANIFEST: b"\n".join(lines)})
            old_manifest = self._old_manifest()
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
            try:
                if self.folder.exists():
                    self._replace(new, set(old_manifest))
                else:
                    new.rename(self.folder)
            finally:
                signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        for other in self.folder.glob(f"{_STAGING}*"):
            say(f"warning: {other} belongs to a run that was killed or is still going")
        print(f"Wrote {len(files)} files to {self.folder}")

    def _replace(self, new: Path, old_manifest: set[bytes]) -> None:
        """Swaps the entries and not the folder, which may be a shell's current one or a mount point."""
        names = (f"{self.folder.name}.kept-{number}" for number in itertools.count(1))
        places = ((self.folder / name, self.folder.parent / name) for name in names)
        kept, beside = next(pair for pair in places if not any(map(os.path.lexists, pair)))
        moves = [(path, kept / path.name) for path in self._entries()]
        moves += [(path, self.folder / path.name) for path in sorted(new.iterdir())]
        kept.mkdir()
        # Only renames: unlike a copy, one that fails has changed nothing.
        for done, (source, target) in enumerate(moves):
            try:
                os.rename(source, target)
            except OSError as error:
                problem = f"cannot move {source}: {error.strerror}"
                try:
                    for back, moved in reversed(moves[:done]):
                        os.rename(moved, back)
                    kept.rmdir()
                except OSError:
                    raise Failure(f"{problem}; the rest of the old tree is in {kept}") from None
                raise Failure(f"{problem}; {self.folder} is unchanged") from None
        _remove_generated(kept, old_manifest)
        if kept.exists():
            # It stays inside if the parent is read-only or on another file system.
            with contextlib.suppress(OSError):
                kept = kept.rename(beside)
            say(f"Files that had been added to the old tree, or changed in it, are now in {kept}")


def _remove_generated(tree: Path, manifest: set[bytes]) -> None:
    """Removes the files that are as the manifest lists them, and those of their folders that this empties.
    Whatever cannot be removed stays."""
    listed = {os.fsdecode(line.partition(b"  ")[2]) for line in manifest}
    own_folders = {tree, *(tree / parent for name in listed for parent in PurePosixPath(name).parents)}
    (tree / MANIFEST).unlink(missing_ok=True)
    for folder, _, names in os.walk(tree, topdown=False):
        for path in (Path(folder, name) for name in names):
            name = path.relative_to(tree).as_posix()
            with contextlib.suppress(OSError):
                if name in listed and path.is_file() and _manifest_line(name, path.read_bytes()) in manifest:
                    path.unlink()
        if Path(folder) in own_folders:
            with contextlib.suppress(OSError):
                os.rmdir(folder)
