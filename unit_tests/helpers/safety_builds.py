"""The builds of libpqov that the safety checks share, and running a program of one with a planted fault."""

import copy
import platform

import pytest

from helpers.harness import (
    BUILD,
    FASTEST,
    SETS,
    SNOVA_ALGORITHMS,
    SNOVA_OF_EACH_RANK,
    SNOVA_SETS,
    VARIANTS,
    WITHOUT_IDLE_BACKENDS,
    assert_ran,
    built,
    instance_program,
    need,
    need_backend,
    need_openssl,
    run,
    runnable,
)
from support.cross import AARCH64

# One of each field. Instrumented builds are slow to compile, so most of CI's have only these.
TWO_SETS = ["Is", "Ip-r3"]
COMPILERS = ["gcc", "clang"]
LEVELS = ["-O0", "-O2", "-O3", "-Os"]
MEMCHECK = ["valgrind", "-q", "--error-exitcode=99", "--exit-on-first-error=yes"]
SOFT_GFNI = "extra.gfni=-mavx2 -include unit_tests/safety/soft_gfni.h"


def algorithms(set_name):
    if set_name in SNOVA_SETS:
        return SNOVA_ALGORITHMS[2 * SNOVA_SETS.index(set_name) :][:2]
    return [f"uov-{set_name}-{variant}" for variant in VARIANTS]


def routine_variables(routines):
    """For an instance with "builtin" or "openssl" AES and SHAKE."""
    if routines == "builtin":
        return []
    need_openssl()
    return ["AES=openssl", "SHAKE=openssl"]


class Build:
    """A build folder with its settings, or without any the ordinary one."""

    def __init__(self, name=None, cc=None, flags=None, sets=SETS, variables=(), launcher=()):
        self.folder = BUILD if name is None else BUILD / f"{name}-{len(sets)}"
        self.tools = [*([cc] if cc else []), *launcher[:1]]
        self.launcher = launcher
        self.variables = (
            [f"CC={cc}", f"CFLAGS={flags}", f"SETS={' '.join(sets)}", WITHOUT_IDLE_BACKENDS] if name else []
        )
        self.variables += variables

    def with_soft_gfni(self):
        """The same build with the GFNI instructions in software, which needs only AVX2."""
        soft = copy.copy(self)
        soft.folder = BUILD / f"soft-gfni-{self.folder.name}"
        soft.variables = [*self.variables, SOFT_GFNI]
        return soft

    def able_to_run(self, backend):
        """This build or, for gfni on a CPU without it, the one that does without."""
        return self.with_soft_gfni() if backend == "gfni" and not runnable(backend) else self

    def _need_tools(self):
        if platform.system() != "Linux":
            pytest.skip("needs Linux")
        need(*self.tools)

    def file(self, target, *variables):
        self._need_tools()
        return built(target, *self.variables, *variables, build=self.folder)

    def instance(self, program, *variables):
        self._need_tools()
        return instance_program(program, *self.variables, *variables, build=self.folder)

    def _run(self, backend, target, arguments, under, env, status):
        need_backend("avx2" if backend == "gfni" and SOFT_GFNI in self.variables else backend)
        need(*under[:1])
        program = self.file(target if "/" in target else f"tests/{target}")
        command = [*self.launcher, *under, program, *arguments]
        return run(*command, env={"PQOV_BACKEND": backend} | env, status=status)

    def passes(self, backend, target, *arguments, under=()):
        """Runs a program, by default of tests/, and returns what it printed."""
        output = self._run(backend, target, arguments, under, {}, 0).stdout
        assert_ran(output, backend=backend)
        return output

    def planted(self, plant, target, *arguments, under=(), backend=FASTEST):
        return self._run(backend, f"{target}-planted", arguments, under, {"PQOV_PLANT": plant}, None)

    def catches(self, plant, sign, target, *arguments, **options):
        """The program must fail with this fault of planted.c, with the right text or signal."""
        done = self.planted(plant, target, *arguments, **options)
        output = done.stdout + done.stderr
        assert done.returncode != 0, f"{plant} went unnoticed"
        assert sign in output if isinstance(sign, str) else done.returncode == -sign, output[-2000:]


ORDINARY = Build()

# The cells of the matrix of compilers and levels that CI builds.
CI_CELLS = [("gcc", "-O3"), ("clang", "-O2"), ("gcc", "-Os")]


def matrix_build(cc, level, set_name="Is"):
    """Ordinary code, but for declassifications that speak to Valgrind and otherwise do nothing."""
    need("valgrind")
    return Build(f"matrix-{cc}{level}", cc, f"{level} -DPQOV_CHECK_VALGRIND", sets_with(set_name))


def in_ci(cc, level, set_name="Is"):
    return (cc, level) in CI_CELLS and set_name in TWO_SETS + SNOVA_OF_EACH_RANK


def sets_with(set_name):
    few = TWO_SETS + SNOVA_OF_EACH_RANK
    return few if set_name in few else SETS + SNOVA_SETS


def aarch64_build(set_name="Is"):
    return Build(
        "traced-aarch64",
        AARCH64.gcc,
        "-O3",
        sets_with(set_name),
        ["LDFLAGS=-static"],
        AARCH64.emulator(),
    )


def sanitized_build(set_name="Is"):
    """With the fuzzer's counters too, so that one build serves both."""
    flags = "-fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-coverage=trace-cmp"
    flags += " -fno-sanitize-recover=all"
    return Build("sanitized", "clang", f"-O1 -gline-tables-only {flags}", sets_with(set_name))
