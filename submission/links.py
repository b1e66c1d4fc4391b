"""Keeps the links of Markdown pages alive when only some of the project's files go with them."""

import posixpath
import re
from pathlib import PurePosixPath
from urllib.parse import unquote, urlsplit

from .project import Files

# Code comes first, so that what only looks like a link there is passed over.
_CODE_OR_LINK = re.compile(r"(?ms)^```.*?^```|`[^`\n]*`|!?\[(?P<text>[^\]]*)\]\((?P<target>[^\s()]+)\)")


def _page_without_dead_links(page: str, content: bytes, present: set[str]) -> bytes:
    def replacement(found: re.Match[str]) -> str:
        if found["target"] is None or re.match(r"[\w+.-]+:|//|#", found["target"]):
            return found[0]
        path = posixpath.normpath(
            posixpath.join(posixpath.dirname(page), unquote(urlsplit(found["target"]).path))
        )
        if path in present:
            return found[0]
        return found["text"] if path in found["text"] else f"{found['text']} (`{path}` in libpqov)"

    text = content.decode(errors="surrogateescape")
    return _CODE_OR_LINK.sub(replacement, text).encode(errors="surrogateescape")


def without_dead_links(files: Files) -> Files:
    """A link to something that is not among the files becomes text that gives its path in the project."""
    present = {*files, *(str(folder) for path in files for folder in PurePosixPath(path).parents)}
    return {
        path: _page_without_dead_links(path, content, present) if path.lower().endswith(".md") else content
        for path, content in files.items()
    }
