"""Each backend's kernels against ref's, and the utilities under them."""

import pytest

from helpers.harness import (
    BACKENDS,
    FASTEST,
    FULL,
    QUICK,
    SETS,
    assert_ran,
    built,
    compilations,
    instance_program,
    native_aes,
    need_backend,
    need_linux_x86,
    need_openssl,
    run,
    tiered,
)


@pytest.mark.parametrize(
    "backend, set_name, rounds",
    tiered(
        [(b, s, rounds) for b in compilations(BACKENDS) for s in SETS for rounds in (6, 20)],
        lambda backend, set_name, rounds: QUICK if rounds == 6 else FULL,
    ),
)
def test_against_ref(backend, set_name, rounds):
    need_backend(backend)
    output = run(built(f"tests/kernel_test+{set_name}+{backend}"), rounds).stdout
    assert_ran(output, backend=backend, aes=native_aes(backend))


@pytest.mark.parametrize("variant", ["VARIANT=1", "VARIANT=4"])
def test_utils_against_standards(variant):
    output = run(instance_program("utils_test", variant, f"PROJ={FASTEST}")).stdout
    assert_ran(output, aes=native_aes())


def test_512_bit_aes_against_standards():
    need_linux_x86()
    need_backend("avx512")
    assert_ran(run(instance_program("utils_test", "PROJ=avx512")).stdout, aes=native_aes("avx512"))


@pytest.mark.parametrize("routines", ["builtin", "openssl"])
def test_utils_against_openssl(routines):
    need_openssl()
    choice = ["AES=openssl", "SHAKE=openssl"] if routines == "openssl" else []
    output = run(instance_program("utils_test-openssl", f"PROJ={FASTEST}", *choice)).stdout
    assert_ran(output, aes="openssl" if choice else native_aes())
