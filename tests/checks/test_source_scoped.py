import pytest
from support.scoring import CHUNKS, LIBRARY, LOANS, ROOMS, scored

FREE = "Renewals are free."


def outcome(citation, chunks=CHUNKS, corpus=LIBRARY):
    score = scored({"answer": FREE, "chunks": chunks, "citations": [citation]}, corpus=corpus)
    return score.citations[0].attribution, score.checks["source_scoped"].status


@pytest.mark.parametrize("corpus", [LIBRARY, None])
@pytest.mark.parametrize(
    ("citation", "expected"),
    [
        ({"quote": FREE, "doc": "loans.md"}, ("correct", "pass")),
        ({"quote": FREE, "doc": "/srv/docs/Loans.md"}, ("correct", "pass")),
        ({"quote": FREE, "chunk": 1}, ("correct", "pass")),
        ({"doc": "loans"}, ("correct", "pass")),
        ({"quote": FREE, "doc": "rooms.md"}, ("wrong", "fail")),
        ({"quote": FREE, "chunk": 2}, ("wrong", "fail")),
        ({"quote": FREE, "doc": "rooms.md", "chunk": 1}, ("wrong", "fail")),
        ({"quote": "Parking is behind the hall.", "doc": "loans.md"}, ("wrong", "fail")),
        ({"quote": "borrowed for 12 days", "doc": "loans.md"}, ("correct", "fail")),
        ({"quote": FREE, "chunk": 3}, ("unknown", "fail")),
        ({"chunk": 0}, ("unknown", "fail")),
        ({"quote": FREE}, ("unnamed", "n/a")),
    ],
)
def test_a_citation_must_point_at_what_holds_its_quote(citation, corpus, expected):
    assert outcome(citation, corpus=corpus) == expected


def test_a_name_that_no_chunk_has_needs_a_corpus():
    citation = {"quote": FREE, "doc": "fines.md"}
    assert outcome(citation) == ("unknown", "fail")
    assert outcome(citation, corpus=None) == ("n/a", "n/a")


def test_one_citation_that_cannot_be_checked_keeps_the_check_from_passing():
    reply = {"answer": FREE, "chunks": CHUNKS, "sources": ["loans.md", "fines.md"]}
    assert scored(reply).checks["source_scoped"].status == "n/a"


def test_a_passage_in_two_documents_may_be_cited_from_either():
    assert outcome({"quote": FREE, "doc": "faq.md"}, corpus=LIBRARY | {"faq.md": FREE}) == ("correct", "pass")


def test_a_mislabelled_chunk_does_not_vouch_for_a_citation():
    assert outcome({"quote": FREE, "doc": "rooms.md"}, [{"text": LOANS, "doc": "rooms.md"}]) == (
        "wrong",
        "fail",
    )


def test_a_key_that_the_target_gives_its_chunks_is_checked_against_them():
    chunks = [{"text": LOANS, "doc": "doc_17"}, {"text": ROOMS, "doc": "doc_18"}]
    assert outcome({"quote": FREE, "doc": "doc_17"}, chunks) == ("correct", "pass")
    assert outcome({"quote": FREE, "doc": "doc_18"}, chunks) == ("wrong", "fail")


def test_a_quote_from_rendered_markdown_is_in_its_document_but_a_stale_one_is_not():
    corpus = {"loans.md": "Ask [the desk](https://example.org/desk) within 2 days."}
    for days, status in ((2, "pass"), (3, "fail")):
        text = f"Ask the desk within {days} days."
        assert (
            outcome({"quote": text, "doc": "loans.md"}, [{"text": text, "doc": "loans.md"}], corpus)[1]
            == status
        )


def test_a_document_that_we_found_by_searching_is_not_the_targets_attribution():
    score = scored({"answer": FREE, "chunks": [LOANS], "citations": [FREE]}, corpus=LIBRARY)
    assert (score.citations[0].doc, score.citations[0].attribution) == (None, "unnamed")


def test_a_marker_beyond_the_chunks_is_unknown():
    score = scored({"answer": "Renewals are free [3].", "chunks": CHUNKS})
    assert score.citations[0].attribution == "unknown"
    assert score.checks["source_scoped"].reason == "[3] points at no chunk: the reply has 2 chunks"


def test_markers_cite_chunks_only_when_there_are_chunks_and_no_citations():
    assert scored({"answer": "Renewals are free [3]."}).checks["source_scoped"].status == "n/a"
    score = scored({"answer": "Renewals are free [3].", "chunks": CHUNKS, "citations": [FREE]})
    assert [citation.chunk for citation in score.citations] == [None]


def test_a_wrong_source_shows_where_the_quote_is():
    reply = {"answer": FREE, "chunks": CHUNKS, "citations": [{"quote": FREE, "doc": "rooms.md"}]}
    assert scored(reply, corpus=LIBRARY).checks["source_scoped"].detail[-1] == "found:  loans.md:3"


@pytest.mark.parametrize("name", ["loans.md", None])
def test_a_quote_that_starts_where_its_chunk_does_in_mid_word_is_rightly_attributed(name):
    chunks = [{"text": LOANS[4:], "doc": name}]
    assert outcome({"quote": LOANS[4:35], "doc": "loans.md"}, chunks) == ("correct", "pass")
    assert outcome({"quote": LOANS[4:35], "doc": "rooms.md"}, chunks) == ("wrong", "fail")
