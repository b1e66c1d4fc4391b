"""Known answers, through libpqov and through single-instance builds."""

import itertools

import pytest

from helpers.harness import (
    BACKENDS,
    CI,
    FASTEST,
    FULL,
    KAT_DIGESTS,
    QUICK,
    REQUEST_DIGEST,
    SETS,
    VARIANTS,
    assert_kat,
    assert_ran,
    built,
    instance_program,
    instance_variables,
    library_kat_command,
    native_aes,
    need_backend,
    need_openssl,
    read_vectors,
    run,
    sha256_of,
    tiered,
)
from helpers.safety_builds import TWO_SETS


def short_records(backend):
    return 1 if backend == "ref" else 10


@pytest.mark.parametrize(
    "backend, set_name, records",
    tiered(
        [(b, s, n) for b in BACKENDS for s in SETS for n in (short_records(b), 100)],
        lambda backend, set_name, records: FULL if records == 100 else QUICK,
    ),
)
def test_library(backend, set_name, records):
    need_backend(backend)
    program = built("tests/library_kat")
    for variant in VARIANTS:
        command = library_kat_command(program, set_name, variant)
        output = assert_kat(command, (set_name, variant, 10), records, env={"PQOV_BACKEND": backend})
        assert_ran(output, backend=backend, aes=native_aes(backend))


@pytest.mark.parametrize("backend", BACKENDS)
def test_signatures_that_need_retries(backend):
    need_backend(backend)
    program = built("tests/known_signature")
    rows = [row for row in read_vectors("signatures.tsv") if row[4] != "00"]
    assert len(rows) == len(SETS)
    for (name, seed, message, salt, _, signature), variant in itertools.product(rows, ("pkc", "pkc-skc")):
        output = run(
            program, f"{name}-{variant}", seed, message, salt, signature, env={"PQOV_BACKEND": backend}
        )
        assert_ran(output.stdout, backend=backend, aes=native_aes(backend))


@pytest.mark.parametrize(
    "backend, set_name, variant, rounds, records",
    tiered(
        [(FASTEST, *key, records) for key in KAT_DIGESTS for records in (1, 100)]
        + [(b, "Ip-r3", "pkc-skc", 4, records) for b in BACKENDS if b != FASTEST for records in (10, 100)],
        lambda backend, set_name, variant, rounds, records: (
            FULL if records == 100 else QUICK if set_name in TWO_SETS else CI
        ),
    ),
)
def test_instance(backend, set_name, variant, rounds, records):
    need_backend(backend)
    key = (set_name, variant, rounds)
    program = instance_program("PQCgenKAT_sign", *instance_variables(*key), f"PROJ={backend}")
    output = assert_kat([program], key, records)
    assert_ran(
        output, backend=backend, **({"aes": native_aes(backend)} if backend != "ref" or rounds == 4 else {})
    )


@pytest.mark.parametrize(
    "aes, shake",
    [("openssl", "openssl"), ("openssl", "builtin"), ("bitsliced", "openssl"), ("bitsliced", "builtin")],
)
def test_routines(aes, shake):
    if "openssl" in (aes, shake):
        need_openssl()
    key = ("Ip-r3", "pkc-skc", 10)
    program = instance_program("PQCgenKAT_sign", *instance_variables(*key), f"AES={aes}", f"SHAKE={shake}")
    output = assert_kat([program], key, 1)
    assert_ran(
        output, backend="ref", aes="neon-bitsliced" if aes == "bitsliced" and "neon" in BACKENDS else aes
    )
    assert ("shake=openssl" in output) == (shake == "openssl")


def test_request_file(tmp_path):
    program = instance_program("PQCgenKAT_sign", "VARIANT=3", f"PROJ={FASTEST}")
    run(program, cwd=tmp_path)
    assert sha256_of(tmp_path / "PQCsignKAT_32.req") == REQUEST_DIGEST
    assert sha256_of(tmp_path / "PQCsignKAT_32.rsp") == KAT_DIGESTS["Ip-r2", "pkc-skc", 10][100]
