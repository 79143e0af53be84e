from itertools import combinations, product

import pytest

from pytest_spancheck.gate.statistics import (
    Tally,
    asks_to_confirm,
    chance_of_drop,
    mean_interval,
    percentile,
    wilson,
)


@pytest.mark.parametrize(
    ("passes", "total", "interval"),
    [(81, 263, (0.2553, 0.3662)), (0, 20, (0.0, 0.1611)), (29, 29, (0.8830, 1.0)), (0, 0, (0.0, 1.0))],
)
def test_wilson_intervals(passes, total, interval):
    assert wilson(passes, total) == pytest.approx(interval, abs=1e-4)


def test_a_few_equal_values_do_not_pass_for_certainty():
    assert mean_interval([1.0] * 3)[0] < 0.5 < 0.95 < mean_interval([1.0] * 300)[0]


def test_percentiles_are_values_that_were_seen():
    assert [percentile(range(1, 21), share) for share in (0.5, 0.95)] == [10, 19]
    assert percentile([], 0.5) is None


def test_the_paired_test_equals_counting_every_arrangement():
    tallies = [Tally(1, 5, 1, 1), Tally(0, 3, 2, 2), Tally(2, 4, 1, 2), Tally(0, 5, 0, 1)]
    spreads = [
        [
            sum(attempt < each.asked_now for attempt in failing)
            for failing in combinations(
                range(each.asked_before + each.asked_now), each.failed_before + each.failed_now
            )
        ]
        for each in tallies
    ]
    as_bad = [sum(failures) >= 4 for failures in product(*spreads)]
    assert chance_of_drop(tallies) == pytest.approx(sum(as_bad) / len(as_bad))


def test_a_noisier_suite_takes_more_asks_to_confirm_and_more_repeats_take_fewer():
    assert asks_to_confirm(5, 0) < asks_to_confirm(5, 400) > asks_to_confirm(10, 400)
