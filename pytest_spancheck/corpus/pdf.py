"""Draws the text from a PDF, page by page."""

import logging
from itertools import accumulate
from pathlib import Path

from pypdf import PdfReader
from pypdf.errors import DependencyError, FileNotDecryptedError

from pytest_spancheck.corpus.document import Document, DocumentError

# With no handler, each flaw that pypdf works around would be printed in the middle of our output.
logging.getLogger("pypdf").addHandler(logging.NullHandler())


def read_pdf(path: Path, name: str, limit: int) -> Document:
    """The pages' text, joined by line breaks, so that a word or sentence may run on to the next page."""
    pages: list[str] = []
    try:
        for page in PdfReader(path).pages:
            pages.append(page.extract_text().replace("\0", "").rstrip() + "\n")
            limit -= len(pages[-1])
            if limit < 0:
                break
    except FileNotDecryptedError:
        raise DocumentError(f"{name} is encrypted with a password. Save a copy without one.") from None
    except DependencyError as error:
        raise DocumentError(f"{name} is encrypted: {error}. Run `pip install cryptography`.") from None
    except Exception as error:  # On a damaged file pypdf raises almost any built-in error, beside its own.
        raise DocumentError(f"{name} is damaged, or not a PDF ({error}). Export it again.") from error
    if limit < 0:
        raise DocumentError(f"{name} is too big: its text passes the limit on page {len(pages)}. Split it.")
    # A font's character map may give halves of surrogate pairs, which no file or terminal accepts.
    pages = [page.encode("utf-8", "replace").decode("utf-8") for page in pages]
    text = "".join(pages)
    if not text.strip():
        raise DocumentError(f"{name} has no text layer, so it is probably a scan. Run OCR on it.")
    return Document(name, text, extracted=True, pages=list(accumulate(map(len, pages[:-1]), initial=0)))
