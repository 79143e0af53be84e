"""Chooses the few sentences of the evidence that a model should read."""

from pytest_spancheck.judges.evidence import read_evidence
from pytest_spancheck.text.words import content_words

_BUDGET = 560
"""Characters. A model's time grows with them, and its accuracy stops growing about here."""
_LONGEST = 1_200


def premise_for(claim: str, passages: tuple[str, ...], room: int = _BUDGET) -> str:
    """The sentences that between them have most of the claim's words, in reading order."""
    evidence = read_evidence(passages)
    keys = content_words(claim)
    overlaps = evidence.overlaps(keys)
    left = sorted(range(len(overlaps)), key=lambda index: -overlaps[index])[: max(20, room // 80)]
    chosen: list[int] = []
    while left:
        best = max(left, key=lambda index: 2 * len(keys & evidence.keys[index]) + overlaps[index])
        chosen.append(best)
        keys = keys - evidence.keys[best]
        room -= len(evidence.sentences[best])
        left = [index for index in left if index != best and len(evidence.sentences[index]) <= room]
    return " ".join(_around(claim, evidence.sentences[index]) for index in sorted(chosen))


def _around(claim: str, sentence: str) -> str:
    """The sentence on one line; of text with no stops, the stretch that is most like the claim."""
    keys = content_words(claim)
    starts = range(0, max(1, len(sentence) - _LONGEST // 2), _LONGEST // 2)
    stretches = (sentence[start : start + _LONGEST] for start in starts)
    return " ".join(max(stretches, key=lambda stretch: len(keys & content_words(stretch))).split())
