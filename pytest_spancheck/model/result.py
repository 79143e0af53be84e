"""The result of a run: the one model that every report is drawn from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from pytest_spancheck.model.baseline import CaseEntry
from pytest_spancheck.model.case import Case
from pytest_spancheck.model.response import Response
from pytest_spancheck.model.verdict import Score, Status

Outcome = Literal["passed", "failed", "known_failure", "tolerated", "skipped", "drift", "error"]
Component = Literal["index", "chunker", "retriever", "ranker", "generator", "citations"]
ExitReason = Literal[
    "ok",
    "failure",
    "regression",
    "threshold",
    "drift",
    "invalid_suite",
    "stale_baseline",
    "error",
    "usage",
    "nothing_judged",
    "interrupted",
    "internal_error",
]
ChangeKind = Literal["failure", "regression", "tolerated", "known_failure", "accepted", "weakened", "fixed"]


@dataclass(frozen=True, slots=True)
class Change:
    """What the gate made of one gating check. `failure` had no baseline; `accepted` entered one just now."""

    check: str
    kind: ChangeKind
    before: Status | None
    now: Status


@dataclass(frozen=True, slots=True)
class CaseResult:
    """One case, asked, scored and compared with its baseline."""

    case: Case
    outcome: Outcome
    response: Response | None = None
    score: Score | None = None
    """Of the first attempt, as is `response`; for a failed case, of the first attempt that failed."""
    problem: str | None = None
    """Why the outcome is `error`, `drift` or `skipped`."""
    gating: tuple[str, ...] = ()
    """The checks that can fail this case. The others in `score` only warn."""
    changes: tuple[Change, ...] = ()
    before: CaseEntry | None = None
    now: CaseEntry | None = None
    """What an update would record."""
    later: tuple[Response, ...] = ()
    """The responses of the other attempts."""
    unstable: bool = False
    """Asking again gave other verdicts."""


@dataclass(frozen=True, slots=True)
class Problem:
    """A reason why a run is not green."""

    reason: ExitReason
    message: str = ""
    """Empty when the cases already tell it."""


@dataclass(frozen=True, slots=True)
class ArchetypeSummary:
    """The figures of one archetype. Baseline rates count the same cases as the rates they stand beside."""

    cases: int
    outcomes: Mapping[Outcome, int]
    hit_rate: Mapping[str, float | None]
    """By cut-off: "1", "3", "5" and k."""
    anchored: int
    """The denominator of the hit rates."""
    rates: Mapping[str, float | None]
    intervals: Mapping[str, tuple[float, float]]
    baseline_hit_rate: float | None = None
    """At k, over the cases that ran and have a baseline; `paired_hit_rate` is today's rate over those."""
    paired_hit_rate: float | None = None


@dataclass(frozen=True, slots=True)
class Summary:
    """The figures of a run. A rate with nothing to count is None."""

    cases: int
    outcomes: Mapping[Outcome, int]
    hit_rate: Mapping[str, float | None]
    anchored: int
    rates: Mapping[str, float | None]
    """Each check by name, `hit_rate`, `mrr`, `span_precision`, `span_iou`, `citation_accuracy`,
    `source_recall` and `answer_overlap`."""
    intervals: Mapping[str, tuple[float, float]]
    """95% intervals on the rates."""
    checks: Mapping[str, Mapping[Status, int]]
    misses: Mapping[str, int]
    latency_ms: Mapping[str, float | None]
    """ "p50" and "p95"."""
    archetypes: Mapping[str, ArchetypeSummary]
    asks: int = 0
    input_tokens: int | None = None
    output_tokens: int | None = None
    cost_usd: float | None = None


@dataclass(frozen=True, slots=True)
class Diagnosis:
    """A component that explains some of the failures."""

    component: Component
    evidence: str
    experiments: tuple[str, ...]
    cases: tuple[str, ...] = ()
    command: str | None = None
    """A `pytest-spancheck compare` line that runs one of the experiments."""


@dataclass(frozen=True, slots=True)
class RunInfo:
    """What a run was made with. It holds no secret."""

    target: str
    """The baseline key."""
    kind: str
    k: int = 5
    judge: str = "lexical"
    created: str = ""
    spec: str = ""
    """What to pass as a target to ask the same one again; empty if that would show a URL."""
    target_settings: Mapping[str, Any] = field(default_factory=dict)
    settings: Mapping[str, Any] = field(default_factory=dict)
    versions: Mapping[str, str] = field(default_factory=dict)
    corpus: Mapping[str, str] = field(default_factory=dict)
    """The SHA-256 of each document that the run read."""
    replayed: bool = False


@dataclass(frozen=True, slots=True)
class RunResult:
    """A whole run."""

    info: RunInfo
    exit_code: int
    exit_reason: ExitReason
    summary: Summary
    cases: tuple[CaseResult, ...]
    problems: tuple[str, ...] = ()
    """Causes of a red run that belong to no one case: a floor, an archetype's drop, an invalid file."""
    notes: tuple[str, ...] = ()
    """What is worth knowing but fails nothing: baselines written, lost coverage, a corpus edit."""
    diagnosis: tuple[Diagnosis, ...] = ()
    diagnosis_note: str | None = None
    """Set when there are failures, but too few to name a component."""
