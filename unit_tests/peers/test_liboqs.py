"""Interoperability with liboqs, and the benchmarks that time it."""

import re

import pytest

from helpers.harness import BACKENDS, assert_ran, built, native_aes, need, need_backend, run


@pytest.mark.ci
@pytest.mark.parametrize("backend", BACKENDS)
def test_interoperates(backend):
    need("cargo", "cmake")
    need_backend(backend)
    assert_ran(
        run(built("tests/liboqs_test"), env={"PQOV_BACKEND": backend}).stdout,
        backend=backend,
        aes=native_aes(backend),
    )


@pytest.mark.ci
def test_benchmark_prints_every_report():
    need("cargo", "cmake")
    output = run(built("bench-peer"), "Ip-r2", "Ip-r3").stdout
    assert "WITHOUT" not in output
    for table in output.split("###")[1:]:
        assert re.search(r"^\| Ip-r\d \|.* [1-9]", table, re.M), table
    assert "neither a set" in run(built("bench"), "Ip", status=2).stderr
