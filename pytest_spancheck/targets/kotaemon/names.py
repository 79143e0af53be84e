"""The names under which documents are uploaded.

Kotaemon keeps no folders and no record of who uploaded what. So a name ends in a tag, which marks
the file as ours on any machine and tells its version: `refunds.spancheck-1f3a9c2e.md`.
"""

import hashlib
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePosixPath

_TAG = re.compile(r"\.spancheck-[0-9a-f]{8}(?=\.[a-z]+\Z)")
_SUFFIXES = {".htm": ".html", ".xhtml": ".html"} | {
    each: each for each in (".md", ".txt", ".html", ".pdf", ".docx")
}
LONGEST = 180
"""Bytes. Gradio cuts a name at 200, and the tag takes 19."""


def flat_names(names: Sequence[str]) -> dict[str, str]:
    """For each document, a name that Gradio leaves alone and that has a suffix which Kotaemon reads."""
    short = {name: _flat(PurePosixPath(name).name) for name in names}
    uses = Counter(flat.casefold() for flat in short.values())
    return {name: flat if uses[flat.casefold()] == 1 else _flat(name) for name, flat in short.items()}


def tagged(flat: str, content: bytes) -> str:
    """The name of this version of a document."""
    stem, _, suffix = flat.rpartition(".")
    return f"{stem}.spancheck-{hashlib.sha256(content).hexdigest()[:8]}.{suffix}"


def original_name(name: str) -> str:
    """A file's name in Kotaemon, without our tag if it has one."""
    return _TAG.sub("", name)


def _flat(name: str) -> str:
    suffix = PurePosixPath(name).suffix
    known = _SUFFIXES.get(suffix.lower())
    name = name.removesuffix(suffix) + known if known else f"{name}.txt"
    return re.sub(r"[^\w. -]", "_", name.replace("/", "__"))
