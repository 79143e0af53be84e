"""How a claim differs from one sentence of the evidence, word by word."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from pytest_spancheck.text.words import Word, words

_MOST_WORDS = 2_000


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence's words, and those among them that are not stop words."""

    text: str
    words: list[Word]
    terms: list[Word]
    keys: list[str]

    def before(self, word: Word) -> Word | None:
        """The word that precedes the first use of `word`."""
        place = self.words.index(word)
        return self.words[place - 1] if place else None

    def after(self, word: Word) -> Word | None:
        """The word that follows the first use of `word`."""
        place = self.words.index(word) + 1
        return self.words[place] if place < len(self.words) else None


@lru_cache(maxsize=512)
def read_sentence(text: str) -> Sentence:
    """The sentence, ready to be compared."""
    found = words(text)[:_MOST_WORDS]
    terms = [word for word in found if word.kind != "stop"]
    return Sentence(text, found, terms, [word.key for word in terms])


class Edit(NamedTuple):
    """A place where the claim has `said` and the source has `source`. Either may be empty."""

    said: list[Word]
    source: list[Word]
    leading: bool
    trailing: bool

    @property
    def replaced(self) -> list[Word]:
        """What `said` stands in for. At either end, the rest of the source was merely left out."""
        if self.leading:
            return self.source[-max(1, len(self.said)) :]
        return self.source[: max(1, len(self.said))] if self.trailing else self.source


def edits_between(claim: Sentence, source: Sentence) -> list[Edit]:
    """The gaps between the words that the two have in the same order."""
    found = []
    said_from = source_from = 0
    for block in LCSseq.editops(claim.keys, source.keys).as_matching_blocks():
        if block.a > said_from or block.b > source_from:
            found.append(
                Edit(
                    claim.terms[said_from : block.a],
                    source.terms[source_from : block.b],
                    leading=said_from == 0,
                    trailing=block.size == 0,
                )
            )
        said_from, source_from = block.a + block.size, block.b + block.size
    return found
