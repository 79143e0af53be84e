"""Passages cut into sentences and words, once each."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain

from pytest_spancheck.text.sentences import split_sentences
from pytest_spancheck.text.words import Word, content_words

_LONG = 10_000
_CAPITALISED = re.compile(r"\b[A-Z][a-z]+(?: (?:of |and |for )?[A-Z][a-z]+)+")


@dataclass(frozen=True)
class Evidence:
    """Sentences in reading order, the content words of each, and those of all."""

    sentences: tuple[str, ...]
    keys: tuple[set[str], ...]
    vocabulary: set[str]

    def overlaps(self, claim: set[str]) -> list[int]:
        """How many of a claim's content words each sentence has."""
        return list(map(len, map(claim.intersection, self.keys)))

    def has_form_of(self, word: Word) -> bool:
        """Whether some word begins as this one does, as `threat` and `threaten`, or spells it out."""
        if word.text.isupper() and 1 < len(word.text) < 8:
            letters = word.text.replace(".", "")
            return letters in self._initials or (letters in ("US", "USA") and " america" in self._spelled)
        start = word.key[:5]
        return word.kind == "word" and len(start) > 3 and f" {start}" in self._spelled

    @cached_property
    def _initials(self) -> str:
        runs = _CAPITALISED.findall(" ".join(self.sentences))
        return " ".join("".join(filter(str.isupper, run)) for run in runs)

    @cached_property
    def _spelled(self) -> str:
        return " " + " ".join(self.vocabulary)


def _read_passage(passage: str) -> Evidence:
    sentences = tuple([passage[start:end] for start, end in split_sentences(passage)])
    keys = tuple(map(content_words, sentences))
    return Evidence(sentences, keys, set().union(*keys))


# The same chunks come back for many questions. Long ones are kept apart so that memory stays bounded.
_read_short = lru_cache(maxsize=512)(_read_passage)
_read_long = lru_cache(maxsize=8)(_read_passage)


@lru_cache(maxsize=16)
def read_evidence(passages: tuple[str, ...]) -> Evidence:
    """The passages as one body of evidence."""
    parts = [(_read_short if len(passage) < _LONG else _read_long)(passage) for passage in passages]
    if len(parts) == 1:
        return parts[0]
    return Evidence(
        tuple(chain.from_iterable(part.sentences for part in parts)),
        tuple(chain.from_iterable(part.keys for part in parts)),
        set().union(*(part.vocabulary for part in parts)),
    )
