"""The manual's tables of sets, and the example that its tutorial quotes."""

from collections.abc import Iterator

from .tables import ROOT, ParameterSet, Scheme, schemes
from .text import Files, markdown_table, with_named_parts

EXAMPLE = "examples/sign_with_key_file.c"


def key_sizes(one: ParameterSet) -> dict[str, int]:
    """By the title of a column. Where the variants differ, the smaller key is the compact one."""
    found: dict[str, int] = {}
    for kind in "public", "secret":
        sizes = sorted({getattr(variant, f"{kind}_key_bytes") for variant in one.algorithms})
        forms = ["compact ", "expanded "] if len(sizes) > 1 else [""]
        found |= {f"{form}{kind} key".capitalize(): size for form, size in zip(forms, sizes)}
    return found


def table_of_sets(scheme: Scheme) -> Iterator[str]:
    rows = [
        [f"`{one.full_name}`", one.row["standing"], one.row["level"]]
        + [f"{size:,}" for size in (one.signature_bytes, *key_sizes(one).values())]
        for one in sorted(scheme.sets, key=lambda one: one.row["standing"] != "meets")
    ]
    return markdown_table(["Set", "Standing", "Level", "Signature", *key_sizes(scheme.sets[0])], rows, 2)


def files() -> Files:
    example = ["```c", *(ROOT / EXAMPLE).read_text("utf-8").splitlines(), "```"]
    tables = {scheme.name: table_of_sets(scheme) for scheme in schemes()}
    return with_named_parts("docs/algorithms.md", "make generate", tables) | with_named_parts(
        "docs/tutorial.md", "make generate", {EXAMPLE: example}
    )
