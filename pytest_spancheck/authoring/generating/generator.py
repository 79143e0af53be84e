"""Draws spots evenly from the corpus and the archetypes, and keeps the questions that verify."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from random import Random
from typing import TypeVar

from pytest_spancheck.authoring.generating import code_spots, prose_spots, table_spots
from pytest_spancheck.authoring.generating.pack import Archetype, Pack, SpanKind
from pytest_spancheck.authoring.generating.passages import terms
from pytest_spancheck.authoring.generating.spot import Spot
from pytest_spancheck.authoring.generating.survey import Survey
from pytest_spancheck.authoring.generating.verify import Discard, Verifier
from pytest_spancheck.authoring.generating.wording import Complete, Draft, messages, read_reply, template_for
from pytest_spancheck.model.case import Case
from pytest_spancheck.suite.cases import derive_id

Item = TypeVar("Item")

_SELECTORS: Mapping[SpanKind, Callable[[Survey, str], Iterable[Spot]]] = {
    "purpose": code_spots.purposes,
    "documentation": code_spots.documentation,
    "default_value": code_spots.default_values,
    "constant": code_spots.constants,
    "call": code_spots.calls,
    "guard": code_spots.guards,
    "fact": prose_spots.facts,
    "altered_fact": prose_spots.altered_facts,
    "faq": prose_spots.faqs,
    "definition": prose_spots.definitions,
    "abbreviation": prose_spots.abbreviations,
    "table_cell": table_spots.cells,
    "statement": prose_spots.statements,
    "related_statements": prose_spots.related_statements,
}
_MODEL_PATIENCE = 6
"""An archetype is given up when this many of the model's questions in a row are discarded."""
_TEMPLATE_PATIENCE = 500
_LONGEST_ANSWER = 12


@dataclass(frozen=True, slots=True)
class Model:
    """The model that words questions."""

    name: str
    complete: Complete


class Generator:
    """The same corpus, pack, seed and replies give the same cases, in the same order."""

    def __init__(
        self, survey: Survey, pack: Pack, seed: int, model: Model | None = None, existing: Sequence[Case] = ()
    ) -> None:
        """`existing` holds the project's cases, whose questions are not to be asked again."""
        self.discards: Counter[str] = Counter()
        self.skipped: dict[str, str] = {}
        """Why an archetype has no case."""
        self._survey, self._pack, self._seed, self._model = survey, pack, seed, model
        self._verifier = Verifier(survey, [case.question for case in existing])
        self._select = cache(lambda kind, name: list(_SELECTORS[kind](survey, name)))

    def cases(self) -> Iterator[Case]:
        """Verified cases without ids, from each archetype in turn, until the corpus has no more."""
        streams = []
        for name, archetype in self._pack.archetypes.items():
            if archetype.questions or self._model:
                streams.append(self._cases_of(name, archetype))
            else:
                self.skipped[name] = "a model must word these (--model)"
        return _in_turn(streams)

    def _cases_of(self, name: str, archetype: Archetype) -> Iterator[Case]:
        model = self._model if archetype.prompt else None
        made = failures = 0
        for kind, spot in self._spots(name, archetype):
            text = template_for((archetype.about or [""]) if model else archetype.questions, spot)
            lacks_namesake = "has_namesake" in archetype.requires and not spot.has_namesake
            if text is None or lacks_namesake or self._verifier.is_used(spot):
                continue
            try:
                case = self._case(name, archetype, kind, Draft(spot, text, spot.answer), model)
            except Discard as discard:
                self.discards[str(discard)] += 1
                failures += 1
                if failures >= (_MODEL_PATIENCE + made if model else _TEMPLATE_PATIENCE):
                    break
            else:
                made, failures = made + 1, 0
                yield case
        if not made:
            self.skipped[name] = "no draft passed" if failures else "no passage that is left suits them"

    def _spots(self, name: str, archetype: Archetype) -> Iterator[tuple[SpanKind, Spot]]:
        """One from each document in turn, so that a long document does not crowd out the rest."""
        documents = [*self._survey.definitions, *self._survey.outlines]
        Random(f"{self._seed} {name}").shuffle(documents)

        def of_document(document: str) -> Iterator[tuple[SpanKind, Spot]]:
            random = Random(f"{self._seed} {name} {document}")
            kinds = [[(kind, spot) for spot in self._select(kind, document)] for kind in archetype.spans]
            yield from _in_turn(
                iter(random.sample(each, len(each))) for each in random.sample(kinds, len(kinds))
            )

        return _in_turn(map(of_document, documents))

    def _case(
        self, name: str, archetype: Archetype, kind: SpanKind, draft: Draft, model: Model | None
    ) -> Case:
        spot = draft.spot
        anchors = self._verifier.anchors(spot) if archetype.anchored else ()
        if model:
            texts = [self._survey.text(span) for span in spot.spans]
            worded = read_reply(
                model.complete(messages(self._pack.instructions, archetype, spot, texts)), spot
            )
            if worded is None:
                raise Discard("the model's reply holds no question")
            draft = worded
        self._verifier.accept(draft, archetype)
        distractors = self._survey.passages.outscoring(terms(draft.question), spot.spans) if anchors else 0
        short = draft.answer and len(draft.answer.split()) <= _LONGEST_ANSWER
        how = {
            "pack": self._pack.name,
            "span": kind,
            "by": model.name if model else "template",
            "seed": self._seed,
        }
        return Case(
            id="",
            question=draft.question,
            archetype=name,
            anchors=anchors,
            answer=draft.answer if short and not archetype.abstain else None,
            abstain=archetype.abstain or None,
            difficulty=min(5, archetype.difficulty + (distractors > 0) + (distractors >= 5)),
            meta={"generated": how},
        )


def with_ids(cases: Iterable[Case], existing: Iterable[Case]) -> list[Case]:
    """The cases, each with an id that no other in the project has."""
    taken, named = {case.id for case in existing}, []
    for case in cases:
        name, number = derive_id(case.question), 1
        while name in taken:
            number += 1
            name = f"{derive_id(case.question)}-{number}"
        taken.add(name)
        named.append(replace(case, id=name))
    return named


def _in_turn(streams: Iterable[Iterator[Item]]) -> Iterator[Item]:
    waiting = deque(streams)
    while waiting:
        stream = waiting.popleft()
        for item in stream:
            yield item
            waiting.append(stream)
            break
