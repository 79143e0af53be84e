"""Writes a stretch of a document as a quote anchor that resolves to it alone."""

import re

from pytest_spancheck.corpus.anchors import occurrences
from pytest_spancheck.corpus.document import Document
from pytest_spancheck.model.case import Anchor

_CONTEXT_WIDTHS = (24, 60, 150, 400)


def trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    """The stretch without the white space at its ends."""
    stretch = text[start:end]
    start += len(stretch) - len(stretch.lstrip())
    return start, start + len(stretch.strip())


def quote_anchor(document: Document, start: int, end: int) -> Anchor | None:
    """The anchor with the least `prefix` and `suffix` that will do; None if the repeats look all alike."""
    text = document.text
    start, end = trimmed(text, start, end)
    contexts = [("", "")]
    for width in _CONTEXT_WIDTHS:
        # Whole words read better, where the script has spaces to cut at.
        prefix = re.sub(
            r"^\S{0,15}\s" if start > width else "^", "", text[max(0, start - width) : start]
        ).strip()
        suffix = re.sub(
            r"\s\S{0,15}$" if end + width < len(text) else "^", "", text[end : end + width]
        ).strip()
        contexts += [(prefix, ""), ("", suffix), (prefix, suffix)]
    for prefix, suffix in dict.fromkeys(contexts):
        found = occurrences(text[start:end], document, prefix, suffix)
        if [(place.start, place.end) for place in found] == [(start, end)]:
            return Anchor(document.name, text[start:end], prefix or None, suffix or None)
    return None
