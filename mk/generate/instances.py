"""The files that compile each set and each backend for libpqov, and the headers that name them."""

from .tables import ROOT, ParameterSet, Row, Scheme, backends, compilations, schemes
from .text import Files, c_file, hashed_file

# Single instances may have these in the place of the built-in routines.
NOT_IN_LIBRARY = "_openssl.c"


def sets_header(scheme: Scheme) -> str:
    count = " + ".join(f"defined({one.option})" for one in scheme.sets)
    lines = ['#include "instance_config.h"', "", f"#if {count} > 1"]
    lines += [
        f'#error "Define only one parameter set, such as {scheme.sets[0].option}."',
        f"#elif {count} == 0",
    ]
    if scheme.default_option:
        lines += [f"#define {scheme.default_option} 1", "#endif"]
    else:
        lines += [f'#error "Define one parameter set, such as {scheme.sets[0].option}."', "#endif"]
    for one in scheme.sets:
        macros = {**one.dimensions, **one.constants}
        lines += [
            "",
            f"#ifdef {one.option}",
            *(f"#define {name} {macros[name]}" for name in macros),
            "#endif",
        ]
    return c_file(
        "The constants of the parameter set that a macro chooses.", lines, f"{scheme.name.upper()}_SETS_H"
    )


def backend_name_header(backend: Row) -> str:
    *extended, name = compilations(backend)
    lines = [f"#define PQOV_BACKEND_ID {name}"]
    if extended:
        lines = [
            "#ifdef PQOV_EXTENDED_ISA",
            f"#define PQOV_BACKEND_ID {extended[0]}",
            "#else",
            *lines,
            "#endif",
        ]
    purpose = "The backend's name by itself, so that api.h can see that and nothing else of it."
    return c_file(purpose, [f'#define PQOV_BACKEND_NAME "{name}"', *lines])


def source(purpose: str, conditions: list[str], macros: list[str], headers: list[str]) -> str:
    lines = [f"#define {macro}" for macro in ["PQOV_LIBRARY", *macros]] + [f'#include "{h}"' for h in headers]
    condition = " && ".join(f"PQOV_HAS_{name}" for name in conditions)
    return c_file(purpose, ['#include "instances/catalogue.h"', f"#if {condition}", *lines, "#endif"])


def sources_of_backend(scheme: Scheme, backend: Row, one: ParameterSet, stem: str) -> Files:
    name, files = backend["backend"], {}
    for compilation in compilations(backend):
        macros = [f'PQOV_ISA_HEADER "{name}/isa.h"', *["PQOV_EXTENDED_ISA"] * (compilation != name)]
        headers = [f"{scheme.name}/backend.h"]
        if scheme.shares_kernels:
            text = source(
                f"The kernels of {scheme.name} on {compilation}.", [scheme.name, name], macros, headers
            )
        else:
            headers.insert(0, f"{scheme.name}/operations.h")
            text = source(
                f"{one.full_name} on {compilation}.", [one.identifier, name], [one.option, *macros], headers
            )
        files[f"src/instances/{scheme.name}/{stem}-{compilation}.c"] = text
    return files


def sources_of(scheme: Scheme) -> Files:
    files: Files = {}
    for one in scheme.sets[:1] if scheme.shares_kernels else scheme.sets:
        for backend in backends():
            files |= sources_of_backend(
                scheme, backend, one, "kernels" if scheme.shares_kernels else one.name
            )
    for one in scheme.sets if scheme.shares_kernels else []:
        files[f"src/instances/{scheme.name}/{one.name}.c"] = source(
            f"{one.full_name}, on whichever kernels are chosen.",
            [one.identifier],
            [one.option],
            [f"{scheme.name}/operations.h"],
        )
    return files


def files() -> Files:
    sources = {path: text for scheme in schemes() for path, text in sources_of(scheme).items()}
    written = [
        path.relative_to(ROOT).as_posix()
        for folder in ("src/lib", "src/common", "utils")
        for path in sorted((ROOT / folder).glob("*.c"))
        if not path.name.endswith(NOT_IN_LIBRARY)
    ]
    purpose = (
        "Every file of libpqov. Each compiles as C11 with -Isrc -Iutils and no other flag, for any target."
    )
    made = {"src/sources.txt": hashed_file(purpose, [*written, "src/instances/catalogue.c", *sources])}
    made |= {f"src/{row['backend']}/pqov_backend_name.h": backend_name_header(row) for row in backends()}
    for scheme in schemes():
        made |= {f"src/{scheme.name}/sets.h": sets_header(scheme)} | scheme.more_files(scheme.sets)
    return made | sources
