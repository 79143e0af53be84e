"""Finds the sentences of prose, Markdown and extracted text."""

import re

_TITLES = (
    "mr mrs ms dr prof sr jr st mt gen col lt sgt capt rev hon gov sen rep pres messrs vs v cf viz approx "
    "ca incl excl dept est bzw ggf vgl evtl inkl zzgl sog hr fr mme mlle sra"
)
_BEFORE_NUMBER = (
    "no nos nr fig figs eq sec art ch vol p pp para ref tel ext max min abs al c "
    "jan feb mar apr jun jul aug sep sept oct nov dec rs"
)
_NEVER_FINAL = frozenset(_TITLES.split())
_NOT_BEFORE_NUMBER = frozenset(_BEFORE_NUMBER.split())
# After an initial or `U.S.`, only a word like these shows that a new sentence has begun.
_OPENER = re.compile(
    r"(?:The|This|That|These|Those|There|It|Its|He|She|They|We|You|Your|However|In|If|For|But|An?|On|When) "
)
_GERMAN_ORDINAL = re.compile(
    r"Januar|Februar|März|April|Mai|Juni|Juli|August|September|Oktober|November|Dezember|Jahrhundert"
)
_GERMAN_ARTICLES = frozenset(["am", "im", "vom", "zum", "zur", "der", "dem", "des", "den", "das"])
_BLOCK = re.compile(r"[-*+•] |\d{1,3}[.)] |[#|>]|```")
_WRAPPED_LINE = 50

_CLOSERS = "\"'”’»)\\]*_」』）"
_BREAK = re.compile(
    rf"[.!?\n。！？؟।](?:(?<=\n)|(?<=[。！？؟।])[。！？{_CLOSERS}]*|[{_CLOSERS}]{{0,4}}(?=\s))\s*"
)


def split_sentences(text: str) -> list[tuple[int, int]]:
    """The start and end of each sentence, list item, heading and table row, without the space around it."""
    spans = []
    start = len(text) - len(text.lstrip())
    for match in _BREAK.finditer(text, start):
        if match.end() < len(text) and _ends_sentence(text, start, match):
            spans.append((start, start + len(text[start : match.end()].rstrip())))
            start = match.end()
    if start < len(text):
        spans.append((start, len(text.rstrip())))
    return spans


def _ends_sentence(text: str, start: int, match: re.Match[str]) -> bool:
    mark, at, following = match[0], match.start(), match.end()
    if "\n" in mark and (mark.count("\n") > 1 or _BLOCK.match(text, following)):
        return True
    if mark[0] == "\n":
        return _ends_line(text, at, following)
    if mark[0] != ".":
        return mark[0] not in "!?" or not text[following].islower()
    before = text[max(start, at - 24) : at].split()
    word = before[-1].lstrip("([\"'“*_") if before else ""
    if text[following].islower():
        # Some corpora are all lower case; an abbreviation is short, dotted or followed by a bracket.
        return len(word) > 5 and word.isalpha() and word not in _NEVER_FINAL and mark[1].isspace()
    if word.isdigit():
        ordinal = len(word) < 3 and (
            len(before) == 1
            or before[-2].lower() in _GERMAN_ARTICLES
            or _GERMAN_ORDINAL.match(text, following)
        )
        return not ordinal
    return not _is_abbreviation(word, text, following)


def _ends_line(text: str, at: int, following: int) -> bool:
    """A long line that ends with no stop has been wrapped."""
    line = text[max(0, at - 200) : at].rpartition("\n")[2].strip()
    if line.startswith(("#", "|", "```")):
        return True
    return not text[following].islower() and len(line) < _WRAPPED_LINE and not line.endswith(",")


def _is_abbreviation(word: str, text: str, following: int) -> bool:
    folded = word.lower()
    if folded in _NEVER_FINAL or folded in ("e.g", "i.e", "z.b", "d.h"):
        return True
    if folded in _NOT_BEFORE_NUMBER and not text[following].isalpha():
        return True
    dotted = len(word) == 1 or (word[-2:-1] == "." and folded not in ("a.m", "p.m"))
    return dotted and word[-1].isalpha() and not _OPENER.match(text, following)
