"""A real pipeline, made of bm25's chunker, index and answerer, into which one fault can be planted."""

import json
import random
import re
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import yaml

from pytest_spancheck import Chunk, Citation
from pytest_spancheck.corpus.store import Corpus
from pytest_spancheck.model.settings import Settings
from pytest_spancheck.targets.bm25.answering import answer
from pytest_spancheck.targets.bm25.chunking import chunks
from pytest_spancheck.targets.bm25.index import Index
from pytest_spancheck.text.sentences import split_sentences

K = 5
FAULTS = {
    "tiny_chunks": ("chunker", ("overlapping", "mid_word", "sentences")),
    "missing_documents": ("index", ("many", "a_few")),
    "stale_documents": ("index", ("reworded", "touched_up")),
    "degraded_matcher": ("retriever", ("words_lost", "query_cut_short", "random")),
    "shuffled_ranking": ("ranker", ("candidates", "shown", "reversed")),
    "ignored_context": ("generator", ("recalls", "recalls_and_quotes", "generic", "refuses")),
    "invented_quotes": ("citations", ("reworded", "made_up", "one_word", "also_in_the_answer")),
}
"""Each fault's component, and the manners in which it is planted."""
GENERIC = "It depends on many factors, and most experts recommend asking a qualified professional."
MADE_UP = "Independent studies have repeatedly confirmed this finding since 1987."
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


def tiny_chunks(corpus, manner, chance):
    if manner == "overlapping":
        return cut(corpus, chance.choice([60, 90, 120]))
    size = chance.choice([80, 120, 160]) // (3 if corpus.endswith("_zh") else 1)
    pieces = []
    for document in Corpus(Path(corpus)).documents():
        text = document.text
        steps = [(at, min(len(text), at + size)) for at in range(0, len(text), size)]
        for start, end in split_sentences(text) if manner == "sentences" else steps:
            pieces.append(Chunk(text[start:end], document.name, start, end))
    return pieces


def aged(text, manner, chance):
    """An earlier edition of the text."""
    if manner == "reworded":
        return reworded(text, 0.12, chance)
    return re.sub(r"\d+", lambda number: str(int(number[0]) + 1), reworded(text, 0.03, chance))


class Pipeline:
    """The seed draws how bad the fault is, how many chunks are shown, and whether they keep their names."""

    def __init__(self, corpus, seed, fault="none", manner=""):
        self.fault, self.manner, self.seed = fault, manner, seed
        chance = random.Random(seed)
        self.depth = chance.choice([K, 2 * K, 4 * K])
        self.named = chance.random() < 0.7
        self.share = chance.uniform(0.35, 0.8)
        self.pieces = tiny_chunks(corpus, manner, chance) if fault == "tiny_chunks" else cut(corpus, 800)
        names = sorted({chunk.doc for chunk in self.pieces})
        share = 0.3 if manner == "a_few" else self.share
        struck = set(chance.sample(names, min(len(names) - 1, round(share * len(names)))))
        if fault == "missing_documents":
            self.index = Index(chunk for chunk in self.pieces if chunk.doc not in struck)
        elif fault == "stale_documents":
            self.index = Index(
                replace(chunk, text=aged(chunk.text, manner, chance)) if chunk.doc in struck else chunk
                for chunk in self.pieces
            )
        else:
            self.index = Index(self.pieces) if fault == "tiny_chunks" else healthy_index(corpus)

    def ask(self, question):
        chance = random.Random(f"{self.seed} {question}")
        query = self.degraded(question, chance) if self.fault == "degraded_matcher" else question
        found = self.shuffled(query, chance) if self.fault == "shuffled_ranking" else self.search(query)
        reply = answer(question, found, K, self.index)
        if self.fault == "ignored_context" and chance.random() < self.share:
            reply = self.ignoring(reply, chance)
        elif self.fault == "invented_quotes" and chance.random() < self.share:
            reply = self.inventing(reply, chance)
        return replace(reply, chunks=[each if self.named else each.text for each in found])

    def search(self, query):
        return self.index.search(query, self.depth)

    def degraded(self, question, chance):
        """As with a mismatched analyser or embedding: most words are lost, or taken for others."""
        if self.manner == "query_cut_short":
            return question[: len(question) // 3]
        other = WORD.findall(" ".join(chunk.text for chunk in chance.sample(self.pieces, 20)))
        lost = 1 if self.manner == "random" else 0.4 + self.share / 2
        return WORD.sub(lambda word: chance.choice(other) if chance.random() < lost else word[0], question)

    def shuffled(self, query, chance):
        """`candidates` shows only the first few of those that it has shuffled."""
        if self.manner == "candidates":
            found = self.index.search(query, 4 * K)
            return chance.sample(found, len(found))[: self.depth]
        found = self.index.search(query, max(self.depth, 2 * K))
        return found[::-1] if self.manner == "reversed" else chance.sample(found, len(found))

    def ignoring(self, reply, chance):
        if self.manner == "refuses":
            return replace(reply, answer="I don't know.", citations=None, abstained=None)
        piece = chance.choice(self.pieces)
        said = GENERIC if self.manner == "generic" else piece.text[:200].rsplit(" ", 1)[0]
        citations = [Citation(said, piece.doc)] if self.manner == "recalls_and_quotes" else None
        return replace(reply, answer=said, citations=citations, abstained=False)

    def inventing(self, reply, chance):
        def invented(quote):
            if self.manner == "one_word":
                return f"{quote[: len(quote) // 2]} never {quote[len(quote) // 2 :]}"
            return MADE_UP if self.manner == "made_up" else reworded(quote, 0.7, chance)

        citations = [replace(each, quote=invented(each.quote)) for each in reply.citations]
        if self.manner == "also_in_the_answer" and citations:
            reply = replace(reply, answer=f'{reply.answer}\n\nThe source says: "{citations[0].quote}"')
        return replace(reply, citations=citations)
