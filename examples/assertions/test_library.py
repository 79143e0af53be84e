import pytest

from pytest_spancheck import assert_abstains, assert_retrieves, assert_supported, assert_verbatim


def test_the_loan_period_is_found_and_quoted(spancheck_target, spancheck_corpus):
    response = spancheck_target.ask("How long does a loan last?")
    assert_retrieves(response, {"doc": "library.md", "quote": "three weeks"}, corpus=spancheck_corpus, k=1)
    assert_verbatim(response)


def test_it_declines_what_the_documents_do_not_cover(spancheck_target):
    assert_abstains(spancheck_target.ask("Where can I park a motorbike?"))


@pytest.mark.spancheck_cases(archetype="lookup")
def test_every_lookup_has_a_short_supported_answer(spancheck_response):
    assert len(spancheck_response.answer) < 200
    assert_supported(spancheck_response, allow_unsure=False)


def test_the_assertions_take_a_plain_dict():
    reply = {
        "answer": "A loan lasts four weeks.",
        "chunks": ["A loan lasts three weeks."],
        "citations": ["A loan lasts four weeks."],
    }
    with pytest.raises(AssertionError, match="altered"):
        assert_verbatim(reply)
