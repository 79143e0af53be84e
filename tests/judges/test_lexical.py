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
        (BUILT.replace("Anna Lind", "Studio Seven"), PASSAGE),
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


def test_so_may_a_short_list_but_not_a_short_paragraph():
    assert supports(f"- {FARE}\n- Keep your hound downstairs [1].") == ["unsure"]
    assert supports(f"{FARE} Keep your hound downstairs [1].") == ["fail"]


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


@pytest.mark.parametrize("heading", ["## Never do this", "**Avoid:**", "### Common mistakes"])
def test_a_whole_sentence_in_a_list_takes_the_negation_of_its_heading(heading):
    rule = "Never feed the gulls on deck."
    assert supports(f"{heading}\n- Feed the gulls on deck [2].", rule) == ["unsure"]
    assert supports("## Tips\n- Feed the gulls on deck [2].", rule) == ["fail"]


def test_a_table_of_worked_out_figures_is_no_contradiction():
    table = f"{FARE} {DOGS}\n\n| Plan | Wifi | HEAD |\n|---|---|---|\n| Team | No | $499.80 [2] |"
    prices = "| Plan | Price a month | Seats |\n|---|---|---|\n| Team | $49 | 20 |"
    assert supports(table.replace("HEAD", "Yearly price"), prices) == ["unsure"]
    assert supports(table.replace("HEAD", "Price"), prices) == ["fail"]


@pytest.mark.parametrize(
    ("true", "false", "evidence"),
    [
        ("Data is stored in Germany", "Data is stored in Dublin", "Data is stored in Frankfurt."),
        ("It was carried by 10 votes", "It was carried by 12 votes", "It was carried by 19 votes to 9."),
    ],
)
def test_a_long_answer_may_infer_but_not_miscopy(true, false, evidence):
    assert supports(f"{FARE} {DOGS} {true} [2].", evidence) == ["unsure"]
    assert supports(f"{FARE} {DOGS} {false} [2].", evidence) == ["fail"]


@pytest.mark.parametrize(
    "claim", ["The ferry was then refitted in 2016", "The ferry's refit dates from 2016"]
)
def test_a_year_is_worked_out_only_from_a_length_of_time(claim):
    refit = "The ferry was then refitted in 2015, with 1 new engine and 3 decks."
    assert supports(f"{claim} [2].", refit) == ["fail"]
    assert supports(f"{claim} [2].", f"{refit} The work took 12 months.") == ["unsure"]


def test_a_year_may_be_worked_out_from_the_claims_own_count():
    assert supports("The trust turned 50 in 2022 [2].", "The trust was formed in 1972.") == ["unsure"]
    assert supports("The trust turned 40 in 2022 [2].", "The trust was formed in 1972.") == ["fail"]


@pytest.mark.parametrize(
    "lead",
    [
        "def check(claim) -> None:",
        "limit = None",
        "If not,",
        '"""There may be none."""',
        "Whether it is paid (or late, or never)",
    ],
)
def test_a_negation_that_is_a_value_or_is_cut_off_negates_nothing_after_it(lead):
    claim = "raise an error for claims over the limit"
    assert status(claim, f"{lead} {claim}") != "fail"
    assert status(claim, f"Never {claim}") == "fail"


@pytest.mark.parametrize(
    ("true", "false", "evidence"),
    [
        ("Revenue was $413M.", "Revenue was $431M.", "Revenue was $412.6 million."),
        ("Sales fell by only $5 million.", "Sales fell to $5 million.", "Sales fell to $28 million."),
        ("It closed in the 1940s.", "It closed in the 1960s.", "It closed in 1944."),
        ("The debt is not due in 2024.", "The debt is due in 2024.", "The debt is due in 2027."),
        ("In 2012 Lind led it.", "In 2016 Lind led it.", "Lind led it until 2014."),
        ("The fair opens on May 19.", "The fair opens on May 29.", "The fair opens May 11-22."),
        ("Fires are lit in April.", "Fires are lit in April to May.", "Fires are lit in March to May."),
        ("She was born in Paris.", "She is an Italian poet.", "She was born in the French capital, a poet."),
        ("Large dogs do not ride free.", "Cats do not ride free.", "Cats ride free; large dogs pay."),
        (
            "Nurses did not know the dose.",
            "Doctors knew the dose.",
            "Neither nurses nor doctors knew the dose.",
        ),
        ("It ran for 2 days and 9 hours.", "It ran for 9 hours.", "It ran for 57 hours."),
        (
            "Basch's documentary film Life Itself won the guild's award in 2015.",
            "Basch's documentary film Life Itself, from a 2015 memoir, won the guild's award.",
            "The documentary Life Itself, based on a 2011 memoir, won the guild's award.",
        ),
    ],
)
def test_what_follows_from_the_evidence_is_told_from_what_contradicts_it(true, false, evidence):
    assert status(true, evidence) != "fail"
    assert status(false, evidence) == "fail"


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
