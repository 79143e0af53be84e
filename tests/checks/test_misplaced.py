import pytest
from support.scoring import RecordingJudge, scored

CLAIM = "Members may renew a borrowed book twice at the front desk"
CHUNKS = [
    {"text": f"Loans last three weeks. {CLAIM}.", "doc": "loans.md"},
    {"text": "Members may reserve a study room at the desk.", "doc": "rooms.md"},
    {"text": "A borrowed book can be renewed twice: members ask at the counter.", "doc": "faq.md"},
    {
        "text": "Die Mitglieder können ein Buch zweimal an der Theke verlängern, und das ist frei.",
        "doc": "de.md",
    },
]


def supported(answer, judge=None):
    return scored({"answer": answer, "chunks": CHUNKS}, judge=judge).checks["supported"]


def test_a_marker_on_a_related_chunk_fails_when_the_claim_is_taken_from_another():
    assert supported(f"{CLAIM} [1].").status == "pass"
    failure = supported(f"{CLAIM} [2].")
    assert failure.status == "fail"
    assert failure.reason.endswith("the claim's words are from chunk 1 (loans.md), which it does not cite")


@pytest.mark.parametrize(
    "answer",
    [f"{CLAIM} [1][2].", f"{CLAIM} [3].", f"{CLAIM} [4].", "Members get two more goes at any title [2]."],
    ids=["also cites the source", "says the same", "a translation", "taken from no chunk"],
)
def test_other_doubts_stay_doubts(answer):
    assert supported(answer, RecordingJudge("unsure")).status == "unsure"


def test_a_judges_pass_is_not_overruled():
    assert supported(f"{CLAIM} [2].", RecordingJudge("pass")).status == "pass"
