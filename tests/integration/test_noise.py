import pytest
from support.ferry import many_cases

from pytest_spancheck.gate.baseline import read_baseline

DOGS = "Where are dogs banned?"


@pytest.fixture
def noisy(ferry):
    """A baseline of five repeats, in which `children` passed three times and the others always."""
    ferry.script({"children": ["miss", None, "miss", None]})
    ferry.update("--spancheck-repeats=5")
    return ferry


def test_a_baseline_stores_pass_counts_and_later_updates_reuse_the_number(noisy):
    entry = read_baseline(noisy.baseline).entries["children"]
    assert (entry.asks, entry.checks["retrieval"].passes) == (5, 3)
    noisy.edit("cases/ferry.yaml", "id: moon", "id: new")
    noisy.run("--snapshot-update")
    assert len(noisy.asked) == 20


def test_a_flaky_case_is_asked_once_and_tolerated(noisy):
    noisy.script({"children": "miss"})
    result = noisy.run()
    assert (result.ret, result.outcome["children"], len(noisy.asked)) == (0, "tolerated", 4)


def test_a_stable_case_is_asked_again_until_it_passes(noisy):
    noisy.script({"dogs": ["miss", "miss", None]})
    result = noisy.run()
    assert (result.ret, result.outcome["dogs"], noisy.asked.count(DOGS)) == (0, "tolerated", 3)


def test_a_stable_case_that_keeps_failing_has_regressed(noisy):
    noisy.script({"dogs": "miss"})
    result = noisy.run()
    assert (result.ret, result.outcome["dogs"]) == (1, "failed")
    assert noisy.asked.count(DOGS) >= 9


def test_an_error_while_asking_again_is_an_error(noisy):
    noisy.script({"dogs": ["miss", "raise"]})
    assert noisy.run().ret == 3


@pytest.mark.parametrize("acts", [["miss", "miss", "miss", None], ["miss"]])
@pytest.mark.parametrize("concurrency", [1, 4])
def test_replay_reaches_the_same_outcome(noisy, acts, concurrency):
    noisy.script({"dogs": acts, "children": "miss"})
    live = noisy.run("--spancheck-record=run.jsonl", f"--spancheck-concurrency={concurrency}")
    replayed = noisy.run("--spancheck-replay=run.jsonl")
    assert (replayed.ret, replayed.outcome) == (live.ret, live.outcome)


def test_many_flukes_in_one_archetype_are_a_regression(ferry):
    ferry.write("cases/ferry.yaml", many_cases(24, archetypes=2))
    ferry.update("--spancheck-repeats=5")
    ferry.script({f"#{number}?": ["miss", None] for number in range(0, 12, 2)})
    result = ferry.run()
    result.assert_outcomes(passed=18, xfailed=6)
    assert result.ret == 1
    assert "kind0: retrieval fell" in result.text
    assert "kind1: retrieval fell" not in result.text


@pytest.mark.parametrize(("acts", "varies"), [(["miss", None], True), ("miss", False)])
def test_against_a_single_ask_a_regression_stands_and_randomness_is_pointed_out(ferry, acts, varies):
    ferry.update()
    ferry.script({"dogs": acts})
    result = ferry.run()
    assert result.ret == 1
    assert ("--spancheck-repeats=5" in result.text) == varies


def test_with_repeats_and_no_baseline_one_failure_is_a_failure(ferry):
    ferry.script({"dogs": [None, "miss", None]})
    result = ferry.run("--spancheck-repeats=3")
    assert (result.ret, result.cases["dogs"]["checks"]["retrieval"]["status"]) == (1, "fail")
