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
from pytest_spancheck.authoring.generating.verbs import BASE
from pytest_spancheck.text.words import content_words

_HEDGE = r"(?:(?:approximately|about|around|roughly|nearly|only|over|just over|up to|at least|at most|more than) )?"
_FIGURE = r"(?:\d+(?:[.,]\d+)*|two|three|four|five|six|seven|eight|nine|ten|twelve|twenty|thirty)"
_NUMBER = rf"{_FIGURE}(?: (?:thousand|million|billion|trillion))?"
_MONEY = rf"(?:[$€£]{_NUMBER}|{_NUMBER} (?:dollars|euros|pounds|crowns|cents|USD|EUR))"
_SHARE = rf"{_FIGURE}(?:%| percent)"
_DURATION = rf"(?:{_NUMBER}|one) (?:working |business |calendar )?(?:second|minute|hour|day|week|month|year)s?"
_MEASURE = rf"{_NUMBER} ?(?:[kMGT]i?B|k?g|[kcm]?m|ms|bytes|characters|metres|meters|miles|feet|knots)"
_CLOCK = r"\d\d?(?::\d\d(?: ?[ap]m)?| ?[ap]m)"
_END = r"(?![\w%/–-]|[.,]\d| (?:to|and|or) [$€£]?\d)"
_PERIOD = re.compile(rf" (?:in|for|during|at|as of) {DATE}| per \w+", re.IGNORECASE)
_BREAK = re.compile(r"[;:—]\s|, | [-–] | (?:and|but|or|which|that|who|while|where|as|so|with|compared|from)\b")
_PHRASE = r"(?:[\w`'’./$%-]+ ){0,7}?"
_ODD = re.compile(r"[^\w\s`'’.,?$€£%/&+-]|\s[-.'’]\s|\b20[01]\ds\b")

_CHANGES = {"increase", "decrease", "decline", "rise", "fall", "grow", "drop"}
_PAYMENTS = {"cost", "pay", "charge", "spend", "earn", "contribute", "receive", "save", "raise"}
_EVENTS = {"open", "close", "start", "begin", "end", "expire", "depart", "arrive", "leave", "die", "occur"}
_MAKERS = {"found", "design", "develop", "direct", "invent", "discover", "compose", "publish", "create"}
_PLACINGS = {"store", "keep", "locate", "save", "headquarter", "install", "write"}
_HOLDINGS = {"include", "contain", "require", "comprise", "cover", "support", "offer", "provide", "accept"}
_LINKS = {"consist": "of", "default": "to", "depend": "on"}
_INCOMPLETE = {"have", "make", "take", "give", "get", "use", "need", "mean", "become", "remain", "include"}


@dataclass(frozen=True, slots=True)
class Fact:
    """A question, and the few words that answer it where the answer is that short."""

    question: str
    answer: str | None = None


def ask(sentence: str, heading: str, names: Container[str]) -> Fact | None:
    """The question that a plain sentence answers, if it can be put so that it stands alone."""
    if not sentence.endswith(".") or re.search(r"[{}|\\]", sentence):
        return None
    fact = _how_to(sentence) or _counted_subject(sentence)
    if fact is None and (clause := parse(sentence, names)) and _is_particular(clause.subject, heading):
        rules = (_denial,) if clause.negated else _RULES
        fact = next(filter(None, (rule(clause) for rule in rules)), None)
    if fact is None:
        return None
    question = _first_person(" ".join(fact.question.split())) + "?"
    return Fact(question[0].upper() + question[1:], fact.answer) if stands_alone(question) else None


def stands_alone(question: str) -> bool:
    """Whether a question is clean, and needs nothing around it to be understood."""
    prose = re.sub(r"`[^`]*`", "code", question)
    words = re.findall(r"[\w'’]+", prose.lower())
    return POINTERS.isdisjoint(words) and len(words) <= 22 and "`" not in prose and not _ODD.search(prose)


def _is_particular(subject: str, heading: str) -> bool:
    """`The game` or `the increase` is something named earlier, unless the heading names it."""
    article, *words = subject.split()
    if article.lower() != "the" or any(not word.islower() for word in words):
        return True
    specific = len(words) > 3 or (len(words) == 3 and PREPOSITIONS.isdisjoint(words))
    return specific or not content_words(subject).isdisjoint(content_words(heading))


def _first_person(question: str) -> str:
    for yours, mine in (("are you", "am I"), ("you", "I"), ("your", "my")):
        question = re.sub(rf"\b{yours}\b", mine, question, flags=re.IGNORECASE)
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


def _how_to(sentence: str) -> Fact | None:
    found = re.match(r"(?:In order to|To) (\w+)( [^,]{8,80}), (?:(?:simply|just|first|please) )?(\w+)", sentence)
    if found and found[1] in BASE and found[3] in BASE | {"you", "click", "navigate"}:
        return Fact(f"How do I {found[1]}{found[2]}")
    return None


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
    if clause.auxiliary in BE and not clause.verb:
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
    if not found or not clause.base or clause.passive or clause.base in _CHANGES or "respectively" in found[3]:
        return None
    if not PREPOSITIONS.isdisjoint(found[2].split()) or re.match(r" (?:of|before|after|ago|later)\b", found[3]):
        return None
    tail = _first_part(found[3])
    if tail and (tail.split()[0] not in PREPOSITIONS or not _is_whole(tail)):
        return None
    return Fact(f"How many {found[2]} {clause.inverted}{tail} {clause.setting}", f"{found[1]} {found[2]}")


def _time(clause: Clause) -> Fact | None:
    when = rf"(?:in|on) (?P<date>{DATE})|at (?P<clock>{_CLOCK})|(?P<how>within|for|every) (?P<span>{_DURATION})"
    found = re.match(rf"(?P<object>{_PHRASE})(?:{when}){_END}(?P<after>.*)", clause.rest, re.IGNORECASE)
    if not clause.base or clause.base in _CHANGES | _INCOMPLETE:
        return None
    if not found:
        date = re.fullmatch(rf"(?:in|on) ({DATE})", clause.setting, re.IGNORECASE)
        whole = date and _is_whole(clause.rest) and not re.search(r"\d", clause.rest)
        return Fact(f"When {clause.inverted} {clause.rest}", date[1]) if date and whole else None
    thing = found["object"].strip()
    if not _is_whole(thing) or re.search(r"\d", thing) or not (thing or clause.passive or clause.base in _EVENTS):
        return None
    if found["how"]:
        opening = {"within": "How soon", "for": "For how long", "every": "How often"}[found["how"].lower()]
        return Fact(f"{opening} {clause.inverted} {thing}", found["span"])
    return Fact(f"When {clause.inverted} {thing}", found["date"] or found["clock"])


def _maker(clause: Clause) -> Fact | None:
    found = re.match(r"by ((?:the )?[A-Z][\w.&-]*(?: (?:of |and )?[A-Z][\w.&-]*)*)(?:$|,| (?:in|on|for|at) )", clause.rest)
    if found and clause.auxiliary in ("was", "were") and clause.base in _MAKERS and clause.verb.endswith("ed"):
        return Fact(f"Who {clause.verb} {clause.subject}", found[1])
    return None


def _place(clause: Clause) -> Fact | None:
    found = re.match(r"(?:in|at|under|inside|beside|near) (?!order|a way|\d)(.+)", clause.rest)
    if found and clause.passive and clause.base in _PLACINGS - {"write"}:
        return Fact(f"Where {clause.inverted} {clause.setting}")
    return None


def _circumstance(clause: Clause) -> Fact | None:
    found = re.match(rf"({_PHRASE})(?:primarily |mainly |only )?(because|due to|when|whenever|if) ", clause.rest)
    if not found or not _is_whole(found[1].strip()) or re.search(r"\b(?:even|except|not)\b", found[1]):
        return None
    if not (clause.base or (found[1] and clause.auxiliary in BE)) or (not found[1] and clause.base in _INCOMPLETE):
        return None
    if found[2] in ("because", "due to"):
        return Fact(f"Why {clause.inverted} {found[1]} {clause.setting}")
    timeless = clause.auxiliary not in ("was", "were", "did") and clause.base not in ("check", "determine", "test")
    return Fact(f"When {clause.inverted} {found[1]}") if timeless and clause.base else None


def _contents(clause: Clause) -> Fact | None:
    if clause.auxiliary not in ("does", "do") or clause.subject == "you" or "following" in clause.rest:
        return None
    link = _LINKS.get(clause.base)
    if link and clause.rest.startswith(f"{link} "):
        return Fact(f"What {clause.inverted} {link} {clause.setting}")
    if clause.base in _HOLDINGS and clause.rest.split()[0] not in PREPOSITIONS | POINTERS | {"no"}:
        return Fact(f"What {clause.inverted} {clause.setting}") if len(clause.rest.split()) > 2 else None
    return None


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
    _place,
    _circumstance,
    _contents,
)
