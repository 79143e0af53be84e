"""What both routes do with Kotaemon's answer text."""

import re
from collections.abc import Mapping, Sequence

from pytest_spancheck.model.errors import TargetError
from pytest_spancheck.model.response import Citation

_OWN_APOLOGY = "(Sorry, I don't know)"
_LINK = re.compile(r"<a href='#' class='citation' id='mark-(\d{1,9})'>【\d+】</a>")
_THOUGHT = '<details><summary><span style="color:grey">Thought</span></summary><blockquote>'


def model_text(answer: object) -> str:
    """The answer with a reasoning model's tags as it wrote them. Raises if the model gave none."""
    if not isinstance(answer, str) or answer.strip() in ("", _OWN_APOLOGY):
        # Taken for an abstention, this would pass every case that expects one.
        raise TargetError(
            f'Kotaemon got no answer from its model, and shows its own "{_OWN_APOLOGY}". '
            "With inline citations, the model has ignored their format; otherwise see Kotaemon's log."
        )
    if _THOUGHT in answer:
        return answer.replace(_THOUGHT, "<think>").replace("</blockquote></details>", "</think>")
    return answer


def renumbered(answer: str, cited: Mapping[int, Sequence[int]], chunks: int) -> tuple[str, list[Citation]]:
    """The answer with markers that count chunks, and a citation for each marker that points at nothing.

    Kotaemon's markers count its citations. `cited` gives the chunks, from 1, in which it placed each.
    One that it could not place is numbered past the last chunk.
    """
    dangling: dict[int, int] = {}

    def marker(link: re.Match[str]) -> str:
        number = int(link[1])
        places = cited.get(number) or [dangling.setdefault(number, chunks + len(dangling) + 1)]
        return "".join(f"【{place}】" for place in dict.fromkeys(places))

    return _LINK.sub(marker, answer), [Citation(chunk=place) for place in dangling.values()]
