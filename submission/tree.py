"""Puts a generated tree in place, whole or not at all, and never at the cost of somebody's files."""

import hashlib
import itertools
import os
import shutil
import signal
import tempfile
from pathlib import Path

from .command import STOP_SIGNALS, Failure, say
from .project import Files

MANIFEST = ".pqov-manifest"


def write_files(folder: Path, files: Files) -> None:
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        if content.startswith(b"#!"):
            mode = path.stat().st_mode
            path.chmod(mode | (mode & 0o444) >> 2)


def _manifest_line(name: str, content: bytes) -> bytes:
    return hashlib.sha256(content).hexdigest().encode() + b"  " + os.fsencode(name)


class Destination:
    """A folder that this script may fill. Its manifest tells a later run which files are the script's own."""

    def __init__(self, folder: Path, script: str) -> None:
        self.folder = Path(os.path.realpath(folder))
        self._script = script
        self._title = f"# The SHA-256 of every file that {script} wrote here.".encode()
        self._old_manifest()

    def _old_manifest(self) -> list[bytes]:
        if not os.path.lexists(self.folder) or not any(self.folder.iterdir()):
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
        self.folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".pqov-partial-", dir=self.folder.parent) as staging:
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
        print(f"Wrote {len(files)} files to {self.folder}")

    def _replace(self, new: Path, old_manifest: set[bytes]) -> None:
        """Swaps the entries and not the folder, which may be a shell's current one or a mount point."""
        names = (Path(f"{self.folder}.kept-{number}") for number in itertools.count(1))
        kept = next(name for name in names if not os.path.lexists(name))
        moves = [(path, kept / path.name) for path in self.folder.iterdir()]
        moves += [(path, self.folder / path.name) for path in new.iterdir()]
        kept.mkdir()
        for done, (source, target) in enumerate(moves):
            try:
                shutil.move(source, target)
            except OSError:
                for back, moved in reversed(moves[:done]):
                    shutil.move(moved, back)
                kept.rmdir()
                raise
        _remove_generated(kept, old_manifest)
        if kept.exists():
            say(f"Files that had been added to the old tree, or changed in it, are now in {kept}")


def _remove_generated(tree: Path, manifest: set[bytes]) -> None:
    """Removes the files that are as the manifest lists them, and the folders that this leaves empty."""
    listed = {os.fsdecode(line.partition(b"  ")[2]) for line in manifest}
    (tree / MANIFEST).unlink(missing_ok=True)
    for folder, _, names in os.walk(tree, topdown=False):
        for path in (Path(folder, name) for name in names):
            name = path.relative_to(tree).as_posix()
            if name in listed and path.is_file() and _manifest_line(name, path.read_bytes()) in manifest:
                path.unlink()
        if not os.listdir(folder):
            os.rmdir(folder)
