"""LangChain: a chain's dict, a retriever's Documents, a message, or an agent's state."""

from typing import Any

from pytest_spancheck.targets.shapes import anthropic
from pytest_spancheck.targets.shapes.fields import Plain, document_name, each, get, span, wrong_shape

_ANSWER = ("answer", "result", "output_text", "output", "generation", "response")
_DOCUMENTS = ("context", "source_documents", "documents", "docs", "input_documents")


def read(reply: object) -> Plain:
    if isinstance(reply, list | tuple):
        return {"chunks": [_chunk(document) for document in reply]}
    reply = _unwrapped(reply)
    if get(reply, "content") is not None:
        return _message(reply)
    answer = get(reply, *_ANSWER)
    if isinstance(answer, str):
        found: Plain = {"answer": answer}
    else:
        # LangServe puts whatever the chain returned under `output`.
        found = _agent(each(reply, "messages")) if answer is None else read(answer)
    for key in _DOCUMENTS:
        if isinstance(documents := get(reply, key), list | tuple):
            return found | read(documents)
    if not found:
        raise wrong_shape("langchain", "`answer` with `context`, a list of Documents, or a message", reply)
    return found


def _agent(messages: list[Any]) -> Plain:
    """The last message answers. The Documents are the artifacts of the tools called since the question."""
    found: Plain = {}
    for message in map(_unwrapped, messages):
        kind, artifact = get(message, "type"), get(message, "artifact")
        if kind == "human":
            found = {}
        elif kind == "ai":
            now = _message(message)
            before = found.get("usage", {})
            now["usage"] = before | {key: before.get(key, 0) + count for key, count in now["usage"].items()}
            found |= now
        elif isinstance(artifact, list) and all(get(_unwrapped(one), "page_content") for one in artifact):
            found["chunks"] = found.get("chunks", []) + read(artifact)["chunks"]
    return found


def _message(message: object) -> Plain:
    content = get(message, "content")
    texts, citations = [], []
    for block in content if isinstance(content, list) else [content]:
        if isinstance(block, str):
            texts.append(block)
        elif get(block, "type") == "text":
            texts.append(text := get(block, "text") or "")
            citations += anthropic.citations(block, [])
            citations += filter(None, (_citation(note, text) for note in each(block, "annotations")))
    usage = get(message, "usage_metadata")
    return {
        "answer": "".join(texts),
        "citations": citations or None,
        "usage": {key: count for key in ("input_tokens", "output_tokens") if (count := get(usage, key))},
    }


def _citation(note: object, text: str) -> Plain | None:
    quote, doc = get(note, "cited_text"), get(note, "url", "filename", "title")
    # With a quote, these offsets mark the claim in the answer; without, only the link that stands in it.
    start, end = get(note, "start_index"), get(note, "end_index")
    claim = text[start:end] if quote and isinstance(start, int) and isinstance(end, int) else None
    return {"quote": quote, "doc": doc, "claim": claim} if quote or doc else None


def _chunk(item: object) -> object:
    document, score = item if isinstance(item, list | tuple) and len(item) == 2 else (item, None)
    document = _unwrapped(document)
    text, metadata = get(document, "page_content"), get(document, "metadata")
    if text is None:
        return document
    return {
        "text": text,
        "doc": document_name(metadata),
        "score": get(metadata, "relevance_score", "score") if score is None else score,
        **span(get(metadata, "start_index"), text),
    }


def _unwrapped(value: object) -> object:
    """An object's fields, out of the envelope that `dumpd` puts around them."""
    return get(value, "kwargs") if get(value, "lc") and get(value, "kwargs") is not None else value
