"""Randomness that falters, singular systems and damaged keys. test_library.py fails each allocation."""

import hashlib
import itertools
import resource
import signal

import pytest

from helpers.harness import (
    BACKENDS,
    CI,
    DIMENSIONS,
    FASTEST,
    FULL,
    QUICK,
    SETS,
    SNOVA_ALGORITHMS,
    SNOVA_OF_EACH_RANK,
    SNOVA_SETS,
    VARIANTS,
    instance_variables,
    read_vectors,
    run,
    tiered,
)
from helpers.safety_builds import ORDINARY, TWO_SETS, algorithms, routine_variables


def elements(q, packed):
    return list(packed) if q == 256 else [byte >> shift & 15 for byte in packed for shift in (0, 4)]


def product(q, a, b):
    result = 0
    while b:
        result ^= a * (b & 1)
        a, b = a << 1, b >> 1
        a ^= {16: 0x13, 256: 0x11B}[q] if a & q else 0
    return result


def has_vinegar_of_attempt(set_name, ctr, seed, message, signature):
    """By the specification. Of the valid signatures with this salt, only one has that vinegar."""
    q, n, m = map(int, DIMENSIONS[set_name].split(","))
    v, salt, s = n - m, signature[-16:], elements(q, signature[:-16])
    oil = elements(q, hashlib.shake_256(seed).digest(16 + v * m)[16:])
    vinegar = elements(q, hashlib.shake_256(message + salt + seed + bytes([ctr])).digest(v))[:v]
    for j, i in itertools.product(range(m), range(v)):
        vinegar[i] ^= product(q, oil[j * v + i], s[v + j])
    return vinegar == s[:v]


def attempts_followed(set_name, output):
    rows = [line.split()[1:] for line in output.splitlines() if line.startswith("signed ")]
    return [
        int(ctr)
        for ctr, *rest in rows
        if has_vinegar_of_attempt(set_name, int(ctr), *map(bytes.fromhex, rest))
    ]


def test_model_agrees_with_the_vectors():
    for name, seed, message, _, ctr, signature in read_vectors("signatures.tsv"):
        values = [bytes.fromhex(text.strip("-")) for text in (seed, message, signature)]
        assert has_vinegar_of_attempt(name.removeprefix("uov-"), int(ctr, 16), *values)
        assert not has_vinegar_of_attempt(name.removeprefix("uov-"), int(ctr, 16) + 1, *values)


def tier_of(backend, set_name):
    if set_name in TWO_SETS and backend == FASTEST:
        return QUICK
    return CI if backend == FASTEST or set_name == "Ip-r3" else FULL


EVERY_INSTANCE = tiered(itertools.product(BACKENDS, SETS), tier_of)


@pytest.mark.parametrize("backend, set_name", EVERY_INSTANCE)
def test_singular_systems(backend, set_name):
    for algorithm in algorithms(set_name)[::2]:
        output = ORDINARY.able_to_run(backend).passes(backend, "retries", algorithm, 1, 2, 255, 256)
        assert attempts_followed(set_name, output) == [1, 2, 255]


@pytest.mark.parametrize("backend, set_name", EVERY_INSTANCE)
def test_flipped_key_bits(backend, set_name):
    ORDINARY.able_to_run(backend).passes(backend, "signer_faults", f"uov-{set_name}")


@pytest.mark.parametrize(
    "backend, set_name",
    tiered(
        itertools.product(BACKENDS, SNOVA_SETS),
        lambda backend, name: (
            FULL if name not in SNOVA_OF_EACH_RANK or backend != FASTEST else CI if name == "V-K" else QUICK
        ),
    ),
)
def test_flipped_snova_bits(backend, set_name):
    ORDINARY.able_to_run(backend).passes(backend, "signer_faults", f"snova-{set_name}")


def test_stuck_randomness_gives_each_key_its_own_salt():
    count = len(SETS) * len(VARIANTS) + len(SNOVA_ALGORITHMS)
    assert run(ORDINARY.file("tests/stuck_salts")).stdout == f"{2 * count} keys\n"


def test_secrets_stay_out_of_dumps_and_swap():
    if 0 <= resource.getrlimit(resource.RLIMIT_MEMLOCK)[0] < 2 << 20:
        pytest.skip("this process may lock less than 2 MiB")
    run(ORDINARY.file("tests/secret_pages"), "uov-Is-pkc-skc", "uov-Ip-r3-classic", "snova-I-K")


def test_system_randomness():
    program = ORDINARY.file("tests/system_random")
    run(program)
    assert "out[at] ==" in run(program, "planted", status=1).stderr


@pytest.mark.parametrize(
    "set_name, variant, routines",
    tiered(
        [
            ("Is", "classic", "builtin"),
            ("Ip-r3", "pkc-skc", "builtin"),
            ("Ip-r3", "pkc-skc", "openssl"),
            ("Is", "pkc", "openssl"),
            ("I-K", "shake", "builtin"),
            ("I-K", "aes", "openssl"),
            ("24-5-4", "aes-esk", "openssl"),
        ],
        lambda set_name, variant, routines: FULL if set_name == "24-5-4" else CI,
    ),
)
def test_nist_api(set_name, variant, routines):
    choice = [f"PROJ={FASTEST}", *instance_variables(set_name, variant), *routine_variables(routines)]
    run(ORDINARY.instance("nist_safety", *choice))


def test_planted():
    done = ORDINARY.planted("short-counter", "retries", "uov-Is", 1, 255)
    assert done.returncode == 0 and attempts_followed("Is", done.stdout) == [1]
    ORDINARY.catches("", "solve", "kernel_test", 1)  # planted_solver.c
    ORDINARY.catches("flag-ignored", "verifier != NULL", "signer_faults", "uov-Is")
    ORDINARY.catches("leak", "in_use == 0", "resources_test", "uov-Is")
    ORDINARY.catches("deep-stack", signal.SIGSEGV, "resources_test", "uov-Is")
