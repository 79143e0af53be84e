"""Runs the checks on one response."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import get_args

from pytest_spancheck.checks import (
    abstention,
    answer,
    grounded,
    latency,
    pii,
    retrieval,
    source_scoped,
    sources,
    supported,
    verbatim,
)
from pytest_spancheck.checks.context import Context
from pytest_spancheck.corpus.store import Corpus
from pytest_spancheck.judges.base import Judge
from pytest_spancheck.model.case import Case
from pytest_spancheck.model.response import Response
from pytest_spancheck.model.settings import Settings
from pytest_spancheck.model.span import Passage
from pytest_spancheck.model.verdict import Score, Status, Verdict
from pytest_spancheck.net.secrets import redact
from pytest_spancheck.suite.importing import describe
from pytest_spancheck.text.display import shorten

Check = Callable[[Context], Verdict]

_BUILT_IN: Mapping[str, Check] = {
    "retrieval": retrieval.check,
    "verbatim": verbatim.check,
    "source_scoped": source_scoped.check,
    "supported": supported.check,
    "grounded": grounded.check,
    "abstention": abstention.check,
    "answer": answer.check,
    "sources": sources.check,
    "latency": latency.check,
    "pii": pii.check,
}
_ON_CITATIONS = frozenset({"verbatim", "source_scoped", "supported"})


def pytest_spancheck_checks() -> dict[str, Check]:
    """The built-in checks, by name."""
    return dict(_BUILT_IN)


def score(
    case: Case,
    response: Response,
    *,
    passages: Sequence[Passage],
    corpus: Corpus | None,
    settings: Settings,
    judge: Judge,
    checks: Mapping[str, Check],
) -> Score:
    """The verdict of each check that is not switched off, and what those checks found on the way."""
    context = Context(case, response, corpus, settings, judge, passages)
    verdicts = {
        name: check(context) if check is _BUILT_IN.get(name) else _custom(check, context)
        for name, check in checks.items()
        if settings.mode(name, case) is not False
    }
    return Score(
        checks=verdicts,
        stance=context.stance,
        retrieval=context.retrieval if "retrieval" in verdicts else None,
        citations=() if _ON_CITATIONS.isdisjoint(verdicts) else context.citations,
        claims=context.claims if "grounded" in verdicts else (),
        source_recall=verdicts["sources"].score if "sources" in verdicts else None,
        answer_overlap=verdicts["answer"].score if "answer" in verdicts else None,
    )


def _custom(check: Check, context: Context) -> Verdict:
    """A user's check. Whatever goes wrong in it is an `error`, which is neither a pass nor a failure."""
    try:
        verdict: object = check(context)
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # pytest.skip() raises no Exception, and must not pass for a skipped case
        return Verdict("error", f"the check raised {describe(error)}")
    if not isinstance(verdict, Verdict):
        return Verdict("error", f"the check returned {_line(repr(verdict))}, not a Verdict")
    if verdict.status not in get_args(Status):
        statuses = ", ".join(get_args(Status))
        return Verdict(
            "error", f"the check returned the status {_line(repr(verdict.status))}; use {statuses}"
        )
    try:
        number = None if verdict.score is None else float(verdict.score)
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if number is not None and not math.isfinite(number):
        return Verdict("error", "the check returned a score that is not a finite number")
    detail = verdict.detail if isinstance(verdict.detail, tuple | list) else [verdict.detail]
    return Verdict(
        verdict.status,
        _line(verdict.reason or "") or "the check gave no reason",
        number,
        tuple(_line(line) for line in detail if line),
        uncheckable=verdict.status == "fail" and bool(verdict.uncheckable),
    )


def _line(text: object) -> str:
    return shorten(redact(str(text)), 400)
