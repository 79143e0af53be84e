"""Whether a target that reads PDFs with another extractor is scored as if it used ours.

For each PDF in a folder, and each of pdfminer.six, pypdf and poppler's pdftotext (if installed):

placed      its chunks, given with no name or offsets, that are located on their true page
hit         our sentences that are hit, when the chunks of their page are retrieved
false hit   the same sentences that are hit, when only the chunks of a page nearby are
quotes      its sentences that, pasted into a case as a quote, are found on their true page
"""

import argparse
import logging
import random
import shutil
import subprocess
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pypdf
from pdfminer.high_level import extract_text

from pytest_spancheck.checks.retrieval import measure
from pytest_spancheck.corpus.anchors import occurrences
from pytest_spancheck.corpus.document import Document
from pytest_spancheck.corpus.locating import locate
from pytest_spancheck.corpus.store import Corpus
from pytest_spancheck.model.case import Anchor, Case
from pytest_spancheck.model.response import Chunk, Response
from pytest_spancheck.model.settings import Settings
from pytest_spancheck.model.span import Passage, Span
from pytest_spancheck.targets.bm25.chunking import chunks
from pytest_spancheck.text.sentences import split_sentences

MEASURES = ("placed", "hit", "false hit", "quotes")
SAMPLE = 150


def pdftotext(path):
    return subprocess.run(["pdftotext", path, "-"], capture_output=True, check=True).stdout.decode()


EXTRACTORS = {
    "pdfminer.six": lambda path: extract_text(path).split("\f"),
    "pypdf": lambda path: [page.extract_text() for page in pypdf.PdfReader(path).pages],
    **({"pdftotext": lambda path: pdftotext(path).split("\f")} if shutil.which("pdftotext") else {}),
}


def cut(page):
    return [Chunk(chunk.text) for chunk in chunks(Document("", page), "fixed", 800, 100)]


def sentences(page):
    """Those of a length that people quote, less the dotted lines of a table of contents."""
    return [
        (start, end)
        for start, end in split_sentences(page.replace("\n", " "))
        if 60 <= len(page[start:end].encode()) <= 400 and page[end - 1] in ".。" and ". ." not in page
    ]


def sampled(items):
    return random.Random(0).sample(items, min(SAMPLE, len(items)))


def is_hit(corpus, document, extent, retrieved):
    passage = Passage(document.name, document.text[slice(*extent)], Span(document.name, *extent))
    case = Case("", "", anchors=(Anchor(document.name, passage.text),), k=len(retrieved) + 1)
    return measure(case, [passage], Response(chunks=retrieved), corpus, Settings()).hit


def outcomes(corpus, document, theirs):
    """A measure's name and whether it held, for each thing that is tried."""
    pages = list(pairwise([*document.pages, len(document.text)]))
    theirs = theirs[: len(pages)]

    def is_on(number, start, end):
        return start < pages[number][1] and pages[number][0] < end

    for number, chunk in sampled([(n, chunk) for n, page in enumerate(theirs) for chunk in cut(page)]):
        main = [reading[0] for reading in locate(chunk, corpus)]
        yield (
            "placed",
            any(match.document is document and is_on(number, *match.overlay.main) for match in main),
        )
    ours = [
        (number, (first + start, first + end))
        for number, (first, last) in enumerate(pages)
        for start, end in sentences(document.text[first:last])
    ]
    for number, extent in sampled(ours):
        yield "hit", is_hit(corpus, document, extent, cut(theirs[number]))
        if len(pages) > 1 and len(occurrences(document.text[slice(*extent)], document)) == 1:
            yield "false hit", is_hit(corpus, document, extent, cut(theirs[number - 1]))
    quotes = [(n, page[start:end]) for n, page in enumerate(theirs) for start, end in sentences(page)]
    for number, quote in sampled(quotes):
        yield "quotes", any(is_on(number, place.start, place.end) for place in occurrences(quote, document))


def show(label, counts):
    cells = [(counts[name, True], counts[name, True] + counts[name, False]) for name in MEASURES]
    print(f"{label:42}" + "".join(f"{held:>6}/{of:<5}{held / max(1, of):6.1%}" for held, of in cells))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path, help="a folder of PDF files")
    corpus = Corpus(parser.parse_args().folder)
    logging.disable(logging.WARNING)
    print(" " * 42 + "".join(f"{name:>18}" for name in MEASURES))
    for extractor, read in EXTRACTORS.items():
        total = Counter()
        for document in corpus.documents():
            if document.name.lower().endswith(".pdf"):
                counts = Counter(outcomes(corpus, document, read(corpus.root / document.name)))
                show(f"  {document.name[:38]}", counts)
                total += counts
        show(extractor, total)
    for cause in corpus.unreadable.values():
        print(f"Left out: {cause}")


if __name__ == "__main__":
    main()
