"""libpqov inside another project: by CMake or Meson, as one file, and cut down to a verifier."""

import json
import re
import shlex
import shutil

import pytest

from helpers.cli_support import STORED
from helpers.doc_commands import blocks
from helpers.harness import (
    BUILD,
    CI,
    FASTEST,
    FULL,
    JOBS,
    ROOT,
    built,
    make,
    need,
    need_cross,
    need_linux_x86,
    need_openssl,
    run,
)
from helpers.small_library import (
    AVX2_OR_REF,
    EVERY_SET,
    SMALL_SETS,
    VERIFIER,
    assert_kats,
    assert_verifies,
    commit_snapshot,
)
from support import cross

PAGE = "docs/vendoring.md"
KAT_PROGRAM = ["unit_tests/kat/library_kat.c", "programs/kat_drbg.c", "-Iutils", "-Isupport", "-Iprograms"]


def text_bytes(path):
    return sum(map(int, re.findall(r"^\.text\S* +(\d+)", run("size", "-A", path).stdout, re.M)))


@pytest.mark.ci
def test_verifier_is_small(tmp_path, record_property):
    need_linux_x86()
    library = built("libpqov.a", "VERIFY_ONLY=1", "SETS=Is", "BACKENDS=avx2", build=BUILD / "verify-only")
    run("cc", "-Iinclude", VERIFIER, library, "-o", tmp_path / "verifier")
    for backend in AVX2_OR_REF, "ref":
        assert_verifies([tmp_path / "verifier"], backend, env={"PQOV_BACKEND": backend})
    size = text_bytes(tmp_path / "verifier")
    record_property("note", f"vendoring.verifier_is_small: {size} bytes of code")
    assert size < 64000
    failure = run("cc", "-Iinclude", "examples/sign_file.c", library, "-o", tmp_path / "a", status=1).stderr
    assert "pqov_sign" in failure and "pqov_keypair" in failure


def test_options_are_checked():
    assert "Choose from: 1" in make("-n", "VERIFY_ONLY=no", status=2).stderr


def amalgamation(folder, *variables):
    """In a folder with nothing else."""
    make("amalgamation", *variables, build=folder)
    assert sorted(path.name for path in folder.iterdir()) == ["pqov.c", "pqov.h"]


@pytest.mark.parametrize(
    "cc, sets, backends",
    [
        pytest.param("gcc", ["Is", "Ip-r3", "I-K", "I-X"], ["avx2"], marks=CI),
        pytest.param("gcc", EVERY_SET, [], marks=FULL),
        pytest.param("clang", SMALL_SETS, [], marks=FULL),
    ],
    ids=["few", "all", "clang"],
)
def test_amalgamation(cc, sets, backends, tmp_path):
    need(cc)
    amalgamation(tmp_path, f"SETS={' '.join(sets)}", *(f"BACKENDS={name}" for name in backends))
    assert run(cc, "-O2", "-Wall", "-Wextra", "-c", "pqov.c", cwd=tmp_path).stderr == ""
    run(cc, f"-I{tmp_path}", *KAT_PROGRAM, tmp_path / "pqov.o", "-o", tmp_path / "kat")
    for backend in AVX2_OR_REF if backends else FASTEST, "ref":
        assert_kats([tmp_path / "kat"], sets, backend)
    symbols = re.findall(r"^\w+ [A-Z] _?(\S+)", run("nm", "-g", tmp_path / "pqov.o").stdout, re.M)
    assert [name for name in symbols if not name.startswith("pqov_")] == []


@pytest.mark.ci
def test_amalgamation_of_every_backend_has_no_clash(tmp_path):
    need("clang")
    amalgamation(tmp_path, "SETS=Is Ip-r3 I-K V-K 24-5-4")
    assert run("clang", "-std=c11", "-Wall", "-Wextra", "-fsyntax-only", "pqov.c", cwd=tmp_path).stderr == ""


@pytest.mark.ci
def test_amalgamation_has_no_warning_on_aarch64(tmp_path):
    """An attribute that had been renamed would only be warned of."""
    need_cross(cross.AARCH64)
    amalgamation(tmp_path, "SETS=Is I-K")
    assert run(cross.AARCH64.gcc, "-Wall", "-fsyntax-only", "pqov.c", cwd=tmp_path).stderr == ""


@pytest.mark.full
def test_amalgamation_verifies_on_aarch64(tmp_path):
    need_cross(cross.AARCH64)
    amalgamation(tmp_path, "SETS=Is I-K", "VERIFY_ONLY=1")
    run(cross.AARCH64.gcc, "-O2", "-I.", VERIFIER, "pqov.c", "-o", "verifier", cwd=tmp_path)
    assert_verifies([*cross.AARCH64.emulator("-cpu", "max"), tmp_path / "verifier"], "neon", SMALL_SETS)


def cmake(source, build, *options):
    need("cmake")
    run("cmake", "-S", source, "-B", build, "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", *options)
    run("cmake", "--build", build, "-j", JOBS)
    return compile_commands(build)


def compile_commands(build):
    entries = json.loads((build / "compile_commands.json").read_text())
    return {entry["file"].rpartition("/")[2]: shlex.split(entry["command"]) for entry in entries}


def assert_optimised_for_any_cpu(flags):
    assert [flag for flag in flags if flag.startswith(("-O", "-m"))][-1:] == ["-O3"]
    assert not any(flag.startswith("-m") for flag in flags)


@pytest.mark.ci
@pytest.mark.parametrize("heading", ["add_subdirectory", "FetchContent"])
def test_cmake_subproject(heading, tmp_path):
    """The page's lines, in a project with no build type, which CMake would leave unoptimised."""
    (block,) = blocks(PAGE, "cmake", heading)
    commit = commit_snapshot(tmp_path / "libpqov")
    lines = block.text.replace("<url>", (tmp_path / "libpqov").as_uri()).replace("<commit>", commit)
    (tmp_path / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.16)\nproject(app C)\n"
        f"add_executable(app app.c)\nadd_library(before before.c)\n{lines}add_library(after after.c)\n"
    )
    shutil.copy(VERIFIER, tmp_path / "app.c")
    for name in "before.c", "after.c":
        (tmp_path / name).write_text("int unrelated;\n")
    commands = cmake(tmp_path, tmp_path / "out", "-DPQOV_BACKENDS=avx2")
    assert_optimised_for_any_cpu(commands["Is-avx2.c"])
    for left_out in "Is-gfni.c.o", "V-r3-ref.c.o":
        (compiled,) = tmp_path.glob(f"out/**/{left_out}")
        assert not re.search(r"^\w+ [Tt] ", run("nm", compiled).stdout, re.M), "it has code"
    flags = {name: [w for w in commands[name] if w[0] == "-"] for name in ("before.c", "after.c", "app.c")}
    (include,) = set(flags["app.c"]) - set(flags["before.c"])
    assert flags["after.c"] == flags["before.c"] and include.endswith("/include")
    sets = re.search(r"PQOV_SETS (.*)\)", lines)[1].split()
    assert_verifies([tmp_path / "out/app"], AVX2_OR_REF, sets)
    assert ("pqov_signer_new" in run("nm", *tmp_path.glob("out/**/libpqov.a")).stdout) != (
        "VERIFY_ONLY" in lines
    )
    run("cmake", "--install", tmp_path / "out", "--prefix", tmp_path / "prefix")
    assert not (tmp_path / "prefix").exists()


@pytest.mark.parametrize(
    "shared, sets",
    [
        pytest.param("ON", "Is Ip-r2", marks=CI),
        pytest.param("OFF", "Is,Ip-r2", marks=FULL),
        pytest.param("ON", "", marks=FULL),
    ],
)
def test_cmake_install(shared, sets, tmp_path):
    need_linux_x86()
    need_openssl()
    need("c++")
    options = [f"-DBUILD_SHARED_LIBS={shared}", f"-DPQOV_SETS={sets}", "-DPQOV_KEYFILE=ON"]
    cmake(ROOT, tmp_path / "out", *options, *(["-DPQOV_BACKENDS=ref"] if sets else []))
    run("cmake", "--install", tmp_path / "out", "--prefix", tmp_path / "staged")
    shutil.rmtree(tmp_path / "out")
    prefix = (tmp_path / "staged").rename(tmp_path / "prefix")
    assert (prefix / "lib/libpqov.so.0").exists() == (shared == "ON") != (prefix / "lib/libpqov.a").exists()

    project = shutil.copytree(VERIFIER.parent, tmp_path / "project")
    shutil.copy(ROOT / "examples/sign_with_key_file.c", project)
    cmake(project, tmp_path / "made", f"-DCMAKE_PREFIX_PATH={prefix}")
    assert run(tmp_path / "made/consumer").stdout.endswith(" success\n")
    run(tmp_path / "made/with_keyfile", STORED / "oqs.key.pem", project / "CMakeLists.txt")
    assert (project / "CMakeLists.txt.sig").stat().st_size > 0

    env = {"PKG_CONFIG_LIBDIR": str(prefix / "lib/pkgconfig"), "LD_LIBRARY_PATH": str(prefix / "lib")}
    flags = run("pkg-config", "--cflags", "--libs", "pqov", env=env).stdout.split()
    run("cc", VERIFIER, *flags, "-o", tmp_path / "verifier")
    assert_verifies([tmp_path / "verifier"], "ref" if sets else FASTEST, env=env | {"PQOV_BACKEND": FASTEST})


@pytest.mark.ci
def test_cmake_options(tmp_path):
    need("cmake")

    def configure(*options, status=0):
        listed = ["-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", "-DPQOV_SCHEMES=", "-DPQOV_SETS=", "-DPQOV_BACKENDS="]
        return " ".join(run("cmake", "-B", tmp_path, *listed, *options, status=status).stderr.split())

    configure()
    assert len(json.loads((tmp_path / "compile_commands.json").read_text())) == len(
        re.findall("^[a-z]", (ROOT / "src/sources.txt").read_text(), re.M)
    )
    for scheme, other in ("uov", "snova"), ("snova", "uov"):
        configure(f"-DPQOV_SCHEMES={scheme}")
        assert [f for f in compile_commands(tmp_path)["catalogue.c"] if "WITHOUT" in f] == [
            f"-DPQOV_WITHOUT_{other}"
        ]
    assert "Choose from: uov snova" in configure("-DPQOV_SCHEMES=mayo", status=1)
    assert "Choose from: I-K I-B" in configure("-DPQOV_SCHEMES=snova", "-DPQOV_SETS=Is", status=1)
    assert "Choose from: avx512 gfni" in configure("-DPQOV_BACKENDS=m4", status=1)


@pytest.mark.ci
def test_cmake_overrules_link_time_optimisation(tmp_path):
    need("cmake")
    options = ["-DCMAKE_C_FLAGS=-flto", "-DPQOV_OPTIMISE=-O2 -g", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"]
    run("cmake", "-B", tmp_path, *options)
    flags = compile_commands(tmp_path)["wipe.c"]
    assert [flag for flag in flags if flag.endswith("lto")] == ["-flto", "-fno-lto"] and "-O2" in flags


@pytest.mark.ci
def test_cmake_spares_the_makefile(tmp_path):
    need("cmake")
    commit_snapshot(tmp_path)
    assert "cmake -B" in " ".join(
        run("cmake", "-G", "Unix Makefiles", ".", cwd=tmp_path, status=1).stderr.split()
    )
    assert (tmp_path / "Makefile").read_bytes() == (ROOT / "Makefile").read_bytes()


@pytest.mark.ci
def test_meson(tmp_path):
    need("meson", "ninja", "cmake")
    (block,) = blocks(PAGE, "meson")
    commit_snapshot(tmp_path / "subprojects/libpqov")
    shutil.copy(VERIFIER, tmp_path / "app.c")
    (tmp_path / "meson.build").write_text(f"project('app', 'c')\n{block.text}")
    run("meson", "setup", "out", "-Db_lto=true", cwd=tmp_path)
    run("meson", "compile", "-C", "out", cwd=tmp_path)
    flags = compile_commands(tmp_path / "out")["Is-avx2.c"]
    assert_optimised_for_any_cpu(flags)
    assert [flag for flag in flags if "lto" in flag and flag.startswith("-f")][-1] == "-fno-lto"
    assert_verifies([tmp_path / "out/app"], AVX2_OR_REF)
