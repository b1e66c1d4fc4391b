"""Takes the fenced code blocks of a docs page, so that a check can run them as they are written."""

import collections
import re

from helpers.cli_support import program
from helpers.harness import ROOT, run

Block = collections.namedtuple("Block", "language heading text")

_HEADING_OR_BLOCK = re.compile(r"^#+ +([^\n]*)$|^```(\w*)\n(.*?)^```$", re.M | re.S)


def blocks(page, language=None, heading=None):
    """The blocks of a page such as "docs/api.md", in order, with the nearest heading above each.

    Finding none is a failure, so that renaming a heading cannot turn a check off.
    """
    found, above = [], ""
    for match in _HEADING_OR_BLOCK.finditer((ROOT / page).read_text(encoding="utf-8")):
        if match[1] is not None:
            above = match[1]
        elif language in (None, match[2]) and heading in (None, above):
            found.append(Block(match[2], above, match[3]))
    assert found, f"{page} has no block with language={language} and heading={heading}"
    return found


def run_shell(chosen, cwd, env=None, **options):
    """Runs blocks in one shell, so that variables carry over, and stops at the first command that fails."""
    script = "".join(block.text for block in chosen)
    return run("bash", "-e", "-u", "-x", "-o", "pipefail", "-c", script, cwd=cwd, env=env, **options)


def make_files(folder):
    """What the examples of the bindings' pages read."""
    (folder / "report.pdf").write_text("All is well.\n")
    for line in "keygen -o alice", "sign -k alice.key report.pdf":
        run(program(), *line.split(), cwd=folder)


def continued(examples, last_lines):
    """A page's first example, with the later ones put before the last lines of its main."""
    first, *later = (block.text for block in examples)
    assert later and first.endswith(last_lines)
    return first.removesuffix(last_lines) + "".join(later) + last_lines
