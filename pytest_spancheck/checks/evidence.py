"""The texts in which one response's citations are looked for: its chunks, and whole documents."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from pytest_spancheck.checks.quotes import Place, Quote
from pytest_spancheck.corpus.document import Document, DocumentError
from pytest_spancheck.corpus.naming import same_document
from pytest_spancheck.corpus.store import Corpus
from pytest_spancheck.model.response import Response
from pytest_spancheck.model.verdict import Excerpt
from pytest_spancheck.text.normalize import Normalized, normalize

_SURROUNDINGS = 80
_NEAR_DOCUMENTS = 12


@dataclass(frozen=True, slots=True, eq=False)
class Retrieved:
    """A chunk, with its number counted from 1 and the name that the target gave it."""

    number: int
    name: str | None
    text: str
    normalized: Normalized

    def where(self, offset: int) -> str:
        """A place for messages."""
        return f"chunk {self.number} ({self.name})" if self.name else f"chunk {self.number}"


Source = Retrieved | Document


@dataclass(frozen=True, slots=True)
class Found:
    """A stretch of a chunk or a document."""

    source: Source
    place: Place

    @property
    def text(self) -> str:
        """The stretch itself."""
        return self.source.text[self.place.start : self.place.end]

    def excerpt(self) -> Excerpt:
        """The stretch with what surrounds it, for reports."""
        text, start, end = self.source.text, self.place.start, self.place.end
        before, after = text[max(0, start - _SURROUNDINGS) : start], text[end : end + _SURROUNDINGS]
        return Excerpt(before, text[start:end], after, self.source.where(start))


class Evidence:
    """A response's chunks, and the corpus or else the documents that the response brought along."""

    def __init__(self, response: Response, corpus: Corpus | None) -> None:
        self.exposed = response.chunks is not None
        self.chunks = [
            Retrieved(number, chunk.doc, chunk.text, normalize(chunk.text))
            for number, chunk in enumerate(response.chunks or (), 1)
        ]
        self._corpus = corpus
        self._documents = response.documents
        self._named: dict[str, list[Retrieved]] = {}

    @cached_property
    def corpora(self) -> list[Corpus]:
        """Where names are looked up, in order. The first is the one that is searched."""
        brought = Corpus.of_texts(self._documents) if self._documents else None
        return [corpus for corpus in (self._corpus, brought) if corpus is not None]

    def chunk(self, number: int | None) -> Retrieved | None:
        """The chunk that a marker points at."""
        return self.chunks[number - 1] if number is not None and 0 < number <= len(self.chunks) else None

    def resolve(self, name: str) -> str | None:
        """Our name for the document that the target means."""
        return next(filter(None, (corpus.resolve(name) for corpus in self.corpora)), None)

    def document(self, name: str | None) -> Document | None:
        """The document that the target means, if there is one and it can be read."""
        for corpus in self.corpora if name else ():
            if ours := corpus.resolve(name or ""):
                with suppress(DocumentError):
                    return corpus.document(ours)
        return None

    def same(self, wanted: str, name: str) -> bool:
        """Whether `name` means the wanted document."""
        if wanted == name:
            return True
        ours = self.resolve(wanted)
        return self.resolve(name) == ours if ours else same_document(wanted, name)

    def chunks_named(self, name: str) -> list[Retrieved]:
        """The chunks that the target says are from this document."""
        if name not in self._named:
            self._named[name] = [chunk for chunk in self.chunks if chunk.name and self.same(name, chunk.name)]
        return self._named[name]

    def candidates(self, quote: Quote, *, near: bool) -> Iterator[Document]:
        """The documents that may hold a quote or, if `near`, the few that may hold something like it."""
        if not self.corpora:
            return iter(())
        if near:
            return islice(self.corpora[0].candidates(quote.bare), _NEAR_DOCUMENTS)
        return self.corpora[0].candidates(max(quote.pieces, key=len), near=False)
