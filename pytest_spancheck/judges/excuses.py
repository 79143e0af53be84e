"""What the rest of an answer says in a claim's defence. An excuse turns `fail` into `unsure`."""

import re

from pytest_spancheck.judges import arithmetic, names
from pytest_spancheck.judges.base import Pair, Setting
from pytest_spancheck.judges.conflicts import IMPLIED_NEGATION, Conflict
from pytest_spancheck.judges.edits import read_sentence
from pytest_spancheck.judges.evidence import read_evidence
from pytest_spancheck.text.words import content_words, has_negation

_LONG_ANSWER = 3
_GROUNDED = 0.15
"""The share of a free paraphrase's content words that its chunks still have."""
_WORKED_OUT = re.compile(r"\b(?:so|would|total|therefore|thus|then|altogether|becomes?)\b|=", re.IGNORECASE)
_REST = frozenset(["other", "others", "rest", "remaining", "remainder"])
_NEARBY = 2_000
"""Characters of the answer, before and after a claim, that are read as its setting."""
_LABELLED = re.compile("[:：;]")
_ITEM = re.compile(r"\s*(?:[-*+•]|\d+[.)]) ")
_CROSS = re.compile("[❌✗✘🚫⛔]")
_RULING_OUT = IMPLIED_NEGATION | content_words(
    "mistake pitfall misconception exclusion unsupported ineligible"
)
_DERIVED = content_words("yearly annual total change difference growth saving after cumulative combined")
_FRAME = re.compile(r"^ {0,3}(?:#|\*\*|[^\n]*[:：]\W{0,3}$)[^\n]*", re.MULTILINE)


def excuse_conflict(conflict: Conflict, pair: Pair) -> str | None:
    """Why a conflict may be none."""
    setting = pair.setting
    if setting is None:
        return None
    before, after = _around(pair.claim, setting)
    if not (conflict.said and conflict.copied) and _is_ruled_out(pair.claim, before):
        return "the claim is an item of a list or table, whose heading may hold a negation"
    if not conflict.said:
        # A long answer spells out what follows from a rule: who is left out, and when it does not hold.
        if len(setting.claims) >= _LONG_ANSWER and not conflict.copied:
            return "the claim negates words of the evidence, but may be about another case"
        return _excuse_fragment(pair.claim, before)
    is_long = len(setting.claims) >= _LONG_ANSWER
    if conflict.said[0].kind != "number":
        return _excuse_place(conflict, pair.claim) if is_long else None
    if conflict.copied and not _WORKED_OUT.search(pair.claim):
        return _excuse_sum(conflict, pair) if is_long and not _is_of_years(conflict, pair.claim) else None
    return _excuse_figure(conflict, pair, setting, before, after)


def _excuse_place(conflict: Conflict, claim: str) -> str | None:
    said, stated = conflict.said, conflict.stated[-1]
    located = re.search(rf"\b(?:in|from|across|within) (?:the )?{re.escape(said[0].text)}", claim)
    if located and names.is_wider_place(said[-1], stated):
        return f"the evidence's {stated.text} may be in the place that the claim names"
    return None


def _is_of_years(conflict: Conflict, claim: str) -> bool:
    said, stated = conflict.said[0], conflict.stated[0]
    is_round = said.text.endswith("00") and stated.text.endswith("00")
    is_amount = is_round or re.search(rf"[$€£] ?{re.escape(said.text)}", claim)
    return arithmetic.is_year(said) and arithmetic.is_year(stated) and not is_amount


def _excuse_sum(conflict: Conflict, pair: Pair) -> str | None:
    """`Carried by 10 votes` is `carried by 19 votes to 9`, with the number that the claim leaves out."""
    said, stated = conflict.said[0], conflict.stated[0]
    evidence, ours = read_evidence(pair.evidence), content_words(pair.claim)
    source = evidence.keys[next(iter(evidence.closest(ours - {said.key} | {stated.key}, 1)))]
    others = source - ours - {stated.key}
    if "percent" in ours and not _REST.isdisjoint(
        word.text.lower() for word in read_sentence(pair.claim).words
    ):
        others.add("100")
    if arithmetic.is_sum_or_rest(said, stated, others):
        return f"{said.text} can be worked out from the evidence's {stated.text}"
    return None


def _excuse_figure(conflict: Conflict, pair: Pair, setting: Setting, before: str, after: str) -> str | None:
    said, stated = conflict.said[0], conflict.stated[0]
    rest = content_words(f"{before} {after}")
    of_years = _is_of_years(conflict, pair.claim)
    if stated.key in rest and not (of_years and conflict.copied):
        return f"the answer gives the evidence's {stated.text} too, so {said.text} may be worked out from it"
    if len(setting.claims) >= _LONG_ANSWER and not conflict.copied:
        if said.key in content_words(setting.question):
            return f"{said.text} is the question's own case"
        if _is_in_derived_table(before):
            return f"{said.text} is in a table of figures that are worked out"
        # A table may give its unit once, so that `84.1 million` is `84.1` there.
        if " " in said.text and content_words(said.text.split()[0]) & read_evidence(pair.evidence).vocabulary:
            return f"the evidence has {said.text.split()[0]}, without its unit"
    code = content_words(" ".join(before.split("```")[1::2]))
    if said.key in code:
        return f"{said.text} is from the answer's own example"
    holders = tuple(chunk for chunk in setting.chunks if stated.key in read_evidence((chunk,)).vocabulary)
    sentences = read_evidence(holders or pair.evidence).keys
    beside = set().union(*(keys for keys in sentences if stated.key in keys))
    if (
        of_years
        and not conflict.copied
        and str(abs(int(said.key) - int(stated.key))) in content_words(pair.claim)
    ):
        follows = True  # "It turned 50 in 2022"
    elif of_years:
        follows = arithmetic.is_years_on(
            said, stated, " ".join((setting.question, pair.claim, *pair.evidence))
        )
    else:
        follows = arithmetic.follows_from(said, stated, beside | content_words(setting.question))
    return f"{said.text} can be worked out from the evidence's {stated.text}" if follows else None


def _excuse_fragment(claim: str, before: str) -> str | None:
    """`Pets: no` may negate another thing than a sentence would."""
    if before and not claim.endswith((".", "。")) and _LABELLED.search(claim):
        return "the claim is an item of a list or table, whose label may hold the negation"
    return None


def _is_ruled_out(claim: str, before: str) -> bool:
    """Whether it is an item under `Not allowed:` or `Avoid`, or one that is crossed out."""
    line = before.rpartition("\n")[2]
    if not before or (claim.endswith((".", "。")) and not _ITEM.match(line)):
        return False
    frame = "".join(_FRAME.findall(before)[-1:])
    crossed = _CROSS.search(f"{frame}{line}{claim}")
    return bool(crossed) or has_negation(frame) or not _RULING_OUT.isdisjoint(content_words(frame))


def _is_in_derived_table(before: str) -> bool:
    """Whether it is a row of a table that has a column of totals, changes or the like."""
    table = before.rpartition("\n\n")[2]
    heads = (line for line in table.split("\n") if line.lstrip().startswith("|"))
    return not _DERIVED.isdisjoint(content_words(next(heads, "")))


def excuse_unrelated(pair: Pair) -> str | None:
    """A long answer puts some of its points in words of its own, and cites the right chunk for them."""
    setting = pair.setting
    if setting is None or not setting.cites:
        return None
    # Lead-ins and code are no claims, but a list that follows them is as free with its words.
    is_listed = len(setting.claims) > 1 and _ITEM.match(_around(pair.claim, setting)[0].rpartition("\n")[2])
    if len(setting.claims) < _LONG_ANSWER and not is_listed:
        return None
    rest = content_words(" ".join(_around(pair.claim, setting)))
    found = rest & read_evidence(setting.chunks or pair.evidence).vocabulary
    others = tuple(chunk for chunk in setting.chunks if not any(text in chunk for text in pair.evidence))
    if len(found) < _GROUNDED * len(rest) or is_taken_from(pair.claim, others, fewest=3):
        return None
    return "the claim has other words than the evidence, in an answer that otherwise follows the chunks"


def is_taken_from(claim: str, chunks: tuple[str, ...], fewest: int = 2) -> bool:
    """Whether some sentence of the chunks has most words of the claim."""
    keys = content_words(claim)
    overlaps = read_evidence(chunks).closest(keys, 1)
    return max(overlaps.values(), default=0) >= max(fewest, len(keys) * 0.6)


def _around(claim: str, setting: Setting) -> tuple[str, str]:
    start, end = setting.claims.get(claim, (0, len(setting.answer)))
    return setting.answer[max(0, start - _NEARBY) : start], setting.answer[end : end + _NEARBY]
