"""Turns an English statement into the question that it answers, where a rule can do so safely."""

import re
from collections.abc import Callable, Container
from dataclasses import dataclass

from pytest_spancheck.authoring.generating.clause import (
    BE,
    DATE,
    DETERMINERS,
    POINTERS,
    PREPOSITIONS,
    Clause,
    parse,
)
from pytest_spancheck.authoring.generating.instructions import ask_of_manual
from pytest_spancheck.authoring.generating.standing import stands_alone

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
_BREAK = re.compile(
    r"[;:—]\s|, | [-–] | (?:and|but|or|which|that|who|while|where|as|so|with|compared|from)\b"
)
_PHRASE = r"(?:[\w`'’./$%-]+ ){0,7}?"

_CHANGES = {"increase", "decrease", "decline", "rise", "fall", "grow", "drop"}
_PAYMENTS = {"cost", "pay", "charge", "spend", "earn", "contribute", "receive", "save", "raise"}
_EVENTS = {"open", "close", "start", "begin", "end", "expire", "depart", "arrive", "leave", "die", "occur"}
_MAKERS = {
    "found",
    "design",
    "develop",
    "direct",
    "invent",
    "discover",
    "compose",
    "publish",
    "create",
    "produce",
}
_PLACINGS = {"store", "keep", "locate", "save", "headquarter", "install", "write"}
_HOLDINGS = {"include", "contain", "require", "comprise", "accept"}
_LINKS = {"consist": "of", "default": "to", "depend": "on"}
_INCOMPLETE = {"have", "make", "take", "give", "get", "use", "need", "mean", "become", "remain", "include"}


@dataclass(frozen=True, slots=True)
class Fact:
    """A question, and the few words that answer it where the answer is that short."""

    question: str
    answer: str | None = None


def ask(sentence: str, names: Container[str]) -> Fact | None:
    """The question that a plain sentence answers, if it can be put so that it stands alone."""
    if not sentence.endswith((".", ":")) or re.search(r"[{}|\\]|\.\.|\w- \w", sentence):
        return None
    advice = ask_of_manual(sentence)
    if sentence.endswith(":") and not (advice and "`" in sentence):
        return None  # The answer is in what follows.
    fact = Fact(advice) if advice else _counted_subject(sentence)
    if fact is None and (clause := parse(sentence, names)):
        rules = (_denial,) if clause.negated else _RULES
        fact = next(filter(None, (rule(clause) for rule in rules)), None)
    if fact is None or re.search(r"[$€£]\d|\d%", fact.question):
        return None
    question = _first_person(" ".join(fact.question.split())) + "?"
    return Fact(question[0].upper() + question[1:], fact.answer) if stands_alone(question) else None


def _first_person(question: str) -> str:
    for yours, mine in (
        ("are you", "am I"),
        ("you are", "I am"),
        ("(?<=to )you|(?<=for )you|(?<=get )you", "me"),
        ("you", "I"),
        ("your", "my"),
    ):
        question = re.sub(rf"\b(?:{yours})\b", mine, question, flags=re.IGNORECASE)
    return question


def _first_part(text: str) -> str:
    return _BREAK.split(text, maxsplit=1)[0]


def _period(clause: Clause, after: str) -> str:
    """When the statement holds, if it says."""
    found = _PERIOD.match(after)
    return found[0] if found else clause.setting


def _is_whole(phrase: str) -> bool:
    words = phrase.split()
    return not words or not (words[-1] in PREPOSITIONS | DETERMINERS or _BREAK.search(f" {phrase}"))


def _counted_subject(sentence: str) -> Fact | None:
    found = re.match(rf"(?:A total of )?{_HEDGE}({_SHARE} of|{_NUMBER}) (.+)", sentence, re.IGNORECASE)
    clause = parse(found[2], ()) if found else None
    if not (found and clause) or clause.negated:
        return None
    statement = re.sub(r" \([^()]*\)", "", found[2]).removesuffix(".")
    if _first_part(statement) != statement or len(statement.split()) < 6:
        return None
    if found[1].endswith(" of"):
        return Fact(f"What percentage of {statement}", found[1].removesuffix(" of"))
    counted = re.split(r" (?:of|in|for) ", clause.subject)[0]
    return Fact(f"How many {statement}", found[1]) if counted.endswith("s") else None


def _value(clause: Clause) -> Fact | None:
    found = re.match(rf"{_HEDGE}({_MONEY}|{_SHARE}|{_DURATION}|{_MEASURE}|{_NUMBER}){_END}(.*)", clause.rest)
    if not found or not (_PERIOD.match(found[2]) or not _first_part(found[2])) or "respectively" in found[2]:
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
    purpose = _first_part(found[3])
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
        r" (?:of|before|after|ago|later)\b", found[3]
    ):
        return None
    tail = _first_part(found[3])
    if clause.base in ("average", "total", "measure", "reach") or "different" in found[2]:
        return None
    if tail and (tail.split()[0] not in PREPOSITIONS or not _is_whole(tail)):
        return None
    return Fact(f"How many {found[2]} {clause.inverted}{tail} {clause.setting}", found[1])


def _time(clause: Clause) -> Fact | None:
    when = (
        rf"(?:in|on) (?P<date>{DATE})|at (?P<clock>{_CLOCK})|(?P<how>within|for|every) (?P<span>{_DURATION})"
    )
    found = re.match(rf"(?P<object>{_PHRASE})(?:{when}){_END}(?P<after>.*)", clause.rest, re.IGNORECASE)
    if not clause.base or clause.base in _CHANGES | _INCOMPLETE:
        return None
    if not found:
        date = re.fullmatch(rf"(?:in|on) ({DATE})", clause.setting, re.IGNORECASE)
        whole = (
            date
            and re.search(r"\d", date[1])
            and _is_whole(clause.rest)
            and not re.search(r"\d", clause.rest)
        )
        return Fact(f"When {clause.inverted} {clause.rest}", date[1]) if date and whole else None
    thing = found["object"].strip()
    if (
        not _is_whole(thing)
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


def _maker(clause: Clause) -> Fact | None:
    found = re.match(
        r"by ((?:the )?[A-Z][\w.&-]*(?: (?:of |and )?[A-Z][\w.&-]*)*)(?:$|, (?:who|an?) | (?:in|on|for|at) )",
        clause.rest,
    )
    if (
        found
        and clause.auxiliary in ("was", "were")
        and clause.base in _MAKERS
        and clause.verb.endswith("ed")
    ):
        return Fact(f"Who {clause.verb} {clause.subject}", found[1])
    return None


def _identity(clause: Clause) -> Fact | None:
    """`The capital of Peru is Lima`, and `The default port is `8080``."""
    found = re.fullmatch(r"(`[^`]+`|[A-Z][\w-]+(?: [A-Z][\w-]+){0,3})", _first_part(clause.rest).strip())
    described = re.match(r"the (?:default |\w+(?: \w+){0,2} (?:of|for) )", clause.subject)
    if found and described and clause.auxiliary in BE and not clause.verb and " and " not in clause.rest:
        return Fact(f"What {clause.inverted} {clause.setting}", found[1].strip("`"))
    return None


def _use(clause: Clause) -> Fact | None:
    used = (
        clause.passive
        and clause.base == "use"
        and clause.auxiliary in BE
        and re.match(r"to |for ", clause.rest)
    )
    named = "`" in clause.subject or not clause.subject.islower()
    return Fact(f"What {clause.inverted} for") if used and named and len(clause.rest.split()) > 3 else None


def _place(clause: Clause) -> Fact | None:
    found = re.match(r"(?:in|at|under|inside|beside|near) (?!order|a way|\d)(.+)", clause.rest)
    if found and clause.passive and clause.base in _PLACINGS - {"write"}:
        return Fact(f"Where {clause.inverted} {clause.setting}")
    return None


def _circumstance(clause: Clause) -> Fact | None:
    found = re.match(
        rf"({_PHRASE})(?:primarily |mainly |only )?(because|due to|when|whenever|if) ", clause.rest
    )
    if (
        not found
        or not _is_whole(found[1].strip())
        or re.search(r"\b(?:even|except|not|see|check|know)\b", found[1])
    ):
        return None
    if not (clause.base or (found[1] and clause.auxiliary in BE)) or (
        not found[1] and clause.base in _INCOMPLETE
    ):
        return None
    if found[2] in ("because", "due to"):
        return Fact(f"Why {clause.inverted} {found[1]} {clause.setting}")
    timeless = clause.auxiliary not in ("was", "were", "did") and clause.base not in (
        "check",
        "determine",
        "test",
        "support",
    )
    return Fact(f"When {clause.inverted} {found[1]}") if timeless and clause.base else None


def _contents(clause: Clause) -> Fact | None:
    if clause.auxiliary not in ("does", "do") or clause.subject == "you" or "following" in clause.rest:
        return None
    link = _LINKS.get(clause.base)
    if link and clause.rest.startswith(f"{link} "):
        return Fact(f"What {clause.inverted} {link} {clause.setting}")
    # `What does it include?` is a question only where the answer is a list.
    is_list = re.match(r"[^\d,;:]{3,45}(?:,| and| or) (?!including|which|such)", clause.rest)
    if clause.base not in _HOLDINGS or len(clause.rest.split()) < 3 or not is_list:
        return None
    leans = clause.rest.split()[0] in PREPOSITIONS | POINTERS | {"no", "that", "you"}
    return None if leans else Fact(f"What {clause.inverted} {clause.setting}")


def _denial(clause: Clause) -> Fact | None:
    known = clause.base or (clause.auxiliary in BE and clause.rest)
    if not known or clause.auxiliary in ("must", "should", "may") or re.match(r"only|just|yet", clause.rest):
        return None
    whole = _is_whole(clause.rest) and len(clause.rest.split()) <= 9
    return Fact(f"{clause.inverted} {clause.rest} {clause.setting}") if whole else None


_RULES: tuple[Callable[[Clause], Fact | None], ...] = (
    _value,
    _amount,
    _count,
    _maker,
    _time,
    _identity,
    _use,
    _place,
    _circumstance,
    _contents,
)
