"""What make, CMake and Cargo must know of the sets and backends."""

import re
from collections.abc import Iterator

from .tables import ParameterSet, Scheme, backends, schemes, sets
from .text import Files, hashed_file, with_part

CHOICES_PURPOSE = """What a build of libpqov can leave out, by defining PQOV_WITHOUT_ and the third word.
# A set's line goes on with its scheme and its feature in the Rust crate."""


def warning(one: ParameterSet) -> str:
    name, row = one.full_name, one.row
    return {
        "meets": "",
        "compatibility": f"{name} is from round {row['rounds']}, for compatibility.",
        "experimental": f"{name} is experimental.",
        "weakened": f"{name} is weakened: a known attack costs 2^{row['attack']}, "
        f"below its level {row['level']} target; use ROUND=3 for new keys.",
    }[row["standing"]]


def spellings(one: ParameterSet) -> Iterator[str]:
    """As mk/algorithm.mk folds a name. The first variant's own name may be left out."""
    default = one.variants[0].name
    for name in one.names:
        folded = re.sub("[(,_]", "-", name.lower()).rstrip(")")
        for variant in one.variants:
            endings = [
                f"-{variant.name}",
                *[variant.name.removeprefix(default)] * variant.name.startswith(default),
            ]
            yield from (f"{folded}{ending}:{one.name}:{variant.name}" for ending in endings)


def facts_of_set(scheme: Scheme, one: ParameterSet) -> Iterator[tuple[str, object]]:
    yield from (
        (column, " ".join(one.row.words(column)))
        for column in ("scheme", "param", "level", "rounds", "standing", "attack")
    )
    yield "dimensions", " ".join(map(str, one.dimensions.values()))
    yield from {
        "title": one.title,
        "option": one.option,
        "identifier": one.identifier,
        "symbol": one.symbol,
    }.items()
    yield "kernel_option", "" if scheme.shares_kernels else one.option
    yield "warning", warning(one)
    yield "variants", " ".join(variant.name for variant in one.algorithms)


def makefile() -> Iterator[str]:
    yield f"ALL_BACKENDS := {' '.join(row['backend'] for row in backends())}"
    yield f"RARE_BACKENDS := {' '.join(row['backend'] for row in backends() if row['rare'])}"
    for row in backends():
        yield from (
            f"{c}.{row['backend']} := {' '.join(row.words(c))}" for c in ("arch", "flags", "extended")
        )
        yield from (
            f"flags.{name} := {' '.join(row.words('extended_flags'))}" for name in row.words("extended")
        )
    yield f"\nALL_SCHEMES := {' '.join(scheme.name for scheme in schemes())}\nALG_SPELLINGS :="
    for scheme in schemes():
        yield f"\nsets.{scheme.name} := {' '.join(one.name for one in scheme.sets)}"
        yield f"title.{scheme.name} := {scheme.title}\ndefault_round.{scheme.name} := {scheme.default_round}"
        for one in scheme.sets:
            yield ""
            yield from (f"{fact}.{one.name} := {value}" for fact, value in facts_of_set(scheme, one))
            for variant in one.variants:
                yield f"options.{one.name}.{variant.name} := {' '.join(variant.options)}"
                yield f"symbol.{one.name}.{variant.name} := {variant.symbol}"
                yield f"known_answers.{one.name}.{variant.name} := {' '.join(variant.known_answers)}"
            yield f"ALG_SPELLINGS += {' '.join(spellings(one))}"


def choices() -> Iterator[str]:
    yield from (f"backend {row['backend']} {row['backend']}" for row in backends())
    yield from (f"scheme {scheme.name} {scheme.name}" for scheme in schemes())
    yield from (f"set {one.name} {one.identifier} {one.scheme} {one.family}" for one in sets())


def features() -> Iterator[str]:
    def listed(names: list[str]) -> str:
        return "[" + ", ".join(f'"{name}"' for name in dict.fromkeys(names)) + "]"

    yield f"default = {listed([scheme.name for scheme in schemes()])}"
    yield from (f"{scheme.name} = {listed([one.family for one in scheme.sets])}" for scheme in schemes())
    yield from (f"{name} = []" for name in dict.fromkeys(one.family for one in sets()))


def files() -> Files:
    return {
        "mk/facts.mk": hashed_file("The two tables, for make.", makefile()),
        "src/choices.txt": hashed_file(CHOICES_PURPOSE, choices()),
    } | with_part("bindings/rust/Cargo.toml", features())
