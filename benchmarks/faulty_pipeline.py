"""A real pipeline, made of bm25's chunker, index and answerer, into which one fault can be planted."""

import json
import random
import re
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import yaml

from pytest_spancheck.corpus.store import Corpus
from pytest_spancheck.model.settings import Settings
from pytest_spancheck.targets.bm25.answering import answer
from pytest_spancheck.targets.bm25.chunking import chunks
from pytest_spancheck.targets.bm25.index import Index

K = 5
WORD = re.compile(r"[\u4e00-\u9fff]|\w+")


def write_project(root, shared, name, count, seed):
    """A project of `count` questions from one labelled set. Anchors of a few words serve as gold answers."""
    lines = (shared / "labelled" / "spans.jsonl").read_text(encoding="utf-8").split("\n")
    rows = [row for row in map(json.loads, filter(None, lines)) if row["set"] == name]
    cases = [
        {
            "id": row["id"],
            "question": row["question"],
            "anchors": [{key: anchor[key] for key in ("doc", "start", "end")} for anchor in row["anchors"]],
            **({"answer": row["anchors"][0]["text"]} if name.startswith("xquad") else {}),
        }
        for row in random.Random(seed).sample(rows, count)
    ]
    (root / "cases").mkdir()
    (root / "cases" / "all.yaml").write_text(yaml.safe_dump({"cases": cases}), encoding="utf-8")
    return Settings(root=root, corpus=str((shared / "labelled" / "corpus" / name).resolve()), k=K)


@lru_cache(maxsize=8)
def cut(corpus, size):
    """The corpus in chunks. A Chinese character says about as much as three letters."""
    size = size // 3 if corpus.endswith("_zh") else size
    documents = Corpus(Path(corpus)).documents()
    return [chunk for document in documents for chunk in chunks(document, "fixed", size, size // 8)]


@lru_cache(maxsize=2)
def healthy_index(corpus):
    return Index(cut(corpus, 800))


def reworded(text, share, chance):
    """The text with a share of its words replaced by others of its own."""
    words = WORD.findall(text)
    return WORD.sub(lambda word: chance.choice(words) if chance.random() < share else word[0], text)


class Pipeline:
    """The seed draws how bad the fault is, how many chunks are shown, and whether they keep their names."""

    def __init__(self, corpus, seed, fault="none"):
        self.fault, self.seed = fault, seed
        chance = random.Random(seed)
        self.depth = chance.choice([K, 2 * K, 4 * K])
        self.named = chance.random() < 0.7
        self.share = chance.uniform(0.35, 0.8)
        self.pieces = cut(corpus, chance.choice([60, 90, 120]) if fault == "tiny_chunks" else 800)
        names = sorted({chunk.doc for chunk in self.pieces})
        struck = set(chance.sample(names, min(len(names) - 1, round(self.share * len(names)))))
        if fault == "missing_documents":
            self.index = Index(chunk for chunk in self.pieces if chunk.doc not in struck)
        elif fault == "stale_documents":
            self.index = Index(
                replace(chunk, text=reworded(chunk.text, 0.12, chance)) if chunk.doc in struck else chunk
                for chunk in self.pieces
            )
        else:
            self.index = Index(self.pieces) if fault == "tiny_chunks" else healthy_index(corpus)

    def ask(self, question):
        chance = random.Random(f"{self.seed} {question}")
        found = self.retrieve(question, chance)
        reply = answer(question, found, K, self.index)
        if self.fault == "ignored_context" and chance.random() < self.share:
            recalled = chance.choice(self.pieces).text[:200]
            reply = replace(reply, answer=recalled, citations=None, abstained=False)
        elif self.fault == "invented_quotes" and chance.random() < self.share:
            invented = [replace(each, quote=reworded(each.quote, 0.7, chance)) for each in reply.citations]
            reply = replace(reply, citations=invented)
        shown = [each if self.named else each.text for each in found]
        return replace(reply, chunks=shown)

    def retrieve(self, question, chance):
        query = question
        if self.fault == "degraded_matcher":
            # As with a mismatched analyser or embedding: most words are lost, or taken for others.
            other = WORD.findall(" ".join(chunk.text for chunk in chance.sample(self.pieces, 20)))
            lost = 0.4 + self.share / 2
            query = WORD.sub(lambda word: chance.choice(other) if chance.random() < lost else word[0], query)
        if self.fault != "shuffled_ranking":
            return self.index.search(query, self.depth)
        candidates = self.index.search(query, 4 * K)
        chance.shuffle(candidates)
        return candidates[: self.depth]
