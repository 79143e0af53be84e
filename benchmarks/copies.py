"""The lexical judge on sentences copied from their evidence: as they are, and with one thing changed."""

import random
import re
import sys
from collections import defaultdict

import labelled

from pytest_spancheck.judges.base import Pair
from pytest_spancheck.judges.lexical import judge_pair

# The benchmark has its own simple idea of a sentence, a number and a name, so as not to share the judge's.
SENTENCE = re.compile(r"(?<=[a-z0-9)]{3}\.) +(?=[A-Z])")
NUMBER = re.compile(r"(?<![\w.,\[])\d+(?![\w\]])")
NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]{2,}(?: [A-Z][a-z]{2,})*\b")
VERB = re.compile(r"\b(?:is|are|was|were|will|can|could|would|should)\b")
NEGATION = re.compile(r" (?:not|never)\b(?! only)")


def passages(shared, *, tuning):
    """Paragraphs of Wikipedia, and the web passages of the support rows."""
    found = [row["evidence"] for row in labelled.read(shared, "support", tuning=tuning)]
    for path in sorted((shared / "labelled" / "corpus" / "xquad_en").iterdir()):
        if labelled.is_held_out(path.name) != tuning:
            found += path.read_text(encoding="utf-8").split("\n\n")
    return list(dict.fromkeys(found))


def put(sentence, match, text):
    return sentence[: match.start()] + text + sentence[match.end() :]


def changes(sentence, passage, all_names, chance):
    """Each kind of change that the sentence allows. Any digit of a number may be the one that changes."""
    yield "unchanged", sentence
    yield "unchanged but for case and the final stop", sentence.lower().rstrip(".")
    if found := list(NUMBER.finditer(sentence)):
        match = chance.choice(found)
        digits = list(match[0])
        place = chance.randrange(len(digits))
        digits[place] = chance.choice([digit for digit in "123456789" if digit != digits[place]])
        yield "number", put(sentence, match, "".join(digits))
    if found := list(NAME.finditer(sentence)):
        others = [name for name in chance.sample(all_names, 20) if name not in sentence]
        yield "name", put(sentence, chance.choice(found), others[0])
        if others := [
            name
            for name in NAME.findall(passage)
            if not set(name.split()) & set(re.findall(r"\w+", sentence))
        ]:
            yield (
                "name, to another of the passage",
                put(sentence, chance.choice(found), chance.choice(others)),
            )
    if match := NEGATION.search(sentence):
        yield "negation", put(sentence, match, "")
    elif match := VERB.search(sentence):
        yield "negation", put(sentence, match, f"{match[0]} not")


def main():
    options = labelled.parser(__doc__).parse_args()
    chance = random.Random(0)
    texts = passages(options.shared, tuning=options.tuning)
    all_names = sorted({name for text in texts for name in NAME.findall(text)})
    rival = labelled.rival()
    ours, theirs = defaultdict(list), defaultdict(list)
    for text in texts:
        parts = (part.strip() for line in text.split("\n") for part in SENTENCE.split(line))
        whole = [part for part in parts if 5 <= len(part.split()) <= 60 and re.fullmatch(r"[A-Z].*\.", part)]
        for kind, claim in changes(chance.choice(whole), text, all_names, chance) if whole else ():
            holds = kind.startswith("unchanged")
            ours[kind].append(judge_pair(Pair(claim, (text,))).status == ("pass" if holds else "fail"))
            if rival:
                theirs[kind].append(labelled.rival_supports(rival, claim, text) == holds)
    figures = {kind: labelled.share(flags) for kind, flags in ours.items()}
    floors = {kind: 0.99 if kind.startswith("unchanged") else 0.95 for kind in figures if "," not in kind}
    for kind in sorted(figures):
        wanted = "pass" if kind.startswith("unchanged") else "fail"
        beside = f" (spancheck: {labelled.share(theirs[kind]):.1%})" if rival else ""
        print(f"{kind}: {figures[kind]:.1%} of {len(ours[kind])} {wanted}{beside}")
    return labelled.verdict(figures, floors, {})


if __name__ == "__main__":
    sys.exit(main())
