"""Anthropic's Messages API with citations: a message, or `{"message": ..., "documents": [...]}`."""

from typing import Any

from pytest_spancheck.model.errors import TargetError
from pytest_spancheck.targets.shapes.fields import Plain, each, get, wrong_shape

_INPUT = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")


def read(reply: object) -> Plain:
    message, sent = get(reply, "message") or reply, each(reply, "documents")
    if not isinstance(get(message, "content"), list):
        raise wrong_shape("anthropic", "a message, which has a list `content`", reply)
    stop = get(message, "stop_reason")
    if stop in ("tool_use", "pause_turn"):
        raise TargetError(f"the message stopped for {stop}, and so is no answer. Return the final message.")
    blocks = [block for block in each(message, "content") if get(block, "type") == "text"]
    usage = get(message, "usage")
    counts = [count for key in _INPUT if isinstance(count := get(usage, key), int)]
    return {
        "answer": "".join(get(block, "text") or "" for block in blocks),
        "abstained": stop == "refusal" or None,
        "chunks": None if get(reply, "documents") is None else _chunks(sent),
        "citations": [citation for block in blocks for citation in citations(block, sent)],
        "usage": {
            "input_tokens": sum(counts) if counts else None,
            "output_tokens": get(usage, "output_tokens"),
        },
    }


def citations(block: object, sent: list[Any]) -> list[Plain]:
    """A text block's citations. The block is their claim."""
    return [
        {
            "quote": (get(citation, "cited_text") or "").strip(),
            "doc": get(citation, "source", "url", "document_title", "title"),
            "claim": get(block, "text"),
            "chunk": _number(citation, sent),
        }
        for citation in each(block, "citations")
    ]


def _number(citation: object, sent: list[Any]) -> int | None:
    """Documents and search results are each counted from 0, among those of their kind in the request."""
    for kind in ("document", "search_result"):
        index = get(citation, f"{kind}_index")
        numbers = [number for number, block in enumerate(sent, 1) if get(block, "type") == kind]
        if isinstance(index, int) and numbers and _chunks(sent) is not None:
            return numbers[index] if 0 <= index < len(numbers) else len(sent) + 1
    return None


def _chunks(sent: list[Any]) -> list[Plain] | None:
    """None if one is a PDF or a file id, whose text is not in the request."""
    chunks = []
    for block in sent:
        source = get(block, "source")
        content = get(block, "content") or get(source, "content")
        if get(source, "type") == "text":
            content = get(source, "data")
        if content is None:
            return None
        if isinstance(content, list):
            content = "".join(get(part, "text") or "" for part in content)
        chunks.append({"text": content, "doc": source if isinstance(source, str) else get(block, "title")})
    return chunks
