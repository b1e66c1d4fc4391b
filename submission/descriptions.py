"""Says what a file is, from the first sentence of its own header."""

import re
from collections.abc import Iterable
from pathlib import PurePath

from .command import say

HEADER_BYTES = 8192
MAX_LENGTH = 200

# Formats that have no header in words.
_MAGIC = {
    b"count = ": "The requests of the known-answer test.",
    b"%PDF": "A PDF document.",
    b"\x7fELF": "Compiled code.",
    b"\xcf\xfa\xed\xfe": "Compiled code.",
}
# Each kind of comment, and the mark that starts its lines.
_COMMENTS = [
    (r"/\*+(.*?)(?:\*/|\Z)", r"\*+"),
    (r"((?:[ \t]*//[^\n]*\n?)+)", r"/+"),
    (r"((?:#+(?:[ \t][^\n]*)?(?:\n|\Z))+)", r"#+"),
    (r'"""(.*?)(?:"""|\Z)', ""),
]
_SOURCE_SUFFIXES = {".c", ".h", ".S", ".mk", ".py", ".sh"}
# Formats that start with markup, not with words.
_MARKUP = {
    ".bib": "A BibTeX bibliography",
    ".cls": "A LaTeX class",
    ".eps": "A PostScript image",
    ".html": "A web page",
    ".rtf": "An RTF document",
    ".sty": "A LaTeX package",
    ".svg": "An SVG image",
    ".tex": "A LaTeX source",
    ".xml": "An XML document",
}
# Only a title in plain words.
_TITLE = re.compile(r"<title>([^<&]+)</title>|\\title\{([^\\{}]+)\}")


def _first_sentence(text: str) -> str:
    paragraph = " ".join(re.split(r"\n\s*\n", text.strip())[0].split())
    return re.split(r"(?<=\.)(?<!\b[a-zA-Z]\.) (?=[A-Z])", paragraph)[0]


def _header(text: str, is_source: bool) -> str:
    text = re.sub(r"\A#!.*|.*SPDX-License-Identifier:.*\*/|.*SPDX-License-Identifier:.*", "", text).lstrip()
    for comment, mark in _COMMENTS:
        if found := re.match(comment, text, re.S):
            return _first_sentence(re.sub(rf"(?m)^[ \t]*{mark}", "", found[1]))
    return "" if is_source else _first_sentence(text)


def _description(path: str, content: bytes) -> str:
    content = content[:HEADER_BYTES].removeprefix(b"\xef\xbb\xbf")
    for magic, description in _MAGIC.items():
        if content.startswith(magic):
            return description
    if not content.strip():
        return "An empty file."
    if b"\0" in content:
        return "Binary data."
    suffix = PurePath(path).suffix
    text = "\n".join(content.decode(errors="replace").splitlines())
    if kind := _MARKUP.get(suffix.lower()):
        found = _TITLE.search(text)
        title = _first_sentence(found[1] or found[2]) if found else ""
        return f"{kind}: {title}" if title else f"{kind}."
    header = _header(text, suffix in _SOURCE_SUFFIXES)
    if not header:
        say(f"warning: {path} does not start with a comment that says what it is")
        return "A source file without a description."
    return f"The known answers of {header}." if suffix == ".rsp" else header


def describe(path: str, content: bytes) -> str:
    """One line of at most MAX_LENGTH characters."""
    text = _description(path, content)
    return text if len(text) <= MAX_LENGTH else text[: MAX_LENGTH - 3].rsplit(" ", 1)[0] + "..."


def table(rows: Iterable[tuple[str, str]]) -> str:
    rows = list(rows)
    width = max((len(name) for name, _ in rows), default=0)
    return "".join(f"{name:{width}}  {description}\n" for name, description in rows)
