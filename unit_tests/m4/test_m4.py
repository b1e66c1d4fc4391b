"""PROJ=m4 under QEMU: known answers, memory, traces, incremental verification and the example."""

import collections
import hashlib
import re
import runpy

import pytest

from helpers.doc_commands import blocks, run_shell
from helpers.harness import (
    BUILD,
    CI,
    FULL,
    KAT_DIGESTS,
    ROOT,
    SETS,
    VARIANTS,
    assert_kat,
    assert_ran,
    checkout,
    instance_program,
    instance_variables,
    make,
    need,
    run,
    scratch,
    tiered,
)

REPORT = runpy.run_path(str(ROOT / "benchmark/m4_report.py"))
QEMU = REPORT["QEMU"]
PAGE = "docs/cortex-m4.md"
KIB = 1024


def image(program, *key, flags=None):
    need("arm-none-eabi-gcc", "qemu-system-arm")
    variables = ["PROJ=m4", *instance_variables(*key), f"CFLAGS={flags or '-O2'} -Werror"]
    folder = "m4-checks" + re.sub(r"\W+", "-", flags or "")
    return instance_program(program, *variables, build=BUILD / folder)


def on_board(program, *arguments, options=(), **more):
    return run(
        *QEMU, *options, "-kernel", program, "-append", " ".join(map(str, arguments)), timeout=900, **more
    )


def in_ci(*chosen):
    return lambda *case: CI if case in chosen else FULL


# One record of each set, between them every variant and both kinds of AES.
CI_KEYS = [(name, VARIANTS[i % 3], 4 if i in (3, 5) else 10) for i, name in enumerate(SETS)]


@pytest.mark.parametrize(
    "set_name, variant, rounds, records",
    tiered(
        [(*key, 1) for key in KAT_DIGESTS] + [("Is", "classic", 10, 100), ("Ip-r3", "pkc-skc", 10, 100)],
        in_ci(*((*key, 1) for key in CI_KEYS)),
    ),
)
def test_kat(set_name, variant, rounds, records):
    key = (set_name, variant, rounds)
    output = assert_kat([*QEMU, "-kernel", image("PQCgenKAT_sign", *key), "-append"], key, records)
    assert_ran(output, backend="m4", aes="tables")


@pytest.mark.full
@pytest.mark.parametrize("flags", ["-O0", "-Os", "-O3", "-O2 -mfloat-abi=hard -mfpu=fpv4-sp-d16"])
def test_kat_with_flags(flags):
    for key in ("Is", "pkc", 10), ("Ip-r3", "pkc-skc", 10):
        assert_kat([*QEMU, "-kernel", image("PQCgenKAT_sign", *key, flags=flags), "-append"], key, 1)


# Thousands of cycles in ePrint 2023/059, and the share of them that the instructions may take.
PAPER = {
    ("classic", "keygen"): ({"Ip-r2": 138833, "Is": 195744}, 0.8),
    ("pkc-skc", "keygen"): ({"Ip-r2": 175021, "Is": 296161}, 0.8),
    ("classic", "sign"): ({"Ip-r2": 2482, "Is": 2374}, 0.8),
    ("pkc-skc", "sign"): ({"Ip-r2": 88757, "Is": 113446}, 0.2),
    ("classic", "verify"): ({"Ip-r2": 995, "Is": 616}, 0.8),
    ("pkc-skc", "verify"): ({"Ip-r2": 11551, "Is": 16045}, 0.8),
}
LEVEL_1 = ["Is", "Ip-r2", "Ip-r3"]


def ram_limit(set_name, variant, operation):
    if set_name not in LEVEL_1:
        return 64 * KIB
    expanded = {"keygen": False, "sign": variant != "pkc-skc"}.get(operation, variant == "classic")
    return (8 if expanded else 24) * KIB


@pytest.mark.parametrize(
    "set_name, variant",
    tiered(
        [(name, variant) for name in SETS for variant in VARIANTS],
        lambda name, variant: (
            CI if variant == "pkc-skc" or (variant == "classic" and name in LEVEL_1) else FULL
        ),
    ),
)
def test_limits(set_name, variant):
    """Instruction counts are exact under emulation, and do not depend on the machine or its load."""
    costs = REPORT["measure"](image("m4-measure", set_name, variant), image("footprint", set_name, variant))
    assert list(costs.ram) == REPORT["OPERATIONS"]
    assert 8 * KIB < costs.code <= 32 * KIB, costs
    for operation, ram in costs.ram.items():
        assert KIB < ram <= ram_limit(set_name, variant, operation), (operation, costs)
        cycles, share = PAPER.get((variant, operation), ({}, 0))
        if set_name in cycles:
            assert costs.instructions[operation] <= 1000 * share * cycles[set_name], (operation, costs)


@pytest.mark.ci
def test_library_needs_only_memory_functions():
    library = image("libpqov-m4.a", "Is", "pkc-skc")
    symbols = [
        line.split()[-2:] for line in run("arm-none-eabi-nm", library).stdout.splitlines() if " " in line
    ]
    missing = {name for kind, name in symbols if kind == "U"} - {
        name for kind, name in symbols if kind != "U"
    }
    assert "randombytes" in missing and missing <= {"randombytes", "memcmp", "memcpy", "memmove", "memset"}, (
        missing
    )


Trace = collections.namedtuple("Trace", "instructions path addresses")


@pytest.mark.parametrize(
    "set_name, variant, flags",
    tiered(
        [(name, variant, "-O2") for name in SETS for variant in ("classic", "pkc-skc")]
        + [
            (name, variant, flags)
            for name, variant in (("Is", "pkc-skc"), ("Ip-r3", "pkc"))
            for flags in ("-O0", "-Os", "-O3")
        ]
        + [(name, "aes", "-O2") for name in ("I-K", "I-S", "I-X")]
        + [("I-S", "aes", flags) for flags in ("-Os", "-O3")],
        in_ci(("Is", "classic", "-O2"), ("Ip-r3", "pkc-skc", "-O2"), ("I-S", "aes", "-O2")),
    ),
)
def test_traces_do_not_depend_on_secrets(set_name, variant, flags):
    program = image("m4_secrets_test", set_name, variant, flags=None if flags == "-O2" else flags)
    with scratch() as folder:
        run("cc", "-O2", "-shared", "-fPIC", "unit_tests/m4/m4_trace_plugin.c", "-o", folder / "trace.so")
        options = ["-plugin", folder / "trace.so", "-d", "plugin", "-D", folder / "log"]
        labels = on_board(program, options=options).stdout.split()
        lines = (folder / "log").read_text().splitlines()
    runs = collections.defaultdict(list)
    assert len(labels) == len(lines)
    for label, line in zip(labels, lines):
        runs[label].append(Trace(*line.split()))

    for label in "keygen", "sign-1":
        assert len(runs[label]) >= 2 and len(set(runs[label])) == 1, (label, runs[label])
        assert int(runs[label][0].instructions) > 1000000
        for other in runs[f"{label}-other-pk_seed"]:
            assert other.path == runs[label][0].path and other.addresses != runs[label][0].addresses
    assert len({trace.path for trace in runs["planted-branch"]}) > 1
    assert len({trace.path for trace in runs["planted-index"]}) == 1
    assert len({trace.addresses for trace in runs["planted-index"]}) > 1


@pytest.mark.ci
@pytest.mark.parametrize("set_name", ["Is", "Ip-r3", "V-r2"])
def test_secret_code_has_no_division(set_name):
    """The only instructions of this core whose time depends on their operands."""
    listing = run("arm-none-eabi-objdump", "-d", image("footprint", set_name, "pkc-skc")).stdout
    functions = dict(re.findall(r"^\w+ <(\S+)>:\n(.*?)(?:\n\n|\Z)", listing, re.M | re.S))
    assert "sum_terms" in functions
    dividing = {name for name, body in functions.items() if re.search(r"\t[us]div", body)}
    assert dividing <= {"take_all"}, dividing


@pytest.mark.parametrize(
    "set_name, rounds",
    tiered([("Is", 1), ("Ip-r3", 1), *((name, 6) for name in LEVEL_1)], in_ci(("Is", 1), ("Ip-r3", 1))),
)
def test_kernels_against_ref(set_name, rounds):
    assert_ran(on_board(image("kernel_test", set_name), rounds).stdout, backend="m4", aes="tables")


@pytest.mark.parametrize(
    "set_name, variant",
    tiered(
        [(name, variant) for name in SETS for variant in ("classic", "pkc-skc")]
        + [("I-S", "shake"), ("I-X", "aes"), ("24-5-4", "aes")],
        in_ci(("Is", "classic"), ("Ip-r3", "pkc-skc"), ("I-S", "shake")),
    ),
)
def test_incremental(set_name, variant):
    assert_ran(on_board(image("m4_incremental_test", set_name, variant)).stdout, backend="m4")


@pytest.mark.ci
def test_boot_loader(tmp_path):
    key = ("Is", "classic")
    on_board(image("PQCgenKAT_sign", *key), 1, cwd=tmp_path)
    record = dict(re.findall(r"^(\w+) = (\w+)$", next(tmp_path.glob("*.rsp")).read_text(), re.M))
    pk, firmware, signed = (bytes.fromhex(record[name]) for name in ("pk", "msg", "sm"))
    flash = signed[len(firmware) :] + pk + firmware
    fingerprint = hashlib.shake_256(pk).digest(32)
    program = image("boot_loader", *key)

    def boot(fuses, contents, status):
        (tmp_path / "fuses").write_bytes(fuses)
        (tmp_path / "flash").write_bytes(contents)
        return on_board(program, "fuses", "flash", cwd=tmp_path, status=status).stdout

    assert "starting" in boot(fingerprint, flash, 0)
    for wrong in flash[:-1], flash + b"\0", flash[:5000], b"":
        assert "refused" in boot(fingerprint, wrong, 1)
    assert "refused" in boot(fingerprint[::-1], flash, 1)
    boot(fingerprint[:31], flash, 2)
    on_board(program, "fuses", "missing", cwd=tmp_path, status=2)


@pytest.mark.ci
def test_documented_build():
    need("arm-none-eabi-gcc", "qemu-system-arm")
    with checkout() as folder:
        output = run_shell(blocks(PAGE, "sh", "Build and run"), folder).stdout
        assert "checks passed" in output and "Wrote 1 record" in output
        assert "usage" in on_board(folder / "PQCgenKAT_sign", 101, cwd=folder, status=2).stderr

        # An application of its own that only verifies, and so has no randombytes.
        (folder / "app.c").write_text(
            '#include "api.h"\nint start(void *p) { return crypto_sign_verify(p, CRYPTO_BYTES, p, 1, p); }'
        )
        (block,) = blocks(PAGE, "sh", "Use the library")
        options = ["-mcpu=cortex-m4", "-mthumb", "-nostartfiles", "-Wl,--gc-sections,--entry=start"]
        for line, instance in zip(block.text.splitlines(), [["PARAM=1", "VARIANT=2"], ["ALG=snova-I-S"]]):
            run("make", "-j2", "PROJ=m4", *instance, cwd=folder)
            run(*line.split(), cwd=folder)
            run("arm-none-eabi-gcc", *options, "app.o", "build/libpqov-m4.a", cwd=folder)

        report = run("make", "PROJ=m4", "report", "SETS=Ip-r2", "VARIANTS=1", cwd=folder).stdout
        assert re.search(r"^Ip-r2 +1( +\d+){9}$", report, re.M), report


@pytest.mark.full
def test_benchmark():
    output = on_board(image("rec-sign-benchmark", "Ip-r2"), options=["-icount", "shift=0"]).stdout
    assert re.search(r"^sign: \d{7} /500 ", output, re.M), output


@pytest.mark.parametrize("variable, choice", [("AES=openssl", "tables"), ("SHAKE=openssl", "builtin")])
def test_refuses(variable, choice):
    message = make("-n", "PROJ=m4", "CC=cc", variable, status=2).stderr
    assert f"{variable} is not valid" in message and choice in message
