"""What load and save leave of a secret key's file in the process's memory."""

import sys

import pytest

from helpers.harness import need_linux, run

# Writes out all of its own writable memory. Nothing that it frees goes back to the system.
SCRIPT = """
import pqov, sys
{}
with open("/proc/self/mem", "rb", buffering=0) as memory:
    for line in open("/proc/self/maps").readlines():
        start, end = (int(address, 16) for address in line.split()[0].split("-"))
        if line.split()[1] == "rw-p":
            memory.seek(start)
            sys.stdout.buffer.write(memory.read(end - start))
"""
KEEPS_ALL = {"MALLOC_MMAP_MAX_": "0", "MALLOC_TRIM_THRESHOLD_": str(1 << 30)}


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
    memory = run(
        sys.executable, "-c", SCRIPT.format(statement), cwd=tmp_path, env=KEEPS_ALL, text=False
    ).stdout
    # The second line of base64 starts within the seed.
    secret = (tmp_path / "key").read_bytes().splitlines()[2][:16]
    assert (secret in memory) == is_left
