"""Windows under Wine, WebAssembly under Node, and macOS and clang-cl as far as compiling goes."""

import os
import re
import shutil
from pathlib import Path

import pytest

from helpers.cli_support import STORED, Desk, stored
from helpers.doc_commands import blocks, run_shell
from helpers.harness import (
    ALL_BACKENDS,
    BUILD,
    CI,
    FASTEST,
    FULL,
    JOBS,
    ROOT,
    assert_kat,
    assert_ran,
    built,
    locked,
    make,
    missing,
    need,
    need_linux_x86,
    need_wasi,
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

FEW, ALL = "few", "all"
EXTENTS = [pytest.param(FEW, marks=CI), pytest.param(ALL, marks=FULL)]
SETS_OF = {FEW: SMALL_SETS, ALL: EVERY_SET}


def choice(extent, more_sets=""):
    return [f"SETS=Is I-K {more_sets}", "BACKENDS=avx2 neon"] if extent == FEW else []


# Windows

MINGW = "x86_64-w64-mingw32"
# Debian keeps these off the PATH.
WINE, WINESERVER = (
    shutil.which(f"{name}64", path="/usr/lib/wine") or name for name in ("wine", "wineserver")
)


class Windows:
    def __init__(self, extent):
        need_linux_x86()
        need(f"{MINGW}-gcc", WINE)
        self.build = BUILD / "platforms" / f"windows-{extent}"
        self.variables = [f"CC={MINGW}-gcc", "CFLAGS=-Werror", *choice(extent, "Ip-r3 I-X")]
        folders = [self.build, f"/usr/{MINGW}/lib"]
        self.openssl = os.environ.get("PQOV_WINDOWS_OPENSSL")
        if self.openssl:
            self.variables.append(f"PKG_CONFIG=PKG_CONFIG_LIBDIR={self.openssl}/lib/pkgconfig pkg-config")
            folders.append(f"{self.openssl}/bin")
        self.env = {
            "WINEPREFIX": str(BUILD / "platforms/wine"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml=",
            "WINEPATH": ";".join(map(str, folders)),
            "LC_ALL": "C.UTF-8",
        }

    def start_server(self):
        """It stays for 20 idle seconds. One that a program started would keep that program's pipes open."""
        prefix = Path(self.env["WINEPREFIX"])
        with locked(prefix):
            prefix.mkdir(parents=True, exist_ok=True)
            script = 'exec >/dev/null 2>&1; "$0" -p20; "$1" cmd /c exit'
            run("sh", "-c", script, WINESERVER, WINE, env=self.env)

    def file(self, name):
        return built(name, *self.variables, build=self.build)

    def program(self, name):
        path = self.file(f"{name}.exe")
        self.start_server()
        return [WINE, path]

    def need_openssl(self):
        if not self.openssl:
            missing("PQOV_WINDOWS_OPENSSL does not name a folder with OpenSSL for Windows")

    def desk(self, folder, name="pqov"):
        """Runs a program as Desk runs the command."""
        self.need_openssl()
        command = self.program(name)
        return lambda *words, env=None, **options: Desk(folder)(
            *words, command=command, env=self.env | (env or {}), **options
        )


@pytest.mark.parametrize("extent", EXTENTS)
def test_windows_library(extent):
    windows = Windows(extent)
    for backend in AVX2_OR_REF if extent == FEW else FASTEST, "ref":
        env = windows.env | {"PQOV_BACKEND": backend}
        assert_kats(windows.program("tests/library_kat"), SETS_OF[extent], backend, env)
        run(*windows.program("tests/batch_test"), "uov-Is-pkc", "snova-I-K", env=env)
    for name in "api_test", "threads_test":
        run(*windows.program(f"tests/{name}"), env=windows.env)
    run(*windows.program("tests/windows_pages"), env=windows.env)


@pytest.mark.ci
def test_windows_dll():
    windows = Windows(FEW)
    assert_verifies(windows.program("tests/verifier-shared"), AVX2_OR_REF, SMALL_SETS, windows.env)

    def exports(name):
        return set(
            re.findall(r"^\t\[ *\d+\] (\w+)$", run(f"{MINGW}-objdump", "-p", windows.file(name)).stdout, re.M)
        )

    assert exports("libpqov.dll") == set(re.findall(r"\b(pqov_\w+)\(", (ROOT / "include/pqov.h").read_text()))
    assert exports("tests/api_test.exe") == set()


@pytest.mark.ci
def test_windows_has_no_aligned_moves(tmp_path):
    """Debian has patched its gcc to the same end, so one such move is planted."""
    library = Windows(FEW).file("libpqov.a")
    planted = '#include "compiler.h"\nvoid spill(void) { __asm__("vmovdqa %ymm0, (%rsp)"); }\n'
    run(f"{MINGW}-gcc", "-O2", "-Iutils", "-c", "-xc", "-", "-o", tmp_path / "planted.o", input=planted)
    for path in library, tmp_path / "planted.o":
        moves = set(
            re.findall(r"\t(vmov(?:dq|[au]p)\w+) .*%[yz]mm", run(f"{MINGW}-objdump", "-d", path).stdout)
        )
        assert moves and [name for name in moves if re.match("vmov(dqa|ap)", name)] == []


@pytest.mark.ci
def test_windows_command(tmp_path):
    pqov, native = Windows(FEW).desk(tmp_path), Desk(tmp_path)
    (tmp_path / "ключи").mkdir()
    pqov("keygen", "-o", "ключи\\zoë 鍵")
    key, public = "ключи/zoë 鍵.key", "ключи/zoë 鍵.pub"
    # Wine keeps an access list as a file's mode, and gives the group what the owner has.
    assert (tmp_path / key).stat().st_mode & 0o007 == 0 and (tmp_path / public).stat().st_mode & 0o004
    assert len(list((tmp_path / "ключи").iterdir())) == 2
    assert "zoë 鍵.key: already exists" in pqov("keygen", "-o", "ключи\\zoë 鍵", status=2).stderr
    pqov("keygen", "--force", "-o", "ключи\\zoë 鍵")
    assert (tmp_path / key).stat().st_mode & 0o007 == 0

    for nameless in "ключи\\", "Z:":
        assert "needs a NAME" in pqov("keygen", "-o", nameless, status=2).stderr

    # Text mode would change the line ends, and stop at Ctrl-Z.
    message = b"one\r\ntwo\n\x1athree" + bytes(range(256))
    native.put("m", message)
    native.put("m.sig", pqov("sign", "-k", key, "-o", "-", "-", input=message, text=False).stdout)
    native("verify", "-p", public, "m")
    raw = ["pubkey", "-k", key, "--format", "raw", "-o", "-"]
    assert pqov(*raw, text=False).stdout == native(*raw, text=False).stdout
    pqov(
        "verify",
        "--keyring",
        STORED / "snova/snova-I-K/oqs.pub.pem",
        "-s",
        STORED / "snova/snova-I-K/message.sig",
        STORED / "message.txt",
    )
    pqov("verify", "-p", public, "-s", "m.sig", "-", input=message + b"!", text=False, status=1)

    pqov("convert", "--encrypt", "--new-passphrase-env", "P", "-o", "locked", key, env={"P": "sésame 鍵"})
    native("sign", "-k", "locked", "--passphrase-env", "P", "-f", "m", env={"P": "sésame 鍵"})
    assert "also an input" in pqov("sign", "-k", key, "-f", "-o", ".\\m", "m", status=2).stderr


@pytest.mark.ci
def test_windows_lists(tmp_path):
    pqov, native = Windows(FEW).desk(tmp_path), Desk(tmp_path)
    (tmp_path / "dist/répertoire").mkdir(parents=True)
    (tmp_path / "ring").mkdir()
    for name in "dist/a", "dist/répertoire/文書":
        native.put(name, name + "\r\n")
    native("keygen", "-o", "k")
    shutil.copy(tmp_path / "k.pub", tmp_path / "ring")
    pqov("manifest", "-k", "k.key", "--comment", "für alle", "-o", "ours", ".\\dist")
    native("manifest", "-k", "k.key", "--comment", "für alle", "-o", "theirs", "dist")
    assert native.get("ours") == native.get("theirs")
    native("check", "-p", "k.pub", "ours")
    pqov("check", "--keyring", "ring", "--strict", "theirs")
    native.put("ring/stray", "text")
    assert "ring\\\\stray: " in pqov("check", "--keyring", "ring\\", "theirs", status=2).stderr
    native.put("dist/répertoire/extra", "")
    assert "extra" in pqov("check", "-p", "k.pub", "--strict", "theirs", status=1).stderr
    for name in "..\\k.pub", "\\k.pub", "C:k.pub":
        native.put("outside", f"{'0' * 128}  {name}\n")
        native("sign", "-f", "-k", "k.key", "outside")
        assert "outside" in pqov("check", "-p", "k.pub", "outside", status=2).stderr


@pytest.mark.ci
def test_windows_long_paths(tmp_path):
    pqov, native = Windows(FEW).desk(tmp_path, "tests/pqov_with_max_path"), Desk(tmp_path)
    deep = "/".join(["dist", *["folder" * 10] * 5])
    (tmp_path / deep).mkdir(parents=True)
    for name in "dist/short", f"{deep}/long":
        native.put(name, "signed")
    for force in [], ["-f"]:
        pqov("keygen", *force, "-o", f"{deep}/../k")
    key = f"{deep.rpartition('/')[0]}/k"
    for name in "key", "pub":
        shutil.move(tmp_path / f"{key}.{name}", tmp_path)
    pqov("manifest", "-k", "k.key", "-o", f"{deep}/SUMS", "dist")
    check = ["check", "-p", "k.pub", "--ignore-missing", "--strict", f"{deep}/SUMS"]
    assert "long: OK" in native(*check).stdout and "long: OK" in pqov(*check).stdout
    native.put(f"{deep}/long", "changed")
    assert "long: changed" in pqov(*check, status=1).stderr


@pytest.mark.ci
def test_windows_key_files(tmp_path):
    windows = Windows(FEW)
    run(*windows.program("tests/windows_rights"), env=windows.env, cwd=tmp_path)
    windows.desk(tmp_path, "tests/keyfile_copy")("secret", STORED / "default.key.pem", "out", *"---")
    assert (tmp_path / "out").read_bytes() == stored("default.key.pem")
    assert (tmp_path / "out").stat().st_mode & 0o007 == 0
    make("install", f"PREFIX={tmp_path}", *windows.variables, build=windows.build)
    flags = [f"-I{tmp_path}/include", f"-L{tmp_path}/lib", "-lpqov-keyfile", "-lpqov"]
    run(f"{MINGW}-gcc", "examples/sign_with_key_file.c", *flags, "-o", tmp_path / "bin/example.exe")
    run(WINE, "bin/example.exe", STORED / "snova/snova-I-K/oqs.key.pem", "out", env=windows.env, cwd=tmp_path)
    run(built("pqov"), "verify", "-p", STORED / "snova/snova-I-K/oqs.pub.pem", tmp_path / "out")


@pytest.mark.full
@pytest.mark.parametrize("shared", ["ON", "OFF"])
def test_windows_by_cmake(shared, tmp_path):
    need("cmake")
    windows = Windows(FEW)
    windows.need_openssl()
    (tmp_path / "CMakeLists.txt").write_text(
        f"cmake_minimum_required(VERSION 3.16)\nproject(app C)\nadd_subdirectory({ROOT} pqov)\n"
        f"add_executable(app {VERIFIER})\ntarget_link_libraries(app pqov::pqov)\n"
        f"add_executable(keys {ROOT}/examples/sign_with_key_file.c)\n"
        "target_link_libraries(keys pqov::keyfile)\n"
    )
    options = {
        "CMAKE_SYSTEM_NAME": "Windows",
        "CMAKE_C_COMPILER": f"{MINGW}-gcc",
        "BUILD_SHARED_LIBS": shared,
        "PQOV_KEYFILE": "ON",
        "OPENSSL_ROOT_DIR": windows.openssl,
    }
    options |= {"PQOV_SETS": "Is Ip-r2", "PQOV_BACKENDS": "ref", "CMAKE_RUNTIME_OUTPUT_DIRECTORY": tmp_path}
    run("cmake", "-B", "out", *(f"-D{name}={value}" for name, value in options.items()), cwd=tmp_path)
    run("cmake", "--build", "out", "-j", JOBS, cwd=tmp_path)
    windows.start_server()
    assert_verifies([WINE, tmp_path / "app.exe"], "ref", env=windows.env)
    keys = [STORED / f"oqs.{kind}.pem" for kind in ("key", "pub")]
    assert "success" in run(WINE, tmp_path / "keys.exe", *keys, env=windows.env).stdout
    assert (tmp_path / "libpqov.dll").exists() == (shared == "ON")


@pytest.mark.full
def test_windows_amalgamation(tmp_path):
    windows = Windows(FEW)
    make("amalgamation", *choice(FEW), build=tmp_path)
    run(
        f"{MINGW}-gcc",
        "-O2",
        "-Wall",
        "-Werror",
        "-I.",
        VERIFIER,
        "pqov.c",
        "-lbcrypt",
        "-o",
        "app.exe",
        cwd=tmp_path,
    )
    windows.start_server()
    assert_verifies([WINE, tmp_path / "app.exe"], AVX2_OR_REF, SMALL_SETS, windows.env)


@pytest.mark.ci
def test_clang_cl_compiles(tmp_path):
    """Microsoft's headers are not to be had here, so the C library is declared by hand, and the two files
    that need windows.h are left out."""
    need_linux_x86()
    need("clang", "llvm-nm")
    (tmp_path / "string.h").write_text(
        "#pragma once\n#include <stddef.h>\n"
        "void *memcpy(void *, const void *, size_t), *memmove(void *, const void *, size_t);\n"
        "void *memset(void *, int, size_t), *malloc(size_t), *calloc(size_t, size_t), free(void *);\n"
        "int memcmp(const void *, const void *, size_t), strcmp(const char *, const char *);\n"
        "char *strchr(const char *, int), *getenv(const char *);\nsize_t strlen(const char *);\n"
        "void *memchr(const void *, int, size_t);\n"
    )
    (tmp_path / "stdlib.h").write_text("#include <string.h>\n")
    patterns = [
        "src/lib/*.c",
        "src/common/*.c",
        "src/instances/*.c",
        "src/instances/snova/I-K.c",
        "utils/*.c",
    ]
    sources = [
        p for g in patterns for p in ROOT.glob(g) if not re.search("openssl|os_random|os_windows", p.name)
    ]
    clang_cl = ["clang", "--driver-mode=cl", "--target=x86_64-pc-windows-msvc", "/std:c11", "/W3", "/WX"]
    clang_cl += ["/clang:-ffreestanding", f"/I{tmp_path}", f"/I{ROOT}/src", f"/I{ROOT}/utils"]
    run(*clang_cl, "/O2", "/c", "--", *sources, ROOT / "src/instances/uov/Is-avx2.c", cwd=tmp_path)
    assert "aes_vaes" in run("llvm-nm", "aes_ctr.obj", cwd=tmp_path).stdout
    kernels = [f"src/instances/{name}-{b}.c" for name in ("uov/Ip-r3", "snova/kernels") for b in ALL_BACKENDS]
    run(*clang_cl, "/Zs", "--", *(ROOT / name for name in kernels))


# macOS


@pytest.mark.parametrize("extent", EXTENTS)
@pytest.mark.parametrize("arch, backend", [("aarch64", "neon"), ("x86_64", "avx2")])
def test_macos_links(arch, backend, extent):
    """Nothing is run."""
    need("llvm-nm", "python-zig")
    build = BUILD / "platforms" / f"macos-{arch}-{extent}"
    variables = [f"CC=python-zig cc -target {arch}-macos", "AR=llvm-ar", *choice(extent)]
    caches = {f"ZIG_{kind}_CACHE_DIR": str(BUILD / "platforms/zig") for kind in ("GLOBAL", "LOCAL")}
    make("lib", build / "examples/sign_file", *variables, build=build, env=caches)
    exported = run("llvm-nm", "-gj", "--defined-only", build / "libpqov.dylib").stdout.split()
    declared = re.findall(r"\b(pqov_\w+)\(", (ROOT / "include/pqov.h").read_text())
    assert {name[1:] for name in exported if "pqov" in name} == set(declared)
    symbols = run("llvm-nm", build / "examples/sign_file").stdout
    assert f"ov16_160_64_{backend}_solve" in symbols and "_getentropy" in symbols


@pytest.mark.parametrize("flags, runs", [([], 1), (["-D__APPLE__"], 0)])
def test_macos_gets_no_avx512(flags, runs, tmp_path):
    need_linux_x86()
    run("cc", *flags, "-Iutils", "unit_tests/platforms/every_feature.c", "-o", tmp_path / "program")
    assert run(tmp_path / "program").stdout == f"runs={runs} wipes=1\n"


# WebAssembly


@pytest.mark.parametrize("extent", EXTENTS)
def test_wasi(extent):
    need_wasi()
    need("llvm-ar")
    build = BUILD / "platforms" / f"wasi-{extent}"
    variables = ["CC=clang --target=wasm32-wasi", "AR=llvm-ar", "CFLAGS=-Werror"]
    variables += choice(extent, "Ip-r3")[:1]
    make("lib", *variables, build=build)

    def program(name):
        return [
            "node",
            "--no-warnings",
            ROOT / "support/run_wasi.mjs",
            built(f"tests/{name}", *variables, build=build),
        ]

    for backend in "wasm", "ref":
        assert_kats(program("library_kat"), dict.fromkeys([*SETS_OF[extent], "Ip-r3"]), backend)
    chosen = assert_kat([*program("library_kat"), "uov-Is-pkc", "OV(16,160,64)-pkc"], ("Is", "pkc", 10), 1)
    assert_ran(chosen, backend="wasm", aes="wasm-bitsliced")
    run(*program("api_test"), "uov-Is", "snova-I-K")
    run(*program("no_tokens"))


@pytest.mark.ci
def test_emscripten_gets_no_tokens(tmp_path):
    """Emscripten itself is not run. Its macros are given to the compiler for WASI."""
    need_wasi()
    need("llvm-nm")
    sources = [ROOT / "utils/os_process.c", ROOT / "utils/os_wasm.c"]
    run("clang", "--target=wasm32-wasi", "-D__unix__", "-D__EMSCRIPTEN__", "-c", *sources, cwd=tmp_path)
    assert "os_shared_pages" in run("llvm-nm", tmp_path / "os_wasm.o").stdout
    assert run("llvm-nm", tmp_path / "os_process.o").stdout == ""


@pytest.mark.ci
def test_the_pages_commands(tmp_path):
    need(f"{MINGW}-gcc", "aarch64-linux-gnu-gcc", "clang", "llvm-ar")
    commit_snapshot(tmp_path)
    formats = {"Platforms": "elf64-littleaarch64", "Windows": "coff-x86-64", "WebAssembly": "wasm"}
    for block in blocks("docs/platforms.md", "sh"):
        run_shell([block], tmp_path, {"MAKEFLAGS": "SETS=Is BACKENDS=ref"})
        headers = run("llvm-objdump", "-h", tmp_path / "build/libpqov.a").stdout
        assert set(re.findall(r"file format (\S+)", headers)) == {formats[block.heading]}
