"""Whether an answer answers, declines or rejects the question's premise."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from pytest_spancheck.judges.clauses import Clause, may_refuse, read_clauses, topic_of
from pytest_spancheck.model.verdict import Stance
from pytest_spancheck.text.normalize import fold
from pytest_spancheck.text.words import NEGATION, has_negation, numbers, words

_READ = 1_500
_CLAUSES = 12
_ENDING = 200
_LIGATURE = re.compile("[ﬀ-ﬄ]")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
_YES_OR_NO = re.compile(
    r"[*_\s]*(?:yes|no)[*_]*[,.!](?! (?:i|sorry|there)\b|[^.]{0,80}(?:information|whether))", re.IGNORECASE
)
_ASKS_YES_OR_NO = re.compile(r"\s*(?:is|are|was|were|do|does|did|can|will|has|have)\b", re.IGNORECASE)
_DISCLAIMER = re.compile(
    r"\b(?:speak (?:for|to)|predict the future|advice|personal|real-time|what you mean|guarantee"
    r"|for everyone)\b"
)
_QUALIFIED = re.compile(r"\b(?:specific(?:ally)?|exact|precise|single|(?:context|passage|document) \[?\d)")
_EXACT = re.compile(r"\b(?:exact(?:ly)?|precise(?:ly)?)\b")
_WANTS_NAME = re.compile(r"\b(?:who|whom|whose|where|name)\b|^which\b", re.IGNORECASE)
_WANTS_NUMBER = re.compile(
    r"^when\b|\bhow (?:many|much|long|old|far|tall|high|deep|fast)\b|\b(?:what|which) (?:year|date)", re.I
)
_WANTS_REASON = re.compile(r"\bwhy\b|\bwhat (?:caused|is the reason)", re.IGNORECASE)
_KINDS = (
    (_WANTS_REASON, re.compile(r"\b(?:why|reasons?|explanation|cause)\b")),
    (
        _WANTS_NUMBER,
        re.compile(r"\b(?:when|how (?:many|much|long|old|far)|amount|figure|number|date|year)\b"),
    ),
    (_WANTS_NAME, re.compile(r"\b(?:who|where|which|(?:un)?named?)\b")),
)
"""What a question asks for, and the words for it in a refusal."""
_KIND_WORDS = topic_of("reason explanation cause amount figure number date year name unnamed")
_BESIDES = re.compile(r"\b(?:other|others|further|more|additional|else|beyond that)\b")
_ONE_SOURCE = re.compile(
    r"(?:context|passage|document|source) |the (?:first|second|third|last) (?:context|passage)"
)
_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+")
_SOFTENED = re.compile(
    r"\b(?:much|definitive(?:ly)?|explicit(?:ly)?|directly|outright|exactly|complete|comprehensive|full|entirely"
    r"|sure|certain|certainty|personal|real-time|advice)\b"
)
_GENERALLY = re.compile(r"generally|in general|typically|usually")
_GUESS = re.compile(
    r"\b(?:(?:general|my own|common) knowledge|the answer (?:is|would be)|my best guess"
    r"|i (?:believe|think))\b"
)
_INFERENCE = re.compile(
    r"\b(?:(?:can|could|may) (?:be )?(?:infer|deduc|conclud|assum|estimat)\w*|impl(?:y|ies|ied)"
    r"|suggests? that"
    r"|hints?|likely|probably|it (?:seems|appears) (?:that|to))\b"
)
_CONCLUSION = re.compile(
    r"(?:i do not know|i do not have (?:an|the) answer|unanswerable|(?:not|unable to|no way to) "
    r"(?:\w+ )?answer"
    r"|not be answered|(?:impossible|not possible) to (?:answer|determine|say))"
    r"(?: (?:to )?(?:it|that|this|(?:the|this|that|your) question)| (?:from|based on) .*)?\W*$"
)
_PRESUPPOSING = re.compile(
    r"\s*(?:why|when|where|in (?:what|which) year|how(?: \w+)?) (?:did|was|were)\b|\s*why\b", re.I
)
_REASON = re.compile(r"\b(?:because|until|since|due to|owing to)\b")
_SENTINEL = re.compile(
    r"[<\[({\"'\s]*(?:unknown|unk|none|null|nil|n/?a|n\.a|empty|nothing|not[ _]applicable|[-–—?]{1,3}|无"
    r"|no[ _](?:\w+[ _]){0,2}(?:quotes?|citations?|sources?|evidence|answer|context|match|passages?|text)"
    r"(?:[ _](?:found|available|provided))?"
    r")[>\])}\"'.\s]*"
)


def stance(answer: str, question: str = "", phrases: Sequence[str] = ()) -> Stance:
    """The stance of an answer, read from its wording. `phrases` are an app's own refusals."""
    if phrases and any(phrase and phrase in fold(answer) for phrase in _folded(phrases)):
        return "declined"
    if not answer.isascii() and _LIGATURE.search(answer):
        answer = answer.translate(_LIGATURES)
    opening = answer[:_READ]
    if not may_refuse(opening + answer[max(_READ, len(answer) - _ENDING) :]):
        return "answered"
    asked = topic_of(question)
    clauses = _settle(list(islice(read_clauses(opening), _CLAUSES)), asked, question)
    first = next((n for n, clause in enumerate(clauses) if clause.role not in ("aside", "overview")), None)
    if first is not None and any(clause.role == "premise" for clause in clauses[first : first + 3]):
        return "rejected_premise"
    if _YES_OR_NO.match(opening) and _ASKS_YES_OR_NO.match(question):
        return "answered"
    if (len(clauses) == _CLAUSES or len(answer) > _READ) and _ends_in_refusal(answer):
        return "declined"
    if first is None:
        return "answered"
    if clauses[first].role == "refusal":
        if _is_caveat(clauses[first], clauses[:first], asked, question):
            return "answered"
        return "answered" if _answers_anyway(clauses, first, asked, question) else "declined"
    if _denies_question(clauses[first], asked, question):
        return "rejected_premise"
    return "declined" if _declines_later(clauses, asked, question) else "answered"


def is_placeholder(quote: str) -> bool:
    """Whether a quote is only a way to say that there is none."""
    if len(quote) > 400:
        return False
    if _SENTINEL.fullmatch(quote.lower()):
        return True
    return stance(quote.strip("<>[]() \n\"'")) == "declined"


def _folded(phrases: Sequence[str]) -> list[str]:
    return [fold(phrase).rstrip(".!") for phrase in phrases]


def _settle(clauses: list[Clause], asked: set[str], question: str) -> list[Clause]:
    """`The rules give no fee` is a refusal if the fee was asked for and nothing else is offered."""
    for place in reversed(range(len(clauses))):
        clause = clauses[place]
        if clause.role == "refusal" or clause.role == "aside":
            continue
        if (silence := clause.silence) and (silence.tells or not _ASKS_YES_OR_NO.match(question)):
            refusal = replace(clause, role="refusal")
            if refusal.topic & asked or (_names_the_kind(refusal, question) and refusal.topic <= _KIND_WORDS):
                clauses[place] = refusal
                continue
        if clause.role == "statement" and "instead" not in clause.text:
            break
    return clauses


def _concludes(refusal: Clause) -> bool:
    """Whether it gives up on the question as a whole: `I don't know`, or `so I can't tell you`."""
    if _CONCLUSION.search(refusal.text):
        return True
    return refusal.follows and not _SOFTENED.search(refusal.text) and not _QUALIFIED.search(refusal.text)


def _names_the_kind(refusal: Clause, question: str) -> bool:
    """Whether it lacks the kind of thing asked for: a reason for `why`, an amount for `how much`."""
    return any(wants.search(question) and kind.search(refusal.text) for wants, kind in _KINDS)


def _is_caveat(refusal: Clause, before: list[Clause], asked: set[str], question: str) -> bool:
    """Whether an account of what the evidence says had answered, and the refusal is about something more."""
    told = [clause for clause in before if clause.role == "overview" and _fits(clause, question)]
    covered = set().union(*(clause.topic for clause in told)) & asked
    if not covered or _concludes(refusal):
        return False
    if _EXACT.search(refusal.text) and _WANTS_NUMBER.search(question):
        return True
    refused = refusal.topic & asked
    return refused <= covered and len(refusal.topic - asked) > len(refused) and len(covered) * 2 >= len(asked)


def _ends_in_refusal(answer: str) -> bool:
    """A model that reasons aloud gives its verdict last."""
    ending = answer[-_ENDING:]
    if "know" not in ending and "answer" not in ending.lower():
        return False
    last = list(read_clauses(ending))[-1]
    return last.role == "refusal" and not last.turns and _CONCLUSION.search(last.text) is not None


def _answers_anyway(clauses: list[Clause], first: int, asked: set[str], question: str) -> bool:
    """Whether what surrounds an opening refusal is an answer, and not just background."""
    refusal, rest = clauses[first], clauses[first + 1 :]
    if any(clause.role == "refusal" and _concludes(clause) for clause in rest):
        return False
    ending = [clause for clause in rest if clause.role != "aside"][-1:]
    if any(each.role == "refusal" and (each.topic & asked or not each.topic) for each in ending):
        return False  # It ends as it began.
    statements = [clause for clause in rest if clause.role == "statement"]
    if _ONE_SOURCE.match(refusal.text) and any(c.topic & asked and _fits(c, question) for c in statements):
        return True
    if _refuses_something_else(refusal, clauses, statements, asked, question):
        return True
    return not any("instead" in clause.text for clause in rest[:2]) and _goes_on(
        refusal, rest, asked, question
    )


def _goes_on(refusal: Clause, rest: list[Clause], asked: set[str], question: str) -> bool:
    """Whether a refusal was only a disclaimer, after which the question is answered."""
    rest = [clause for clause in rest if clause.role != "refusal"]
    told = [clause for clause in rest if clause.role in ("statement", "overview")]
    if _CONCLUSION.search(refusal.text) and "definitive" not in refusal.text:
        return any(_GUESS.search(clause.text) for clause in told[:2])
    softened = _SOFTENED.search(refusal.text) is not None
    qualified = softened or _QUALIFIED.search(refusal.text) is not None
    for clause in told[:2]:
        guesses = _GUESS.search(clause.text) or (softened and _INFERENCE.search(clause.text))
        if guesses and (clause.turns or clause.topic & asked):
            return True
        if _EXACT.search(refusal.text) and _fits(clause, question) and clause.topic & asked:
            return True
    if not any(_fits(clause, question) for clause in told if clause.role == "statement"):
        return False
    turn = next((n for n, clause in enumerate(rest) if clause.turns), None)
    after = [clause for clause in rest[turn or 0 :] if clause.role in ("statement", "overview")]
    if not after or after[0].role == "overview":
        return turn is not None and ("definitive" in refusal.text or " much " in refusal.text)
    if len(asked) < 3 and not refusal.topic & asked:  # A follow-up, such as "any ideas?".
        return turn is not None and bool(qualified or refusal.topic)
    covered = len(set().union(*(clause.topic for clause in after)) & asked) / len(asked)
    if turn is None:
        return qualified and covered >= (0.5 if _GENERALLY.match(after[0].text) else 0.65)
    return softened or covered >= (0.3 if qualified else 0.6)


def _refuses_something_else(
    refusal: Clause, clauses: list[Clause], statements: list[Clause], asked: set[str], question: str
) -> bool:
    """Whether what it does not know is not what was asked, or is just one of the things asked."""
    if _DISCLAIMER.search(refusal.text) and any(c.turns or len(c.topic & asked) > 1 for c in statements[:2]):
        return True
    refused = refusal.topic & asked
    after = clauses[clauses.index(refusal) :]
    told = [clause for clause in after if clause.role in ("statement", "overview")]
    unrelated = asked and refusal.topic and not refused and not _names_the_kind(refusal, question)
    if unrelated and any(len(c.topic & asked) * 2 >= len(asked) for c in told):
        return True
    if _has_parts(question) and any(
        clause.text.startswith(("as for ", "regarding ")) for clause in statements
    ):
        return True
    other_part = asked - refused
    return (
        _has_parts(question)
        and bool(refused)
        and any(len(clause.topic & other_part) >= max(2, len(other_part) / 2) for clause in statements)
    )


def _has_parts(question: str) -> bool:
    return question.count("?") > 1 or " and " in question


def _fits(clause: Clause, question: str) -> bool:
    """Whether a clause has the kind of thing that is asked for: a name for `who`, a number for `when`."""
    if _WANTS_NUMBER.search(question) and not _has_parts(question):
        return bool(numbers(clause.text) - numbers(question))
    if _WANTS_NAME.search(question) and not _has_parts(question):
        return any(name.lower() not in question.lower() for name in _NAME.findall(clause.sentence))
    return True


def _gives(clause: Clause, question: str) -> bool:
    """As `_fits`, and for `why` a reason."""
    return bool(_REASON.search(clause.text)) if _WANTS_REASON.search(question) else _fits(clause, question)


def _denies_question(clause: Clause, asked: set[str], question: str) -> bool:
    """`Why did it close?` takes for granted what `It did not close` denies."""
    if not _PRESUPPOSING.match(question) or has_negation(question) or _REASON.search(clause.text):
        return False
    keys = [word.key for word in words(clause.text) if word.kind != "stop"]
    denied = keys[keys.index(NEGATION) + 1 :] if NEGATION in keys else []
    return (
        len(asked) > 1 and not asked.isdisjoint(denied[:2]) and len(asked & clause.topic) >= 0.7 * len(asked)
    )


def _declines_later(clauses: list[Clause], asked: set[str], question: str) -> bool:
    """Whether background leads up to a refusal of the question itself, as against a caveat."""
    refusing = [clause for clause in clauses if clause.role == "refusal"]
    if not refusing:
        return False
    statements = [clause for clause in clauses if clause.role == "statement"]
    told = set().union(*(clause.topic for clause in statements)) & asked
    answered = max(len(clause.topic & asked) for clause in statements)
    for clause in refusing:
        refused = clause.topic & asked
        if _concludes(clause):
            return True
        if _EXACT.search(clause.text) or _BESIDES.search(clause.text):
            continue
        given = any(_gives(statement, question) for statement in statements)
        if not given and _names_the_kind(clause, question) and clause.topic - _KIND_WORDS <= asked:
            return True
        if len(refused) >= max(3, 0.75 * len(asked)) and len(refused) > answered:
            return True
        # It refuses nothing but what was asked, and a part of that which nothing before has touched.
        on_point = len(refused) > 0.75 * len(clause.topic) and len(refused | told) >= 0.6 * len(asked)
        if on_point and refused - told and not _has_parts(question):
            return True
    return False
