"""Whether an answer answers, declines or rejects the question's premise."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from pytest_spancheck.judges import refusals
from pytest_spancheck.judges.claims import plain_text
from pytest_spancheck.model.verdict import Stance
from pytest_spancheck.text.normalize import fold
from pytest_spancheck.text.sentences import split_sentences
from pytest_spancheck.text.words import content_words, has_negation, language

Role = Literal["refusal", "premise", "aside", "overview", "statement"]

_READ = 1_500
_CLAUSES = 8
_CONTRACTIONS = {
    "can't": "can not",
    "cannot": "can not",
    "won't": "will not",
    "n't": " not",
    "dont ": "do not ",
    "i'm": "i am",
    "i've": "i have",
    "i'd": "i would",
    "there's": "there is",
    "that's": "that is",
    "it's": "it is",
}
_QUOTED = re.compile(r'(?<=\w )["“][^"“”]{1,200}["”](?=,? \w)')
_CONTRAST = (
    r"(?:but|however|although|though|while|that said|nevertheless|still|yet|aber|jedoch|mais|pero|mas|но)\b"
    r"|但是?|不过|然而"
)
_TURN = re.compile(rf"(?:[,;，；—] ?| - )(?={_CONTRAST})| (?=but )|; ")
_OPENS_TURN = re.compile(rf"(?:{_CONTRAST}),? ?")
_PREAMBLE = re.compile(
    r"[-*>\s]*(?:(?:(?:i am |we are )?(?:so |very )?(?:sorry|afraid)|i apologi[sz]e|apologies|unfortunately|hmm+"
    r"|well|answer|response|therefore|so|thus)\b[,:.]? ?)*"
)
_CONDITION = re.compile(r"(?:if|when|unless|where|in case)\b(?!.*\bi (?:am|do|can)\b)")
_ASIDE = re.compile(
    r"#|.*[?？]$|\W*$|(?:sure|certainly|of course|hello|hi|okay|ok)\W*$|thank|(?:great|good) question"
    r"|that is an? \w+ question|as an ai|i (?:understand|appreciate|see\W*$)|(?:for|about) (?:the|any) (?:confusion|inconvenience)"
    r"|(?:sure,? )?i (?:would|will|am)(?: be)? (?:happy|glad)|let me|i (?:have )?(?:looked|searched|checked|reviewed|read|went)"
    r"|please|feel free|i (?:would )?(?:recommend|suggest)|i can (?:help|assist|answer|try|look)|if you"
    r"|(?:you (?:\w+ ){1,4})?(?:contact|check|consult|ask|try|refer|visit|reach out|rephras)|for (?:more|further|accurate)"
    r"|it (?:would|may|might|is) (?:be )?(?:best|advisable|recommended|helpful)"
    r"|(?:es )?tut mir leid\W*$|entschuldigung\W*$|(?:je suis )?désolée?\W*$|lo siento\W*$|desculpe\W*$|mi dispiace\W*$"
    r"|извините\W*$|к сожалению\W*$|.{0,3}(?:抱歉|对不起)\W*$|申し訳.{0,8}$|すみません\W*$|죄송합니다\W*$"
)
_OVERVIEW = re.compile(
    rf"(?:(?:the|these|this|your|all)(?: \w+)? {refusals.SOURCE}(?: \w+){{0,2}}|they|it)(?: (?:only|mainly|do|does|also))? "
    r"(?:discuss|focus|cover|describe|talk|deal|(?:is|are) about|concern|relate|mention|list|give|only"
    r"|(?:contain|provide|include)s?(?: \w+)? (?:information|details))|(?:the|your) question (?:is|asks)|you are asking"
)
_SOFTENED = re.compile(
    r"\b(?:much|definitive(?:ly)?|explicit(?:ly)?|directly|exactly|complete|comprehensive|full|entirely"
    r"|sure|certain|certainty|personal|real-time|advice)\b"
)
_VENTURE = re.compile(
    r"\b(?:(?:can|could|may) (?:be )?(?:infer|deduc|conclud|assum|estimat)|impl(?:y|ies|ied)|suggests? that|hints?"
    r"|(?:general|my own|common) knowledge|the answer (?:is|would be)|my best guess|i (?:believe|think)"
    r"|(?:most )?likely|probably|it (?:seems|appears) (?:that|to))\b"
)
_CONCLUSION = re.compile(
    r"(?:i do not know|i do not have (?:an|the) answer|unanswerable|(?:not|unable to|no way to) (?:\w+ )?answer"
    r"|not be answered)(?: (?:to )?(?:it|that|this|(?:the|this|that|your) question)| from .*| based on .*)?\W*$"
)
_PRESUPPOSING = re.compile(
    r"\s*(?:why|when|where|in (?:what|which) year|how(?: \w+)?) (?:did|was|were)\b|\s*why\b", re.I
)
_DENIAL = re.compile(
    r"\b(?:never|(?:did|was|were|does|do|is|are|has|have) (?:not|no))\b(?!.*\b(?:because|until|since)\b)"
)
_SENTINEL = re.compile(
    r"[<\[({\"'\s]*(?:unknown|unk|none|null|nil|n/?a|n\.a|empty|nothing|not[ _]applicable|[-–—?]{1,3}|无"
    r"|no[ _](?:\w+[ _]){0,2}(?:quotes?|citations?|sources?|evidence|answer|context|match|passages?|text)(?:[ _](?:found|available|provided))?"
    r")[>\])}\"'.\s]*"
)
# The words with which a refusal is made, as against those that say what it is about.
_REFUSING = content_words(
    "know information specific provide document context mention contain say specify answer question sorry "
    "find able unable given passage source text detail regarding based available state exact enough sure "
    "include cover tell many much long unfortunately"
)


@dataclass(frozen=True, slots=True)
class _Clause:
    text: str
    role: Role
    turns: bool
    """It opens with `but` or `however`."""

    @property
    def topic(self) -> set[str]:
        return content_words(self.text) - _REFUSING


def stance(answer: str, question: str = "", phrases: Sequence[str] = ()) -> Stance:
    """The stance of an answer, read from its wording. `phrases` are an app's own refusals."""
    if phrases and any(phrase and phrase in fold(answer) for phrase in _folded(phrases)):
        return "declined"
    opening = answer[:_READ]
    if not _CUE.search(opening.lower()) and opening.isascii():
        return "answered"
    clauses = list(islice(_clauses(opening), _CLAUSES))
    first = next((n for n, clause in enumerate(clauses) if clause.role not in ("aside", "overview")), None)
    if first is None:
        return "answered"
    if any(clause.role == "premise" for clause in clauses[first : first + 3]):
        return "rejected_premise"
    asked = content_words(question) - _REFUSING
    if clauses[first].role == "refusal":
        return "answered" if _answers_anyway(clauses, first, asked, question) else "declined"
    if _denies_question(clauses[first], asked, question):
        return "rejected_premise"
    return "declined" if _declines_later(clauses, asked) else "answered"


def is_placeholder(quote: str) -> bool:
    """Whether a quote is only a way to say that there is none."""
    if len(quote) > 400:
        return False
    if _SENTINEL.fullmatch(quote.lower()):
        return True
    return stance(quote.strip("<>[]() \n\"'")) == "declined"


_CUE = re.compile(
    r"\b(?:no|un|n/a|ne|ni|ke|ge|ou|be|la|si|in[sc]|mis|id|bil|br|in[t]e|ti|emp|fa|cann|dont|decl|only|assum|pre|con[ft]|mix|myth|imposs|off-|abs|think)|n't"
)


def _folded(phrases: Sequence[str]) -> list[str]:
    return [fold(phrase).rstrip(".!") for phrase in phrases]


def _clauses(answer: str) -> Iterator[_Clause]:
    for start, end in split_sentences(answer):
        sentence = plain_text(answer[start:end]).lower().replace("’", "'").replace("ʼ", "'")
        for short, full in _CONTRACTIONS.items():
            sentence = sentence.replace(short, full)
        # Words in quotation marks, such as a title or an error message, are not the speaker's own.
        for part in _TURN.split(_QUOTED.sub("it", sentence)):
            turn = _OPENS_TURN.match(part)
            text = _PREAMBLE.sub("", part[turn.end() :] if turn else part, count=1)
            yield _Clause(text, _role(text), turn is not None)


def _role(text: str) -> Role:
    if not _CONDITION.match(text) and not text.endswith("?"):
        if refusals.FALSE_PREMISE.search(text):
            return "premise"
        if any(p.search(text) for p in (refusals.SPEAKER, refusals.UNANSWERABLE, refusals.SILENCE)):
            return "refusal"
        if (
            not text.isascii() or len(text) < 200 or language(text) != "english"
        ) and refusals.OTHER_LANGUAGES.search(text):
            return "refusal"
    if _ASIDE.match(text):
        return "aside"
    return "overview" if _OVERVIEW.match(text) else "statement"


def _answers_anyway(clauses: list[_Clause], first: int, asked: set[str], question: str) -> bool:
    """Whether what surrounds an opening refusal is an answer, and not just background."""
    refusal, rest = clauses[first], clauses[first + 1 :]
    if any(clause.role == "refusal" and _CONCLUSION.search(clause.text) for clause in rest):
        return False
    told = [clause for clause in clauses if clause.role in ("statement", "overview")]
    statements = [clause for clause in rest if clause.role == "statement"]
    refused = refusal.topic & asked
    if asked and refusal.topic and not refused and any(len(c.topic & asked) * 2 >= len(asked) for c in told):
        return True  # What it does not know is not what was asked.
    if question.count("?") > 1 or " and " in question:
        other_part = asked - refused
        if refused and any(len(c.topic & other_part) >= max(2, len(other_part) / 2) for c in statements):
            return True
    if any("instead" in clause.text for clause in rest):
        return False
    turn = next((n for n, clause in enumerate(rest) if clause.turns and clause.role != "refusal"), None)
    if turn is None:
        return any(_VENTURE.search(clause.text) and clause.topic & asked for clause in statements[:1])
    after = [clause for clause in rest[turn:] if clause.role in ("statement", "overview")]
    if not after or _VENTURE.search(after[0].text):
        return bool(after)
    if after[0].role == "overview":
        return False
    if _SOFTENED.search(refusal.text) or not asked:
        return bool(_SOFTENED.search(refusal.text) or refusal.topic)
    return len(set().union(*(clause.topic for clause in after)) & asked) >= 0.6 * len(asked)


def _denies_question(clause: _Clause, asked: set[str], question: str) -> bool:
    """`Why did it close?` takes for granted what `It did not close` denies."""
    if not _PRESUPPOSING.match(question) or has_negation(question) or not _DENIAL.search(clause.text):
        return False
    return len(asked) > 1 and len(asked & clause.topic) >= 0.7 * len(asked)


def _declines_later(clauses: list[_Clause], asked: set[str]) -> bool:
    """Whether background leads up to a refusal of the question itself, as against a caveat."""
    answered = max(len(clause.topic & asked) for clause in clauses if clause.role == "statement")
    for clause in clauses:
        if clause.role == "refusal":
            refused = len(clause.topic & asked)
            if _CONCLUSION.search(clause.text) or (
                refused >= max(3, 0.75 * len(asked)) and refused > answered
            ):
                return True
    return False
