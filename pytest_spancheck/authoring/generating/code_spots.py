"""The places in source code that make good questions, one function a kind."""

import re
from collections.abc import Iterator

from pytest_spancheck.authoring.generating.definition import LONGEST_ANCHOR, Definition, Extent, summary_text
from pytest_spancheck.authoring.generating.passages import terms
from pytest_spancheck.authoring.generating.spot import Spot
from pytest_spancheck.authoring.generating.survey import Survey
from pytest_spancheck.authoring.generating.verbs import BASE, PRESENT, third_person
from pytest_spancheck.model.span import Span

_CALLABLE = ("function", "method")
_NOT_A_DESCRIPTION = re.compile(
    r"(?i)^\W*(?:deprecated|todo|fixme|see|note|same as|like|alias|inherit|@|>>>|copyright|internal|for example)"
    r"|:$|[-=]{3}"
)
_LEANING = re.compile(r"(?i)\b(?:this|these|self|above|below|here|i\.e|e\.g|same|also|we|our)\b|[^\w\s`'\".,/()-]")
_SECOND_VERB = re.compile(r"(,? (?:and|or|then|and then)|,) ([a-z]+)(?= (?:an?|the|it|its|them|all|any|and|True|False|None)\b)")


def purposes(survey: Survey, name: str) -> Iterator[Spot]:
    """A documented function, to be found from what it does."""
    for definition, _ in _public(survey, name):
        summary = _summary(survey, definition)
        if definition.kind in _CALLABLE and len(terms(summary)) >= 4:
            action = _action(summary, definition.name)
            yield Spot(
                _spans(definition, definition.head),
                {"kind": definition.kind} | ({"action": action} if action else {}),
                answer=definition.name,
                identifiers=(definition.name,),
            )


def documentation(survey: Survey, name: str) -> Iterator[Spot]:
    """A documented function or type, asked about by name."""
    for definition, label in _public(survey, name):
        summary = _summary(survey, definition)
        if definition.kind != "constant" and len(terms(summary) - terms(definition.qualified)) >= 2:
            role = "function" if definition.kind in _CALLABLE else "type"
            field = "property" if definition.kind == "property" else role
            yield _named(survey, definition, label, definition.head, {field: label})


def default_values(survey: Survey, name: str) -> Iterator[Spot]:
    """A parameter whose default is a literal."""
    for definition, label in _public(survey, name):
        for part in definition.defaults:
            if (value := _plain_value(part.value)) and len(part.name) > 1 and not part.name.startswith("_"):
                fields = {"parameter": f"`{part.name}`", "setting": f"`{part.name}` by default in {label}"}
                yield _named(survey, definition, label, _from_signature(definition, part.extent), fields, value)


def constants(survey: Survey, name: str) -> Iterator[Spot]:
    """A named literal. One that only repeats its name is no question."""
    for definition, label in _public(survey, name):
        value = _plain_value(definition.value)
        fixed = definition.name.isupper() or name.endswith(".go")
        if value and fixed and len(definition.name) > 3 and not terms(value) <= terms(definition.qualified):
            fields = {"constant": label, "setting": label}
            yield _named(survey, definition, label, definition.extent, fields, value)


def guards(survey: Survey, name: str) -> Iterator[Spot]:
    """A condition under which a function fails."""
    for definition, label in _public(survey, name):
        for start, end in definition.guards:
            if end - start <= LONGEST_ANCHOR:
                yield _named(survey, definition, label, (start, end), {})


def calls(survey: Survey, name: str) -> Iterator[Spot]:
    """A call, with the documented function in another file that it can only mean."""
    for definition, label in _public(survey, name):
        for call in definition.calls:
            callees = survey.named.get(call.name, [])
            # A one-word name such as `get` may as well belong to a library.
            if len(callees) != 1 or len(terms(call.name)) < 2 or call.extent[1] - call.extent[0] > LONGEST_ANCHOR:
                continue
            callee = callees[0]
            if callee.doc != name and callee.kind in _CALLABLE and _summary(survey, callee):
                spans = _spans(definition, _from_signature(definition, call.extent)) + _spans(callee, callee.head)
                yield Spot(spans, {"subject": label}, callee.name, unique_name=definition.name)


def _public(survey: Survey, name: str) -> Iterator[tuple[Definition, str]]:
    """The definitions that a user may know of, each with the shortest label that means it alone."""
    for definition in survey.definitions.get(name, ()):
        constructor = definition.name in ("__init__", "constructor")
        if definition.owner.startswith("_") or (definition.name.startswith("_") and not constructor):
            continue
        alike = [other.doc for other in survey.named[definition.name] if other.owner == definition.owner]
        shown = f"`{definition.owner}()`" if constructor else f"`{definition.qualified}`"
        if len(alike) == 1:
            yield definition, shown
        elif alike.count(name) == 1:
            yield definition, f"{shown} in {name}"


def _named(
    survey: Survey, definition: Definition, label: str, extent: Extent, fields: dict[str, str], answer: str = ""
) -> Spot:
    return Spot(
        _spans(definition, extent),
        {"subject": label, **fields},
        answer or None,
        context=definition.qualified,
        unique_name=label.replace("`", "").replace("()", ""),
        identifiers=(definition.name,),
        has_namesake=survey.has_namesake(definition),
    )


def _spans(definition: Definition, extent: Extent) -> tuple[Span, ...]:
    return (Span(definition.doc, *extent),)


def _from_signature(definition: Definition, extent: Extent) -> Extent:
    """Take in the function's name too, if it is near."""
    start = definition.signature[0]
    return (start, extent[1]) if extent[1] - start <= LONGEST_ANCHOR // 2 else extent


def _summary(survey: Survey, definition: Definition) -> str:
    if definition.summary is None:
        return ""
    summary = summary_text(survey.corpus.document(definition.doc).text, definition.summary)
    return "" if _NOT_A_DESCRIPTION.search(summary) else summary


def _plain_value(literal: str) -> str:
    value = re.sub(r"^[a-zA-Z]{0,2}([\"'])(.*)\1$", r"\2", literal)
    return value if len(value) <= 60 and "\\" not in value and "\n" not in value and terms(value) else ""


def _action(summary: str, name: str) -> str:
    """`Parse a URL and return it.` as `parses a URL and returns it`; empty if it opens with no verb."""
    first, _, rest = summary.removeprefix(f"{name} ").rstrip(".").partition(" ")
    verb = first.lower()
    if verb in BASE:
        rest = re.sub(r"^(and|or) ([a-z]+)", _inflected, _SECOND_VERB.sub(_inflected, rest))
        verb = third_person(verb)
    # `Stream of bytes` and `List that is used` open with a noun.
    is_noun = re.match(r"(?:of|that|which|used|for|is|to be|\w+ (?:for|used|that) )\b", rest)
    balanced = rest.count("(") == rest.count(")") and rest.count("`") % 2 == 0
    sound = verb in PRESENT and balanced and len(rest.split()) <= 22 and not (is_noun or _LEANING.search(rest))
    return f"{verb} {rest}" if sound else ""


def _inflected(match: re.Match[str]) -> str:
    return f"{match[1]} {third_person(match[2])}" if match[2] in BASE else match[0]
