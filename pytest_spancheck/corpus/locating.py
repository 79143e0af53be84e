"""Finds where in the corpus a retrieved chunk came from, whatever the app has done to it."""

import html
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from pytest_spancheck.corpus.document import Document, DocumentError
from pytest_spancheck.corpus.naming import same_document
from pytest_spancheck.corpus.store import Corpus
from pytest_spancheck.model.response import Chunk
from pytest_spancheck.text.normalize import Normalized, normalize, skeleton
from pytest_spancheck.text.overlay import Overlay, overlays, quality, seed_length
from pytest_spancheck.text.search import positions

_HEADER = re.compile(
    r"\s*(?:(?:passage|search_document): ?)?(?:<(\w*metadata)>.{0,2000}?</\1>)?"
    r"\s*(?:(?:source|document|chunk|passage|context) ?\[?\d{1,3}\]?:)?\s*",
    re.IGNORECASE | re.DOTALL,
)
_TAG = re.compile(r"<(script|style)\b[^<>]*>[^<]*|</?[a-zA-Z!][^<>]*>")
_REPEATS = 1000
_PROBES = 12
_LAID_OVER = 12
"""Of documents that fit alike, as all do for a licence header, the likely ones come first."""
_OWN_SHARE = 0.5
"""A chunk is taken to be from the document that it names if this much of it is there."""
_ANOTHER_PASSAGE = 60
"""Letters left over that are worth looking for in other documents."""
_SHORT_PASSAGE = 30
"""Fewer are looked for only in the likely documents, down to this."""
_JOINED_DOCUMENTS = 10


@dataclass(frozen=True, slots=True)
class Match:
    """What a chunk holds of one document."""

    document: Document
    overlay: Overlay


Reading = tuple[Match, ...]
"""One account of a chunk: its main document, then any others that it joins passages from."""


def locate(chunk: Chunk, corpus: Corpus, likely: tuple[Document, ...] = ()) -> tuple[Reading, ...]:
    """Each equally good account of the chunk. `likely` documents are searched whatever the index says."""
    if chunk.doc and (readings := _in_named_document(chunk.text, chunk.doc, chunk.start, corpus)):
        return readings
    return _anywhere(chunk.text, chunk.doc, chunk.start, corpus, likely)


def without_header(text: str) -> str:
    """The text less a header that a well-known app or embedder puts first, and less blanks at its ends."""
    header = _HEADER.match(text)
    return text[header.end() if header else 0 :].rstrip()


@lru_cache(maxsize=20_000)
def _in_named_document(text: str, name: str, start: int | None, corpus: Corpus) -> tuple[Reading, ...]:
    named = _named(name, corpus)
    if named is None:
        return ()
    if exact := _exactly(text, start, [named]):
        return exact
    found = _fits(normalize(without_header(text)), named)
    return tuple((Match(named, fit),) for fit in found if fit.share >= _OWN_SHARE)


@lru_cache(maxsize=20_000)
def _anywhere(
    text: str, name: str | None, start: int | None, corpus: Corpus, likely: tuple[Document, ...]
) -> tuple[Reading, ...]:
    body = without_header(text)
    named = _named(name, corpus) if name else None
    first = [named, *likely] if named else likely
    holders = _holders(body, corpus, every=name is not None or start is not None)
    documents = list(dict.fromkeys([*first, *holders]))
    readings = _exactly(text, start, documents) or _approximately(body, corpus, tuple(first))
    if name:
        # Where the text repeats, the name settles it, even one that fits several documents.
        own = [r for r in readings if r[0].document is named or same_document(name, r[0].document.name)]
        return tuple([r for r in own if r[0].document is named] or own or readings)
    return readings


@lru_cache(maxsize=20_000)
def _holders(text: str, corpus: Corpus, *, every: bool = False) -> tuple[Document, ...]:
    """With no name or offset to choose among copies, two are enough to show that the text repeats."""
    candidates = corpus.candidates(text, near=False)
    text = text.replace("\r\n", "\n")
    return tuple(candidates if every else islice((each for each in candidates if text in each.text), 2))


def _named(name: str, corpus: Corpus) -> Document | None:
    resolved = corpus.resolve(name)
    try:
        return corpus.document(resolved) if resolved else None
    except DocumentError:
        return None


def _exactly(text: str, start: int | None, documents: list[Document]) -> tuple[Reading, ...]:
    if "\r" in text:
        text = text.replace("\r\n", "\n")
    forms = (text, text.strip(), without_header(text))
    if start is not None and start >= 0:
        for form in filter(str.strip, forms):
            hinted = [(document, _hinted(form, start, document.text)) for document in documents]
            if found := tuple(_whole(document, at, at + len(form)) for document, at in hinted if at >= 0):
                return found
    for form in dict.fromkeys(forms[1:]):
        places = ((d, at) for d in documents for at in islice(positions(form, d.text), _REPEATS))
        if found := tuple(_whole(document, at, at + len(form)) for document, at in places):
            return found
    return ()


def _hinted(text: str, start: int, source: str) -> int:
    """Where the text is, if at the hinted offset or after blanks there, which splitters often trim."""
    if source.startswith(text, start):
        return start
    window = source[start : start + 100]
    start += len(window) - len(window.lstrip())
    return start if source.startswith(text, start) else -1


def _whole(document: Document, start: int, end: int) -> Reading:
    return (Match(document, Overlay((start, end), ((start, end),))),)


def _approximately(text: str, corpus: Corpus, likely: tuple[Document, ...]) -> tuple[Reading, ...]:
    best = _best(text, [*likely, *corpus.candidates(text)])
    if not best:
        # A short passage under a header of an unknown form is too small a share of its chunk to fit.
        tails = (text.partition(mark)[2].strip() for mark in ("\n\n", "\n"))
        found = (_exactly(t, None, [*dict.fromkeys([*likely, *_holders(t, corpus)])]) for t in tails if t)
        return next(filter(None, found), ())
    others: list[Match] = []
    last = best[0]
    while (left := _letters_left(last.overlay)) >= _SHORT_PASSAGE and len(others) < _JOINED_DOCUMENTS:
        rest = last.overlay.rest
        more = _best(rest, [*likely, *corpus.candidates(rest)] if left >= _ANOTHER_PASSAGE else likely)
        if not more:
            break
        others.append(last := more[0])
    return tuple((match, *others) for match in best)


def _letters_left(fit: Overlay) -> int:
    return len(skeleton(fit.rest)) if len(fit.rest) >= _SHORT_PASSAGE else 0


def _best(text: str, among: Iterable[Document]) -> list[Match]:
    normalized = normalize(text)
    documents = _promising(normalized.skeleton.text, dict.fromkeys(among))
    fits = {document: _fits(normalized, document) for document in documents}
    best = max(map(quality, fits.values()), default=None)
    return [Match(d, fit) for d, found in fits.items() if quality(found) == best for fit in found]


def _promising(key: str, documents: Iterable[Document]) -> list[Document]:
    """Weeds out documents by a few probes, since laying a chunk over each would cost far more."""
    skeletons = {document: document.normalized.skeleton.text for document in documents}
    if whole := [document for document, text in skeletons.items() if key in text]:
        return whole[:_LAID_OVER]
    seed = seed_length(key)
    probes = [key[start : start + seed] for start in range(0, len(key), max(seed, len(key) // _PROBES))]
    scores = {document: sum(probe in text for probe in probes) for document, text in skeletons.items()}
    top = max(scores.values(), default=0)
    ranked = sorted(scores, key=lambda document: -scores[document])[:_LAID_OVER]
    return [document for document in scores if document in ranked and 2 * scores[document] >= top]


def _fits(text: Normalized, document: Document) -> list[Overlay]:
    found = overlays(text, document.normalized, extracted=document.extracted)
    if document.extracted and _TAG.search(text.source):
        # The app indexed the page's markup, where we read its text.
        bare = normalize(html.unescape(_TAG.sub(" ", text.source)))
        return max(found, overlays(bare, document.normalized, extracted=True), key=quality)
    return found
