"""Compares one case with its baseline entry."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from pytest_spancheck.gate.entries import comparable
from pytest_spancheck.model.baseline import CaseEntry, CheckEntry
from pytest_spancheck.model.result import Change, ChangeKind, Outcome
from pytest_spancheck.model.verdict import Score, Status

NEVER_TOLERATED = frozenset({"verbatim", "source_scoped"})
RED: frozenset[ChangeKind] = frozenset({"failure", "regression"})


def compare(
    before: CaseEntry | None,
    now: CaseEntry,
    gating: Iterable[str],
    *,
    uncheckable: Collection[str] = (),
    tolerance: float = 0.0,
    update: bool = False,
) -> list[Change]:
    """What the gate makes of each gating check that is not simply as it was."""
    kept = comparable(before, now)
    changes = []
    for name in gating:
        if (new := now.checks.get(name)) is None:
            continue
        old = kept.get(name)
        kind = _kind(old, before.asks if before else 1, new)
        if name in uncheckable:
            kind = "failure"
        elif update and kind in (*RED, "tolerated"):
            kind = "accepted" if new.status == "fail" else "weakened"
        elif kind == "regression" and tolerance and name not in NEVER_TOLERATED:
            kind = "tolerated"
        if kind:
            changes.append(Change(name, kind, old.status if old else None, new.status))
    return changes


def _kind(old: CheckEntry | None, asks: int, new: CheckEntry) -> ChangeKind | None:
    if old is None:
        return "failure" if new.status == "fail" else None
    if old.failures == asks:
        return "fixed" if new.status == "pass" else "known_failure"
    if old.failures:
        return "tolerated" if new.status == "fail" else None
    if is_regression(old.status, new.status):
        return "regression"
    return "weakened" if (old.status, new.status) in (("pass", "unsure"), ("unsure", "n/a")) else None


def is_regression(before: Status | None, now: Status) -> bool:
    """Whether a check that had never failed has now got worse."""
    return now == "fail" or (before == "pass" and now == "n/a")


def excuse(changes: Sequence[Change], again: Iterable[Score]) -> list[Change]:
    """The changes, with each regression that another attempt did not repeat put down to chance."""
    scores = list(again)
    return [
        replace(change, kind="tolerated")
        if change.kind == "regression" and any(_holds(change, score) for score in scores)
        else change
        for change in changes
    ]


def _holds(change: Change, score: Score) -> bool:
    status = score.checks[change.check].status
    return status != "error" and not is_regression(change.before, status)


def outcome_of(changes: Sequence[Change], *, errored: bool, expected_to_fail: bool) -> Outcome:
    """The worst check decides the case."""
    kinds = {change.kind for change in changes}
    if kinds & RED and not expected_to_fail:
        return "failed"
    if errored:
        return "error"
    if "tolerated" in kinds:
        return "tolerated"
    return "known_failure" if kinds - {"weakened", "fixed"} else "passed"


def count_flaky(entries: Iterable[CaseEntry]) -> int:
    """How many checks a baseline saw both hold and not hold."""
    return sum(
        0 < check.failures < entry.asks or 0 < check.passes < entry.asks
        for entry in entries
        for check in entry.checks.values()
    )
