from math import comb
from random import Random

import pytest

from pytest_spancheck.gate.paired import difference_interval, sign_test, significant


@pytest.mark.parametrize(("gained", "lost"), [(0, 0), (6, 0), (2, 9), (5, 5), (700, 800)])
def test_the_sign_test_is_the_exact_binomial_one(gained, lost):
    flips = gained + lost
    tail = sum(comb(flips, n) for n in range(min(gained, lost) + 1))
    assert sign_test(gained, lost) == pytest.approx(min(1, 2 * tail / 2**flips))


def test_holms_method_stops_at_the_first_that_does_not_hold():
    assert significant([0.04, 0.01, 0.03]) == [False, True, False]
    assert significant([0.04, 0.01, 0.02]) == [True, True, True]


def test_cases_that_all_agree_leave_some_doubt():
    low, high = difference_interval([0] * 10)
    assert low == -high < -0.1


@pytest.mark.parametrize(("cases", "up", "down"), [(20, 0.2, 0.05), (60, 0.1, 0.1), (200, 0.3, 0.02)])
def test_the_interval_holds_the_true_difference_about_95_times_in_100(cases, up, down):
    chance = Random(0)
    draws = (chance.choices([1, -1, 0], [up, down, 1 - up - down], k=cases) for _ in range(1000))
    assert 925 <= sum(low <= up - down <= high for low, high in map(difference_interval, draws)) <= 985
