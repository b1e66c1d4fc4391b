"""libpqov's list of algorithms, and their sizes in pqov.h."""

from collections.abc import Iterator

from .tables import ParameterSet, Scheme, backends, compilations, schemes, sets
from .text import Files, c_file, with_part

HEADER_PURPOSE = """The sets and backends of this build.
 *
 * Define PQOV_WITHOUT_ and a name below, such as PQOV_WITHOUT_avx2, to leave out that backend, scheme or
 * set. Its files then compile to nothing. PQOV_HAS_name is 1 or 0, and PQOV_IF_name(...) gives its arguments
 * or nothing.
 *"""


def switch(name: str, is_missing: str) -> list[str]:
    without = [f"#define PQOV_HAS_{name} 0", f"#define PQOV_IF_{name}(...)"]
    kept = [f"#define PQOV_HAS_{name} 1", f"#define PQOV_IF_{name}(...) __VA_ARGS__"]
    return [f"#if {is_missing}", *without, "#else", *kept, "#endif"]


def continued(start: str, items: list[str]) -> str:
    return " \\\n    ".join([start, *items])


def header() -> Iterator[str]:
    *vector, portable = [row["backend"] for row in backends()]
    yield '#include "common/backends.h"'
    yield from (f'#include "{scheme.name}/scheme.h"' for scheme in schemes())
    yield f"\n#define PQOV_HAS_{portable} 1"
    for name in vector:
        yield from switch(name, f"defined(PQOV_WITHOUT_{name})")
    yield "\n/* Each compilation of each backend, fastest first. */"
    calls = [" ".join(f"each({name}, __VA_ARGS__)" for name in compilations(row)) for row in backends()]
    items = [f"PQOV_IF_{name}({call})" for name, call in zip(vector, calls)]
    yield continued("#define PQOV_EACH_VECTOR_BACKEND(each, ...)", items)
    yield f"#define PQOV_EACH_BACKEND(each, ...) PQOV_EACH_VECTOR_BACKEND(each, __VA_ARGS__) {calls[-1]}"
    for scheme in schemes():
        yield ""
        for one in scheme.sets:
            yield from switch(
                one.identifier,
                f"defined(PQOV_WITHOUT_{scheme.name}) || defined(PQOV_WITHOUT_{one.identifier})",
            )
        any_set = " || ".join(f"PQOV_HAS_{one.identifier}" for one in scheme.sets)
        yield f"#define PQOV_HAS_{scheme.name} ({any_set})"
        macro = f"{scheme.name.upper()}_BUILT_SET"
        yield f"\n/* Expands {macro}(symbol, {', '.join(scheme.sets[0].dimensions)}) for each set. */"
        rows = [(one, ", ".join(map(str, one.dimensions.values()))) for one in scheme.sets]
        items = [f"PQOV_IF_{one.identifier}({macro}({one.symbol}, {numbers}))" for one, numbers in rows]
        yield continued(f"#define {macro}S", items)


HELPERS = """\
#define DECLARE(backend, owner, type, part) extern const type PQOV_SYMBOL(owner##_##backend##_##part);
#define POINT_TO(backend, owner, part) &PQOV_SYMBOL(owner##_##backend##_##part),
#define THE_SAME(backend, owner) &PQOV_SYMBOL(owner##_operations),
#define BACKENDS_OF(owner) \\
    PQOV_EACH_BACKEND(DECLARE, owner, backend_facts, backend) \\
    static os_decision owner##_chosen; \\
    const backend_choice PQOV_SYMBOL(owner##_backends) = { \\
        (const backend_facts *const[]){PQOV_EACH_BACKEND(POINT_TO, owner, backend) NULL}, &owner##_chosen};"""


def set_definition(scheme: Scheme, one: ParameterSet) -> Iterator[str]:
    yield f"\n#if PQOV_HAS_{one.identifier}"
    if scheme.shares_kernels:
        owner, operations = scheme.name, f"THE_SAME, {one.symbol}"
        yield f"extern const scheme_operations PQOV_SYMBOL({one.symbol}_operations);"
    else:
        owner, operations = one.symbol, f"POINT_TO, {one.symbol}, operations"
        yield f"BACKENDS_OF({owner})\nPQOV_EACH_BACKEND(DECLARE, {owner}, scheme_operations, operations)"
    yield f"""\
static const parameter_set {one.symbol} = {{
    .scheme = "{scheme.name}", .names = "{" ".join(one.names)}",
    .standing = "{one.row["standing"]}", .level = {one.row.number("level")},
    .seed_bytes = {one.seed_bytes}, .salt_bytes = {one.salt_bytes},
    .signature_bytes = {one.signature_bytes}, .default_variant = {one.variants[0].constant},
    .backends = &PQOV_SYMBOL({owner}_backends),
    .operations = (const scheme_operations *const[]){{PQOV_EACH_BACKEND({operations})}}}};
#endif"""


def bits(constants: list[str]) -> str:
    return " | ".join(f"1U << {constant}" for constant in constants)


def source() -> Iterator[str]:
    shared = [scheme for scheme in schemes() if scheme.shares_kernels]
    yield '#include "catalogue.h"\n\n#include "lib/algorithms.h"'
    yield from (f'#include "{scheme.name}/kernels.h"' for scheme in shared)
    yield f"\n{HELPERS}\n"
    names = "".join(f'PQOV_IF_{row["backend"]}("{row["backend"]}",) ' for row in backends()[:-1])
    yield f'const char *const backend_names[] = {{{names}"{backends()[-1]["backend"]}", NULL}};'
    for scheme in shared:
        name = scheme.name
        yield f"\n#if PQOV_HAS_{name}\nBACKENDS_OF({name})"
        yield f"PQOV_EACH_BACKEND(DECLARE, {name}, {name}_kernels, kernels)"
        yield f"const {name}_kernels *const PQOV_SYMBOL({name}_kernels_of_backend)[] = {{"
        yield f"    PQOV_EACH_BACKEND(POINT_TO, {name}, kernels)}};\n#endif"
    for scheme in schemes():
        for one in scheme.sets:
            yield from set_definition(scheme, one)
    yield "\nconst pqov_alg catalogue[] = {"
    for one in sets():
        yield f"#if PQOV_HAS_{one.identifier}"
        for v in one.algorithms:
            yield f'    {{&{one.symbol}, "{v.algorithm}", "{v.name}", {v.constant},'
            yield f"     {v.public_key_bytes}, {v.secret_key_bytes},"
            yield f"     {bits(v.public_forms)}, {bits(v.secret_forms)}}},"
        yield "#endif"
    yield "};\nconst size_t catalogue_size = COUNT_OF(catalogue);"


def files() -> Files:
    sizes = [
        f"    PQOV_SIZES({v.algorithm.upper().replace('-', '_')}, "
        f"{v.public_key_bytes}, {v.secret_key_bytes}, {one.signature_bytes}),"
        for one in sets()
        for v in one.algorithms
    ]
    return {
        "src/instances/catalogue.h": c_file(HEADER_PURPOSE, header(), "PQOV_CATALOGUE_H"),
        "src/instances/catalogue.c": c_file(
            "Every algorithm of this build, with the code that serves it.", source()
        ),
    } | with_part("include/pqov.h", sizes)
