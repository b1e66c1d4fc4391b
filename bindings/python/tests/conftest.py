"""Fixtures. The tests use whichever pqov is importable, and helpers that unit_tests/python/ builds."""

import sys
from pathlib import Path

import pqov
import pytest

from helpers.harness import BUILD, need_backend, run


def prebuilt(name):
    assert (BUILD / name).exists(), f"first run: make {BUILD / name}"
    return BUILD / name


@pytest.fixture
def key():
    return pqov.SecretKey.generate("uov-Is-pkc-skc")


@pytest.fixture
def command(tmp_path):
    """Runs the pqov command in tmp_path, with a passphrase in $PASSPHRASE."""
    program = prebuilt("pqov")
    return lambda *words, **options: run(
        program, *words, cwd=tmp_path, env={"PASSPHRASE": "sésame"}, **options
    )


@pytest.fixture
def scripted_python():
    """Runs a new Python with scripted_random.c preloaded, in this folder, and returns what it prints."""
    if sys.platform != "linux":
        pytest.skip("needs Linux's getrandom and LD_PRELOAD")
    preload = {"LD_PRELOAD": str(prebuilt("python/scripted_random.so"))}

    def run_python(*words, backend=""):
        need_backend(backend)
        env = preload | {"PQOV_BACKEND": backend}
        return run(sys.executable, *words, env=env, cwd=Path(__file__).parent).stdout

    return run_python
