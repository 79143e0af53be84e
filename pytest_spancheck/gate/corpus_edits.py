"""Notices edits to the corpus that no anchor has noticed."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256

from pytest_spancheck.corpus.document import DocumentError
from pytest_spancheck.corpus.store import Corpus
from pytest_spancheck.model.baseline import Baseline, CorpusPrint

# Outside strict mode an edit is only a note, which is not worth reading a larger corpus for.
_FEW_DOCUMENTS = 300
_FEW_CHARACTERS = 3_000_000
_DIGITS = 12


@lru_cache(maxsize=1)
def fingerprint(corpus: Corpus) -> CorpusPrint:
    """Read the whole corpus, and sum it up."""
    digest, documents, characters = sha256(), 0, 0
    for document in corpus.documents():
        digest.update(f"{document.name}\t{document.sha256}\n".encode(errors="backslashreplace"))
        documents += 1
        characters += len(document.text)
    return CorpusPrint(digest.hexdigest()[:_DIGITS], documents, characters)


def hashes(corpus: Corpus, names: Iterable[str], digits: int | None = _DIGITS) -> dict[str, str]:
    """The hash of each named document that can be read."""
    found = {}
    for name in sorted(names):
        with suppress(DocumentError):
            found[name] = corpus.document(name).sha256[:digits]
    return found


def changed_documents(corpus: Corpus, recorded: Mapping[str, str]) -> list[str]:
    """The documents that no longer have the hash, or the start of one, that was recorded."""
    now = hashes(corpus, recorded, digits=None)
    return [name for name, digest in recorded.items() if not now.get(name, "").startswith(digest)]


def edits(baseline: Baseline, corpus: Corpus, *, strict: bool) -> list[str]:
    """What has changed since a baseline was made."""
    if changed := changed_documents(corpus, baseline.documents):
        return changed
    before = baseline.corpus
    if before and (strict or (before.documents <= _FEW_DOCUMENTS and before.characters <= _FEW_CHARACTERS)):
        return [] if fingerprint(corpus) == before else ["documents that no case is anchored in"]
    return []
