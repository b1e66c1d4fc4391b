"""The same results on other CPUs, byte orders and C libraries, and the right fallback on each."""

import re

import pytest

from helpers.harness import (
    BUILD,
    CI,
    FULL,
    SETS,
    VARIANTS,
    assert_kat,
    assert_ran,
    built,
    instance_program,
    instance_variables,
    library_kat_command,
    make,
    native_aes,
    need,
    need_backend,
    need_linux_x86,
    need_simde,
    run,
    scratch,
    tiered,
)
from support import cross

TWO_SETS = "SETS=Is Ip-r3"  # one of each field, where the dimensions are not what is being tested
A64 = f"CC={cross.AARCH64.gcc}"


class Platform:
    """A build folder with its make variables, and how to run what it builds."""

    def __init__(self, name, variables, emulator, backend, aes):
        self.name, self.variables, self.emulator = name, variables, emulator
        self.backend, self.aes = backend, aes
        self.build = BUILD / "platforms" / name

    def __str__(self):
        return self.name

    def need_tools(self):
        need_linux_x86()
        need(*self.emulator[:1], *(v[3:].split()[0] for v in self.variables if v.startswith("CC=")))
        if self.name == "simde":
            need_simde()

    def test_program(self, name):
        self.need_tools()
        return [*self.emulator, built(f"tests/{name}", *self.variables, build=self.build)]

    def instance_program(self, name, *variables):
        self.need_tools()
        variables = [*self.variables, f"PROJ={self.backend}", *variables]
        return [*self.emulator, instance_program(name, *variables, build=self.build)]

    def assert_routines(self, output):
        assert_ran(output, backend=self.backend, aes=self.aes or native_aes(self.backend))


def portable(name, target):
    return Platform(name, [f"CC={target.gcc}", "LDFLAGS=-static"], target.emulator(), "ref", "bitsliced")


# Linked dynamically, as a plain `make CC=... PROJ=neon` does.
NEON = Platform("neon", [A64], cross.AARCH64.emulator("-cpu", "cortex-a72"), "neon", "armv8")
# The same programs on a CPU with SHA3's EOR3 and the data-independent timing bit.
NEON_MAX = Platform("neon-max", [A64], cross.AARCH64.emulator("-cpu", "max"), "neon", "armv8")
NEON_MAX.build = NEON.build
NEON_WITHOUT_AES = Platform(
    "neon-without-aes",
    [A64, "CPPFLAGS=-DPQOV_CPU_HIDE=CPU_ARM_AES", TWO_SETS],
    cross.AARCH64.emulator("-cpu", "cortex-a72"),
    "neon",
    "neon-bitsliced",
)
# The compiler and instruction set of Apple silicon, on Linux.
NEON_SHA3 = Platform(
    "neon-sha3-clang",
    [
        "CC=" + " ".join(cross.AARCH64.compiler("clang")),
        "CFLAGS=-O3 -Werror -march=armv8.4-a+aes+sha3",
        TWO_SETS,
    ],
    cross.AARCH64.emulator("-cpu", "max"),
    "neon",
    "armv8",
)
SIMDE = Platform(
    "simde",
    ["CPPFLAGS=-DPQOV_SIMDE", "CFLAGS=-O1", "flags.gfni=", "extra.gfni=-mavx2", "BACKENDS=gfni ref"],
    [],
    "gfni",
    None,
)
S390X = portable("s390x", cross.S390X)
ARMHF = portable("armhf", cross.ARMHF)
MUSL = Platform("musl", ["CC=musl-gcc", "BACKENDS=ref"], [], "ref", None)
PLATFORMS = [NEON, NEON_MAX, NEON_WITHOUT_AES, NEON_SHA3, SIMDE, S390X, ARMHF, MUSL]


def sets_of(platform):
    return ["Is", "Ip-r3"] if TWO_SETS in platform.variables else SETS


def is_level_1(set_name):
    return set_name[:2] in ("Is", "Ip")


@pytest.mark.parametrize(
    "platform, set_name, variant",
    tiered(
        [(p, s, v) for s in SETS for v in VARIANTS for p in PLATFORMS if s in sets_of(p)],
        lambda platform, set_name, variant: (
            CI if is_level_1(set_name) or variant == "pkc-skc" or platform is NEON else FULL
        ),
    ),
)
def test_kat(platform, set_name, variant):
    *emulator, program = platform.test_program("library_kat")
    command = [*emulator, *library_kat_command(program, set_name, variant)]
    platform.assert_routines(assert_kat(command, (set_name, variant, 10), 1))


@pytest.mark.ci
@pytest.mark.parametrize("platform", PLATFORMS)
def test_single_instance_with_four_rounds(platform):
    key = ("Ip-r3", "pkc-skc", 4)
    platform.assert_routines(
        assert_kat(platform.instance_program("PQCgenKAT_sign", *instance_variables(*key)), key, 1)
    )


@pytest.mark.parametrize(
    "platform, set_name",
    tiered(
        [(p, s) for p in (NEON, NEON_MAX, NEON_SHA3, SIMDE) for s in sets_of(p)],
        lambda platform, set_name: CI if set_name in ("Is", "Ip-r3") else FULL,
    ),
)
def test_kernels(platform, set_name):
    compilation = "neon_sha3" if platform is NEON_MAX else platform.backend
    output = run(*platform.test_program(f"kernel_test+{set_name}+{compilation}")).stdout
    assert_ran(output, backend=compilation, aes=platform.aes or native_aes(compilation))


@pytest.mark.ci
@pytest.mark.parametrize("platform", [NEON, NEON_WITHOUT_AES, S390X, ARMHF])
def test_utils(platform):
    assert_ran(run(*platform.instance_program("utils_test")).stdout, aes=platform.aes)


@pytest.mark.ci
@pytest.mark.parametrize(
    "platform, program, arguments",
    [
        (NEON, "api_test", "uov-Ip-r3"),
        (NEON, "resources_test", "uov-Ip-r3-pkc uov-Ip-r3-pkc-skc"),
        (NEON, "tokens_test", "uov-Ip-r3-pkc uov-Is uov-V-r3"),
        (NEON_MAX, "resources_test", "uov-Ip-r3-pkc-skc"),
        (MUSL, "tokens_test", "uov-Ip-r3-pkc"),
    ],
)
def test_library(platform, program, arguments):
    platform.assert_routines(run(*platform.test_program(program), *arguments.split()).stdout)


@pytest.mark.parametrize(
    "platform, set_name",
    tiered(
        [(p, s) for p in (NEON, NEON_MAX) for s in SETS],
        lambda platform, set_name: CI if set_name in ("Is", "Ip-r3") else FULL,
    ),
)
def test_prepared_keys(platform, set_name):
    platform.assert_routines(run(*platform.test_program("batch_test"), f"uov-{set_name}-pkc").stdout)
    output = run(*platform.test_program("soundness_test"), f"uov-{set_name}", 1).stdout
    platform.assert_routines(output)
    assert [line.split()[1] for line in output.splitlines()[:3]] == ["0", "0", "0"]


@pytest.mark.ci
@pytest.mark.parametrize("platform", [NEON, NEON_MAX])
@pytest.mark.parametrize("name", ["uov-Ip-r3-pkc", "snova-I-X-aes"])
def test_timing_bit(platform, name):
    """The programs check that the caller's value comes back. A CPU without the bit traps any use of it."""
    output = run(*platform.test_program("timing_bit"), name).stdout
    output += run(*platform.instance_program("nist_timing_bit", "PARAM=3", "ROUND=3")).stdout
    calls = re.findall(r"^bit ([01]) (\S+) (\w+)$", output, re.M)
    seen = {call for _, call, _ in calls}
    assert {"token:pqov_signer_sign", "expand_sk"} <= seen
    assert "compressed_verifier:pqov_verifier_verify" in seen or name.startswith("snova")
    for callers_bit, call, state in calls:
        public = re.search("_verify(_final)?$", call) and not call.startswith("compressed")
        assert state == ("set" if platform is NEON_MAX and (callers_bit == "1" or not public) else "clear"), (
            call
        )


@pytest.mark.ci
@pytest.mark.parametrize(
    "platform, aes, eor3", [(NEON, True, False), (NEON_MAX, True, True), (NEON_WITHOUT_AES, False, False)]
)
def test_optional_instructions_run(platform, aes, eor3):
    """The emulator logs each instruction that it is about to run for the first time."""
    *emulator, program = platform.test_program("library_kat")
    with scratch() as folder:
        command = [
            *emulator,
            "-d",
            "in_asm",
            "-D",
            folder / "log",
            *library_kat_command(program, "Ip-r3", "pkc-skc"),
        ]
        platform.assert_routines(assert_kat(command, ("Ip-r3", "pkc-skc", 10), 1))
        words = re.findall(r"^0x\w+: +([0-9a-f]{8}) ", (folder / "log").read_text(), re.M)
    assert len(words) > 1000
    assert any(int(word, 16) & 0xFFFFCC00 == 0x4E284800 for word in words) == aes
    assert any(int(word, 16) & 0xFFE08000 == 0xCE000000 for word in words) == eor3


# The ends of their names. The last may be inlined in its caller.
KERNELS = ["multiply_strip", "sweep_rows", "_solve", "(sweep_singles|_evaluate_var)"]


def disassembly(objdump, set_name, backend, *variables, build=BUILD):
    """The code of each of the KERNELS in one of libpqov's instances."""
    need(objdump)
    path = built(f"obj/lib/src/instances/uov/{set_name}-{backend}.o", *variables, build=build)
    functions = re.findall(
        r"^\w+ <([^.>]+)\S*>:\n(.*?)(?:\n\n|\Z)", run(objdump, "-d", path).stdout, re.M | re.S
    )
    return {
        kernel: "".join(code for name, code in functions if re.search(f"{kernel}$", name))
        for kernel in KERNELS
    }


@pytest.mark.ci
@pytest.mark.parametrize("set_name", ["Is", "Ip-r3"])
def test_gfni_instructions_are_there(set_name):
    need_linux_x86()
    for kernel, text in disassembly("objdump", set_name, "gfni").items():
        assert re.search(r"vgf2p8(mulb|affineqb) .*%ymm", text) and "zmm" not in text, kernel
        assert ("vgf2p8affineinvqb" in text) == (kernel == "_solve")
    for text in disassembly("objdump", set_name, "avx2").values():
        assert "vpshufb" in text and "gf2p8" not in text
    for text in disassembly("objdump", set_name, "ssse3").values():
        assert "\tpshufb" in text and not re.search(r"\tv\w+ .*%[xy]mm", text)


@pytest.mark.ci
def test_eor3_is_used_where_the_target_has_it():
    NEON_SHA3.need_tools()
    clang = Platform("neon-clang", [NEON_SHA3.variables[0], "CFLAGS=-Werror"], [], "neon", None)
    for platform, name in (NEON_SHA3, "neon"), (NEON, "neon"), (NEON, "neon_sha3"), (clang, "neon_sha3"):
        code = disassembly(
            cross.AARCH64.tool("objdump"), "Ip-r3", name, *platform.variables, build=platform.build
        )
        del code["_solve"]
        assert {"eor3" in text for text in code.values()} == {(platform, name) != (NEON, "neon")}


@pytest.mark.ci
@pytest.mark.parametrize(
    "cpu, wanted, backend, aes",
    [
        ("max", "gfni", "avx2", "aesni"),  # qemu 7.2 advertises VAES and gets it wrong
        ("Haswell", "avx512", "avx2", "aesni"),
        ("Haswell,-aes", "", "avx2", "bitsliced"),
        ("Haswell,-xsave", "avx2", "ssse3", "aesni"),  # the system does not save the 256-bit registers
        ("Westmere", "avx2", "ssse3", "aesni"),
        ("Conroe", "", "ssse3", "bitsliced"),  # SSSE3 and nothing later
        ("qemu64", "gfni", "ref", "bitsliced"),
    ],
)
def test_x86_model(cpu, wanted, backend, aes):
    need_linux_x86()
    need("qemu-x86_64")
    if cpu == "max" and "version 7.2" not in run("qemu-x86_64", "--version").stdout:
        aes = "vaes"
    for set_name in ("Is", "Ip-r3"):
        command = [
            "qemu-x86_64",
            "-cpu",
            cpu,
            *library_kat_command(built("tests/library_kat"), set_name, "pkc-skc"),
        ]
        output = assert_kat(command, (set_name, "pkc-skc", 10), 1, env={"PQOV_BACKEND": wanted})
        assert_ran(output, backend=backend, aes=aes)


@pytest.mark.ci
@pytest.mark.parametrize(
    "backend, cpu, feature",
    [
        ("avx512", "Haswell", "AVX-512"),
        ("ssse3", "qemu64", "SSSE3"),
        ("avx2", "Westmere", "AVX2"),
        ("gfni", "Haswell", "GFNI"),
    ],
)
def test_instance_says_what_is_missing(backend, cpu, feature):
    need_linux_x86()
    need("qemu-x86_64")
    for name in ("sign_api-test", "sign_api-benchmark", "rec-sign-benchmark", "PQCgenKAT_sign"):
        program = instance_program(name, "PARAM=1", f"PROJ={backend}")
        with scratch() as folder:
            assert feature in run("qemu-x86_64", "-cpu", cpu, program, status=1, cwd=folder).stderr


@pytest.mark.ci
@pytest.mark.parametrize("broken, backend", [("gfni", "avx2"), ("avx2", "ssse3"), ("ssse3", "ref")])
def test_wrong_arithmetic_falls_back(broken, backend):
    need_linux_x86()
    need_backend(broken)
    flags = f"extra.{broken}=-include unit_tests/platforms/wrong_instruction.h -DWRONG_{broken}"
    variables = [
        flags,
        "CFLAGS=-O1",
        TWO_SETS,
        f"BACKENDS={' '.join(dict.fromkeys([broken, backend, 'ref']))}",
    ]
    program = built("tests/library_kat", *variables, build=BUILD / "platforms" / f"wrong-{broken}")
    command = library_kat_command(program, "Ip-r3", "pkc")
    assert_ran(
        assert_kat(command, ("Ip-r3", "pkc", 10), 1, env={"PQOV_BACKEND": broken}),
        backend=backend,
        aes=native_aes(backend),
    )


@pytest.mark.ci
def test_commands_for_apple_silicon():
    """Nothing is compiled: this reads what make would run for a compiler that reports Apple's target."""
    need("clang")
    with scratch() as folder:
        commands = make(
            "-n", "CC=clang --target=arm64-apple-darwin23", "PROJ=neon", "lib", "programs", build=folder
        ).stdout
    assert "-dynamiclib" in commands and "libpqov.dylib" in commands and "Is-neon" in commands
    assert not re.search(r"-soname|-Wl,-z|libpqov\.so|-mavx2", commands.replace("-mavx2 -mgfni  -mavx2", ""))
