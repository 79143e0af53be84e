"""Turns an English statement into the question that it answers, where a rule can do so safely."""

import re
from collections.abc import Callable, Container

from pytest_spancheck.authoring.generating.clause import (
    BE,
    POINTERS,
    PREPOSITIONS,
    Clause,
    parse,
)
from pytest_spancheck.authoring.generating.instructions import ask_of_manual
from pytest_spancheck.authoring.generating.quantities import QUANTITY_RULES, counted_subject
from pytest_spancheck.authoring.generating.rules import INCOMPLETE, PHRASE, Fact, first_part, is_whole
from pytest_spancheck.authoring.generating.standing import stands_alone
from pytest_spancheck.authoring.generating.verbs import BASE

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
_HOLDINGS = {"contain", "comprise", "accept"}
_LINKS = {"consist": "of", "default": "to", "depend": "on"}
_NO_ARTICLE = re.compile(r"(?:[A-Z][^\s'’]* )+[a-z]+[^s]")
"""`Orvik timetable`, as notes are written. A question would need `the`."""


def ask(sentence: str, names: Container[str]) -> Fact | None:
    """The question that a plain sentence answers, if it can be put so that it stands alone."""
    if not sentence.endswith((".", ":")) or re.search(r"[{}|\\]|\.\.|\w- \w|\b(?:e\.g|i\.e)\.$", sentence):
        return None
    if re.search(r"\b(?:discussed|described|shown|listed|see) (?:below|above)\b", sentence):
        return None
    if re.search(r"\b(?:now|no longer)\b", sentence):
        return None  # It tells of a change, and the question would not say since when.
    if sentence.endswith(".") and re.search(r"\bthe following\b", sentence):
        return None
    advice = ask_of_manual(sentence)
    if sentence.endswith(":") and not (advice and "`" in sentence):
        return None  # The answer is in what follows.
    fact = Fact(advice) if advice else counted_subject(sentence)
    if fact is None and (clause := parse(sentence, names)) and not _NO_ARTICLE.fullmatch(clause.subject):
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
    found = re.fullmatch(r"(`[^`]+`|[A-Z][\w-]+(?: [A-Z][\w-]+){0,3})", first_part(clause.rest).strip())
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
        rf"({PHRASE})(?:primarily |mainly |only )?(because|due to|when|whenever|if) ", clause.rest
    )
    if (
        not found
        or not is_whole(found[1].strip())
        or re.search(r"\b(?:even|except|not|see|check|know|before|after|more|less|\w+ly)\b", found[1])
    ):
        return None
    if not (clause.base or (found[1] and clause.auxiliary in BE)) or (
        not found[1] and clause.base in INCOMPLETE
    ):
        return None
    if " to " in f" {found[1]}" and re.match(r"\w+ing\b", clause.rest[found.end() :]):
        return None  # In `tells it to stop when linking`, the time is that of the second verb.
    condition = first_part(clause.rest[found.end() :]).split()
    if len(condition) < 3 or {"this", "these", "respectively"} & set(condition):
        return None  # `when needed` and `if this fails` answer nothing.
    if clause.subject.split()[0].lower() in BASE and clause.subject[0].isupper():
        return None  # `Render 404.html files if ...` is an order, and has no subject.
    if found[2] in ("because", "due to"):
        # `X is great because` and `anyone can, because` open a sales pitch.
        is_event = clause.base and clause.auxiliary not in ("can", "may")
        return Fact(f"Why {clause.inverted} {found[1]} {clause.setting}") if is_event else None
    timeless = clause.auxiliary not in ("was", "were", "did", "can", "may") and clause.base not in (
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
    if link == "to" and "`" not in clause.subject:
        return None  # A program has many defaults; only a setting has one.
    if link and clause.rest.startswith(f"{link} "):
        return Fact(f"What {clause.inverted} {link} {clause.setting}")
    # `What does it contain?` is a question only where the answer is a list.
    is_list = re.match(r"[^\d,;:]{3,45}(?:,| and| or) (?!including|which|such)", clause.rest)
    if clause.base not in _HOLDINGS or len(clause.rest.split()) < 3 or not is_list:
        return None
    leans = clause.rest.split()[0] in PREPOSITIONS | POINTERS | {"no", "that", "you"}
    return None if leans else Fact(f"What {clause.inverted} {clause.setting}")


def _denial(clause: Clause) -> Fact | None:
    known = clause.base or (clause.auxiliary in BE and clause.rest)
    if not known or clause.auxiliary in ("must", "should", "may") or re.match(r"only|just|yet", clause.rest):
        return None
    whole = is_whole(clause.rest) and " if " not in clause.rest and len(clause.rest.split()) <= 9
    return Fact(f"{clause.inverted} {clause.rest} {clause.setting}") if whole else None


_RULES: tuple[Callable[[Clause], Fact | None], ...] = (
    _maker,
    *QUANTITY_RULES,
    _identity,
    _use,
    _place,
    _circumstance,
    _contents,
)
