"""Words a question about a spot: from a pack's template, or with a model."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from string import Template

from pytest_spancheck.authoring.generating.pack import Archetype
from pytest_spancheck.authoring.generating.spot import Spot

Complete = Callable[[list[dict[str, str]]], str]
"""Sends messages to a chat model, and gives its reply."""

_REPLY_FORM = "Reply in exactly two lines:\nQuestion: <the question>\nAnswer: <a few words copied from the text>"
_LABELLED = r"(?im)^[\s*#-]{{0,8}}{}[* ]{{0,3}}[:：][* ]*(.+)"


@dataclass(frozen=True, slots=True)
class Draft:
    """A question that is not yet verified."""

    spot: Spot
    question: str
    answer: str | None
    by_model: bool = False


def template_for(templates: Sequence[str], spot: Spot) -> str | None:
    """The first template whose fields the spot has, filled in."""
    fitting = (each for each in map(Template, templates) if spot.fields.keys() >= {*each.get_identifiers()})
    return next((template.substitute(spot.fields) for template in fitting), None)


def messages(instructions: str, archetype: Archetype, spot: Spot, texts: Sequence[str]) -> list[dict[str, str]]:
    """What a model is sent: the anchored text and no more, so that its answer can only come from there."""
    shown = [
        f"Text from {span.doc}{f' ({spot.context})' if spot.context else ''}:\n{text}"
        for span, text in zip(spot.spans, texts, strict=True)
    ]
    task = template_for([archetype.prompt], spot) or ""
    return [
        {"role": "system", "content": f"{instructions}\n{_REPLY_FORM}".strip()},
        {"role": "user", "content": "\n\n".join([*shown, task])},
    ]


def read_reply(reply: str, spot: Spot) -> Draft | None:
    """The question in a model's reply: two labelled lines, a JSON object, or the question alone."""
    reply = reply.rpartition("</think>")[2].strip()
    question, answer = _from_json(reply) or _from_lines(reply)
    question = " ".join(question.split()).strip('"“” ')
    answer = " ".join(answer.split()).rstrip(".").strip("\"“”`'")
    if not question.endswith(("?", "？", "؟")) or len(question) > 300:
        return None
    return Draft(spot, question, answer or spot.answer, by_model=True)


def _from_json(reply: str) -> tuple[str, str] | None:
    try:
        fields = json.loads(reply[reply.index("{") : reply.rindex("}") + 1])
    except (ValueError, RecursionError):
        return None
    question, answer = fields.get("question"), fields.get("answer")
    return (question, "" if answer is None else str(answer)) if isinstance(question, str) else None


def _from_lines(reply: str) -> tuple[str, str]:
    question, answer = (re.search(_LABELLED.format(label), reply) for label in ("question", "answer"))
    return question[1] if question else reply.partition("\n")[0], answer[1] if answer else ""
