"""Writes the tree of a SUPERCOP submission: crypto_sign/<primitive>/<implementation>/ for every instance."""

import contextlib
import re
from pathlib import Path

from .command import Failure, in_parallel, output_of, say, tree_parser
from .compiler import Workshop, check_complete, host_arch, host_compiler, workshop
from .project import CONFIG_HEADER, Backend, Files, Instance, Project, below, by_folder, project_for, read
from .supercop_harness import CHECKSUMS, build_try, run_try
from .tree import Destination

CHECKSUM_TABLE = "submission/supercop_checksums.tsv"
# The sets of this round have the plain names, which the scheme's submitters gave them.
UNMARKED_ROUND = 3
ABI_NAMES = {"x86_64": "amd64"}


def primitive_name(instance: Instance) -> str:
    """uov1ppkcr2 for uov-Ip-r2-pkc: the level takes the place of the Roman numeral."""
    rounds = instance.set.rounds
    letters = instance.set.family.lstrip("IV")
    mark = "" if UNMARKED_ROUND in rounds else f"r{rounds[0]}"
    level = "" if letters[:1].isdigit() else instance.set.level
    parts = [instance.set.scheme.name, level, letters, *instance.suffixes, mark]
    return re.sub("[^a-z0-9]", "", "".join(parts).lower())


def _stored_checksums() -> dict[str, list[str]]:
    stored = {}
    for number, line in enumerate(read(CHECKSUM_TABLE).decode("utf-8-sig").splitlines(), 1):
        if line.strip() and not line.startswith("#"):
            name, *checksums = line.split()
            if name in stored or [bool(re.fullmatch("[0-9a-f]{64}", c)) for c in checksums] != [True, True]:
                raise Failure(f"{CHECKSUM_TABLE}, line {number}: expected a new name and two checksums")
            stored[name] = checksums
    return stored


def _guard(flag: str) -> str:
    """SUPERCOP chooses the flags, so an implementation says why it does not compile with them."""
    feature = flag.removeprefix("-m").upper()
    return (
        f"#if !defined(__{feature}__) && !defined(PQOV_SIMDE)\n"
        f'#error "This backend needs {feature} ({flag})."\n#endif\n'
    )


class Primitive:
    def __init__(self, shop: Workshop, project: Project, instance: Instance) -> None:
        self._shop, self._project, self._instance = shop, project, instance
        (self._ref,) = project.backends(["ref"])
        files = project.files(instance, self._ref, programs=False)
        files["print_sizes.c"] = read("submission/print_sizes.c")
        program = shop.link(host_compiler(), shop.compile(host_compiler(), files, ["print_sizes.c"]))
        try:
            self._algorithm, _, self._sizes = output_of(program).partition("\n")
        except (Failure, OSError) as error:
            raise Failure(
                f"cannot run what {' '.join(host_compiler())} builds for {host_arch()}; "
                f"CC must be a compiler for this machine ({error})"
            ) from None

    def _implementation(self, backend: Backend) -> Files:
        files = self._project.files(self._instance, backend, programs=False)
        del files["randombytes.h"]
        files[CONFIG_HEADER] += "".join(map(_guard, backend.flags)).encode()
        # No include guard: SUPERCOP copies this text into a header of its own.
        files["api.h"] = f"/* The sizes of {self._instance.name}, in bytes. */\n{self._sizes}".encode()
        if backend.arch:
            files["architectures"] = f"{ABI_NAMES.get(backend.arch, backend.arch)}\n".encode()
        return files | {"goal-constbranch": b"", "goal-constindex": b"", "LICENSE": read("LICENSE")}

    def _fastest_try(self) -> Path:
        """As in SUPERCOP, a backend that this CPU cannot run drops out by failing to compile."""
        for backend in self._project.backends():
            if backend.arch == host_arch():
                with contextlib.suppress(Failure):
                    return build_try(self._shop, self._implementation(backend), host_compiler(), "-O2")
        return build_try(self._shop, self._implementation(self._ref), host_compiler(), "-O2")

    def _checksums(self, recompute: bool) -> list[str]:
        stored = _stored_checksums().get(self._algorithm)
        if stored and not recompute:
            return stored
        say(f"Computing the checksums of {primitive_name(self._instance)}")
        program = self._fastest_try()
        computed = [run_try([program], checksum) for checksum in CHECKSUMS]
        row = "\t".join([self._algorithm, *computed])
        if not stored:
            say(f"To save this work next time, add this line to {CHECKSUM_TABLE}:\n{row}")
        elif stored != computed:
            raise Failure(f"the checksums differ from those in {CHECKSUM_TABLE}. The code gives:\n{row}")
        return computed

    def files(self, backends: list[Backend], recompute: bool) -> Files:
        scheme = self._instance.set.scheme
        description = f"{scheme.title}, {self._instance.name}: {self._algorithm}\n"
        files = {
            "description": description.encode(),
            "designers": read(f"submission/templates/{scheme.name}.designers"),
        }
        for backend in backends:
            files |= below(backend.name, self._implementation(backend))
        for name, checksum in zip(CHECKSUMS, self._checksums(recompute)):
            files[name] = f"{checksum}\n".encode()
        return below(f"crypto_sign/{primitive_name(self._instance)}", files)


def main() -> None:
    parser = tree_parser(__doc__, "pqov_supercop_submission", "Is,III-r3")
    parser.add_argument(
        "--recompute-checksums",
        action="store_true",
        help="compute the checksums again, and fail unless they equal the stored ones",
    )
    options = parser.parse_args()
    project = project_for(options.scheme, options.sets)
    instances = list(by_folder(project.instances(options.sets), primitive_name).values())
    backends = project.backends(options.backends)
    destination = Destination(project.output_folder(options.folder), "create_supercop_project.py")

    with workshop() as shop:
        check_complete(shop, project, instances[0], backends)
        say(f"Assembling {len(instances)} primitives")
        primitives = in_parallel(
            lambda instance: Primitive(shop, project, instance).files(backends, options.recompute_checksums),
            instances,
        )
    destination.write({path: content for files in primitives for path, content in files.items()})
