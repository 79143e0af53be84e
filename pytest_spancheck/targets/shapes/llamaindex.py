"""LlamaIndex: a query or chat engine's response, or a retriever's nodes."""

import re
from collections.abc import Iterable

from pytest_spancheck.targets.shapes.fields import Plain, document_name, each, get, wrong_shape

_NUMBERED = re.compile(r"Source (\d+):\n")
_NO_NODES = "Empty Response"


def read(reply: object) -> Plain:
    if isinstance(reply, list | tuple):
        return {"chunks": _chunks(reply)}
    if get(reply, "source_nodes") is None:
        raise wrong_shape("llamaindex", "a response with `source_nodes`, or a list of nodes", reply)
    answer = get(reply, "response", "response_txt")
    if not answer and isinstance(stream := get(reply, "response_gen"), Iterable):
        answer = "".join(stream)
    chunks = _chunks(each(reply, "source_nodes"))
    return {"answer": answer, "chunks": chunks, "abstained": (answer == _NO_NODES and not chunks) or None}


def _chunks(nodes: Iterable[object]) -> list[Plain]:
    chunks = []
    for number, scored in enumerate(nodes, 1):
        node = get(scored, "node") or scored
        text = get(node, "text") or get(get(node, "text_resource"), "text") or get(node, "text")
        offsets = {"start": get(node, "start_char_idx"), "end": get(node, "end_char_idx")}
        label = _NUMBERED.match(text) if isinstance(text, str) else None
        if label and label[1] == str(number):
            # CitationQueryEngine's label. Older versions left the parent node's offsets on such a piece.
            text, offsets = text[label.end() :].removesuffix("\n"), {}
        doc = document_name(get(node, "metadata", "extra_info"))
        chunks.append({"text": text, "doc": doc, "score": get(scored, "score"), **offsets})
    return chunks
