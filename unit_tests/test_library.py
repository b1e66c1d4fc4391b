"""libpqov as an application sees it: its functions, limits, header and symbols."""

import platform
import re

from harness import (
    BACKENDS,
    FULL,
    QUICK,
    ROOT,
    SETS,
    VARIANTS,
    Absent,
    assert_ran,
    built,
    check,
    make,
    native_aes,
    need,
    need_backend,
    run,
    runnable,
    scratch,
)

# ref is slow at the higher levels, and these checks generate many keys.
EVERY_INSTANCE = {
    "tier": lambda backend, set_name: (
        FULL if backend == "ref" and set_name[:2] not in ("Is", "Ip") else QUICK
    ),
    "cases": [(backend, set_name) for backend in BACKENDS for set_name in SETS],
}


def run_with(backend, program, *arguments):
    need_backend(backend)
    assert_ran(
        run(built(f"tests/{program}"), *arguments, env={"PQOV_BACKEND": backend}).stdout,
        backend=backend,
        aes=native_aes(),
    )


def need_elf():
    if platform.system() == "Darwin":
        raise Absent("needs an ELF linker")


@check(**EVERY_INSTANCE)
def api(backend, set_name):
    run_with(backend, "api_test", f"uov-{set_name}")


@check(**EVERY_INSTANCE)
def limits_and_failures(backend, set_name):
    need_elf()
    run_with(backend, "resources_test", *(f"uov-{set_name}-{variant}" for variant in VARIANTS))


@check(cases=BACKENDS)
def threads(backend):
    run_with(backend, "threads_test")


@check(cases=["", "AVX2", "m4", "neon" if "avx2" in BACKENDS else "avx2"])
def unusable_backend_names_give_the_fastest(name):
    output = run(built("tests/api_test"), "uov-Is", env={"PQOV_BACKEND": name}).stdout
    assert_ran(output, backend=next(filter(runnable, BACKENDS)))


@check()
def exports_exactly_the_header():
    need_elf()
    need("nm", "readelf")
    declared = set(re.findall(r"\b(pqov_\w+)\(", (ROOT / "src/lib/pqov.h").read_text()))
    shared = built("libpqov.so")
    assert set(run("nm", "-Dj", "--defined-only", shared).stdout.split()) == declared
    in_archive = re.findall(
        r"^\w+ [A-Z] (\S+)", run("nm", "-g", "--defined-only", built("libpqov.a")).stdout, re.M
    )
    assert declared <= set(in_archive)
    assert [name for name in in_archive if not name.startswith("pqov_")] == []
    needed = re.findall(r"NEEDED.*\[(.*)\]", run("readelf", "-d", shared).stdout)
    assert [name for name in needed if not name.startswith(("libc.", "ld-"))] == []


@check(cases=[("cc", "c", "c99"), ("c++", "c++", "c++11")])
def header_compiles_and_links(compiler, language, standard):
    need(compiler)
    source = '#include <pqov.h>\nint main(void) { return !pqov_alg_by_name("uov-Is"); }\n'
    flags = [f"-std={standard}", "-pedantic-errors", "-Wall", "-Wextra", "-Werror", "-Isrc/lib"]
    with scratch() as folder:
        run(
            compiler,
            *flags,
            "-x",
            language,
            "-",
            "-x",
            "none",
            built("libpqov.a"),
            "-o",
            folder / "a",
            input=source,
        )
        run(folder / "a")


@check()
def demo():
    with scratch() as folder:
        (folder / "it's empty").touch()
        output = make("demo", f"FILE={folder}/it's empty").stdout
        assert re.search(rf"backend +{next(filter(runnable, BACKENDS))}\n", output)
        assert re.search(r"0 bytes\n(.*\n)*verification +valid.*\nchanged copy +refused\n", output)
        assert "No such file" in make("demo", f"FILE={folder}/missing", status=2).stderr
