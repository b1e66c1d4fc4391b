"""What load and save leave of a secret key's file in the process's memory."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from helpers.harness import need_linux

# Nothing that is freed goes back to the system.
KEEPS_ALL = {"MALLOC_MMAP_MAX_": "0", "MALLOC_TRIM_THRESHOLD_": str(1 << 30)}


def memory_after(statement, folder):
    """All that a new Python can write to. It is read from outside, so that reading overwrites nothing."""
    script = f"import os, pqov\n{statement}\nos.write(1, b'.')\nos.read(0, 1)"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(
        [sys.executable, "-c", script], cwd=folder, env=os.environ | KEEPS_ALL, **pipes
    ) as child:
        assert child.stdout.read(1) == b"."
        rows = [line.split() for line in Path(f"/proc/{child.pid}/maps").read_text().splitlines()]
        spans = [[int(address, 16) for address in row[0].split("-")] for row in rows if row[1] == "rw-p"]
        with open(f"/proc/{child.pid}/mem", "rb") as memory:
            return b"".join(os.pread(memory.fileno(), end - start, start) for start, end in spans)


@pytest.mark.parametrize(
    "statement, is_left",
    [
        ("pqov.SecretKey.load('key')", False),
        ("pqov.SecretKey.generate().save('key', overwrite=True)", False),
        ("pqov.SecretKey.generate('snova-I-K').save('key', overwrite=True)", False),
        ("try: pqov.PublicKey.load('key')\nexcept ValueError as error: kept = error", False),
        ("try: pqov.SecretKey.load('key').save('key')\nexcept OSError as error: kept = error", False),
        ("kept = pqov.SecretKey.load('key').secret_bytes(pqov.Encoding.PEM, None)", True),
    ],
)
def test_the_text_of_a_key_is_wiped(key, tmp_path, statement, is_left):
    need_linux()
    key.save(tmp_path / "key")
    memory = memory_after(statement, tmp_path)
    # The second line of base64 starts within the seed.
    secret = (tmp_path / "key").read_bytes().splitlines()[2][:16]
    assert (secret in memory) == is_left
