import pytest

from pytest_spancheck.judges.base import Pair
from pytest_spancheck.judges.registry import as_judge, load_judge
from pytest_spancheck.model.errors import UsageError
from pytest_spancheck.model.settings import Settings
from pytest_spancheck.model.verdict import Verdict

PAIR = Pair("Boats leave every hour, come rain or shine.", ("Boats leave hourly.",))


@pytest.mark.parametrize(
    ("result", "status"),
    [
        (True, "pass"),
        (False, "fail"),
        (0.5, "pass"),
        (0.49, "fail"),
        ("unsure", "unsure"),
        (Verdict("fail", "no"), "fail"),
        (float("nan"), "error"),
        (7, "error"),
        (None, "error"),
        ("I cannot analyse this.", "error"),
    ],
)
def test_what_a_function_returns_is_a_verdict_or_an_error(result, status):
    assert as_judge(lambda claim, evidence: result).judge([PAIR])[0].status == status


def test_a_function_that_raises_gives_an_error():
    [verdict] = as_judge(lambda claim, evidence: 1 / 0).judge([PAIR])
    assert verdict.status == "error" and "ZeroDivisionError" in verdict.reason


@pytest.mark.parametrize(("threshold", "status"), [(0.01, "pass"), (0.99, "fail")])
def test_a_threshold_leaves_nothing_unsure(threshold, status):
    usual, strict = load_judge(Settings()), load_judge(Settings(judges={"lexical": {"threshold": threshold}}))
    assert (usual.judge([PAIR])[0].status, strict.judge([PAIR])[0].status) == ("unsure", status)
    assert usual.version != strict.version


@pytest.mark.parametrize(
    ("settings", "nearest"),
    [({"judge": "lexicl"}, "lexical"), ({"judges": {"nli": {"modle": "x"}}}, "model")],
)
def test_a_misspelt_name_or_key_gets_a_suggestion(settings, nearest):
    with pytest.raises(UsageError, match=f"Did you mean '{nearest}'"):
        load_judge(Settings(**settings))
