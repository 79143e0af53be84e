import pytest
from support.generating import asked, generator

from pytest_spancheck.authoring.generating.facts import ask
from pytest_spancheck.authoring.generating.generator import Generator
from pytest_spancheck.authoring.generating.pack import load_pack
from pytest_spancheck.authoring.generating.standing import is_particular, is_specific
from pytest_spancheck.authoring.generating.survey import Survey
from pytest_spancheck.corpus.store import Corpus


@pytest.mark.parametrize(
    ("sentence", "question", "answer"),
    [
        ("A bicycle costs 3 crowns per crossing.", "How much does a bicycle cost per crossing?", "3 crowns"),
        ("The Orvik Bridge was closed in 1974.", "When was the Orvik Bridge closed?", "1974"),
        ("Refunds are paid within 10 working days.", "How soon are refunds paid?", "10 working days"),
        ("The ferry carries 40 cars.", "How many cars does the ferry carry?", "40"),
        ("The pier was designed by Ada Orvik.", "Who designed the pier?", "Ada Orvik"),
        ("Gift cards are not refundable.", "Are gift cards refundable?", None),
        ("The default port is `8080`.", "What is the default port?", "8080"),
        ("To renew your pass, visit the office.", "How do I renew my pass?", None),
        ("Use `--dry` to print the planned changes.", "How do I print the planned changes?", None),
        ("If a pass is lost, the office issues a new card.", "What happens if a pass is lost?", None),
    ],
)
def test_a_statement_becomes_the_question_that_it_answers(sentence, question, answer):
    fact = ask(sentence, ())
    assert (fact.question, fact.answer) == (question, answer)


@pytest.mark.parametrize(
    "sentence",
    [
        "It costs 3 crowns.",
        "This ticket costs 3 crowns.",
        "Singles and returns cost 14 crowns and 25 crowns, respectively.",
        "To measure the yield of each plot, total mass was recorded.",
        "To renew a pass, follow these steps:",
        "The pier was designed by Orvik, Lund and others.",
        "Total con- sideration was $10 million.",
        "The pier opened in November.",
        "To book a cabin online, use one of the following forms.",
        "To renew a season pass, follow the usual steps.",
        "`speed` now defaults to `12`.",
        "Orvik Line is great because it sails in all weathers.",
        "The pier has two gates where tickets are sold.",
        "Orvik Line timetable contains sailings, fares and maps.",
        "The purser opens the gate when needed.",
        "Render 404.html files if they exist for a theme.",
        "The timetable includes sailings, fares and maps.",
    ],
)
def test_a_statement_that_gives_no_sound_question_gives_none(sentence):
    assert ask(sentence, ()) is None


@pytest.mark.parametrize(
    ("question", "particular"),
    [
        ("Who composed the music?", False),
        ("When did Ada Orvik cover the song?", False),
        ("How long did development work take?", False),
        ("When was the Orvik Bridge closed?", True),
        ("How do I enable bytecode compilation?", True),
    ],
)
def test_a_question_must_say_which_thing_it_is_about(question, particular):
    assert is_particular(question) is particular


@pytest.mark.parametrize(
    ("question", "specific"),
    [
        ("How do I inspect the current setting?", False),
        ("What happens if any warnings are found?", False),
        ("Does `params` include `target` anymore?", False),
        ("How long should Phase 3 take?", False),
        ("What happens when `strict_mode` is set?", True),
        ("When will `rejected` be called?", False),
        ("What happens if the upstream responds with a `Retry-After` header?", False),
        ("How do I create a project without interactive prompts?", True),
    ],
)
def test_a_lifted_question_must_carry_its_subject(question, specific):
    assert is_specific(question) is specific


@pytest.mark.parametrize(
    "text",
    [
        "Using Orvik Pay is a quick and safe method of buying a ticket.",
        "Ferry Quiz is a really fun way to learn all of the routes.",
        "Log in first.\n\nAlice is a user with the right to sell tickets.",
        "`lateFee` is a further exception, since no ticket is issued.",
        "**idle** is a duration that sets how long a ferry may wait.",
        "Part 1 is a session in which the crew share their thoughts.",
        "**Use the gangway:** The gangway is the only safe way to board.",
        "**Assume everyone is a sailor:** whatever they wear, they know the ropes.",
        "`value` is a float that is written with a decimal point.",
        "## Still stuck after boarding?\n\nCall the purser on deck two.",
    ],
)
def test_a_remark_is_no_definition_and_a_prompt_is_no_question(text):
    assert not asked({"a.md": text})


def test_a_change_log_gives_no_facts():
    text = "A bicycle costs 3 crowns."
    assert asked({"fares.md": text})
    assert not asked({"CHANGELOG.md": text})


def test_an_abbreviation_is_not_spelled_out_from_the_middle_of_its_name():
    assert not asked({"a.md": "We joined the Organization of the Ferry Lines (OFL) last year."})


def test_a_plain_row_label_is_asked_about_only_in_a_small_corpus():
    table = {"trip.md": "| Item | Cost |\n|---|---|\n| Boat tour | $132 |\n"}
    assert list(asked(table)) == ["What is the cost for a boat tour?"]
    assert not asked(table | {"log.md": "Gulls flew by.\n\n" * 400})


def test_a_mark_for_highlighting_is_no_part_of_an_answer():
    [case] = asked({"a.md": "| Field | Type |\n|---|---|\n| `max_wait` | `#!python float` |\n"}).values()
    assert case.answer == "float"


def test_a_list_is_no_person():
    text = "The `routes` file is a newline-separated list of harbours to call at."
    assert list(asked({"a.md": text})) == ["What is the `routes` file?"]


@pytest.mark.parametrize(
    ("header", "row", "question"),
    [
        ("Route | Length", "North Bay | 12 km", "What is the length for the North Bay route?"),
        ("Item | Price", "Bicycle | 3 crowns", "What is the price for a bicycle?"),
        ("Option | Default", "`max_wait` | 30", "What is the default for the `max_wait` option?"),
        ("Name | Description", "`log_dir` | Folder that holds the logs", "What is `log_dir` for?"),
        (
            "Item | 2019",
            "net cash provided by sales | $412",
            "What was the net cash provided by sales in 2019?",
        ),
        ("Option | Default", "`size` | 30", None),
        ("Method | Input", "`minor_patch` | `1.2.3`", None),
        ("Action | Owner", "Agency gathers signatures | Purser", None),
        ("Property | Orvik Line", "Trust concentration | One team", None),
        ("Name | Description", "Safety 101 | An overview of the lifeboats", None),
        ("Company | 2019", "advance auto parts | $108.00", None),
        ("Plan | Storage", "Team | n/a", None),
    ],
)
def test_a_cell_is_asked_for_only_as_a_property_of_a_named_thing(header, row, question):
    cases = asked({"a.md": f"| {header} |\n|---|---|\n| {row} |\n"})
    assert list(cases) == ([question] if question else [])


def test_the_cafe_is_one_thing_in_a_small_corpus_and_not_in_a_large_one():
    cafe = {"cafe.md": "The cafe opens at 7:30."}
    assert list(asked(cafe)) == ["When does the cafe open?"]
    large = generator(cafe | {"log.md": "Gulls flew by.\n\n" * 400}, only="lookup")
    assert not list(large.cases())
    assert large.discards == {"it makes no sense without its passage": 1}


def test_terms_and_abbreviations_are_asked_about():
    text = "A berth is a place in a harbour where a ship moors.\n\nAdd an estimated delivery date (EDD)."
    cases = asked({"terms.md": text}, only="definition")
    assert cases.keys() == {"What is a berth?", "What does EDD stand for?"}
    assert cases["What does EDD stand for?"].anchors[0].quote == "estimated delivery date (EDD)"


def test_a_heading_that_is_a_question_is_anchored_at_its_answer():
    cases = asked({"faq.md": "## Can I bring a kayak aboard?\n\nYes, on the car deck."})
    assert cases["Can I bring a kayak aboard?"].anchors[0].quote == "Yes, on the car deck."


def test_code_blocks_and_front_matter_are_not_prose():
    text = "---\nnote: A map costs 2 crowns.\n---\n\n"
    text += "```\nA kayak costs 9 crowns.\n```\n\nA bicycle costs 3 crowns."
    assert list(asked({"fares.md": text})) == ["How much does a bicycle cost?"]


def test_one_table_gives_three_cases_at_most():
    rows = "".join(
        f"| {name} | {size} GB |\n" for size, name in enumerate(["Solo", "Duo", "Team", "Firm", "Fleet"], 5)
    )
    assert len(asked({"plans.md": f"| Plan | Storage |\n|---|---|\n{rows}"})) == 3


def test_the_rows_of_a_ledger_are_not_asked_about():
    assert not asked({"books.md": "Item | Allowance\nBeginning balance | 95\nAccretion | 44\n"})


def test_an_html_table_and_heading_are_read(tmp_path):
    (tmp_path / "plans.html").write_text(
        "<h2>Can I bring a kayak aboard?</h2><p>Yes, on the car deck.</p>"
        "<table><tr><th>Plan</th><th>Storage</th></tr><tr><td>Team</td><td>200 GB</td></tr></table>"
    )
    survey = Survey(Corpus(tmp_path))
    survey.add("plans.html")
    cases = Generator(survey, load_pack("docs"), 0).cases()
    assert {case.question: case.answer for case in cases} == {
        "Can I bring a kayak aboard?": None,
        "What is the storage for the Team plan?": "200 GB",
    }


def test_a_question_heading_is_anchored_at_its_whole_section_unless_that_is_long():
    section = "## Can I bring a kayak aboard?\n\nSpace is tight. Book a place on the car deck."
    [case] = asked({"faq.md": section}).values()
    assert case.anchors[0].quote == "Space is tight. Book a place on the car deck."
    assert not asked({"faq.md": section + " It is so." * 50})


def test_an_instruction_that_ends_in_a_colon_is_anchored_with_its_code():
    sentence = "You can install SOCKS support using `pip`:\n\n"
    [case] = asked({"a.md": sentence + "```shell\npip install socks\n```\n"}).values()
    assert case.anchors[0].quote.endswith("pip install socks")
    assert not asked({"a.md": sentence})


def test_a_cell_among_several_is_anchored_with_the_header():
    header, row = "| Route | Length | Fare |", "| North Bay | 12 km | 9 crowns |"
    [case] = asked({"a.md": f"{header}\n|---|---|---|\n{row}\n"}).values()
    assert [anchor.quote for anchor in case.anchors] == [row, header]
