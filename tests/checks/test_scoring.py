import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.scoring import CHUNKS, LIBRARY, scored

from pytest_spancheck import Verdict

REPLY = {"answer": "<think>Hm.</think>Renewals are free [1].", "chunks": CHUNKS}


def custom(check):
    return scored(REPLY, checks={"mine": check}).checks["mine"]


def test_a_custom_check_sees_the_clean_answer_and_the_analyses():
    found = custom(
        lambda it: Verdict("pass", f"{it.answer} {it.stance} {it.citations[0].doc} {len(it.claims)}")
    )
    assert found == Verdict("pass", "Renewals are free. answered loans.md 1")


@pytest.mark.parametrize(
    ("check", "reason"),
    [
        (lambda it: 1 / 0, "ZeroDivisionError"),
        (lambda it: pytest.skip("later"), "Skipped"),
        (lambda it: None, "None, not a Verdict"),
        (lambda it: True, "not a Verdict"),
        (lambda it: float("nan"), "not a Verdict"),
        (lambda it: Verdict("passed", "fine"), "the status 'passed'"),
        (lambda it: Verdict("pass", "fine", float("nan")), "not a finite number"),
        (lambda it: Verdict("pass", "fine", "high"), "not a finite number"),
    ],
)
def test_a_custom_check_that_breaks_is_an_error(check, reason):
    found = custom(check)
    assert (found.status, found.score) == ("error", None)
    assert reason in found.reason


def test_a_custom_verdict_is_made_fit_to_print():
    assert custom(lambda it: Verdict("fail", "a\nb\x1b", detail="one line")) == Verdict(
        "fail", "a b\\x1b", detail=("one line",)
    )


def test_a_check_that_is_off_does_not_run():
    calls = []
    score = scored(REPLY, checks={"mine": calls.append}, settings={"checks": {"mine": False}})
    assert (calls, "mine" in score.checks) == ([], False)


PIECES = [
    "Renewals are free",
    "[1]",
    "[3]",
    "…",
    "not ",
    "\0",
    "\ud800",
    "\n",
    "| ",
    "**",
    '"',
    "21",
    "天",
    ".",
    "\u0301",
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)


@given(
    TEXTS,
    st.none() | st.lists(TEXTS, max_size=2),
    st.lists(TEXTS, max_size=2),
    st.none() | TEXTS,
    st.booleans(),
)
def test_any_text_gets_printable_verdicts_and_the_same_ones_twice(answer, chunks, quotes, doc, with_corpus):
    reply = {
        "answer": f"It {answer}",
        "chunks": chunks,
        "citations": [{"quote": each, "doc": doc} for each in quotes],
    }
    options = {"corpus": LIBRARY if with_corpus else None, "answer": answer, "sources": ("loans.md",)}
    score = scored(reply, **options)
    assert score == scored(reply, **options)
    for found in score.checks.values():
        assert found.status != "error"
        assert found.reason
        assert all(line.isprintable() for line in (found.reason, *found.detail))
