"""The sets, variants and backends of this checkout, as make lists them, and the files of each instance."""

import functools
import os
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Optional, TypeVar

from .command import Failure, output_of

ROOT = Path(__file__).resolve().parent.parent
CONFIG_HEADER = "instance_config.h"

# Contents by path within a folder.
Files = dict[str, bytes]

# A macro can name a header too, for a computed #include.
_HEADER_NAME = re.compile(rb'^[ \t]*#[ \t]*(?:include[ \t]*"([^"]+)"|define \w+ +"([\w/]+\.h)")', re.M)


@dataclass(frozen=True)
class Scheme:
    name: str
    title: str
    variants: tuple[tuple[str, str], ...]  # name and option
    options: tuple[str, ...]


@dataclass(frozen=True)
class ParameterSet:
    scheme: Scheme
    name: str
    option: str
    rounds: tuple[int, ...]
    level: str
    attack_bits: str  # empty if the set meets its level
    unmarked: str  # the variant that a folder's name leaves out

    @property
    def full_name(self) -> str:
        return f"{self.scheme.name}-{self.name}"

    @property
    def family(self) -> str:
        """The name within one round: Ip for Ip-r3."""
        return re.sub(r"-r\d+$", "", self.name)

    @property
    def aliases(self) -> list[str]:
        return [self.name, *(f"{self.family}-r{number}" for number in self.rounds)]


@dataclass(frozen=True)
class Instance:
    set: ParameterSet
    variant: str
    variant_option: str

    @property
    def name(self) -> str:
        return f"{self.set.full_name}-{self.variant}"

    @property
    def options(self) -> list[str]:
        return [self.set.option, self.variant_option]

    @property
    def suffixes(self) -> list[str]:
        """What both recipients append to the name of the set."""
        return [] if self.variant == self.set.unmarked else self.variant.split("-")


@dataclass(frozen=True)
class Backend:
    name: str
    arch: str  # empty if portable
    flags: list[str]
    sources: list[str]  # those that take the flags
    header_dirs: list[str]
    options: list[str]
    foreign_headers: list[str]  # named under an #if, and in no folder of this backend's


@functools.cache
def read(path: str) -> bytes:
    try:
        return (ROOT / path).read_bytes()
    except FileNotFoundError:
        raise Failure(f"{ROOT / path} is missing") from None


@functools.cache
def headers_named(text: bytes) -> list[str]:
    """Whatever the text might include from its own folder, under any #if."""
    return [(included or defined).decode() for included, defined in _HEADER_NAME.findall(text)]


def flattened(text: bytes) -> bytes:
    """The text with no folder in the name of any header."""
    return _HEADER_NAME.sub(lambda line: re.sub(rb'"[\w/]*/', b'"', line[0]), text)


def base_names(paths: Iterable[str]) -> list[str]:
    return [Path(path).name for path in paths]


Named = TypeVar("Named", ParameterSet, Backend)


def _key(name: str) -> str:
    return name.strip().lower().replace("_", "-")


def _set_names(chosen: ParameterSet, with_family: bool) -> list[str]:
    """Each with and without the scheme."""
    names = [*chosen.aliases, chosen.family] if with_family else chosen.aliases
    return [*names, *(f"{chosen.scheme.name}-{name}" for name in names)]


def _select(
    kind: str, items: Sequence[Named], wanted: Optional[list[str]], aliases: Callable[[Named], list[str]]
) -> list[Named]:
    """The wanted items, or all, in the table's order."""
    by_alias = {alias.lower(): item for item in items for alias in aliases(item)}
    chosen = []
    for name in wanted or []:
        key = _key(name)
        if key not in by_alias:
            raise Failure(f"'{name}' is not {kind}. Choose from: {', '.join(item.name for item in items)}")
        chosen.append(by_alias[key])
    return [item for item in items if not wanted or item in chosen]


class Project:
    def __init__(self, scheme_name: str = "uov", recipient: str = "") -> None:
        # The options of a make that started this script must not reach this one.
        env = {name: value for name, value in os.environ.items() if "MAKE" not in name}
        makefiles = (
            "-f",
            "mk/tables.mk",
            "-f",
            "submission/submission.mk",
            f"SCHEME={scheme_name}",
            f"RECIPIENT={recipient}",
        )
        answer = output_of(
            os.environ.get("MAKE", "make"), "-s", *makefiles, "submission-facts", cwd=ROOT, env=env
        )
        facts = {words[0]: words[2:] for words in map(str.split, answer.splitlines())}

        def word(key: str) -> str:
            return "".join(facts[key])

        variants = tuple(zip(facts["variants"][::2], facts["variants"][1::2]))
        scheme = Scheme(scheme_name, " ".join(facts["title"]), variants, tuple(facts["options"]))
        self.default_round = int(word("default-round"))
        self._sets_on_request = facts["sets-on-request"]
        self._sets = [
            ParameterSet(
                scheme,
                s,
                word(f"option.{s}"),
                tuple(map(int, facts[f"rounds.{s}"])),
                word(f"level.{s}"),
                word(f"attack.{s}"),
                word(f"unmarked.{s}"),
            )
            for s in facts["sets"]
        ]
        self._backends = [
            Backend(
                b,
                word(f"arch.{b}"),
                facts[f"flags.{b}"],
                facts[f"sources.{b}"],
                facts[f"dirs.{b}"],
                facts[f"options.{b}"],
                facts[f"foreign-headers.{b}"],
            )
            for b in facts["backends"]
        ]
        self._rare_backends = facts["rare-backends"]
        # Compiled without a backend's flags, so that they can refuse a CPU.
        self.baseline_sources = facts["baseline"]
        self.programs = {p: facts[f"program.{p}"] + facts["program-utils"] for p in facts["programs"]}

    def instances(self, sets: Optional[list[str]] = None, nist_round: Optional[int] = None) -> list[Instance]:
        if nist_round is None:
            chosen = _select("a parameter set", self._sets, sets, lambda s: _set_names(s, False))
        else:
            of_round = [s for s in self._sets if nist_round in s.rounds]
            if not of_round:
                rounds = sorted({str(number) for s in self._sets for number in s.rounds})
                raise Failure(f"no set belongs to round {nist_round}. Choose from: {', '.join(rounds)}")
            chosen = _select(f"a set of round {nist_round}", of_round, sets, lambda s: _set_names(s, True))
        if not sets:
            chosen = [s for s in chosen if s.name not in self._sets_on_request] or chosen
        return [Instance(s, variant, option) for s in chosen for variant, option in s.scheme.variants]

    def has_set(self, name: str) -> bool:
        return any(_key(name) in map(_key, _set_names(s, True)) for s in self._sets)

    def rounds_of(self, sets: Optional[list[str]]) -> set[int]:
        return {
            n
            for s in self._sets
            for n in s.rounds
            if set(map(_key, sets or [])) & set(map(_key, _set_names(s, True)))
        }

    def backends(self, names: Optional[list[str]] = None) -> list[Backend]:
        chosen = _select("a backend", self._backends, names, lambda backend: [backend.name])
        return [backend for backend in chosen if names or backend.name not in self._rare_backends]

    def output_folder(self, text: str) -> Path:
        """Refuses the Ip of `--sets Is Ip`, which would otherwise be taken for the folder."""
        sets = [name for s in self._sets for name in _set_names(s, True)]
        for option, names in (("--sets", sets), ("--backends", [b.name for b in self._backends])):
            if set(map(_key, text.split(","))) <= set(map(_key, names)):
                raise Failure(
                    f"'{text}' looks like a value of {option}. Join its values with commas and no spaces, "
                    f"or write ./{text} for a folder of that name"
                )
        return Path(text)

    def files(self, instance: Instance, backend: Backend, programs: bool) -> Files:
        """One flat folder: the sources, the headers that they name, and the configuration header."""
        pending = backend.sources + self.baseline_sources
        if programs:
            pending += [path for sources in self.programs.values() for path in sources]
        paths: dict[str, str] = {}
        for path in pending:
            name = Path(path).name
            if name not in paths:
                paths[name] = path
                named = [
                    header for header in headers_named(read(path)) if header not in backend.foreign_headers
                ]
                pending += [_find_header(header, path, tuple(backend.header_dirs)) for header in named]
            elif paths[name] != path:
                raise Failure(f"{paths[name]} and {path} cannot share a flat folder")
        # compiler.unit_identity relies on this order of lines: a comment, the set, the variant.
        config = "/* Selects this folder's parameter set and variant. */\n"
        config += "".join(
            f"#define {option} 1\n"
            for option in [*instance.options, *instance.set.scheme.options, *backend.options]
        )
        return {name: flattened(read(path)) for name, path in paths.items()} | {
            CONFIG_HEADER: config.encode()
        }


def project_for(scheme: Optional[str], sets: Optional[list[str]], recipient: str = "") -> Project:
    """Without a scheme it is UOV, unless the first set is one of SNOVA's."""
    if scheme is None and sets and (snova := Project("snova", recipient)).has_set(sets[0]):
        return snova
    return Project(scheme or "uov", recipient)


@functools.cache
def _find_header(name: str, includer: str, dirs: tuple[str, ...]) -> str:
    dirs = tuple(dict.fromkeys([Path(includer).parent.as_posix(), *dirs]))
    found = [f"{folder}/{name}" for folder in dirs if (ROOT / folder / name).is_file()]
    if not found:
        raise Failure(f"{name} is missing: {includer} includes it, and it is not in {', '.join(dirs)}")
    # A scheme's api.h hides the one in src/.
    if len(found) > 1 and name != "api.h":
        raise Failure(f"{' and '.join(found)} cannot share a flat folder")
    return found[0]


def by_folder(instances: Sequence[Instance], name_of: Callable[[Instance], str]) -> dict[str, Instance]:
    named: dict[str, Instance] = {}
    for instance in instances:
        other = named.setdefault(name_of(instance), instance)
        if other != instance:
            raise Failure(f"{other.name} and {instance.name} would both be called {name_of(instance)}")
    return named


def below(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": content for name, content in files.items()}
