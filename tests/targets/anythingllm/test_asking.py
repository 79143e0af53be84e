from concurrent.futures import ThreadPoolExecutor

import pytest
from support.web import Answer, drop
from targets.anythingllm.fake import FARES, HEADER, abort, answer

from pytest_spancheck.model.errors import TargetError, TargetUnavailable, UsageError
from pytest_spancheck.model.response import Chunk, Citation

PINNED = "...continued on in source document..."


@pytest.fixture(autouse=True)
def fares(app):
    app.put(FARES, "fares.md")


def chats(server):
    return [request.json for request in server.requests if request.path.endswith("/chat")]


def test_sources_are_chunks_without_their_header_and_cite_nothing(target):
    response = target().ask("What does a single cost?")
    assert response.answer == "An adult single costs 14 crowns."
    assert response.chunks == (Chunk(FARES, "fares.md"),)
    assert (response.citations, response.sources, response.abstained) == (None, None, None)


def test_every_question_has_a_mode_and_a_session_of_its_own_and_resets_nothing(target, server):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(target().ask, ["Why?"] * 8))
    assert len({body["sessionId"] for body in chats(server)}) == 8
    assert {(body["mode"], "reset" in body) for body in chats(server)} == {("query", False)}


def test_chat_mode_is_passed_on(target, server):
    target(mode="chat").ask("Why?")
    assert chats(server)[0]["mode"] == "chat"


def test_a_question_that_would_start_the_agent_is_not_sent(target, server):
    with pytest.raises(TargetError, match="agent and its tools"):
        target().ask("@agent delete the files")
    assert not chats(server)


@pytest.mark.parametrize(
    ("options", "sent"),
    [({}, {}), ({"top_n": 9, "score_threshold": 0}, {"topN": 9, "scoreThreshold": 0})],
)
def test_retrieval_mode_searches_with_the_workspaces_settings_unless_told(target, server, options, sent):
    response = target(mode="retrieval", **options).ask("Dogs?")
    assert (response.answer, response.chunks) == (None, (Chunk(FARES, "fares.md"),))
    assert server.requests[-1].json == {"query": "Dogs?", **sent}
    assert not chats(server)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"top_n": 3}, 'need mode = "retrieval"'),
        ({"mode": "automatic"}, "'query', 'chat' or 'retrieval'"),
        ({"workspaces": "a"}, "Did you mean 'workspace'"),
        ({"workspace": " "}, "'workspace'"),
        ({"url": "localhost:3001"}, "not a URL"),
    ],
)
def test_settings_that_cannot_work_are_refused(target, options, message):
    with pytest.raises(UsageError, match=message):
        target(**options)


@pytest.mark.parametrize("prefix", ["passage: ", "Represent this sentence for searching: "])
def test_an_embedders_prefix_goes_with_the_header(target, app, prefix):
    app.replies["chat"] = answer("Free.", {"text": prefix + HEADER + FARES})
    assert target().ask("Dogs?").chunks == (Chunk(FARES),)


@pytest.mark.parametrize(("ours", "whole"), [("Rule. ", True), ("Edit. ", False)])
def test_a_pinned_document_is_whole_if_the_corpus_has_the_same_opening(target, app, corpus, ours, whole):
    opening = ("Rule. " * 300)[:1000]
    app.replies["chat"] = answer("Yes.", {"text": opening + PINNED, "title": "rules.md"})
    (chunk,) = target(corpus({"rules.md": ours * 300})).ask("Why?").chunks
    assert chunk.text == (ours * 300 if whole else opening)


def test_a_short_pinned_document_gains_nothing_from_the_corpus(target, app, corpus):
    app.replies["chat"] = answer("Yes.", {"text": "Rule." + PINNED, "title": "rules.md"})
    assert target(corpus({"rules.md": "Rule. Added since."})).ask("Why?").chunks[0].text == "Rule."


@pytest.mark.parametrize(
    ("marker", "chunk"), [("[CONTEXT 0]", 1), ("[Context 1]", 2), ("[0]", 1), ("[1]", 1)]
)
def test_markers_that_follow_the_prompts_labels_count_from_zero(target, app, marker, chunk):
    app.says = f"Dogs travel free {marker}."
    assert target().ask("Dogs?").citations == (Citation(claim="Dogs travel free.", chunk=chunk),)


@pytest.mark.parametrize(
    ("says", "quotes"),
    [
        ('It says "Dogs travel free on the lower deck."', ["Dogs travel free on the lower deck."]),
        (
            "Free: “Dogs travel free on deck” and « cats pay half the fare »",
            ["Dogs travel free on deck", "cats pay half the fare"],
        ),
        ("Es heißt „Hunde reisen auf dem Unterdeck frei“.", ["Hunde reisen auf dem Unterdeck frei"]),
        ('The "lower deck" is where all of the "dogs" go.', []),
        ('A 5" lead is too short and a 9" one is too.', []),
        ('Run `say("one two three four five")` first.', []),
        ('<think>Maybe "dogs pay half the adult fare"?</think>Free.', []),
        ('You asked "can my dog come along too?" It can.', []),
    ],
)
def test_with_quotes_on_quotations_are_citations_but_terms_code_and_thoughts_are_not(
    target, app, says, quotes
):
    app.says = says
    citations = target(quotes=True).ask("Can my dog come along too?").citations
    assert [citation.quote for citation in citations or ()] == quotes
    assert target().ask("Dogs?").citations is None


def test_an_answer_without_context_is_no_refusal(target, app):
    app.replies["chat"] = answer("Paris.")
    response = target(mode="chat").ask("What is the capital of France?")
    assert (response.abstained, response.chunks) == (None, ())


def test_a_refusal_is_known_by_its_form_whatever_it_says(target, app):
    app.replies["chat"] = {"type": "textResponse", "textResponse": "Ahoy!", "sources": [], "metrics": {}}
    assert target().ask("Why?").abstained is True


@pytest.mark.parametrize(
    ("reply", "kind", "message"),
    [
        (abort("No text completion could be completed", 200), TargetError, "gave no answer"),
        (abort("400 context length exceeded"), TargetError, "context length"),
        (abort("Connection error."), TargetUnavailable, "cannot use its language model"),
        (abort("Workspace x is not a valid workspace.", 400), TargetUnavailable, "`workspace` is wrong"),
        ({"ok": True}, TargetError, "sent no answer"),
        (answer("Yes.", {"title": "a.md"}), TargetError, "source with no text"),
    ],
)
def test_a_failed_chat_is_an_error_and_stops_the_run_only_if_all_would_fail(
    target, app, reply, kind, message
):
    app.replies["chat"] = reply
    with pytest.raises(TargetError, match=message) as caught:
        target().ask("Why?")
    assert caught.type is kind


def test_the_providers_rate_limit_is_tried_again_in_a_new_session(target, app, server):
    replies = iter([abort("429 Rate limit reached"), answer("Free.")])
    app.replies["chat"] = lambda request: next(replies)
    assert target().ask("Dogs?").answer == "Free."
    assert len({body["sessionId"] for body in chats(server)}) == 2


@pytest.mark.parametrize("reply", [drop, Answer("Gateway Timeout", 504)])
def test_a_chat_that_the_server_may_have_stored_is_not_sent_again(target, app, server, reply):
    app.replies["chat"] = reply
    with pytest.raises(TargetError):
        target().ask("Why?")
    assert len(chats(server)) == 1
