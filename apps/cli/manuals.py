"""Writes the command's help into the manual page and docs/cli.md, between their two marks."""

import argparse
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
FIRST_MARK = "Generated from the command's help by `make manuals`. Do not edit."
LAST_MARK = "End of what is generated."


class Command(NamedTuple):
    name: str
    usage: str
    description: str
    options: list[tuple[str, str]]
    examples: list[str]


def read_help(program: str) -> list[Command]:
    def sections(*words: str) -> list[str]:
        return subprocess.check_output([program, *words, "--help"], text=True).strip().split("\n\n")

    commands = []
    for line in sections()[1].splitlines()[1:]:
        name = line.split()[0]
        head, details, options, examples = sections(name)
        usage, summary = head.removeprefix("Usage: ").splitlines()
        rows = re.findall(r"^ +(-.*?)  +(.*)$", re.sub(r"\n {8,}", " ", options), re.M)
        description = " ".join([summary, *details.splitlines()])
        commands.append(Command(name, usage, description, rows, examples.splitlines()[1:]))
    return commands


def markdown(commands: list[Command]) -> list[str]:
    """An option that means the same to several commands stands once."""

    def prose(text: str) -> str:
        text = re.sub(r"'(pqov \w+)'", r"`\1`", text)
        return re.sub(r"(?<!\S)(--?[a-z][a-z-]*|[A-Z]+\.[a-z]+(?:\.\d)?|NAME|SIG)", r"`\1`", text)

    def row(*cells: str) -> str:
        return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"

    users: dict[tuple[str, str], list[str]] = {}
    for command in commands:
        for option, meaning in command.options:
            users.setdefault((option, meaning), []).append(command.name)
    lines = ["", row("Command", "What it does"), "|---|---|"]
    lines += [row(f"`{command.usage}`", prose(command.description)) for command in commands]
    lines += ["", row("Option", "Commands", "Meaning"), "|---|---|---|"]
    for (option, meaning), names in sorted(
        users.items(), key=lambda item: item[0][0].split("--")[1].split()[0]
    ):
        who = "all" if len(names) == len(commands) else ", ".join(names)
        lines.append(row(f"`{option}`", who, prose(meaning)))
    return [*lines, ""]


def roff(commands: list[Command]) -> list[str]:
    def text(line: str) -> str:
        return r"\&" + line.strip().replace("-", r"\-").replace("'", r"\(aq")

    lines = [".SH SYNOPSIS", ".nf", *(text(command.usage) for command in commands), ".fi", ".SH COMMANDS"]
    for command in commands:
        lines += [f".SS {command.name}", text(command.description)]
        for option, meaning in command.options:
            lines += [".TP", rf"\fB{text(option)}\fR", text(meaning)]
        lines += [".PP", ".EX", *map(text, command.examples), ".EE"]
    return lines


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--check", action="store_true", help="write nothing, and fail if a page is out of date"
    )
    parser.add_argument("program")
    arguments = parser.parse_args()
    commands = read_help(arguments.program)
    for name, comment, lines in [
        ("docs/cli.md", "<!-- {} -->\n", markdown(commands)),
        ("apps/packaging/pqov.1.in", '.\\" {}\n', roff(commands)),
    ]:
        first, last = comment.format(FIRST_MARK), comment.format(LAST_MARK)
        old = (ROOT / name).read_text()
        new = old[: old.index(first)] + first + "\n".join(lines) + "\n" + old[old.index(last) :]
        if arguments.check and new != old:
            sys.exit(f"error: {name} is out of date; run `make manuals`")
        if new != old:
            (ROOT / name).write_text(new)


if __name__ == "__main__":
    main()
