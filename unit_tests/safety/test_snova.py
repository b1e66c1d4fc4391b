"""SNOVA through the programs that check UOV's promises, with the same planted faults."""

import hashlib
import itertools
import signal

import pytest

from helpers.harness import (
    BACKENDS,
    CI,
    FASTEST,
    FULL,
    QUICK,
    SNOVA_OF_EACH_RANK,
    SNOVA_SETS,
    assert_kat,
    need_linux_x86,
    read_vectors,
    tiered,
)
from helpers.safety_builds import (
    COMPILERS,
    LEVELS,
    MEMCHECK,
    ORDINARY,
    Build,
    aarch64_build,
    algorithms,
    in_ci,
    matrix_build,
    sanitized_build,
    sets_with,
)


def arguments(program, set_name):
    both = algorithms(set_name)
    return {
        "api_test": both[:1],
        "guard_pages": [1, *both],
        "properties": [f"snova-{set_name}-aes"],
        "overlaps": both[:1],
    }.get(program, both)


PROGRAMS = [
    "api_test",
    "resources_test",
    "batch_test",
    "residue",
    "changing_inputs",
    "guard_pages",
    "overlaps",
    "properties",
]
SLOW = PROGRAMS[-3:]


def tier_of(program, backend, set_name):
    if backend == FASTEST and program not in SLOW:
        return QUICK if set_name in SNOVA_OF_EACH_RANK or program in PROGRAMS[:2] else CI
    if backend == FASTEST:
        return CI if set_name in SNOVA_OF_EACH_RANK else FULL
    return CI if set_name in SNOVA_OF_EACH_RANK and program in ("resources_test", "residue") else FULL


@pytest.mark.parametrize(
    "program, backend, set_name",
    tiered(
        [
            case
            for case in itertools.product(PROGRAMS, BACKENDS, SNOVA_SETS)
            if case[1] == FASTEST or case[0] not in SLOW[1:]
        ],
        tier_of,
    ),
)
def test_ordinary_build(program, backend, set_name):
    ORDINARY.able_to_run(backend).passes(backend, program, *arguments(program, set_name))


@pytest.mark.parametrize("backend", tiered(BACKENDS, lambda backend: CI if backend == "gfni" else QUICK))
def test_kernels(backend):
    ORDINARY.able_to_run(backend).passes(backend, "snova_kernel_test")


def product(a, b):
    result = 0
    for bit in range(4):
        result ^= a * (b >> bit & 1)
        a = a << 1 ^ (0x13 if a & 8 else 0)
    return result


def elements(packed):
    return [byte >> shift & 15 for byte in packed for shift in (0, 4)]


def has_vinegar_of_attempt(ctr, seed, message, signature):
    """By the specification, for I-X: v = 50, o = 17, l = r = 2, and S has the rows 8 7 and 7 6."""
    X, c = elements(signature[:-16]), elements(hashlib.shake_256(seed[16:]).digest(850))
    digest = hashlib.shake_256(message).digest(64)
    V = elements(hashlib.shake_256(seed[16:] + digest + signature[-16:] + bytes([ctr])).digest(100))
    for i, j, a, b, x in itertools.product(range(50), range(17), *[range(2)] * 3):
        T = c[2 * (17 * i + j)] * (a == b) ^ product(c[2 * (17 * i + j) + 1], 8 - a - b)
        V[4 * i + 2 * a + x] ^= product(T, X[200 + 4 * j + 2 * b + x])
    return X[:200] == V


def test_model_agrees_with_the_vectors():
    rows = [row for row in read_vectors("snova-signatures.tsv") if row[0] == "SNOVA_I_X"]
    assert len(rows) == 2
    for _, seed, message, _, ctr, signature in rows:
        values = [bytes.fromhex(text) for text in (seed, message, signature)]
        assert [has_vinegar_of_attempt(int(ctr, 16) + n, *values) for n in (0, 1)] == [True, False]


def attempts_followed(output):
    rows = [line.split()[1:] for line in output.splitlines() if line.startswith("signed ")]
    return [int(n) for n, *rest in rows if has_vinegar_of_attempt(int(n) + 1, *map(bytes.fromhex, rest))]


def test_singular_systems():
    assert attempts_followed(ORDINARY.passes(FASTEST, "retries", "snova-I-X", 1, 2, 253, 254)) == [1, 2, 253]
    assert attempts_followed(ORDINARY.planted("short-counter", "retries", "snova-I-X", 1, 253).stdout) == [1]


def cell_tier(cc, level, backend, set_name):
    return CI if in_ci(cc, level, set_name) and (backend == "avx2" or (cc, level) == ("gcc", "-O3")) else FULL


# Valgrind has neither AVX-512 nor GFNI. Sets share the kernels, so one of each rank meets every compiler.
CELLS = [
    case
    for case in itertools.product(COMPILERS, LEVELS, [b for b in BACKENDS if b != "avx512"], SNOVA_SETS)
    if case[3] in SNOVA_OF_EACH_RANK or (case[:2] == ("gcc", "-O3") and case[2] == FASTEST)
]


@pytest.mark.parametrize("cc, level, backend, set_name", tiered(CELLS, cell_tier))
def test_memcheck(cc, level, backend, set_name):
    build = matrix_build(cc, level, set_name)
    build = build.with_soft_gfni() if backend == "gfni" else build
    calls = "every" if (level, backend) == ("-O3", "avx2") else "fewest"
    build.passes(backend, "constant_time", f"snova-{set_name}", calls, under=MEMCHECK)


@pytest.mark.parametrize(
    "cc, level, backend, set_name", tiered([c for c in CELLS if c[1] != "-O0" and c[2] != "gfni"], cell_tier)
)
def test_residue(cc, level, backend, set_name):
    matrix_build(cc, level, set_name).passes(backend, "residue", f"snova-{set_name}")


def of_each_rank():
    return tiered(SNOVA_SETS, lambda set_name: CI if set_name in SNOVA_OF_EACH_RANK else FULL)


@pytest.mark.parametrize("set_name", of_each_rank())
def test_msan(set_name):
    need_linux_x86()
    flags = "-O2 -fsanitize=memory -DPQOV_CHECK_MSAN"
    build = Build("msan", "clang", flags, sets_with(set_name), ["BACKENDS=gfni ref"]).with_soft_gfni()
    build.passes("gfni", "constant_time", f"snova-{set_name}-aes", "fewest")


@pytest.mark.parametrize("set_name", of_each_rank())
@pytest.mark.parametrize("backend", BACKENDS)
def test_sanitizers(backend, set_name):
    build = sanitized_build(set_name).able_to_run(backend)
    build.passes(
        backend, "resources_test" if backend == FASTEST else "changing_inputs", *algorithms(set_name)
    )


@pytest.mark.parametrize("set_name", of_each_rank())
def test_neon_under_qemu(set_name):
    build = aarch64_build(set_name)
    for name in algorithms(set_name):
        command = [*build.launcher, build.file("tests/library_kat"), name, name.upper().replace("-", "_")]
        assert "backend=neon" in assert_kat(command, (name, "ssk"), 1)
    build.passes("neon", "residue", name)


@pytest.mark.ci
def test_neon_kernels_under_qemu():
    aarch64_build().passes("neon", "snova_kernel_test")


@pytest.mark.parametrize(
    "plant, sign, program",
    [
        ("heap-unwiped", "a secret in the heap", "residue"),
        ("heap-disguised", "made from a secret in the heap", "residue"),
        ("token-unwiped", "a secret in the pages of a used token", "residue"),
        ("stack-unwiped", "secret in the stack", "residue"),
        ("leak", "in_use == 0", "resources_test"),
        ("deep-stack", signal.SIGSEGV, "resources_test"),
        ("read-after", signal.SIGSEGV, "guard_pages"),
        ("long-signature", "== verdict", "guard_pages"),
        ("early-write", "overlaps.c", "overlaps"),
        ("loose-bit", "call_verify", "properties"),
    ],
)
def test_planted(plant, sign, program):
    ORDINARY.catches(plant, sign, program, *arguments(program, "24-5-4"))


@pytest.mark.ci
@pytest.mark.parametrize("plant", ["branch", "address"])
def test_planted_leak(plant):
    matrix_build("gcc", "-O3").catches(
        plant, "leak_by_timing", "constant_time", "snova-I-X", "fewest", under=MEMCHECK, backend="ref"
    )
