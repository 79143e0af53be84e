"""Reads Kotaemon's information panel.

Documents' text is put into it unescaped, so it is not well-formed, and an HTML parser would eat
`a<b and b>c`. It is cut at the exact strings that Kotaemon writes instead.
"""

import html
import re
from collections.abc import Iterable
from dataclasses import dataclass

NOTHING_RETRIEVED = "No evidence found."

_START = re.compile(r"<details class='evidence' (?: open)?><summary>(?=\s*<i>)")
_HEAD = re.compile(
    r"\s*<i>(?P<title>[^\n]{0,2000}?)</i>(?P<scored> \[score: [^\]]{0,40}\])?"
    r'(?:\s*<a href="#" class="pdf-link".*?\[Preview\]\s*</a>)?\s*</summary>',
    re.DOTALL,
)
_PAGE = re.compile(r"\[Page ([^\]]*)\] ")
_KIND = re.compile(r"[A-Z][a-z_]* from ")
_SCORE = re.compile(r"Vectorstore score:</b> (-?\d{1,20}(?:\.\d+)?)<")
_CONTENT = "<div class='evidence-content'>"
_FIGURE = re.compile(r'<figure><img src="[^"]*"><br><p>(.*)</p></figure><br>', re.DOTALL)
_STORED = re.compile(r"<details class='evidence' ><summary>\[\d+/\d+\] ")
# In a code span or block, Markdown escapes Kotaemon's own tags.
_MARK = re.compile(
    r"(?:<|&lt;)(?:mark(?: id='mark-(?P<number>\d{1,9})')?|(?P<end>/)mark)(?:>|&gt;)(?(number)(?:【\d+】)?)"
)
_INLINE_TAG = re.compile(r'</?(?:strong|em|code|a)(?: (?:href|title|class)="[^"<>]*")*>')
_BLOCK_TAG = re.compile(
    r"</?(?:p|h[1-6]|[ou]l|li|pre|blockquote|table|thead|tbody|t[rhd]|[bh]r|img|figure)"
    r'(?: (?:style|align|start|alt|src|title)="[^"<>]*")*(?: /)?>'
)
_ENTITY = re.compile(r"&(?:\w{1,32}|#\d{1,7}|#[xX][0-9a-fA-F]{1,6});")


@dataclass(frozen=True, slots=True)
class Mark:
    """A highlighted stretch of an entry's text. Inline citations have a number."""

    start: int
    end: int
    number: int | None = None


@dataclass(frozen=True, slots=True)
class Entry:
    """A chunk as the panel shows it."""

    name: str
    """In the final panel this may start with a kind, as in `Table from report.xlsx`."""
    page: str | None
    text: str
    exact: bool = False
    """The text is as stored, not rendered as Markdown."""
    marks: tuple[Mark, ...] = ()
    scored: bool = False
    """It is from the final panel."""
    score: float | None = None
    """The vector store's; a keyword hit has none."""

    def is_from(self, other: "Entry") -> bool:
        """Whether this entry of the final panel names the file and page of one of the early panel."""
        kind = _KIND.match(self.name)
        return self.page == other.page and other.name in (self.name, kind and self.name[kind.end() :])


def read_panel(panel: str) -> list[Entry]:
    """The chunks, in the order shown. The mind map and warnings are left out."""
    return [_entry(head, block) for block in _START.split(panel)[1:] if (head := _HEAD.match(block))]


def ranked_entries(panels: Iterable[object]) -> list[Entry]:
    """The chunks in the order given to the model, from each state of the panel during one answer.

    They are listed one by one before the answer, and erased after it.
    """
    fullest = ""
    for panel in panels:
        if not isinstance(panel, str) or not panel.startswith(fullest):
            break
        fullest = panel
    return [entry for entry in read_panel(fullest) if not entry.scored]


def read_stored(page: str) -> list[str]:
    """The text of each chunk on a file's own page, where plain text is escaped and so exact."""
    bodies = (_body(block.partition("</summary>")[2]) for block in _STORED.split(page)[1:])
    return [_rendered(body) if "<" in body else _unescaped(body) for body in bodies if body]


def _entry(head: re.Match[str], block: str) -> Entry:
    title, body, score = head["title"], _body(block[head.end() :]), None
    if head["scored"]:
        scores, _, content = body.partition(_CONTENT)
        body, score = content.removesuffix("</div>"), _SCORE.search(scores)
    kind = _KIND.match(title) if head["scored"] else None
    page = _PAGE.match(title, kind.end() if kind else 0)
    figure = _FIGURE.fullmatch(body)
    text, marks = _without_marks(figure[1] if figure else body, exact=bool(figure))
    return Entry(
        name=title[page.end() :] if page else title,
        page=page[1] if page else None,
        text=text,
        exact=bool(figure) and not marks,
        marks=marks,
        scored=bool(head["scored"]),
        score=float(score[1]) if score else None,
    )


def _body(rest: str) -> str:
    return rest.rpartition("</details>")[0]


def _without_marks(body: str, *, exact: bool) -> tuple[str, tuple[Mark, ...]]:
    plain = str if exact else _rendered
    pieces: list[str] = []
    marks: list[Mark] = []
    done = size = 0
    opened: tuple[int, int | None] | None = None
    # Markdown drops some lines, and a closing tag with them, so the end of the text closes a mark too.
    for tag in [*_MARK.finditer(body), None]:
        pieces.append(plain(body[done : tag.start() if tag else len(body)]))
        size += len(pieces[-1])
        if opened:
            marks.append(Mark(opened[0], size, opened[1]))
        if tag:
            done = tag.end()
            opened = None if tag["end"] else (size, int(tag["number"]) if tag["number"] else None)
    return "".join(pieces), tuple(marks)


def _rendered(body: str) -> str:
    return _unescaped(_BLOCK_TAG.sub("", _INLINE_TAG.sub("", body.replace("<br>", "\n"))))


def _unescaped(text: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
