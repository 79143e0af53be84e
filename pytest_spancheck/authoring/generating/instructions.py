"""Turns a sentence of a manual into the question that it answers: how to do a thing, or what happens."""

import re

from pytest_spancheck.authoring.generating.clause import DETERMINERS, PREPOSITIONS, parse
from pytest_spancheck.authoring.generating.verbs import BASE

_GOALS = BASE - {"avoid", "prevent", "combine", "compare", "replace", "have", "continue", "ensure"}
"""What is avoided is a trouble that the text before explains. With the others, `with` names no means."""
_STEPS = BASE - {"see", "refer", "follow", "read"}
"""The others send the reader elsewhere for the answer."""
_GOAL = r"(?P<verb>[a-z]+) (?P<goal>[^,;:()]{8,80}?)"
_MEANS = r"(?:`|the `|the [\w-]+ (?:option|flag|command|setting|button|menu|page|form))"
_HOW_TO = [
    re.compile(pattern)
    for pattern in (
        rf"(?:In order to|To|If you (?:want|need|wish) to) {_GOAL}, "
        r"(?:(?:simply|just|first|please|you (?:can|must|should|need to)) )?(?P<step>[a-z]+) ",
        rf"You can (?:also )?{_GOAL} (?:by (?:\w+ing) |(?:with|using|via|through) {_MEANS})",
        rf"(?:Use|Run|Pass|Set|You can (?:also )?use) {_MEANS}[^,;]{{1,60}}? to {_GOAL}[.:]$",
        rf"(?:The )?`[^`]+`(?: [a-z]+){{0,2}} (?:can|may) be used to {_GOAL}[.:]$",
    )
]
_CONDITION = re.compile(r"(?P<opening>If|When) (?P<condition>[^,;:()]{12,90}), (?P<result>[^,;:]{20,})")
_ADVICE = re.compile(r"(?:and|or|e\.g|i\.e|such|like|for|as|but|which|see|please|consider|you|we|it|there)\b")
_CLAUSE = re.compile(
    r"\b(?:but|because|so|which|while|although|instead|too|as well|more|further|only|different|what)\b"
)


def ask_of_manual(sentence: str) -> str | None:
    """`How do I ...` or `What happens if ...`, without the question mark."""
    for pattern in _HOW_TO:
        found = pattern.match(sentence)
        if not (found and found["verb"] in _GOALS and _is_whole(found["goal"])):
            continue
        if re.match(
            r"\w+ed (?:with|by|using|via) ", sentence[found.end("goal") - len(found["goal"].split()[-1]) :]
        ):
            continue  # In `a path prefixed with @`, the means belong to the participle.
        if re.search(r"\b(?:this|these|here|check out|do so|try our)\b", sentence[found.end("goal") :]):
            continue
        # `To measure it, total RNA was compared` reports what was done, and instructs nobody.
        if found.groupdict().get("step", "use") in _STEPS and not re.search(
            r"\b(?:was|were|we|had)\b", sentence
        ):
            return f"How do I {found['verb']} {found['goal']}"
    return _consequence(sentence)


def _consequence(sentence: str) -> str | None:
    found = _CONDITION.match(sentence)
    if (
        not found
        or not sentence.endswith(".")
        or _ADVICE.match(found["result"])
        or re.search(r"\b(?:this|these)\b", found["result"])
        or re.match(r"you (?:want|need|wish)\b", found["condition"])
        or not _is_whole(found["condition"])
    ):
        return None
    condition, result = (
        parse(text, ()) for text in (found["condition"], found["result"].removeprefix("then "))
    )
    if not (condition and result) or {condition.auxiliary, result.auxiliary} & {"was", "were", "did"}:
        return None
    happens = result.base and result.auxiliary not in ("can", "may", "must", "should")
    return f"What happens {found['opening'].lower()} {found['condition']}" if happens else None


def _is_whole(phrase: str) -> bool:
    words = phrase.split()
    return (
        len(words) > 1
        and words[-1] not in PREPOSITIONS | DETERMINERS | {"first"}
        and not _CLAUSE.search(phrase)
    )
