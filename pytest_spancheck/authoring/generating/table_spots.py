"""The cells of tables that make good questions."""

import re
from collections.abc import Container, Iterator

from pytest_spancheck.authoring.generating.clause import DATE, is_noun_phrase, plain, uncapitalised
from pytest_spancheck.authoring.generating.definition import LONGEST_ANCHOR
from pytest_spancheck.authoring.generating.outline import Row
from pytest_spancheck.authoring.generating.passages import terms
from pytest_spancheck.authoring.generating.spot import Spot
from pytest_spancheck.authoring.generating.standing import stands_alone
from pytest_spancheck.authoring.generating.survey import Survey
from pytest_spancheck.model.span import Span

_FIGURE = re.compile(r"[$€£]?-?\d[\d,.]*%?")
_LABEL = re.compile(r"[\w`][\w`'&/. -]{1,60}")
_LEDGER = re.compile(r"(?i)\b(?:balance|beginning|ending|thereafter|less|subtotal)\b")
_PROSE_COLUMNS = ("notes", "note", "comment", "comments", "details", "example", "examples", "link", "total")


def cells(survey: Survey, name: str) -> Iterator[Spot]:
    """A cell whose row and column both have a name."""
    rows = survey.outlines[name].rows if name in survey.outlines else []
    # The rows of a ledger are steps in one sum, and mean nothing on their own.
    ledgers = {row.columns for row in rows if _LEDGER.search(row.cells[0])}
    for row in rows:
        label = plain(row.cells[0])
        regular = len(row.cells) == len(row.columns) == len(set(row.columns)) and row.columns not in ledgers
        if not (regular and _is_label(label)) or row.extent[1] - row.extent[0] > LONGEST_ANCHOR:
            continue
        for column, cell in zip(map(plain, row.columns[1:]), map(plain, row.cells[1:]), strict=True):
            if (
                terms(cell)
                and not re.search(r"\d \(\d", cell)
                and (fields := _fields(row, label, column, cell, survey.names))
            ):
                answer = cell.strip("`") if len(cell) <= 40 else None
                fields["subject"] = f"the {column} of {label}"
                key = plain(row.columns[0])
                shown = f"{f'{key}: ' if _is_label(key) else ''}{label}; {column}: {cell}"
                yield Spot(_spans(name, row), fields, answer, shown=shown, group=f"{name} {row.columns}")


def _spans(name: str, row: Row) -> tuple[Span, ...]:
    """Of several values in a row, only the header tells which is which."""
    return tuple(
        Span(name, *extent) for extent in ([row.extent, row.header] if row.cells[2:] else [row.extent])
    )


def _is_label(text: str) -> bool:
    words = text.lower().split()
    fits = _LABEL.fullmatch(text) and re.search(r"[^\W\d]{2}", text) and len(words) <= 6
    return bool(fits) and stands_alone(text) and words[0] not in ("total", "less", "add", "thereafter")


def _fields(row: Row, label: str, column: str, cell: str, names: Container[str]) -> dict[str, str]:
    if re.fullmatch(DATE, column, re.IGNORECASE):
        # Statements have a row `other` or `beginning balance` each, and it says nothing out of its table.
        named = len(terms(label)) >= 3 and is_noun_phrase(label.split()) and not re.search(r"\d| and ", label)
        if not (named and _FIGURE.fullmatch(cell)):
            return {}
        plural = re.split(r" (?:of|for|in|on|from|to) ", label)[0].endswith("s") and not label.endswith("ss")
        period = f"{'in' if len(column.split()) < 3 else 'on'} {column}"
        return {"was": "were the" if plural else "was the", "row": uncapitalised(label, ()), "period": period}
    if not _is_label(column) or re.search(r"[\d`]", column) or re.search(DATE, label, re.IGNORECASE):
        return {}
    if column.lower() in ("description", "meaning", "definition", "purpose"):
        return {"described": f"{label} for" if column.lower() in ("description", "purpose") else label}
    if column.lower() in _PROSE_COLUMNS or not _is_label(plain(row.columns[0])):
        return {}
    if column in names or (column[0].islower() and not column.islower()):
        return {"described": f"{label} for {column}"}  # `Linux` heads a case, and names no property.
    # `Supported` and `Required` head a yes or a no, and name no property.
    if (
        not is_noun_phrase(column.split())
        or re.search(r"(?:ed|able)$", column)
        or re.match(r"\w+ed to ", label)
        or not is_noun_phrase(label.split())
    ):
        return {}
    return {"column": uncapitalised(column, ()), "row": label}
