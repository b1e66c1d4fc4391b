"""The avx512 backend on any x86-64 CPU: run through SIMDe, and its real instructions compiled and read.

On a CPU that has AVX-512, the checks of the other folders run it like any other backend.
"""

import itertools
import re

import pytest

from helpers.harness import (
    CI,
    FASTEST,
    FULL,
    ROOT,
    SETS,
    SNOVA_OF_EACH_RANK,
    SNOVA_SETS,
    VARIANTS,
    assert_kat,
    assert_ran,
    built,
    compilations,
    library_kat_command,
    native_aes,
    need,
    need_backend,
    need_linux_x86,
    need_simde,
    run,
    tiered,
)
from helpers.safety_builds import COMPILERS, TWO_SETS, Build, algorithms, sets_with
from helpers.submission_support import NIST, script

COMPILATIONS = compilations(["avx512"])
EMULATION = "-mavx2 -Wno-psabi -include unit_tests/platforms/simde_avx512.h"
REQUESTED = {"PQOV_BACKEND": "avx512"}

every_instance = pytest.mark.parametrize(
    "compilation, set_name",
    tiered(itertools.product(COMPILATIONS, SETS), lambda _, set_name: CI if set_name in TWO_SETS else FULL),
)


def emulated(compilation, set_name, program):
    """The other compilation cannot be what runs: it keeps its real instructions, which the CPU hides."""
    need_linux_x86()
    need_simde()
    variables = [
        "BACKENDS=avx512",
        "CPPFLAGS=-DPQOV_CPU_HIDE=CPU_AVX512",
        f"flags.{compilation}=",
        f"extra.{compilation}={EMULATION}",
        f"extra.lib/utils/aes_vaes512={EMULATION}",
    ]
    build = Build(f"simde-{compilation}", "cc", "-O1", sets_with(set_name), variables)
    return build.file(f"tests/{program}")


def passes(compilation, set_name, program, *arguments):
    output = run(emulated(compilation, set_name, program), *arguments, env=REQUESTED).stdout
    assert_ran(output, backend="avx512", aes="vaes512")


@every_instance
def test_kat(compilation, set_name):
    for variant in VARIANTS:
        command = library_kat_command(emulated(compilation, set_name, "library_kat"), set_name, variant)
        output = assert_kat(command, (set_name, variant, 10), 1, env=REQUESTED)
        assert_ran(output, backend="avx512", aes="vaes512")


@pytest.mark.parametrize(
    "compilation, set_name",
    tiered(
        itertools.product(COMPILATIONS, SNOVA_SETS),
        lambda _, name: CI if name in SNOVA_OF_EACH_RANK else FULL,
    ),
)
def test_snova(compilation, set_name):
    for name in algorithms(set_name):
        command = [emulated(compilation, set_name, "library_kat"), name, name.upper().replace("-", "_")]
        assert_ran(assert_kat(command, (name, "ssk"), 1, env=REQUESTED), backend="avx512")
    passes(compilation, set_name, "batch_test", name)


@pytest.mark.ci
@pytest.mark.parametrize("compilation", COMPILATIONS)
def test_snova_kernels(compilation):
    assert_ran(run(emulated(compilation, "Is", "snova_kernel_test"), env=REQUESTED).stdout, backend="avx512")


@every_instance
def test_kernels(compilation, set_name):
    program = emulated(compilation, set_name, f"kernel_test+{set_name}+{compilation}")
    assert_ran(run(program, env=REQUESTED).stdout, backend=compilation, aes="vaes512")


@every_instance
def test_batches_and_compressed_verifiers(compilation, set_name):
    passes(compilation, set_name, "batch_test", f"uov-{set_name}-pkc")


@every_instance
def test_guard_pages(compilation, set_name):
    passes(compilation, set_name, "guard_pages", 1, *algorithms(set_name)[::2])


@every_instance
def test_heap_limits(compilation, set_name):
    passes(compilation, set_name, "resources_test", f"uov-{set_name}-pkc-skc")


@pytest.mark.ci
@pytest.mark.parametrize("compilation", COMPILATIONS)
def test_it_is_the_default_at_level_1_too(compilation):
    command = library_kat_command(emulated(compilation, "Is", "library_kat"), "Is", "pkc")
    assert_ran(assert_kat(command, ("Is", "pkc", 10), 1), backend="avx512", aes="vaes512")
    avoided = assert_kat(command, ("Is", "pkc", 10), 1, env={"PQOV_BACKEND": "ref"})
    assert_ran(avoided, backend="ref", aes=native_aes("ref"))


@pytest.mark.ci
def test_asking_for_the_backend_settles_aes_too():
    passes(COMPILATIONS[0], "Is", "late_change")


@pytest.mark.parametrize("wanted", ["", "avx2", "avx512"])
def test_every_set_gets_the_same_backend(wanted):
    need_linux_x86()
    need_backend(wanted or FASTEST)
    names = ["uov-Is", "uov-Ip-r3", "uov-III-r3", "uov-V-r2", "snova-I-K"]
    chosen = run(built("tests/backend_of"), *names, env={"PQOV_BACKEND": wanted}).stdout.split()
    assert chosen == [wanted or FASTEST] * len(names)


def deepest_below_a_wipe(code, frames):
    """Bytes of stack below any function that wipes it. A call to another file counts as 1 KiB."""
    calls = {
        name: {*re.findall(r"\t(?:call|jmp) +\w+ <([^+>]+)>", text), *re.findall(r"_PLT32\t(\w+)", text)}
        - {name}
        for name, text in code.items()
    }
    wiping = {name for name in calls if "pqov_internal_wipe_dead_stack" in calls[name]}

    def below(name):
        # Work on public keys is not wiped.
        callees = [
            c for c in calls[name] - wiping if not re.search("_(verify|expand_public)$|convert_public", c)
        ]
        return max((frame(c) + below(c) if c in calls else 1024 for c in callees), default=128)

    def frame(name):
        return frames[name if name in frames else re.sub(r"\.\d+$", "", name)] + 8

    return max(map(below, wiping))


def compiled(cc, source, folder, *more_flags):
    """The instructions and the frame's size of each function, with warnings as errors."""
    need_linux_x86()
    need(cc, "objdump")
    flags = "-std=c11 -O2 -fPIC -Wall -Wextra -Wpedantic -Wshadow -Wvla -Werror -fstack-usage -Isrc -Iutils"
    run(cc, *flags.split(), *more_flags, "-c", source, "-o", folder / "code.o")
    listing = run("objdump", "-dr", "--no-show-raw-insn", folder / "code.o").stdout
    code = dict(re.findall(r"^\w+ <([^>]+)>:\n(.*?)(?:\n\n|\Z)", listing, re.M | re.S))
    frames = re.findall(r":([\w.]+)\t(\d+)\t", (folder / "code.su").read_text())
    return code, {name: int(size) for name, size in frames}


@pytest.mark.parametrize(
    "cc, compilation, set_name",
    tiered(
        itertools.product(COMPILERS, COMPILATIONS, SETS),
        lambda cc, compilation, set_name: (
            CI if set_name == TWO_SETS[(cc == "gcc") == (compilation == "avx512")] else FULL
        ),
    ),
)
def test_real_instructions(cc, compilation, set_name, tmp_path):
    code, frames = compiled(cc, f"src/instances/uov/{set_name}-{compilation}.c", tmp_path)

    def code_of(kernel):
        return "".join(text for name, text in code.items() if name.split(".")[0].endswith(kernel))

    everything = code_of("")
    multiply = r"vgf2p8\w+ .*%zmm" if "gfni" in compilation else r"vpshufb .*%zmm"
    sweep = "system_from_key" if "gfni" in compilation else "sweep_rows"  # GFNI's sweep is inlined
    for kernel in "multiply_whole_tile", sweep, "_solve", "_solve_in_step", "sum_slab":
        assert re.search(multiply, code_of(kernel)), kernel
    assert ("gf2p8" in everything) == ("gfni" in compilation)
    assert "vpternlog" in code_of(sweep) or "gfni" in compilation
    assert set_name not in TWO_SETS or re.search(r"vmovdqu8 +.*\),%zmm\d+\{%k", code_of(sweep))
    assert not re.search(r"\tv?i?div", everything)

    wiped = int(re.search(r"define PQOV_WIPED_STACK_BYTES (\d+)", (ROOT / "utils/wipe.c").read_text())[1])
    assert 1024 < deepest_below_a_wipe(code, frames) <= wiped


@pytest.mark.parametrize(
    "instance, flag",
    tiered(
        itertools.product(
            ["snova/kernels-avx512_gfni", "snova/kernels-gfni", "uov/Is-avx512_gfni", "uov/Is-gfni"],
            ["-O2", "-Os", "-march=icelake-server"],
        ),
        lambda instance, flag: CI if "avx512" in instance and flag == "-O2" else FULL,
    ),
)
def test_clang_gets_no_operand_that_it_encodes_wrongly(instance, flag, tmp_path):
    """See gf_load_block. An offset from %rip is never scaled."""
    text = "".join(compiled("clang", f"src/instances/{instance}.c", tmp_path, flag)[0].values())
    products = re.findall(r"\tvgf2p8affine.*", text)
    assert products
    assert not [line for line in products if "{1to" in line and "%rip" not in line]


@pytest.mark.ci
@pytest.mark.parametrize("cc", COMPILERS)
def test_real_aes_instructions(cc, tmp_path):
    code, _ = compiled(cc, "utils/aes_vaes512.c", tmp_path)
    assert re.search(r"vaesenclast +%zmm", code["routine_blocks"]) and "{%k" in code["routine_blocks"]


@pytest.mark.ci
@pytest.mark.parametrize("cc", COMPILERS)
def test_every_register_is_wiped(cc, tmp_path):
    """A VEX or EVEX instruction zeroes what it does not write of its register."""
    text = "".join(compiled(cc, "utils/wipe.c", tmp_path)[0].values())
    assert set(re.findall(r"\tvpxord? +%xmm(\d+),%xmm\1,%xmm\1$", text, re.M)) == set(map(str, range(32)))
    assert set(re.findall(r"\tkxorw +%k(\d),%k\1,%k\1$", text, re.M)) == set(map(str, range(8)))


@pytest.mark.ci
def test_it_can_be_submitted(tmp_path):
    need_linux_x86()
    script(NIST, tmp_path / "tree", "--sets=Is", "--backends=avx512")
    folder = tmp_path / "tree/Optimized_Implementation/avx512"
    assert "PQOV_AES_VAES512" in (folder / "Is/instance_config.h").read_text()
