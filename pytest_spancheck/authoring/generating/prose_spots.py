"""The places in prose that make good questions, one function a kind."""

import re
from collections.abc import Iterator

from pytest_spancheck.authoring.generating.clause import (
    DATE,
    DETERMINERS,
    POINTERS,
    PREPOSITIONS,
    is_noun_phrase,
    plain,
    uncapitalised,
)
from pytest_spancheck.authoring.generating.definition import LONGEST_ANCHOR
from pytest_spancheck.authoring.generating.facts import ask, stands_alone
from pytest_spancheck.authoring.generating.outline import Row, Sentence
from pytest_spancheck.authoring.generating.passages import terms
from pytest_spancheck.authoring.generating.spot import Spot
from pytest_spancheck.authoring.generating.survey import Survey
from pytest_spancheck.model.span import Span

_DEFINES = re.compile(
    r"(?P<term>[^,;:()]{2,60}?)(?: \([^()]{1,200}\))? "
    r"(?:(?P<be>is|are) (?:(?P<outright>defined as)|an?) |(?P<means>refers to|means) (?!that|of|to)).{20}"
)
_GLOSSARY = re.compile(r"\*\*(?P<term>[\w -]{2,50})(?::\*\*|\*\*:|\*\* [-–—]) (?:[Aa]n?|[Tt]he) .{20}")
_OPINION = re.compile(
    r" (?:is|are) an? (?:very|good|great|bad|big|key|major|bit|lot|little|must|result|important|significant|"
    r"critical|crucial|essential|excellent|perfect|common|part|member|summary|list|more|most|far|better)\b"
)
_ABBREVIATION = re.compile(r"\(([A-Z][A-Za-z]{0,4}[A-Z])s?\)")
_FIGURE = re.compile(r"[$€£]?-?\d[\d,.]*%?")
_LABEL = re.compile(r"[\w`][\w`'&/. -]{1,60}")
_RARE = 4
"""A word in so few sentences ties them to one topic."""


def facts(survey: Survey, name: str) -> Iterator[Spot]:
    """A sentence that a rule can turn into a question."""
    for sentence, span, text in _sentences(survey, name):
        fact = ask(plain(text), sentence.heading, survey.outlines[name].names)
        if fact and len(terms(fact.question)) >= 2:
            yield Spot((span,), {"question": fact.question}, fact.answer, sentence.heading)


def faqs(survey: Survey, name: str) -> Iterator[Spot]:
    """The sentence that follows a heading which is itself a question."""
    for sentence, span, text in _sentences(survey, name):
        question = re.sub(r"^(?:Q[:.]|\d+[.)]) ", "", plain(sentence.heading))
        asked = sentence.opens_section and question.endswith(("?", "？")) and len(terms(question)) >= 2
        if asked and stands_alone(question.rstrip("？")) and not text.endswith((":", "?")):
            yield Spot((span,), {"question": question}, context=sentence.heading)


def definitions(survey: Survey, name: str) -> Iterator[Spot]:
    """A sentence that says what a term is."""
    names = survey.outlines[name].names
    for sentence, span, text in _sentences(survey, name):
        if entry := _GLOSSARY.match(text):
            phrase = f'"{entry["term"]}"'
            yield Spot((span,), {"subject": phrase, "phrase": phrase}, context=sentence.heading)
        elif (found := _DEFINES.match(plain(text))) and text.endswith(".") and not _OPINION.search(text):
            words = found["term"].split()
            if len(words) > 5 or not is_noun_phrase(words) or not stands_alone(found["term"]):
                continue
            term = uncapitalised(found["term"], names)
            if found["outright"] or _is_term(term, found["be"], sentence.heading):
                fields = {"subject": term, "term": term, "be": found["be"] or "is"}
                unique = f"{fields['be']} {term}" if _is_defined_once(survey, found[0][: found.end("term")]) else ""
                yield Spot((span,), fields, context=sentence.heading, unique_name=unique)


def abbreviations(survey: Survey, name: str) -> Iterator[Spot]:
    """An abbreviation in brackets, after the words whose initials it is."""
    for sentence, span, text in _sentences(survey, name):
        for found in _ABBREVIATION.finditer(text):
            short, meaning = found[1], _spelled_out(found[1], text[: found.start()])
            if meaning and len(short) > 2:
                mentions = map(survey.text, survey.statements.holding(terms(short)))
                once = sum(bool(re.search(rf"\({short}s?\)", mention)) for mention in mentions) == 1
                fields = {"subject": short, "abbreviation": short}
                yield Spot((span,), fields, meaning, sentence.heading, unique_name=short if once else "")


def table_cells(survey: Survey, name: str) -> Iterator[Spot]:
    """A cell whose row and column both have a name."""
    for row in survey.outlines[name].rows if name in survey.outlines else ():
        label = plain(row.cells[0])
        regular = len(row.cells) == len(row.columns) == len(set(row.columns))
        if not (regular and _is_label(label)) or row.extent[1] - row.extent[0] > LONGEST_ANCHOR:
            continue
        for column, cell in zip(map(plain, row.columns[1:]), map(plain, row.cells[1:]), strict=True):
            if terms(cell) and (fields := _cell_fields(row, label, column, cell)):
                answer = cell.strip("`") if len(cell) <= 40 else None
                fields["cell"] = f'the "{column}" of "{label}"'
                yield Spot((Span(name, *row.extent),), fields, answer, " | ".join(row.columns))


def statements(survey: Survey, name: str) -> Iterator[Spot]:
    """A full sentence, in any language, that does not open by pointing at an earlier one."""
    for sentence, span, text in _sentences(survey, name):
        if _is_statement(text):
            yield Spot((span,), context=sentence.heading)


def related_statements(survey: Survey, name: str) -> Iterator[Spot]:
    """Two statements, in different documents, that share two words which few others have."""
    for spot in statements(survey, name):
        words = sorted(word for word in terms(survey.text(spot.spans[0])) if word.isalpha())
        rare = [word for word in words if 1 < survey.statements.frequency(word) <= _RARE]
        others = [span for word in rare for span in survey.statements.holding([word]) if span.doc != name]
        partners = (span for span in others if others.count(span) > 1 and _is_statement(survey.text(span)))
        if partner := next(partners, None):
            yield Spot((*spot.spans, partner))


def _sentences(survey: Survey, name: str) -> Iterator[tuple[Sentence, Span, str]]:
    for sentence in survey.outlines[name].sentences if name in survey.outlines else ():
        span = Span(name, *sentence.extent)
        if span.end - span.start <= LONGEST_ANCHOR:
            yield sentence, span, survey.text(span)


def _is_statement(text: str) -> bool:
    whole = text.endswith((".", "。")) and len(text) <= LONGEST_ANCHOR and len(terms(text)) >= 5
    return whole and POINTERS.isdisjoint(re.findall(r"\w+", text.lower())[:4]) and not re.search(r"[{}<|]", text)


def _is_term(term: str, be: str | None, heading: str) -> bool:
    """A name or a kind of thing, and not `the result` or `the goal of the trial`."""
    words = term.split()
    if be == "are" or not PREPOSITIONS.isdisjoint(words) or re.search(r"['’]s\b|^(?:you|my|each|every|all)\b", term):
        return False
    definite = words[0].lower() in DETERMINERS - {"a", "an"}
    return not definite or term[4:5].isupper() or "`" in term or terms(term) <= terms(heading)


def _is_defined_once(survey: Survey, term: str) -> bool:
    mentions = (plain(survey.text(span)) for span in survey.statements.holding(terms(term)))
    defined = (_DEFINES.match(mention) for mention in mentions)
    return sum(bool(found and terms(found["term"]) == terms(term)) for found in defined) == 1


def _spelled_out(short: str, before: str) -> str:
    """The words just before the bracket, if their initials are the abbreviation's letters."""
    letters, start = list(short.lower()), len(before)
    for word in reversed(list(re.finditer(r"[^\W\d_]+", before))):
        if not letters or before[word.end() : start] not in (" ", "-", "\n"):
            break
        if word[0][0].lower() == letters[-1]:
            letters.pop()
        elif word[0] not in ("of", "and", "for", "the", "in", "on", "to"):
            break
        start = word.start()
    return "" if letters or before[start - 1 : start] == "-" else " ".join(before[start:].split())


def _is_label(text: str) -> bool:
    words = text.lower().split()
    fits = _LABEL.fullmatch(text) and re.search(r"[^\W\d]{2}", text) and len(words) <= 6
    return bool(fits) and stands_alone(text) and words[0] not in ("total", "less", "add", "thereafter")


def _cell_fields(row: Row, label: str, column: str, cell: str) -> dict[str, str]:
    if re.fullmatch(DATE, column, re.IGNORECASE):
        # Statements have a row `other` or `beginning balance` each, and it says nothing out of its table.
        named = len(terms(label)) >= 3 and is_noun_phrase(label.split()) and not re.search(r"\d|balance", label)
        if not (named and _FIGURE.fullmatch(cell)):
            return {}
        plural = re.split(r" (?:of|for|in|on|from|to) ", label)[0].endswith("s") and not label.endswith("ss")
        period = f"{'in' if len(column.split()) < 3 else 'on'} {column}"
        return {"was": "were the" if plural else "was the", "row": uncapitalised(label, ()), "period": period}
    if not _is_label(column) or re.search(r"\d", column) or re.search(DATE, label, re.IGNORECASE):
        return {}
    if column.lower() in ("description", "meaning", "definition", "purpose"):
        return {"described": f"{label} for" if column.lower() in ("description", "purpose") else label}
    if column.lower() in ("notes", "comments", "details") or not _is_label(plain(row.columns[0])):
        return {}
    return {"column": uncapitalised(column, ()), "row": label} if is_noun_phrase(column.split()) else {}
