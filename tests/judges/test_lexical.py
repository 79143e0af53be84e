import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.scoring import scored

from pytest_spancheck.judges.base import Pair
from pytest_spancheck.judges.lexical import judge_pair

FARE = "A single ticket costs 14 crowns on weekdays."
DOGS = "Dogs are not allowed on the upper deck."
BUILT = "The pier was designed by Anna Lind in 1931."
PASSAGE = f"{FARE} {DOGS} {BUILT} Crossings take five minutes."


def status(claim, evidence=PASSAGE, **options):
    return judge_pair(Pair(claim, (evidence,), **options)).status


@pytest.mark.parametrize(
    "claim", [FARE, DOGS.lower(), "On weekdays a single ticket costs 14 crowns.", "Crossings take 5 minutes."]
)
def test_strong_agreement_passes(claim):
    assert status(claim) == "pass"


@pytest.mark.parametrize(
    ("claim", "evidence"),
    [
        (FARE.replace("14", "41"), PASSAGE),
        (DOGS.replace("not ", ""), PASSAGE),
        (BUILT.replace("Anna Lind", "Marco Rossi"), PASSAGE),
        (BUILT.replace("was", "was not"), PASSAGE),
        ("Anna Lind's pier dates from 1952.", PASSAGE),
        ("Zeppelins depart whenever the moon is full.", PASSAGE),
        ("It costs 41 crowns.", "It costs 14 crowns."),
        ("成人单程票价为41克朗。", "成人单程票价为14克朗。"),
        ("Eine Fahrt kostet 41 Kronen.", "Eine Fahrt kostet 14 Kronen."),
        (FARE, " "),
    ],
)
def test_firm_evidence_fails(claim, evidence):
    assert status(claim, evidence) == "fail"


@pytest.mark.parametrize(
    ("claim", "evidence"),
    [
        ("Two single tickets cost 28 crowns in total.", FARE),
        ("The line carried about 2 million people.", "The line carried 2,040,000 people."),
        ("The upper deck is off limits to dogs.", DOGS),
        ("Sales fell by 5 million.", "Sales fell to 28 million."),
        ("The plan costs $96 a year.", "The plan costs $8 a month."),
        ("The railway bought it in 1852.", "The railway came in 1846 and bought it six years later."),
        ("Hunde dürfen nicht auf das Oberdeck.", DOGS),
    ],
)
def test_arithmetic_rewording_and_translation_are_no_contradictions(claim, evidence):
    assert status(claim, evidence) != "fail"


@pytest.mark.parametrize(
    "claim", ["A single ticket costs 14 crowns, and a return 25.", "Dogs are not allowed on the lower deck."]
)
def test_a_claim_that_goes_beyond_its_evidence_does_not_pass(claim):
    assert status(claim) != "pass"


def test_a_conflict_names_both_sides():
    reason = judge_pair(Pair(FARE.replace("14", "41"), (PASSAGE,))).reason
    assert reason == "the claim says '41' where the evidence says '14'"


def supports(answer, *chunks):
    return [each.support for each in scored({"answer": answer, "chunks": [PASSAGE, *chunks]}).citations]


def test_a_long_answer_may_put_a_point_in_its_own_words():
    assert supports(f"{FARE} {BUILT} Keep your hound downstairs [1].") == ["unsure"]


def test_a_long_answer_may_not_cite_the_wrong_chunk():
    answer = f"{FARE} {BUILT} Bicycles travel free of charge [1]."
    assert supports(answer, "Bicycles travel free of charge.") == ["fail"]


def test_a_long_answer_that_follows_none_of_its_chunks_fails():
    assert supports("Owls hunt mice. Bats eat moths. Foxes dig deep burrows [1].") == ["fail"]


def test_a_long_answer_is_no_cover_for_a_miscopied_number():
    assert supports(f"{FARE} {DOGS} A single ticket costs 41 crowns on weekdays [1].") == ["fail"]


def test_a_long_answer_may_deny_another_case_but_not_the_same_one():
    rule = "Staff may work from home on up to three days; Tuesday is an office day."
    assert supports(f"{FARE} {DOGS} Staff may not work from home on Tuesday [2].", rule) == ["unsure"]
    assert supports(f"{FARE} {DOGS} Staff may not work from home [2].", rule) == ["fail"]


def test_a_long_answer_is_no_cover_for_a_reworded_wrong_number():
    assert supports(f"{BUILT} {DOGS} The weekday price of a single ticket is 19 crowns [1].") == ["fail"]


def test_a_figure_may_be_worked_out_from_one_that_the_answer_gives():
    result = "So a single ticket would cost 17 crowns on weekdays [1]."
    assert supports(f"{FARE} Add the booking fee. {result}") == ["unsure"]
    assert supports(f"Add the booking fee. {result}") == ["fail"]


def test_a_list_item_takes_the_negation_of_its_heading():
    item = "\n- Smoking on deck [2]"
    assert supports(f"**Not allowed:**{item}", "No smoking on deck.") == ["unsure"]
    assert supports(f"**Allowed:**{item}", "No smoking on deck.") == ["fail"]


WORDS = [
    *PASSAGE.split(),
    "0",
    "-1",
    "1e9",
    "1.2.3",
    "9" * 40,
    "²",
    "$",
    "%",
    "by",
    "in",
    "year",
    "不",
    "万",
    "\n",
]
TEXTS = st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=14).map(" ".join)


@given(TEXTS, TEXTS, st.booleans())
def test_the_score_of_any_pair_agrees_with_its_verdict(claim, evidence, quoted):
    support = judge_pair(Pair(claim, (evidence,), quoted))
    low, high = {"pass": (0.5, 1), "unsure": (0, 1), "fail": (0, 0.49)}[support.status]
    assert low <= support.score <= high
