import pytest
from support.generating import asked, generator

from pytest_spancheck.authoring.generating.generator import with_ids
from pytest_spancheck.model.case import Case

BRIDGE = {"bridge.md": "The Orvik Bridge was closed in 1974 after a barge struck a pier."}
FARES = {
    f"{thing}.md": f"A {thing} costs {price} crowns."
    for price, thing in enumerate(["kayak", "bicycle", "tent", "pram", "crate", "trailer"], 2)
}


def outcome(texts, archetype, reply):
    made = generator(texts, only=archetype, reply=reply)
    return list(made.cases()) or set(made.discards)


@pytest.mark.parametrize(
    "reply",
    [
        "Question: When was the Orvik Bridge closed?\nAnswer: 1974",
        "<think>Hm?</think>\n**Question:** When was the Orvik Bridge closed?\n**Answer:** 1974.",
        '```json\n{"question": "When was the Orvik Bridge closed?", "answer": 1974}\n```',
    ],
)
def test_a_sound_reply_becomes_a_case_that_says_how_it_was_made(reply):
    [case] = outcome(BRIDGE, "lookup", reply)
    assert (case.question, case.answer) == ("When was the Orvik Bridge closed?", "1974")
    assert case.meta["generated"]["by"] == "scripted"


@pytest.mark.parametrize(
    ("question", "answer", "reason"),
    [
        ("I cannot help with that.", "", "the model's reply holds no question"),
        ("When was the Orvik Bridge closed?", "1975", "the anchor does not hold the answer"),
        ("Was the Orvik Bridge closed in 1974?", "1974", "it gives its answer away"),
        ("What does the text say was closed?", "the Orvik Bridge", "it makes no sense without its passage"),
        (
            "Which tanker captain sank near Orvik?",
            "a barge",
            "it asks about something that is not in the anchor",
        ),
        ("How many piers were struck at Orvik?", "a barge", "its answer is not what it asks for"),
    ],
)
def test_an_unsound_reply_is_discarded_with_its_reason(question, answer, reason):
    assert outcome(BRIDGE, "lookup", f"Question: {question}\nAnswer: {answer}") == {reason}


def test_a_fact_that_two_passages_state_is_not_asked():
    made = generator(
        {"old.md": "A kayak costs 9 crowns.", "new.md": "A kayak costs 12 crowns."}, only="lookup"
    )
    assert not list(made.cases())
    assert made.discards == {"another passage answers as well": 2}


def test_a_question_that_the_project_has_is_not_asked_again():
    existing = [Case("mine", "How much does the kayak cost?")]
    assert asked(FARES).keys() - asked(FARES, existing=existing).keys() == {"How much does a kayak cost?"}


def test_a_paraphrase_must_use_other_words():
    assert outcome(BRIDGE, "paraphrase", "Question: When was the Orvik Bridge closed?\nAnswer: 1974") == {
        "it repeats the words of its answer"
    }
    [case] = outcome(
        BRIDGE, "paraphrase", "Question: When did Orvik stop letting traffic cross?\nAnswer: 1974"
    )
    assert case.answer == "1974"


def test_an_off_corpus_question_names_something_that_no_document_has():
    assert outcome(BRIDGE, "off_corpus", "Question: Who built the Orvik Bridge?") == {
        "the corpus may cover it"
    }
    [case] = outcome(BRIDGE, "off_corpus", "Question: Who designed the Millau Viaduct?")
    assert case.abstain
    assert not case.anchors


def test_a_false_premise_has_a_number_that_its_anchor_contradicts():
    assert outcome(BRIDGE, "false_premise", "Question: Why was the Orvik Bridge closed in 1974?") == {
        "its premise is not shown to be false"
    }
    [case] = outcome(
        BRIDGE, "false_premise", lambda shown: "Why was the Orvik Bridge closed in 1967?" * ("1967" in shown)
    )
    assert case.abstain
    assert "1974" in case.anchors[0].quote


def test_a_collision_needs_a_passage_that_outscores_the_answer():
    kayak = {"kayak.md": "A kayak costs 9 crowns, payable at the gate on the morning of departure."}
    assert not asked(kayak, only="lexical_collision")
    [case] = asked(kayak | {"ad.md": "So much kayak fun!"}, only="lexical_collision").values()
    assert case.anchors[0].doc == "kayak.md"


def test_a_seed_decides_the_order():
    assert list(asked(FARES, seed=1)) == list(asked(FARES, seed=1)) != list(asked(FARES, seed=2))


def test_a_long_document_does_not_crowd_out_a_short_one():
    texts = {"long.md": "\n\n".join(FARES.values()), "short.md": "A map costs 30 crowns."}
    first_two = list(asked(texts).values())[:2]
    assert {case.anchors[0].doc for case in first_two} == {"long.md", "short.md"}


def test_a_model_that_keeps_failing_is_not_asked_about_the_whole_corpus():
    texts = {
        "a.md": "\n\n".join(f"Gate {n} of the northern harbour wall holds back water." for n in range(200))
    }
    made = generator(texts, only="lookup", reply="No.")
    assert not list(made.cases())
    assert 0 < made.discards.total() < 20


def test_an_id_that_is_taken_gets_a_number():
    [case] = with_ids([Case("", "Why so?")], [Case("why-so", "Another?")])
    assert case.id == "why-so-2"
