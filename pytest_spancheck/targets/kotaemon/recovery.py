"""Gets from what the panel shows, which Markdown has changed, back to the text that Kotaemon stores."""

import re
from collections.abc import Sequence

from rapidfuzz.distance import Indel, LCSseq

from pytest_spancheck.targets.kotaemon.panel import Entry, Mark

# Scripts from U+0E00 on are often written without spaces, so each letter counts as a word.
_WORD = re.compile(r"[^\W_\u0e00-\u1dff\u2e80-\U0010ffff]+|[^\W_]")
_SAME_CHUNK = 0.8
"""The share of the shown words that a stored chunk must have, in order."""


class StoredChunks:
    """The exact chunks of one file."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._chunks = [(text, _WORD.findall(text)) for text in texts]

    def behind(self, shown: str) -> str | None:
        """The chunk that was rendered as this. Rendering drops words and adds next to none."""
        words = _WORD.findall(shown)
        fits = [(LCSseq.similarity(words, stored), -len(stored)) for _, stored in self._chunks]
        best = max(fits, default=None)
        if best is None or best[0] < _SAME_CHUNK * len(words):
            return None
        # Chunks of code may have the same words, and differ in signs or indentation.
        alike = (text for (text, _), fit in zip(self._chunks, fits, strict=True) if fit == best)
        return min(alike, key=lambda text: Indel.distance(shown, text))


def rank_of(entry: Entry, ranked: Sequence[Entry], taken: Sequence[int]) -> int | None:
    """The place in the early panel, from 0, of an entry of the final one. Twins take a place each."""
    words = _WORD.findall(entry.text)
    return min(
        (place for place, early in enumerate(ranked) if entry.is_from(early)),
        key=lambda place: (Indel.distance(words, _WORD.findall(ranked[place].text)), place in taken),
        default=None,
    )


def marked_text(entry: Entry, mark: Mark, chunk: str) -> str | None:
    """The stretch of the stored chunk that a mark stands for, in whole words. None if it holds none."""
    shown, stored = list(_WORD.finditer(entry.text)), list(_WORD.finditer(chunk))
    places = [
        stored[block.b + step]
        for block in LCSseq.editops([w[0] for w in shown], [w[0] for w in stored]).as_matching_blocks()
        for step in range(block.size)
        if shown[block.a + step].end() > mark.start and shown[block.a + step].start() < mark.end
    ]
    if not places or mark.start == mark.end:
        return None
    words = chunk[places[0].start() : places[-1].end()]
    as_shown = entry.text[mark.start : mark.end].strip()
    # As shown, it keeps the signs at its ends: `$5`, `20%`.
    return as_shown if words in as_shown and as_shown in chunk else words
