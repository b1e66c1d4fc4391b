"""What key files and the provider know of each algorithm: its OIDs, other names and code point."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from .tables import ParameterSet, TableError, Variant, schemes, sets
from .text import Files, c_file, with_part

# libpqov's arc, from a UUID.
OWN_ARC = "2.25.335751728457222674723200592048286179799"
# The provider tells a key's OID from the first bytes of its file.
MAX_OID_BYTES = 32

# Where two rounds share an OID, the one that it stands for unless the key shows otherwise.
USUAL_ROUND = {"OQS": 3, "BOUNCY_CASTLE": 2}
# By NIST's level: the key length of the AES that defines it, and the log of the gates that breaking it takes.
LEVELS = {1: (128, 143), 3: (192, 207), 5: (256, 272)}


@dataclass(eq=False)
class Algorithm:
    one: ParameterSet
    variant: Variant
    index: int  # in the table of C
    oids: dict[str, str] = field(default_factory=dict)  # by form
    other_round: "Algorithm | None" = None

    @property
    def round(self) -> int:
        return max(self.one.row.numbers("rounds"))

    def cell(self, column: str) -> str:
        return self.one.row.part(column, self.one.algorithms.index(self.variant), len(self.one.algorithms))

    def error(self, text: str) -> TableError:
        return TableError(f"{self.one.row.place}: {text}")


def encoded(oid: str) -> bytes:
    """With its tag and length, or empty if it is no OID that we can take."""
    if not re.fullmatch(r"([01]\.[1-3]?[0-9]|2\.(0|[1-9][0-9]*))(\.(0|[1-9][0-9]*))+", oid):
        return b""
    first, second, *rest = map(int, oid.split("."))
    digits = [
        arc >> shift & 127 | 128 * (shift > 0)
        for arc in (40 * first + second, *rest)
        for shift in reversed(range(0, arc.bit_length() or 1, 7))
    ]
    return bytes([6, len(digits), *digits]) if len(digits) <= MAX_OID_BYTES else b""


def algorithms() -> list[Algorithm]:
    pairs = [(one, variant) for one in sets() for variant in one.algorithms]
    found = [Algorithm(one, variant, index) for index, (one, variant) in enumerate(pairs)]
    code_points: set[str] = set()
    for algorithm in found:
        own, tls = algorithm.cell("own"), algorithm.cell("tls").lower()
        algorithm.oids |= {form: oid for form, oid in algorithm.variant.peers.oids.items() if oid}
        if own:
            algorithm.oids["OWN"] = own if "." in own else f"{OWN_ARC}.{own}"
        if tls and (tls in code_points or not re.fullmatch("[0-9a-f]{4}", tls)):
            raise algorithm.error(f"a code point is four hex digits that no other algorithm has, not {tls}")
        code_points.add(tls)
    return found


def holders(everything: list[Algorithm]) -> dict[str, tuple[str, list[Algorithm]]]:
    """Each OID's form and algorithms, the usual one first. It also ties each to its other round."""
    found: dict[str, tuple[str, list[Algorithm]]] = {}
    for algorithm in everything:
        for form, oid in algorithm.oids.items():
            if not encoded(oid):
                raise algorithm.error(f"{oid} is not an OID of at most {MAX_OID_BYTES} bytes")
            first_form, earlier = found.setdefault(oid, (form, []))
            for other in earlier:
                is_other_round = (
                    other.variant.name == algorithm.variant.name
                    and other.one.family == algorithm.one.family
                    and other.round != algorithm.round
                )
                if not (is_other_round and len(earlier) == 1 and form == first_form and form in USUAL_ROUND):
                    raise algorithm.error(f"{other.variant.algorithm} has the OID {oid} already")
                algorithm.other_round, other.other_round = other, algorithm
            earlier.insert(0 if algorithm.round == USUAL_ROUND.get(form) else len(earlier), algorithm)
    return found


def default_form(algorithm: Algorithm) -> str:
    """OQS has left round 2 behind, and Bouncy Castle has not."""
    preferred = ["BOUNCY_CASTLE"] * (algorithm.round == 2) + ["OQS", "OWN", *algorithm.oids]
    return next((form for form in preferred if form in algorithm.oids), "DEFAULT_FORM")


def security_bits(one: ParameterSet) -> int:
    """A weakened set loses as many bits as its best attack falls short of the level's count of gates."""
    bits, gates = LEVELS[max(level for level in LEVELS if level <= max(1, one.row.number("level")))]
    return max(0, bits - gates + one.row.number("attack")) if one.row["standing"] == "weakened" else bits


def text(words: str) -> str:
    return f'"{words}"' if words else "NULL"


def pointer(algorithm: "Algorithm | None") -> str:
    return f"&keyfile_identities[{algorithm.index}]" if algorithm else "NULL"


def listed(words: list[str], last: str) -> str:
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def identity(algorithm: Algorithm) -> Iterator[str]:
    one, variant, peers = algorithm.one, algorithm.variant, algorithm.variant.peers
    variants = next(scheme for scheme in schemes() if scheme.name == one.scheme).sets[0].algorithms
    yield f"    [{algorithm.index}] = {{.name = {text(variant.algorithm)},"
    yield f"        .other_names = {{{', '.join(map(text, peers.other_names or ['']))}}},"
    yield f"        .oqs_name = {text('' if algorithm.other_round else peers.oqs_name)},"
    yield f"        .scheme = {text(one.scheme.upper())}, .caveat = {text(one.caveat)},"
    yield f"        .variants = {text(listed([each.name for each in variants], 'and'))},"
    yield f"        .other_round = {pointer(algorithm.other_round)}, .round = {algorithm.round},"
    yield f"        .pk_bytes = {variant.public_key_bytes}, .sk_bytes = {variant.secret_key_bytes},"
    yield f"        .esk_body_bytes = {peers.esk_body_bytes},"
    yield f"        .default_form = KEYFILE_{default_form(algorithm)},"
    yield f"        .security_bits = {security_bits(one)},"
    yield f"        .tls_code_point = 0x{algorithm.cell('tls') or 0}}},"


def source() -> Iterator[str]:
    everything = algorithms()
    oids = holders(everything)
    yield '#include "der_parts.h"\n\nconst keyfile_identity keyfile_identities[] = {'
    for algorithm in everything:
        yield from identity(algorithm)
    yield "    {0}};\n\nconst keyfile_oid_row keyfile_oids[] = {"
    for oid, (form, (usual, *other)) in oids.items():
        wraps_both = form.startswith("BOUNCY_CASTLE") and usual.variant.peers.castle_wraps
        escaped = "".join(f"\\x{byte:02x}" for byte in encoded(oid))
        yield f"    {{{text(oid)}, {text(escaped)},"
        yield (
            f"     KEYFILE_{form}, {int(wraps_both)}, {int(wraps_both or form.startswith('OQS'))}, "
            f"{pointer(usual)}, {pointer(other[0] if other else None)}}},"
        )
    yield "    {0}};"


def scheme_names() -> Iterator[str]:
    first, *rest = titles = [scheme.name.upper() for scheme in schemes()]
    yield f"#define KEYFILE_SCHEME_NAMES {text(' '.join(scheme.name for scheme in schemes()))}"
    yield f"#define KEYFILE_SCHEMES {text(listed(titles, 'or'))}"
    yield f'#define NOT_OURS(what) "not a {first} " what ", nor a {listed(rest, "or")} one"'


def files() -> Files:
    table = c_file("Every algorithm and every OID, as der_parts.h describes them.", source())
    return {"apps/keyfile/der/der_table.c": table} | with_part("apps/keyfile/keyfile.h", scheme_names())
