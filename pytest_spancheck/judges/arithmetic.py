"""Tells a number that was worked out or rounded from one that is wrong."""

import re
from collections.abc import Iterable
from decimal import Decimal
from itertools import product
from math import isclose

from pytest_spancheck.judges.edits import Sentence
from pytest_spancheck.text.numerals import read_digits, value_of
from pytest_spancheck.text.vocabulary import word_set
from pytest_spancheck.text.words import Word, content_words, numbers

_HEDGES = word_set("""
    about around approximately approx roughly nearly almost some circa estimated over under than least most to
    etwa rund ca fast knapp über 约 約 近 过
""")
_CALCULATED = content_words(
    "total altogether together combined sum remaining difference save extra double half apiece average "
    "equals times plus would minus insgesamt zusammen 共"
) | {"leav"}
_BEFORE_A_NUMBER = word_set("$ € £ only just about around roughly nearly almost")
_MOST_OPERANDS = 12
_YEAR = re.compile(r"(?:1[5-9]|20)\d\d")
_PERIODS = content_words(
    "hour hourly day daily week weekly month monthly quarter quarterly "
    "year yearly annual annualised annualized"
)
_RANGE = re.compile(r"(\d[\d,.]*) ?(?:[-–—]|to|through) ?[$€£]?(\d[\d,.]*\d|\d)")
_EARLIER = frozenset(["until", "till", "before", "through"])
_LATER = frozenset(["since", "after"])
_SUFFIXES = {"k": 10**3, "m": 10**6, "mn": 10**6, "b": 10**9, "bn": 10**9}
_DURATION = re.compile(r"(\w+(?:-\w+)?)\)?[ -](year|month|decade)s?\b")
_IN_YEARS = {"year": Decimal(1), "month": 1 / Decimal(12), "decade": Decimal(10)}
_LARGER_UNIT = r"\b(?:year|week|day|hour|minute)s?"
_SMALLER_UNIT = r"(?:month|day|hour|minute|second)s?\b"
_TIMES_A_PERIOD = (2, 3, 4, 5, 6, 7, 12, 24, 30, 52, 365)


def is_year(word: Word) -> bool:
    """Whether it is written as a year would be."""
    return _YEAR.fullmatch(word.text) is not None


def differ_in_kind(said: Word, claim: Sentence, stated: Word, source: Sentence) -> bool:
    """`Fell by 5` and `fell to 28` agree, as do `in 1852` and `six years later`."""
    leads = {_lead(said, claim), _lead(stated, source)}
    if len(leads) == 2 and ("by" in leads or leads == {"from", "to"}):
        return True
    return is_year(said) != is_year(stated) and len(said.key) != len(stated.key) and "in" in leads


def _lead(number: Word, sentence: Sentence) -> str:
    earlier = reversed(sentence.words[: sentence.words.index(number)])
    return next((word.key for word in earlier if word.text not in _BEFORE_A_NUMBER), "")


def is_within(said: Word, claim: Sentence, stated: Word, source: Sentence) -> bool:
    """Whether the source gives a range or a last or first year, and the claim one case that it covers."""
    ours, theirs = value_of(said.key), value_of(stated.key)
    if ours is None or theirs is None:
        return False
    lead = _lead(stated, source)
    if is_year(said) and is_year(stated) and _lead(said, claim) in ("in", "during"):
        return lead in (_EARLIER if ours < theirs else _LATER) or _is_in_range(ours, claim, stated, source)
    return _is_in_range(ours, claim, stated, source)


def _is_in_range(ours: Decimal, claim: Sentence, stated: Word, source: Sentence) -> bool:
    for ends in _RANGE.findall(source.text):
        low, high = keys = [read_digits(end) for end in ends]
        if stated.key in keys and set(keys).isdisjoint(claim.keys):
            least, most = value_of(low), value_of(high)
            if least is not None and most is not None and least < ours < most:
                return True
    return False


def is_years_on(said: Word, stated: Word, text: str) -> bool:
    """Whether the text gives a length of time that leads from the one year to the other."""
    gap = abs(int(said.key) - int(stated.key))
    counts = ((value_of(key), unit) for count, unit in _DURATION.findall(text) for key in numbers(count))
    return any(count and round(count * _IN_YEARS[unit]) == gap for count, unit in counts)


def is_sum_or_rest(said: Word, stated: Word, others: Iterable[str]) -> bool:
    """Whether it is exactly `stated` plus or minus another number."""
    value, start = value_of(said.key), value_of(stated.key)
    if value is None or start is None:
        return False
    return not {abs(value - start), value + start}.isdisjoint(map(value_of, others))


def is_for_another_period(said: Word, claim: Sentence, stated: Word, source: Sentence) -> bool:
    """Whether it is the source's rate, by the year instead of the month or the like."""
    ours, theirs = value_of(said.key), value_of(stated.key)
    if not ours or not theirs or _PERIODS.intersection(claim.keys) <= set(source.keys):
        return False
    return any(isclose(max(ours, theirs) / min(ours, theirs), n, rel_tol=0.01) for n in _TIMES_A_PERIOD)


def follows_from(number: Word, stated: Word, operands: Iterable[str]) -> bool:
    """Whether it is a multiple of `stated`, the rest of 100, or one step from it and another number."""
    value, start = value_of(number.key), value_of(stated.key)
    others = [float(other) for key in sorted(operands) if key != stated.key and (other := value_of(key))]
    if not value or not start:
        return False
    ratio = max(value, start) / min(value, start)
    if value + start == 100 or ratio in _TIMES_A_PERIOD or float(value - start) / 60 in others:
        return True
    steps = (pair for b in others[:_MOST_OPERANDS] for pair in ((float(start), b), (b, float(start))))
    return any(_gives(float(value), a, b) for a, b in steps)


def _gives(value: float, a: float, b: float) -> bool:
    results = (a + b, a - b, a * b, a / b, a / 2, a * b / 100, a + a * b / 100, a - a * b / 100)
    return any(isclose(value, result, rel_tol=0.002) for result in results)


def is_hedged(number: Word, sentence: Sentence) -> bool:
    """Whether it is given as an estimate or a bound."""
    place = sentence.words.index(number)
    before = [
        word.text.lower() for word in sentence.words[max(0, place - 2) : place] if word.text not in "$€£"
    ]
    return bool(before) and before[-1] in _HEDGES and (before[-1] != "to" or before[0] == "up")


def restates(said: Word, claim: Sentence, stated: Word, source: Sentence) -> bool:
    """Whether the claim's number is the source's: rounded, bounded, or in another notation."""
    ours, theirs = value_of(said.key), value_of(stated.key)
    if said.text.replace(",", ".") == stated.text.replace(",", "."):
        return True
    if len(stated.text) == 4 and re.search(rf"\d{{4}}[-–/]{re.escape(stated.text[2:])}\b", claim.text):
        return said.text == stated.text[2:]  # 2018-19
    if ours is None or theirs is None:
        return False
    if is_year(said) and f"{said.text}s" in claim.text and f"{stated.text}s" not in source.text:
        return 0 <= theirs - ours < (100 if ours % 100 == 0 else 10)  # The 1940s
    if (unit := claim.after(said)) and unit.key in _SUFFIXES and theirs >= 500 * ours:
        ours *= _SUFFIXES[unit.key]
    if _in_other_units(ours, theirs, source.after(stated)) or _in_other_units(
        theirs, ours, claim.after(said)
    ):
        return True
    if is_hedged(said, claim) and not is_hedged(stated, source):
        return abs(ours - theirs) <= abs(theirs) / 4
    last_digit = Decimal(1).scaleb(int(ours.normalize().as_tuple().exponent))
    precise = theirs % 1 != 0 or theirs >= 10_000
    return precise and abs(ours - theirs) <= min(last_digit / 2, abs(theirs) / 20)


def _in_other_units(plain: Decimal, other: Decimal, unit: Word | None) -> bool:
    if unit is None:
        return False
    if unit.key in ("pm", "p"):
        return plain == other + 12
    return plain == (other / 100 if unit.key == "percent" else other * _SUFFIXES.get(unit.key, 1))


def is_calculated(number: Word, claim: Sentence, operands: Iterable[str]) -> bool:
    """Whether the claim speaks of a calculation, or one step from the other numbers gives this one."""
    if not _CALCULATED.isdisjoint(claim.keys) or "=" in claim.text:
        return True
    if re.search(rf"{_LARGER_UNIT},? (?:and )?{re.escape(number.text)} {_SMALLER_UNIT}", claim.text):
        return True  # 57 hours as `2 days and 9 hours`
    value = value_of(number.key)
    others = [value_of(key) for key in dict.fromkeys(operands) if key != number.key]
    known = [float(other) for other in others if other][:_MOST_OPERANDS]
    return value is not None and any(_gives(float(value), a, b) for a, b in product(known, repeat=2))
