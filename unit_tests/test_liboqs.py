"""Interoperability with liboqs, and the benchmarks that time it."""

import re

from harness import BACKENDS, CI, assert_ran, built, check, native_aes, need, need_backend, run


@check(CI, cases=BACKENDS)
def interoperates(backend):
    need("cargo", "cmake")
    need_backend(backend)
    assert_ran(
        run(built("tests/liboqs_test"), env={"PQOV_BACKEND": backend}).stdout,
        backend=backend,
        aes=native_aes(),
    )


@check(CI)
def benchmark_prints_every_report():
    need("cargo", "cmake")
    output = run(built("bench-peer"), "Ip-r2", "Ip-r3").stdout
    assert "WITHOUT" not in output
    for table in output.split("###")[1:]:
        assert re.search(r"^\| Ip-r\d \|.* [1-9]", table, re.M), table
    assert "neither a set" in run(built("bench"), "Ip", status=2).stderr
