"""Turns the first line of a docstring into what the function does."""

import re

from pytest_spancheck.authoring.generating.clause import DETERMINERS
from pytest_spancheck.authoring.generating.verbs import BASE, PRESENT, third_person

_LEANING = re.compile(
    r"(?i)\b(?:this|these|self|above|below|here|i\.e|e\.g|same|also|we|our)\b"
    r"|\b(?:to|of|for|in|on|from) [b-z]\b|\b(\w+) \1\b|[^\w\s`'\".,/()-]"
)
_SECOND_VERB = re.compile(
    r"(,? (?:and|or|then|and then)|,) ([a-z]+)(?= (?:an?|the|it|its|them|all|any|and|True|False|None)\b)"
)


def third_person_phrase(summary: str) -> str:
    """`Parse a URL and return it.` as `parses a URL and returns it`; empty if it opens with no verb."""
    first, _, rest = summary.rstrip(".").partition(" ")
    verb = first.lower()
    rest = re.sub(r"\bthis (?!(?:function|method|is|has|one|if|to|as|in)\b)(?=[\w`])", "the ", rest)
    if verb in BASE:
        rest = re.sub(r"^(and|or) ([a-z]+)", _inflected, _SECOND_VERB.sub(_inflected, rest))
        verb = third_person(verb)
    # `Stream of bytes` and `List that is used` open with a noun.
    is_noun = re.match(r"(?:of|that|which|used|for|from|is|to be|\w+ (?:for|used|that) )\b", rest)
    balanced = rest.count("(") == rest.count(")") and rest.count("`") % 2 == 0
    whole = rest.rpartition(" ")[2] not in DETERMINERS | {"and", "or", "of", "with"}
    sound = (
        verb in PRESENT
        and balanced
        and whole
        and len(rest.split()) <= 22
        and not (is_noun or _LEANING.search(rest))
    )
    return f"{verb} {rest}" if sound else ""


def _inflected(match: re.Match[str]) -> str:
    return f"{match[1]} {third_person(match[2])}" if match[2] in BASE else match[0]
