"""Measures how far the words of a claim are borne out by its evidence."""

from dataclasses import dataclass
from math import exp, log1p
from typing import NamedTuple

from pytest_spancheck.judges.conflicts import copy_conflict, number_conflict
from pytest_spancheck.judges.edits import Edit, Sentence, edits_between, read_sentence
from pytest_spancheck.judges.evidence import Evidence
from pytest_spancheck.text.words import NEGATION, Word

_CANDIDATES = 4
_SAME_SUBJECT = 0.6


class Features(NamedTuple):
    """What the score is made of."""

    bias: float
    coverage: float
    """The share of the claim's content words that are anywhere in the evidence."""
    focus: float
    """The share that are in its best sentence."""
    missing: float
    """The logarithm of how many are nowhere."""
    new_name: float
    new_number: float
    opposed: float
    """Just one of the claim and the best sentence negates something that both speak of."""
    swapped: float
    """The claim copies a sentence, but puts other words in one place."""
    conflict: float


# Fitted by benchmarks/fit.py.
WEIGHTS = Features(-0.5, 1.5, 1.0, -0.4, -0.5, -0.7, -1.0, -1.0, -2.0)


@dataclass(frozen=True, slots=True)
class Agreement:
    """What a claim and its evidence have in common, and where they differ."""

    features: Features
    size: int
    """How many content words the claim has."""
    missing: list[Word]
    conflict: str | None
    misplaced: bool
    """A number of the claim is in the evidence, but in no sentence that is like the claim."""

    @property
    def logit(self) -> float:
        """The log odds that the claim is supported."""
        return sum(map(float.__mul__, WEIGHTS, self.features))


def probability(logit: float) -> float:
    """Log odds as a score from 0 to 1."""
    return 1 / (1 + exp(-max(-30.0, logit)))


def measure(text: str, evidence: Evidence) -> Agreement | None:
    """Compare a claim with evidence of one sentence or more. None if the claim has no content words."""
    claim = read_sentence(text)
    content = {word.key: word for word in claim.terms if word.kind in ("word", "number")}
    if not content:
        return None
    keys = set(content)
    overlaps = evidence.overlaps(keys)
    ranked = sorted(range(len(overlaps)), key=overlaps.__getitem__, reverse=True)[:_CANDIDATES]
    source, edits, conflict = _closest(claim, keys, evidence, ranked, overlaps)
    missing = [word for key, word in content.items() if key not in evidence.vocabulary]
    figures = {key for key, word in content.items() if word.kind == "number"}
    nearby = set().union(*(evidence.keys[i] for i in ranked if len((keys - figures) & evidence.keys[i])))
    if figures and not conflict and _same_subject(keys - figures, source):
        conflict = number_conflict(claim, source, evidence, nearby)
    features = Features(
        bias=1.0,
        coverage=1 - len(missing) / len(keys),
        focus=overlaps[ranked[0]] / len(keys),
        missing=log1p(len(missing)),
        new_name=float(any(word.text[0].isupper() and word is not claim.words[0] for word in missing)),
        new_number=float(not figures <= evidence.vocabulary),
        opposed=float(_negates(claim, source) != _negates(source, claim)),
        swapped=float(_is_swap(edits, claim)),
        conflict=float(conflict is not None),
    )
    return Agreement(
        features, len(keys), missing, conflict, misplaced=figures < keys and not figures <= nearby
    )


def _closest(
    claim: Sentence, keys: set[str], evidence: Evidence, ranked: list[int], overlaps: list[int]
) -> tuple[Sentence, list[Edit], str | None]:
    """The sentence to go by. One that bears out the whole claim outweighs one that conflicts with it."""
    best = overlaps[ranked[0]]
    if best * 2 < len(keys):
        return read_sentence(evidence.sentences[ranked[0]]), [], None
    found = []
    for index in ranked:
        if overlaps[index] < best:
            break
        source = read_sentence(evidence.sentences[index])
        edits = edits_between(claim, source)
        conflict = copy_conflict(claim, source, edits, evidence)
        if not conflict and best == len(keys) and _negates(claim, source) == _negates(source, claim):
            return source, edits, None
        found.append((source, edits, conflict))
    return next((candidate for candidate in found if candidate[2]), found[0])


def _same_subject(keys: set[str], source: Sentence) -> bool:
    """Whether most words of the claim are in the sentence, or most of the sentence's are in the claim."""
    theirs = {word.key for word in source.terms if word.kind == "word"}
    shared = len(keys & theirs)
    return shared >= min(2, len(keys)) and shared >= _SAME_SUBJECT * min(len(keys), len(theirs))


def _negates(sentence: Sentence, other: Sentence) -> bool:
    """Whether a negation in `sentence` bears on a word that `other` has too."""
    keys = sentence.keys
    return NEGATION in keys and any(
        key == NEGATION and any(near in other.keys for near in keys[place + 1 : place + 3] or keys[-2:-1])
        for place, key in enumerate(keys)
    )


def _is_swap(edits: list[Edit], claim: Sentence) -> bool:
    changes = [edit for edit in edits if edit.said]
    if len(changes) != 1 or len(changes[0].said) * 2 > len(claim.terms) or not changes[0].source:
        return False
    said = {word.key for word in changes[0].said}
    return not said <= {word.key for edit in edits for word in edit.source}
