"""Ways to break a reply, ways to change it harmlessly, and the styles in which apps cite.

A change takes a Subject and returns a Response, or None where it has nothing to work on.
"""

import re
import textwrap
from dataclasses import dataclass, replace
from random import Random

from pytest_spancheck import Chunk, Citation, Response

REFUSALS = (
    "I don’t know.",
    "Sorry, the provided documents do not contain that information.",
    "I'm unable to answer this from the context given.",
    "There is no mention of this in the sources.",
)
WORD = re.compile(r"[\u4e00-\u9fff]|[^\W\d_\u4e00-\u9fff]+")
NUMBER = re.compile(r"(?<![A-Za-z_\d])\d+(?![A-Za-z_\d])")


@dataclass
class Subject:
    """A good reply, whose every citation has a quote, a document, a claim and a chunk."""

    reply: Response
    anchors: list
    """The spans where the answer is."""
    documents: dict
    k: int
    chance: Random

    def touches(self, chunk):
        return any(s.doc == chunk.doc and s.start < chunk.end and chunk.start < s.end for s in self.anchors)

    def recited(self, **changes):
        """The reply with its first citation changed."""
        first, *rest = self.reply.citations
        return replace(self.reply, citations=[replace(first, **changes), *rest])


def with_claims(reply):
    """Quotes that name their document and claim, and an `abstained` flag."""
    return replace(reply, citations=[replace(each, chunk=None) for each in reply.citations])


def with_quotes(reply):
    """Quotes that name their document. Claims and stance have to be read from the answer."""
    citations = [Citation(each.quote, each.doc) for each in reply.citations]
    return replace(reply, citations=citations, abstained=None)


def with_markers(reply):
    """Markers such as [1] in the answer, and no quotes."""
    answer = "\n\n".join(f"{each.claim} [{each.chunk}]" for each in reply.citations) or reply.answer
    return replace(reply, answer=answer, citations=None, abstained=None)


def drop_the_right_chunk(subject):
    kept = [chunk for chunk in subject.reply.chunks if not subject.touches(chunk)]
    return replace(subject.reply, chunks=kept) if subject.anchors else None


def alter_a_quote(subject):
    quote = subject.reply.citations[0].quote if subject.reply.citations else ""
    if not (inner := list(WORD.finditer(quote))[1:-1]):
        return None
    word, chance = subject.chance.choice(inner), subject.chance
    instead = chance.choice(["", f"not {word[0]}", word[0] + word[0][-1], chance.choice(inner)[0]])
    if instead.casefold() == word[0].casefold():
        instead = "other"
    return subject.recited(quote=quote[: word.start()] + instead + quote[word.end() :])


def swap_a_source(subject):
    """To another of the retrieved documents, which is the likeliest mistake and the hardest to see."""
    if not subject.reply.citations:
        return None
    quote = subject.reply.citations[0].quote
    numbered = enumerate(subject.reply.chunks, 1)
    if not (others := [(n, each.doc) for n, each in numbered if quote not in subject.documents[each.doc]]):
        return None
    number, doc = subject.chance.choice(others)
    return subject.recited(doc=doc, chunk=number)


def _renumbered(subject):
    quote = subject.reply.citations[0].quote if subject.reply.citations else ""
    if not (numbers := list(NUMBER.finditer(quote))):
        return None
    found = subject.chance.choice(numbers)
    other = str(int(found[0]) + subject.chance.randint(1, 9))
    return quote[: found.start()] + other + quote[found.end() :]


def change_a_quoted_number(subject):
    return (text := _renumbered(subject)) and subject.recited(quote=text)


def change_a_claimed_number(subject):
    if not (text := _renumbered(subject)):
        return None
    answer = subject.reply.answer.replace(subject.reply.citations[0].claim, text)
    return replace(subject.recited(claim=text), answer=answer)


def flip_an_abstention(subject):
    reply = subject.reply
    if not reply.abstained:
        return replace(reply, answer=subject.chance.choice(REFUSALS), citations=[], abstained=True)
    if not reply.chunks:
        return None
    line = max(reply.chunks[0].text.splitlines(), key=len).strip()
    citation = Citation(line, reply.chunks[0].doc, line, 1)
    return replace(reply, answer=line, citations=[citation], abstained=False)


def _slice(subject, chunk, start, end):
    text = subject.documents[chunk.doc]
    start, end = max(0, start), min(len(text), end)
    return Chunk(text[start:end], chunk.doc, start, end)


def widen_the_chunks(subject):
    """To wherever that falls, mid-word too; and with no offsets.

    An edge that a quote shares in mid-word stays: beside the rest of that word, it would be a misquote.
    """

    def more(chunk, edge, has):
        cut = subject.documents[chunk.doc][max(0, edge - 1) : edge + 1]
        shared = any(has(each.quote) for each in subject.reply.citations)
        return 0 if shared and re.fullmatch(r"\S\S", cut) else subject.chance.randint(0, 400)

    chunks = [
        _slice(
            subject, c, c.start - more(c, c.start, c.text.startswith), c.end + more(c, c.end, c.text.endswith)
        )
        for c in subject.reply.chunks
    ]
    return replace(subject.reply, chunks=[Chunk(chunk.text, chunk.doc) for chunk in chunks])


def cut_a_chunk_in_two(subject):
    """Anywhere but in a quote, which one chunk must hold. The second half takes an idle chunk's place."""
    reply, chunks = subject.reply, list(subject.reply.chunks)
    cited = {each.chunk - 1 for each in reply.citations}
    needed = [n for n, chunk in enumerate(chunks[: subject.k]) if subject.touches(chunk) or n in cited]
    idle = [n for n in range(min(subject.k, len(chunks))) if n not in needed]
    if not needed or not idle:
        return None
    index, spare = needed[0], idle[-1]
    chunk = chunks[index]
    quotes = [(chunk.text.index(c.quote), c) for c in reply.citations if c.chunk - 1 == index]
    cuts = [at for at in range(1, len(chunk.text)) if not any(s < at < s + len(c.quote) for s, c in quotes)]
    if not cuts:
        return None
    at = subject.chance.choice(cuts)
    chunks[index] = _slice(subject, chunk, chunk.start, chunk.start + at)
    chunks[spare] = _slice(subject, chunk, chunk.start + at, chunk.end)
    moved = [citation for start, citation in quotes if start >= at]
    citations = [replace(each, chunk=spare + 1) if each in moved else each for each in reply.citations]
    return replace(reply, chunks=chunks, citations=citations)


def _rewritten(subject, chunk=str, quote=str, claim=str):
    reply = subject.reply
    citations = [replace(each, quote=quote(each.quote), claim=claim(each.claim)) for each in reply.citations]
    return replace(
        reply,
        answer="\n\n".join(each.claim for each in citations) or claim(reply.answer),
        chunks=[replace(each, text=chunk(each.text)) for each in reply.chunks],
        citations=citations,
    )


def _wrap(width):
    return lambda text: textwrap.fill(text, width, break_on_hyphens=False, break_long_words=False)


def reflow(subject):
    return _rewritten(subject, _wrap(subject.chance.randint(40, 100)), lambda text: " ".join(text.split()))


def add_headers(subject):
    return _rewritten(subject, lambda text: f"Source {subject.chance.randint(1, 9)}:\ntype: text\n\n{text}")


def _typeset(text):
    text = re.sub(r'(?<!\S)"', "“", text).replace('"', "”").replace("'", "’")
    return re.sub(r"(?<=\d) ", "\xa0", text).replace("fi", "ﬁ").replace(" - ", " – ")


def typeset_the_chunks(subject):
    return _rewritten(subject, chunk=_typeset)


def typeset_the_answer(subject):
    return _rewritten(subject, quote=lambda text: f"“{_typeset(text)}”", claim=_typeset)


STYLES = (with_claims, with_quotes, with_markers)
FAULTS = (
    drop_the_right_chunk,
    alter_a_quote,
    swap_a_source,
    change_a_quoted_number,
    change_a_claimed_number,
    flip_an_abstention,
)
HARMLESS = (widen_the_chunks, cut_a_chunk_in_two, reflow, add_headers, typeset_the_chunks, typeset_the_answer)
