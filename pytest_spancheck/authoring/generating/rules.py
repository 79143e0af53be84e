"""What the rules that turn a statement into a question have in common."""

import re
from dataclasses import dataclass

from pytest_spancheck.authoring.generating.clause import DETERMINERS, PREPOSITIONS

PHRASE = r"(?:[\w`'’./$%-]+ ){0,7}?"
INCOMPLETE = {"have", "make", "take", "give", "get", "use", "need", "mean", "become", "remain", "include"}
"""Verbs that make no question without their object."""
_BREAK = re.compile(
    r"[;:—]\s|, | [-–] | (?:and|but|or|which|that|who|while|where|as|so|with|compared|from)\b"
)


@dataclass(frozen=True, slots=True)
class Fact:
    """A question, and the few words that answer it where the answer is that short."""

    question: str
    answer: str | None = None


def first_part(text: str) -> str:
    """The text up to where another clause or an aside may begin."""
    return _BREAK.split(text, maxsplit=1)[0]


def is_whole(phrase: str) -> bool:
    """Whether the phrase can end a question."""
    words = phrase.split()
    return not words or not (words[-1] in PREPOSITIONS | DETERMINERS or _BREAK.search(f" {phrase}"))
