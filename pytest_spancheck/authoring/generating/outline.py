"""The structure of a prose document: its headings, sentences and tables."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from pytest_spancheck.authoring.generating.definition import Extent
from pytest_spancheck.corpus.document import Document
from pytest_spancheck.text.sentences import split_sentences

# An exported transcript or log keeps its line ends as the two characters `\n`.
_LINE = re.compile(r"(?P<text>(?:[^\n\\]|\\(?!n))*+)(?:\n|\\n|\Z)")
_HEADING = re.compile(r" {0,3}(?:#{1,6}|(?:= ?){1,6}) (?P<title>.+)")
_RULE = re.compile(r"[-=~^*_:|+ ]{3,}")
_ITEM = re.compile(r"\s*(?:[-*+•>]|\d{1,3}[.)])\s+")
_WRAPPED = 45
"""A line shorter than this was ended by its writer, not by wrapping."""


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence, with the heading that it stands under."""

    extent: Extent
    heading: str
    opens_section: bool


@dataclass(frozen=True, slots=True)
class Row:
    """A table's row, with the table's first row."""

    extent: Extent
    heading: str
    columns: tuple[str, ...]
    cells: tuple[str, ...]


@dataclass
class Outline:
    """What questions can be asked about in one document."""

    document: Document
    sentences: list[Sentence] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)

    @cached_property
    def names(self) -> frozenset[str]:
        """The words that keep their capital inside a sentence."""
        seen = Counter(re.findall(r"(?<=[a-z,] )[A-Za-z]+", self.document.text))
        return frozenset(word for word, count in seen.items() if word[0].isupper() and count > seen[word.lower()])


def read_outline(document: Document) -> Outline:
    """Read Markdown, wiki or plain text. Code blocks are left out."""
    outline, text = Outline(document), document.text
    heading, fresh = "", False
    columns: tuple[str, ...] = ()
    for start, end in _blocks(text):
        block = text[start:end]
        title = _HEADING.fullmatch(block)
        if _is_row(block):
            cells = tuple(cell.strip() for cell in re.split(r"(?<!\\)\|", block.strip().strip("|")))
            if columns:
                outline.rows.append(Row((start, end), heading, columns, cells))
            columns = columns or cells
            columns = () if text.startswith("\n\n", end) else columns
        elif title or re.match(r"\n(?:===|---|~~~|\^\^\^)", text[end : end + 4]):
            heading, fresh, columns = (title["title"] if title else block).strip("#=* "), True, ()
        else:
            for first, last in split_sentences(block):
                outline.sentences.append(Sentence((start + first, start + last), heading, fresh))
                fresh = False
            columns = ()
    return outline


def _blocks(text: str) -> Iterator[Extent]:
    """Each heading, table row, list item and paragraph. Wrapped lines are joined."""
    block: Extent | None = None
    fenced = continues = False
    for line in _LINE.finditer(text):
        content, (start, end) = line["text"], line.span("text")
        fence = content.lstrip().startswith("```")
        fenced ^= fence
        skipped = fence or fenced or not content.strip() or _RULE.fullmatch(content)
        alone = _is_row(content) or _HEADING.fullmatch(content)
        item = _ITEM.match(content)
        if block and continues and not (skipped or alone or item):
            block = block[0], end
        else:
            if block:
                yield block
            block = None if skipped else (start + (item.end() if item else 0), end)
        continues = not alone and len(content) >= _WRAPPED and text.startswith("\n", end)
    if block:
        yield block


def _is_row(line: str) -> bool:
    return " | " in line or (line.lstrip().startswith("|") and line.count("|") > 2)
