"""Places in the corpus."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Span:
    """A stretch of one document, in code points, end exclusive."""

    doc: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Passage:
    """A resolved anchor. With no corpus it is the quote alone, and has no span."""

    doc: str | None
    text: str
    span: Span | None = None
    where: str = ""
    """For messages: `refunds.md:12`, or `manual.pdf p.3`."""
