"""Statistics for two runs of the same cases. Each case gives one difference, from -1 to 1."""

from collections.abc import Sequence
from math import exp, fsum, lgamma, log, sqrt

from pytest_spancheck.gate.statistics import Z_95

ALPHA = 0.05


def difference_interval(differences: Sequence[float]) -> tuple[float, float]:
    """A 95% interval on the mean difference.

    For pass-or-fail cases this is Agresti and Min's (2005): half a case is added to each of the four ways
    that a pair can fall, so that a few cases that agree do not pass for certainty.
    """
    count = len(differences) + 2
    total = fsum(differences)
    margin = Z_95 * sqrt(fsum(each * each for each in differences) + 1 - total * total / count)
    return max(-1.0, (total - margin) / count), min(1.0, (total + margin) / count)


def sign_test(gained: int, lost: int) -> float:
    """The exact two-sided p-value of so uneven a split, if each way is as likely. Also called McNemar's."""
    flips = gained + lost
    whole = lgamma(flips + 1) - flips * log(2)
    tail = (exp(whole - lgamma(n + 1) - lgamma(flips - n + 1)) for n in range(min(gained, lost) + 1))
    return min(1.0, 2 * fsum(tail))


def significant(p_values: Sequence[float]) -> list[bool]:
    """Which hold by Holm's method, so that trying many variants makes a false finding no likelier."""
    holds = [False] * len(p_values)
    for done, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        if p_values[index] > ALPHA / (len(p_values) - done):
            break
        holds[index] = True
    return holds
