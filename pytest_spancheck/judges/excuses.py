"""What the rest of an answer says in a claim's defence. An excuse turns `fail` into `unsure`."""

import re

from pytest_spancheck.judges import arithmetic
from pytest_spancheck.judges.base import Pair, Setting
from pytest_spancheck.judges.conflicts import Conflict
from pytest_spancheck.judges.evidence import read_evidence
from pytest_spancheck.text.words import content_words, has_negation

_LONG_ANSWER = 3
_GROUNDED = 0.15
"""The share of a free paraphrase's content words that its chunks still have."""
_WORKED_OUT = re.compile(r"\b(?:so|would|total|therefore|thus|then|altogether|becomes?)\b|=", re.IGNORECASE)
_NEARBY = 2_000
"""Characters of the answer, before and after a claim, that are read as its setting."""
_LABELLED = re.compile("[:：;]")
_FRAME = re.compile(r"^ {0,3}(?:#|\*\*|[^\n]*[:：]\W{0,3}$)[^\n]*", re.MULTILINE)


def excuse_conflict(conflict: Conflict, pair: Pair) -> str | None:
    """Why a conflict may be none."""
    setting = pair.setting
    if setting is None:
        return None
    before, after = _around(pair.claim, setting)
    if not conflict.said:
        # A long answer spells out what follows from a rule: who is left out, and when it does not hold.
        if len(setting.claims) >= _LONG_ANSWER and not conflict.copied:
            return "the claim negates words of the evidence, but may be about another case"
        return _excuse_fragment(pair.claim, before)
    if conflict.said[0].kind != "number" or (conflict.copied and not _WORKED_OUT.search(pair.claim)):
        return None
    return _excuse_figure(conflict, pair, setting, before, after)


def _excuse_figure(conflict: Conflict, pair: Pair, setting: Setting, before: str, after: str) -> str | None:
    said, stated = conflict.said[0], conflict.stated[0]
    rest = content_words(f"{before} {after}")
    if stated.key in rest:
        return f"the answer gives the evidence's {stated.text} too, so {said.text} may be worked out from it"
    if len(setting.claims) >= _LONG_ANSWER and not conflict.copied:
        if said.key in content_words(setting.question):
            return f"{said.text} is the question's own case"
        # A table may give its unit once, so that `84.1 million` is `84.1` there.
        if " " in said.text and content_words(said.text.split()[0]) & read_evidence(pair.evidence).vocabulary:
            return f"the evidence has {said.text.split()[0]}, without its unit"
    code = content_words(" ".join(before.split("```")[1::2]))
    if said.key in code:
        return f"{said.text} is from the answer's own example"
    holders = tuple(chunk for chunk in setting.chunks if stated.key in read_evidence((chunk,)).vocabulary)
    sentences = read_evidence(holders or pair.evidence).keys
    beside = set().union(*(keys for keys in sentences if stated.key in keys))
    if arithmetic.follows_from(said, stated, beside | content_words(setting.question)):
        return f"{said.text} can be worked out from the evidence's {stated.text}"
    return None


def _excuse_fragment(claim: str, before: str) -> str | None:
    """`Pets` under `Not allowed:`, or `Pets: no`, may negate another thing than a sentence would."""
    if claim.endswith((".", "。")) or not before:
        return None
    frames = _FRAME.findall(before)
    if _LABELLED.search(claim) or (frames and has_negation(frames[-1])):
        return "the claim is an item of a list or table, whose heading or label may hold the negation"
    return None


def excuse_unrelated(pair: Pair) -> str | None:
    """A long answer puts some of its points in words of its own, and cites the right chunk for them."""
    setting = pair.setting
    if setting is None or not setting.cites or len(setting.claims) < _LONG_ANSWER:
        return None
    rest = content_words(" ".join(_around(pair.claim, setting)))
    found = rest & read_evidence(setting.chunks or pair.evidence).vocabulary
    others = tuple(chunk for chunk in setting.chunks if not any(text in chunk for text in pair.evidence))
    if len(found) < _GROUNDED * len(rest) or is_taken_from(pair.claim, others):
        return None
    return "the claim has other words than the evidence, in an answer that otherwise follows the chunks"


def is_taken_from(claim: str, chunks: tuple[str, ...]) -> bool:
    """Whether some sentence of the chunks has most words of the claim."""
    keys = content_words(claim)
    overlaps = read_evidence(chunks).closest(keys, 1)
    return max(overlaps.values(), default=0) >= max(2, len(keys) * 0.6)


def _around(claim: str, setting: Setting) -> tuple[str, str]:
    start, end = setting.claims.get(claim, (0, len(setting.answer)))
    return setting.answer[max(0, start - _NEARBY) : start], setting.answer[end : end + _NEARBY]
