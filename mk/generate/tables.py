"""Reads the two tables, and asks each scheme what follows from its rows."""

import functools
import re
import runpy
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
STANDINGS = ("meets", "compatibility", "experimental", "weakened")
# The arcs under which oqs-provider and Bouncy Castle number their algorithms.
OQS_ARC, CASTLE_ARC = "1.3.9999", "1.3.6.1.4.1.22554.2"


class TableError(Exception):
    pass


class Row:
    """The cells of one line, by the names of their columns. A column that the line lacks is empty."""

    def __init__(self, place: str, cells: dict[str, str]) -> None:
        self.place, self._cells = place, cells

    def __getitem__(self, column: str) -> str:
        cell = self._cells.get(column, "-")
        return "" if cell == "-" else cell

    def words(self, column: str) -> list[str]:
        return self[column].split(",") if self[column] else []

    def part(self, column: str, index: int, count: int) -> str:
        """One variant's word, in a cell that is empty or has a word for each of count variants."""
        words = self.words(column) or ["-"] * count
        if len(words) != count:
            raise TableError(f"{self.place}: the column {column} needs a word for each of {count} variants")
        return "" if words[index] == "-" else words[index]

    def numbers(self, column: str) -> list[int]:
        if not self[column] or not all(word.isdecimal() for word in self.words(column)):
            raise TableError(f"{self.place}: the column {column} needs a number, and has '{self[column]}'")
        return [int(word) for word in self.words(column)]

    def number(self, column: str) -> int:
        return self.numbers(column)[0]


def rows_of(path: str, first_column: str) -> Iterator[Row]:
    columns: list[str] = []
    for number, line in enumerate((ROOT / path).read_text("utf-8-sig").splitlines(), 1):
        cells, place = line.partition("#")[0].split(), f"{path}, line {number}"
        if cells[:1] == [first_column]:
            columns = cells
        elif cells and len(cells) != len(columns):
            raise TableError(f"{place}: {len(cells)} cells stand under {len(columns)} columns")
        elif cells:
            yield Row(place, dict(zip(columns, cells)))


@dataclass(frozen=True)
class Peers:
    """How other software knows a variant."""

    # By form, as apps/keyfile/der/der.h names it after KEYFILE_. An empty one is left out.
    oids: dict[str, str] = field(default_factory=dict)
    oqs_name: str = ""
    other_names: list[str] = field(default_factory=list)  # at most two spellings that state no round
    castle_wraps: bool = False  # whether Bouncy Castle puts each key in an OCTET STRING of its own
    esk_body_bytes: int = 0  # what precedes the secret key in the forms that end in _ESK


@dataclass(frozen=True)
class Variant:
    name: str
    algorithm: str  # as pqov_alg_name gives it
    constant: str  # the scheme's own name for it in C, or empty if only single instances have it
    options: list[str]  # the macros that choose it for a single instance
    symbol: str  # what the symbols of that instance start with
    known_answers: list[str]  # a file of unit_tests/vectors, and the first three cells of its row
    public_key_bytes: int
    secret_key_bytes: int
    public_forms: list[str]  # the constants of the variants that its keys convert to
    secret_forms: list[str]
    peers: Peers = field(default_factory=Peers)
    title: str = ""  # CRYPTO_ALGNAME, for firmware


@dataclass(frozen=True)
class ParameterSet:
    row: Row
    option: str  # the macro that chooses it
    identifier: str  # in PQOV_WITHOUT_..., and in the names of its symbols
    symbol: str
    title: str  # its team's name for it, which libpqov knows too
    dimensions: dict[str, int]  # macros for sets.h, which BUILT_SET passes on too
    constants: dict[str, object]  # more macros
    seed_bytes: int
    salt_bytes: int
    signature_bytes: int
    variants: list[Variant]  # the one that the set's bare name stands for comes first
    caveat: str = ""  # what users are told of an experimental or a compatibility set
    # For firmware: the scheme's part of an incremental verifier with so many witnesses, or a little more.
    verifier_bytes: Callable[[int], int] = lambda witnesses: 0

    @property
    def name(self) -> str:
        return self.row["name"]

    @property
    def scheme(self) -> str:
        return self.row["scheme"]

    @property
    def full_name(self) -> str:
        return f"{self.scheme}-{self.name}"

    @property
    def family(self) -> str:
        """The rounds of one family share key files, so they are kept or left out together."""
        return re.sub(r"-r\d+$", "", self.full_name).lower()

    @property
    def names(self) -> list[str]:
        """Those that differ in more than case and the kind of dash."""
        names = [self.full_name, self.title, *self.row.words("aliases")]
        return list({name.lower().replace("_", "-"): name for name in reversed(names)}.values())[::-1]

    @property
    def algorithms(self) -> list[Variant]:
        return [variant for variant in self.variants if variant.constant]


@dataclass(frozen=True)
class Scheme:
    """What src/NAME/scheme.py defines as SCHEME."""

    name: str
    title: str
    describe: Callable[[Row], ParameterSet]
    shares_kernels: bool  # whether one copy of a backend's kernels serves all its sets
    default_option: str = ""  # the set that a single instance has if no macro chooses one
    default_round: int = 3  # of a submission tree
    more_files: Callable[[Sequence[ParameterSet]], dict[str, str]] = lambda sets: {}
    sets: list[ParameterSet] = field(default_factory=list)


@functools.cache
def schemes() -> list[Scheme]:
    found: dict[str, Scheme] = {}
    taken: set[str] = set()
    for row in rows_of("src/sets.txt", "scheme"):
        name, path = row["scheme"], ROOT / "src" / row["scheme"] / "scheme.py"
        if not path.is_file():
            raise TableError(f"{row.place}: there is no src/{name}/scheme.py")
        if row["standing"] not in STANDINGS:
            raise TableError(f"{row.place}: the standing must be one of {', '.join(STANDINGS)}")
        if name not in found:
            found[name] = runpy.run_path(str(path))["SCHEME"]
        described = found[name].describe(row)
        if taken & {described.name, described.option}:
            raise TableError(f"{row.place}: an earlier set has the same name or the same dimensions")
        taken |= {described.name, described.option}
        found[name].sets.append(described)
    return list(found.values())


def sets() -> list[ParameterSet]:
    return [one for scheme in schemes() for one in scheme.sets]


@functools.cache
def backends() -> list[Row]:
    return list(rows_of("src/backends.txt", "backend"))


def compilations(backend: Row) -> list[str]:
    return [*backend.words("extended"), backend["backend"]]
