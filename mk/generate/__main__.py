"""Writes every derived file. With --check it writes nothing, and fails if one is out of date."""

import argparse
import sys

from . import builds, catalogue, identities, instances, manual
from .tables import ROOT, TableError


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m mk.generate", description=__doc__)
    parser.add_argument("--check", action="store_true")
    only_check = parser.parse_args().check
    try:
        files = instances.files() | catalogue.files() | builds.files() | identities.files() | manual.files()
    except TableError as error:
        sys.exit(f"error: {error}")
    wanted = {ROOT / name: text.encode() for name, text in files.items()}
    left_over = sorted(set(ROOT.glob("src/instances/**/*.[ch]")) - set(wanted))
    changed = [path for path in wanted if not path.is_file() or path.read_bytes() != wanted[path]]
    if only_check and changed + left_over:
        names = ", ".join(path.relative_to(ROOT).as_posix() for path in changed + left_over)
        sys.exit(f"error: run `make generate`. These are out of date: {names}")
    for path in changed:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(wanted[path])
    for path in left_over:
        path.unlink()


main()
