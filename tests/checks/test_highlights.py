import pytest
from support.scoring import RecordingJudge, scored, verdict

LOAN = "A book may be borrowed for 21 days."
FINE = "A late book costs 2 crowns a day."
RENEWAL = "A renewal adds 14 days."
CHUNKS = [
    {"text": f"{LOAN} {FINE} {RENEWAL}", "doc": "loans.md"},
    {"text": "Parking is at the back.", "doc": "visits.md"},
]


def reply(answer, *highlights, **place):
    citations = [{"quote": words, "highlight": True, **place} for words in highlights]
    return {"answer": answer, "chunks": CHUNKS, "citations": citations}


@pytest.mark.parametrize("place", [{"chunk": 1}, {"doc": "loans.md"}, {}])
@pytest.mark.parametrize(
    ("highlight", "evidence"),
    [
        ("book may be borrowed for ", (LOAN,)),
        ("21 days. A late", (f"{LOAN} {FINE}",)),
        ("days.", (LOAN, RENEWAL)),
        ("in no chunk", ("in no chunk",)),
    ],
)
def test_a_highlight_is_judged_on_the_sentences_that_it_overlaps(highlight, evidence, place):
    judge = RecordingJudge()
    scored(reply(LOAN, highlight, **place), judge=judge, settings={"checks": {"grounded": False}})
    assert [pair.evidence for pair in judge.pairs] == [evidence]


def test_a_changed_number_just_outside_the_highlight_fails_and_the_highlight_is_shown():
    result = verdict("supported", reply(LOAN.replace("21", "14"), "A book may be borrowed for", chunk=1))
    assert result.status == "fail"
    assert 'cited:  "A book may be borrowed for", highlighted in [1] loans.md' in result.detail


def test_the_rest_of_the_chunk_does_not_rescue_a_wrong_highlight():
    assert verdict("supported", reply(FINE, FINE, chunk=1)).status == "pass"
    assert verdict("supported", reply(FINE, RENEWAL, chunk=1)).status in ("unsure", "fail")


def test_a_stray_highlight_beside_a_good_one_is_no_failure():
    assert verdict("supported", reply(LOAN, LOAN, "at the back")).status == "unsure"
