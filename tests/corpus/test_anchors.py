import pytest

from pytest_spancheck.corpus.anchors import AnchorError, resolve_anchor
from pytest_spancheck.corpus.store import Corpus
from pytest_spancheck.model.case import Anchor
from pytest_spancheck.model.errors import UsageError
from pytest_spancheck.model.span import Span

TEXT = "# Fares\nReturn it within **30 days** of\ndelivery.\nPay here. Stop.\nPay here. Go.\n"


def resolve(anchor, text=TEXT, remembered=None):
    return resolve_anchor(anchor, Corpus.of_texts({"help/fares.md": text, "b.md": "Stop."}), remembered)


def quote(text, **context):
    return Anchor("help/fares.md", text, **context)


def fault(*args):
    with pytest.raises(AnchorError) as caught:
        resolve(*args)
    return caught.value.kind, str(caught.value)


def test_a_quote_is_found_across_typography_and_follows_its_text():
    passage = resolve(quote("within 30 days of delivery"), "New line.\n" + TEXT)
    assert (passage.text, passage.where) == ("within **30 days** of\ndelivery", "help/fares.md:3")


@pytest.mark.parametrize("context", [{"prefix": "Stop."}, {"prefix": "stop. "}, {"suffix": "Go"}])
def test_context_tells_repeats_apart(context):
    assert resolve(quote("Pay here.", **context)).span.start == TEXT.rindex("Pay")


def test_a_whole_word_is_not_made_ambiguous_by_a_longer_one():
    assert resolve(quote("5 days"), "15 days or 5 days").span.start == 11


def test_a_quote_may_start_inside_a_word():
    assert resolve(quote("Token"), "validateToken()").span == Span("help/fares.md", 8, 13)


def test_a_quote_with_no_document_is_looked_for_in_all():
    assert resolve(Anchor(quote="Return it")).doc == "help/fares.md"
    assert fault(Anchor(quote="Stop."))[0] == "ambiguous"
    assert fault(Anchor(quote="Swim."))[0] == "not_found"


@pytest.mark.parametrize(
    ("anchor", "kind", "words"),
    [
        (quote("Pay here."), "ambiguous", "help/fares.md:4, help/fares.md:5"),
        (quote("Pay here.", prefix="Wait."), "not_found", "not with that `prefix`"),
        (quote("within 60 days of delivery"), "not_found", 'help/fares.md:2, is "within **30 days**'),
        (quote("0 days"), "not_found", "is not in"),
        (Anchor("fares.md", "Fares"), "missing_document", "Did you mean 'help/fares.md'?"),
        (Anchor("help/fairs.md", "Nothing"), "missing_document", "Did you mean 'help/fares.md'?"),
        (Anchor("old.md", "Return it"), "missing_document", "The quote is in 'help/fares.md'"),
        (Anchor("b.md", start=2, end=99), "out_of_range", "it has 5 characters"),
        (Anchor("help/fares.md", start=7, end=8), "out_of_range", "only white space"),
    ],
)
def test_an_anchor_that_does_not_resolve_says_why(anchor, kind, words):
    found, message = fault(anchor)
    assert found == kind
    assert words in message


def test_a_quote_does_not_move_to_the_repeat_that_its_context_ruled_out():
    assert fault(quote("Pay here.", prefix="Stop."), "Pay here. Stop. Pay there.")[0] == "not_found"


OFFSETS = Anchor("help/fares.md", start=3, end=11)


@pytest.mark.parametrize(
    ("text", "span"),
    [("Use 30 days. Use 30 days.", (3, 11)), ("New. Use 30 days.", (8, 16)), ("30\nDays", (0, 7))],
)
def test_an_offset_anchor_stays_with_its_remembered_text(text, span):
    assert resolve(OFFSETS, text, " 30 days").span == Span("help/fares.md", *span)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Use 60 days.", "changed"),
        ("Use 130 days.", "changed"),
        ("", "changed"),
        ("30 days; 30 days", "ambiguous"),
    ],
)
def test_an_offset_anchor_drifts_when_its_text_changed_or_repeats(text, kind):
    assert fault(OFFSETS, text, " 30 days")[0] == kind


@pytest.mark.parametrize(
    ("anchor", "kind", "words"),
    [
        (Anchor("a.html", start=0, end=2), "out_of_range", "Use a `quote`"),
        (Anchor("a.dat", "x"), "unreadable", "binary"),
        (Anchor("../a.md", "x"), "missing_document", "outside the corpus"),
    ],
)
def test_faults_of_files_on_disk(tmp_path, anchor, kind, words):
    (tmp_path / "a.html").write_bytes(b"<p>Hello</p>")
    (tmp_path / "a.dat").write_bytes(b"\0")
    with pytest.raises(AnchorError, match=words) as caught:
        resolve_anchor(anchor, Corpus(tmp_path))
    assert caught.value.kind == kind


def test_with_no_corpus_a_quote_stands_for_itself_and_offsets_are_a_usage_error():
    assert resolve_anchor(quote("anything"), None).span is None
    with pytest.raises(UsageError, match="needs a corpus"):
        resolve_anchor(OFFSETS, None)
