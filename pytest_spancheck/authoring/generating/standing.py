"""Whether an English question makes sense to someone who has not just read its passage."""

import re
from itertools import pairwise

from pytest_spancheck.authoring.generating.clause import (
    DETERMINERS,
    MONTH,
    POINTERS,
    PREPOSITIONS,
    YEAR,
    word_set,
)
from pytest_spancheck.authoring.generating.passages import terms
from pytest_spancheck.authoring.generating.verbs import BASE, PARTICIPLE, PRESENT

_ODD = re.compile(
    r"[^\w\s`'’.,?$€£%/&+-]|\s[-.'’]\s|\w- |\b20[01]\ds\b|[¹²³⁰-⁹][^\W\d]|(?<![\w./-])[a-z]{19}"
)
_NAME = re.compile(rf"`|(?<=[ \"“'-])(?!I\b|{MONTH}\b)[^\W\d]*[A-Z]|\w_\w")
_DEFINITE = re.compile(r"\bthe ((?:[\w'’-]+ ?){1,3})")
_KNOWN_TO_ALL = word_set(
    """user world internet web earth sun moon sky sea body brain heart public government law default
    most least first last maximum minimum"""
)
_AFTER_NOUN = PREPOSITIONS | DETERMINERS | {"and", "or", "be", "is", "are", "was", "were", "as", "when", "if"}
_AFTER_NOUN |= word_set("subject available able altogether again entirely manually automatically")
_CONTRAST = re.compile(
    r"\b(?:itself|themselves|anymore|actual|additional|extra|separate|rest of|again|still|likewise|similar"
    r"|corresponding|given|previous|next|a good|have been|the (?:current|new|old|first|second|last))\b"
    r"|\bonce\?|\b(?i:phase|step|stage|option|part|section|chapter) \d"
)
_BARE_CODE = re.compile(r"(?<!the )`(?:[a-z]+|\d\w*)`")
_SPECIFIC = 5


def stands_alone(question: str) -> bool:
    """Whether a question is clean, and has no word that points at the text around it."""
    prose = re.sub(r"`[^`]*`", "code", question)
    words = re.findall(r"[\w'’]+", prose.lower())
    if any(word == following != "code" for word, following in pairwise(words)):
        return False  # A heading has run into its text.
    return POINTERS.isdisjoint(words) and len(words) <= 22 and "`" not in prose and not _ODD.search(prose)


def is_particular(question: str) -> bool:
    """Whether it says which thing it is about. `Who composed the music?` does not."""
    if any(_dangles(found[1].split()) for found in _DEFINITE.finditer(question)):
        return False
    if _NAME.search(question):
        return True
    if re.search(r"\ball \d|\bthe \w+est(?: \w+){2,3}\?", question):
        return False
    if re.search(r"\b(?:did|was|were|had)\b", question):
        return bool(re.search(YEAR, question)) and len(terms(question)) >= _SPECIFIC - 1
    return len(terms(question)) >= _SPECIFIC - 2


def is_specific(question: str) -> bool:
    """Whether words lifted from one sentence carry enough of its subject with them."""
    if _CONTRAST.search(question) or re.search(r"\b(?:if|when) the \w+ [a-z]+s\b", question):
        return False
    # A plain word in code is a name only within its own section, unless a noun says what it is.
    if _NAME.search(_BARE_CODE.sub("it", question)):
        return True
    # With no name in it, `the handler` or a bare condition belongs to whatever the section is about.
    leans = re.search(r"\b(?:the|any|each)\b|^What happens|^When", question)
    return len(terms(question)) >= (_SPECIFIC + 1 if leans else _SPECIFIC - 1)


def _dangles(words: list[str]) -> bool:
    """One plain noun after `the`, with nothing to say which is meant."""
    noun, following = words[0], words[1] if len(words) > 1 else ""
    if not noun.isalpha() or not (noun.islower() or len(noun) < 3) or noun in _KNOWN_TO_ALL:
        return False
    if noun in ("data", "results") and following not in ("of", "for", "from"):
        return True
    if following in ("of", "for", "between", "in", "on", "at", "from", "with", "to") and len(words) > 2:
        return False
    is_verb = following in PARTICIPLE or (len(words) == 2 and (following in BASE or following in PRESENT))
    return not following or following in _AFTER_NOUN or is_verb
