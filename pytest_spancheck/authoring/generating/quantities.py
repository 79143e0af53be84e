"""The rules for statements of an amount, a count or a time."""

import re

from pytest_spancheck.authoring.generating.clause import BE, DATE, PREPOSITIONS, Clause, parse
from pytest_spancheck.authoring.generating.rules import INCOMPLETE, PHRASE, Fact, first_part, is_whole

_HEDGE = r"(?:(?:approximately|about|around|roughly|nearly|only|over|up to|at least|at most|more than) )?"
_FIGURE = r"(?:\d+(?:[.,]\d+)*|two|three|four|five|six|seven|eight|nine|ten|twelve|twenty|thirty)"
_NUMBER = rf"{_FIGURE}(?: (?:thousand|million|billion|trillion))?"
_MONEY = rf"(?:[$€£]{_NUMBER}|{_NUMBER} (?:dollars|euros|pounds|crowns|cents|USD|EUR))"
_SHARE = rf"{_FIGURE}(?:%| percent)"
_DURATION = (
    rf"(?:{_NUMBER}|one) (?:working |business |calendar )?(?:second|minute|hour|day|week|month|year)s?"
)
_MEASURE = rf"{_NUMBER} ?(?:[kMGT]i?B|k?g|[kcm]?m|ms|bytes|characters|metres|meters|miles|feet|knots)"
_CLOCK = r"\d\d?(?::\d\d(?: ?[ap]m)?| ?[ap]m)"
_END = r"(?![\w%/–-]|[.,]\d| (?:to|and|or) [$€£]?\d)"
_PERIOD = re.compile(rf" (?:in|for|during|at|as of) {DATE}| per \w+", re.IGNORECASE)

_CHANGES = {"increase", "decrease", "decline", "rise", "fall", "grow", "drop"}
_PAYMENTS = {"cost", "pay", "charge", "spend", "earn", "contribute", "receive", "save", "raise"}
_EVENTS = {"open", "close", "start", "begin", "end", "expire", "depart", "arrive", "leave", "die", "occur"}


def counted_subject(sentence: str) -> Fact | None:
    """For a sentence that opens with its figure: `12 boats sail daily`."""
    found = re.match(rf"(?:A total of )?{_HEDGE}({_SHARE} of|{_NUMBER}) (.+)", sentence, re.IGNORECASE)
    clause = parse(found[2], ()) if found else None
    if not (found and clause) or clause.negated:
        return None
    statement = re.sub(r" \([^()]*\)", "", found[2]).removesuffix(".")
    if first_part(statement) != statement or len(statement.split()) < 6:
        return None
    if found[1].endswith(" of"):
        return Fact(f"What percentage of {statement}", found[1].removesuffix(" of"))
    counted = re.split(r" (?:of|in|for) ", clause.subject)[0]
    return Fact(f"How many {statement}", found[1]) if counted.endswith("s") else None


def _value(clause: Clause) -> Fact | None:
    found = re.match(rf"{_HEDGE}({_MONEY}|{_SHARE}|{_DURATION}|{_MEASURE}|{_NUMBER}){_END}(.*)", clause.rest)
    if not found or not (_PERIOD.match(found[2]) or not first_part(found[2])) or "respectively" in found[2]:
        return None
    period = _period(clause, found[2])
    if clause.auxiliary in BE and not clause.verb and clause.subject != "you":
        return Fact(f"What {clause.inverted} {period}", found[1])
    if clause.base == "total" and not clause.passive:
        return Fact(f"How much {clause.inverted} {period}", found[1])
    if clause.base in ("take", "last") and re.fullmatch(_DURATION, found[1]):
        return Fact(f"How long {clause.inverted} {period}", found[1])
    return None


def _amount(clause: Clause) -> Fact | None:
    found = re.match(rf"(by )?{_HEDGE}({_MONEY}|{_SHARE}){_END}(.*)", clause.rest)
    if not found or clause.passive or "respectively" in found[3]:
        return None
    period = _period(clause, found[3])
    if clause.base in _CHANGES and re.search(r"\d", clause.subject + period):
        return Fact(f"By how much {clause.inverted} {period}", found[2])
    purpose = first_part(found[3])
    if clause.base in _PAYMENTS and not found[1] and re.match(r"$| (?:for|to|on|per|a|in) ", purpose):
        return Fact(f"How much {clause.inverted}{purpose} {clause.setting}", found[2])
    return None


def _count(clause: Clause) -> Fact | None:
    found = re.match(rf"{_HEDGE}({_NUMBER}) ((?:[a-z-]+ ){{0,2}}?[a-z-]+[^\Wsui]s)\b(.*)", clause.rest)
    if (
        not found
        or not clause.base
        or clause.passive
        or clause.base in _CHANGES
        or "respectively" in found[3]
    ):
        return None
    if not PREPOSITIONS.isdisjoint(found[2].split()) or re.match(
        r" (?:of|before|after|from|ago|later|where|that|which|who)\b", found[3]
    ):
        return None
    tail = first_part(found[3])
    if clause.base in ("average", "total", "measure", "reach") or "different" in found[2]:
        return None
    if tail and (tail.split()[0] not in PREPOSITIONS or not is_whole(tail)):
        return None
    return Fact(f"How many {found[2]} {clause.inverted}{tail} {clause.setting}", found[1])


def _time(clause: Clause) -> Fact | None:
    when = (
        rf"(?:in|on) (?P<date>{DATE})|at (?P<clock>{_CLOCK})|(?P<how>within|for|every) (?P<span>{_DURATION})"
    )
    found = re.match(rf"(?P<object>{PHRASE})(?:{when}){_END}(?P<after>.*)", clause.rest, re.IGNORECASE)
    if not clause.base or clause.base in _CHANGES | INCOMPLETE:
        return None
    if not found:
        date = re.fullmatch(rf"(?:in|on) ({DATE})", clause.setting, re.IGNORECASE)
        whole = (
            date and re.search(r"\d", date[1]) and is_whole(clause.rest) and not re.search(r"\d", clause.rest)
        )
        return Fact(f"When {clause.inverted} {clause.rest}", date[1]) if date and whole else None
    thing = found["object"].strip()
    if (
        not is_whole(thing)
        or re.search(r"\d", thing)
        or not (thing or clause.passive or clause.base in _EVENTS)
    ):
        return None
    if found["how"]:
        if thing and found["how"].lower() == "for" and clause.base not in ("keep", "store", "retain", "hold"):
            return None
        opening = {"within": "How soon", "for": "For how long", "every": "How often"}[found["how"].lower()]
        return Fact(f"{opening} {clause.inverted} {thing}", found["span"])
    moment = found["date"] or found["clock"]
    return Fact(f"When {clause.inverted} {thing}", moment) if re.search(r"\d", moment) else None


def _period(clause: Clause, after: str) -> str:
    """When the statement holds, if it says."""
    found = _PERIOD.match(after)
    return found[0] if found else clause.setting


QUANTITY_RULES = (_value, _amount, _count, _time)
