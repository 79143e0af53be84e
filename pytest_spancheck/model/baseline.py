"""What a baseline remembers."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pytest_spancheck.model.verdict import Status


@dataclass(frozen=True, slots=True)
class CheckEntry:
    """One check of one case, as it was accepted."""

    status: Status
    """With repeats: `pass` if it always passed, `fail` if it ever failed."""
    inputs: str
    """A digest of what the case expects of this check, which shows when an edit has changed that."""
    passes: int
    failures: int


@dataclass(frozen=True, slots=True)
class AnchorEntry:
    """The text that an anchor stood for."""

    doc: str
    text: str
    offsets: tuple[int, int] | None = None
    """As written in the case file, for an anchor by offsets."""


@dataclass(frozen=True, slots=True)
class CaseEntry:
    """One case, as it was accepted."""

    archetype: str
    checks: Mapping[str, CheckEntry] = field(hash=False)
    rank: int | None = None
    anchors: tuple[AnchorEntry, ...] = ()
    asks: int = 1
    question: str = ""
    scoring: str = ""
    """The judge and the settings that verdicts depend on."""


@dataclass(frozen=True, slots=True)
class CorpusPrint:
    """A fingerprint of a whole corpus, and its size."""

    digest: str
    documents: int
    characters: int


@dataclass(frozen=True, slots=True)
class Baseline:
    """What was accepted for one case file and one target."""

    entries: Mapping[str, CaseEntry] = field(default_factory=dict)
    scoring: str = ""
    corpus: CorpusPrint | None = None
    documents: Mapping[str, str] = field(default_factory=dict)
    """A short hash of each anchored document."""
