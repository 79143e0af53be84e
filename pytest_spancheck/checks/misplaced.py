"""Finds the markers that point at the wrong chunk, where the judge could not tell from that chunk alone."""

from collections.abc import Sequence
from dataclasses import replace

from pytest_spancheck.checks.citations import Cited
from pytest_spancheck.checks.evidence import Evidence, Retrieved
from pytest_spancheck.checks.support import Backing
from pytest_spancheck.judges.evidence import vocabulary_of
from pytest_spancheck.judges.excuses import is_taken_from
from pytest_spancheck.text.words import content_words, language

_FEWEST_WORDS = 4
_TAKEN_FROM = 0.9
"""The share of a claim's content words in the chunk that it was taken from."""
_LEAD = 0.35
"""By how much that share must exceed the cited chunks'."""


def settle_doubts(cited: Sequence[Cited], backings: Sequence[Backing], evidence: Evidence) -> list[Backing]:
    """An `unsure` fails if the claim was plainly taken from a chunk that it does not cite."""
    settled = list(backings)
    for index, (each, backing) in enumerate(zip(cited, backings, strict=True)):
        if backing.status != "unsure" or not backing.claim or each.citation.quote or not each.citation.chunk:
            continue
        together = [one for one, other in zip(cited, backings, strict=True) if other.claim == backing.claim]
        chunks = [evidence.chunk(one.citation.chunk) for one in together]
        if all(chunks) and (source := _source(backing.claim, list(filter(None, chunks)), evidence)):
            reason = f"the claim's words are from {source.where(0)}, which it does not cite"
            settled[index] = replace(
                backing, status="fail", reason=reason, score=min(backing.score or 0, 0.25)
            )
    return settled


def _source(claim: str, cited: Sequence[Retrieved], evidence: Evidence) -> Retrieved | None:
    words = content_words(claim)
    if len(words) < _FEWEST_WORDS:
        return None
    shared = set().union(*(words & vocabulary_of(chunk.text) for chunk in cited))
    least = max(_TAKEN_FROM * len(words), len(shared) + _LEAD * len(words))
    if least > len(words):
        return None
    holders = (each for each in evidence.chunks if len(words & vocabulary_of(each.text)) >= least)
    # A long chunk has all the words of a short paraphrase by chance, but not in one sentence.
    source = next((each for each in holders if is_taken_from(claim, (each.text,))), None)
    # A translation has other words, and may say the same.
    return source if source and language(source.text) == language(cited[0].text) else None
