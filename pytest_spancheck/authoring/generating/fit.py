"""Whether a model's question, its answer and the anchor belong together."""

import re

from pytest_spancheck.authoring.generating.passages import terms
from pytest_spancheck.authoring.generating.wording import Draft
from pytest_spancheck.text.words import numbers

ASKING = terms(
    """name type kind purpose mean stand year many much long number value default set function method use
    return exception error throw raise fail happen called main tell get"""
)
"""Words of asking, which the anchor need not have."""
_FOR_A_NUMBER = re.compile(
    r"(?i)(?:in |by )?(?:how (?:many|much|old)|(?:what|which) (?:year|percentage|date))\b"
)
_GROUNDED = 0.7


def misfit(draft: Draft, text: str, reworded: bool) -> str | None:
    """Why they do not, if so. A question that is `reworded` on purpose has few words in common."""
    spot, question, answer = draft.spot, draft.question, draft.answer or ""
    known = " ".join([text, spot.shown, spot.context, *spot.fields.values()])
    asked = terms(question) - ASKING
    invented = numbers(question) - numbers(known) - {"0"}
    if invented or len(asked & terms(known)) < (1 if reworded else _GROUNDED * len(asked)):
        return "it asks about something that is not in the anchor"
    if _FOR_A_NUMBER.match(question) and not numbers(answer):
        return "its answer is not what it asks for"
    # Structure has already given the value of a parameter or of a cell.
    if spot.answer and "question" not in spot.fields and not terms(spot.answer) <= terms(answer):
        return "its answer is not what it asks for"
    return None
