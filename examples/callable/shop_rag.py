"""A tiny RAG function. Put a call to your own in its place."""

import re
from pathlib import Path

PASSAGES = [
    {"doc": path.name, "text": paragraph.strip()}
    for path in sorted(Path(__file__).with_name("docs").glob("*.md"))
    for paragraph in path.read_text(encoding="utf-8").split("\n\n")
    if not paragraph.startswith("#")
]


def stems(text):
    return {word[:5] for word in re.findall(r"[a-z]{4,}", text.lower())}


def answer(question, top_k=3):
    def overlap(passage):
        return len(stems(question) & stems(passage["text"]))

    chunks = sorted(filter(overlap, PASSAGES), key=overlap, reverse=True)[:top_k]
    if not chunks:
        return {"answer": "I don't know.", "chunks": []}
    best = chunks[0]
    return {
        "answer": best["text"],
        "chunks": chunks,
        "citations": [{"quote": best["text"], "doc": best["doc"]}],
    }
