"""Signs that a claim turns a sentence round. They keep a claim from passing, and never fail it."""

from pytest_spancheck.judges.conflicts import IMPLIED_NEGATION
from pytest_spancheck.judges.edits import Edit, Sentence
from pytest_spancheck.text.words import NEGATION, words

_PAIRS = """
    allowed permitted accepted approved granted / prohibited forbidden banned barred denied rejected refused,
    increase rise grow raise gain / decrease fall decline drop reduce shrink cut,
    higher highest / lower lowest,
    more most over above / less fewer least under below, before earlier / after later, within / after beyond,
    first / last, larger bigger largest / smaller smallest, longer longest / shorter shortest,
    faster fastest / slower slowest, maximum / minimum, include / exclude, enable / disable, open / closed,
    begin start / end finish, win / lose, buy / sell, import / export, inside / outside, upper / lower,
    required mandatory compulsory / optional voluntary, succeed / fail, safe / dangerous unsafe, true / false,
    north / south, east / west, public / private, permanent / temporary, profit / loss, able / unable
"""


def _opposites() -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for pair in _PAIRS.split(","):
        left, right = ({word.key for word in words(side)} for side in pair.split("/"))
        for side, other in ((left, right), (right, left)):
            for key in side:
                found.setdefault(key, set()).update(other)
    return found


_OPPOSITES = _opposites()
_DENYING = IMPLIED_NEGATION | {NEGATION, "only", "except", "unless"}


def are_opposed(claim: Sentence, source: Sentence) -> bool:
    """Whether just one of the two negates what both speak of, or uses the opposite of the other's word."""
    ours, theirs = set(claim.keys), set(source.keys)
    reverses = any(_OPPOSITES[key] & (theirs - ours) for key in ours - theirs if key in _OPPOSITES)
    negates = _negates(claim, source) != _negates(source, claim)
    # The claim denies or restricts something, and nothing in the sentence does.
    denies = not (ours.isdisjoint(_DENYING) or theirs & _DENYING)
    return negates or reverses or denies


def _negates(sentence: Sentence, other: Sentence) -> bool:
    """Whether a negation in `sentence` bears on a word that `other` has too."""
    keys = sentence.keys
    return NEGATION in keys and any(
        key == NEGATION and any(near in other.keys for near in keys[place + 1 : place + 3] or keys[-2:-1])
        for place, key in enumerate(keys)
    )


def is_swap(edits: list[Edit], claim: Sentence) -> bool:
    """Whether the claim copies a stretch of the sentence, but puts other words in one place."""
    changes = [edit for edit in edits if edit.said]
    if len(changes) != 1 or len(changes[0].said) * 2 > len(claim.terms) or not changes[0].source:
        return False
    inner = [edit for edit in edits if not (edit.leading or edit.trailing)]
    if sum(len(edit.source) - len(edit.said) for edit in inner) > 2:
        return False
    said = {word.key for word in changes[0].said}
    return not said <= {word.key for edit in edits for word in edit.source}
