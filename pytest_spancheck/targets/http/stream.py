"""Puts a reply together from its server-sent events."""

import json
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from pytest_spancheck.model.errors import TargetError
from pytest_spancheck.net.reply import quoted
from pytest_spancheck.net.sse import Event
from pytest_spancheck.targets.http.paths import LISTS, Paths
from pytest_spancheck.targets.shapes.fields import Plain, each, get

_DONE = "[DONE]"
_PIECES = ("token", "delta", "content", "text")
_OF_TEXT = ("", "message", "answer", "response", *_PIECES)


def is_last(event: Event) -> bool:
    return event.data.strip() == _DONE or event.name in ("done", "end", "error")


def tables(events: Sequence[Event]) -> list[Plain]:
    """Each event's data as a table. A named event's is under its name too, and bare text is a `token`."""
    pairs = [(event, _decoded(event.data)) for event in events if event.data.strip() != _DONE]
    texts = [value for event, value in pairs if event.name in _OF_TEXT and not isinstance(value, dict)]
    # `14` and `[1]` are JSON, but among bare words they are words.
    encoded = all(isinstance(value, str) or value is True for value in texts)
    found = []
    for event, value in pairs:
        if event.name == "error" or "error" in (get(value, "event"), get(value, "type")):
            raise TargetError(f"the stream ends in an error: {quoted(value or event.data)}")
        if isinstance(value, dict):
            found.append(value if event.name in _OF_TEXT else {event.name: value} | value)
        elif event.name in _OF_TEXT:
            key = "token" if event.name in ("", "message") else event.name
            found.append({key: value if encoded else event.data})
        else:
            found.append({event.name: event.data if value is None else value})
    return found


def assemble(events: Sequence[Plain], paths: Paths) -> Plain:
    """The answer's pieces are joined, lists are gathered, and of any other field the last counts."""
    whole: Plain = {}
    pieces = []
    for fields in (paths.fields(event) for event in events):
        if isinstance(fields.get("answer"), str):
            pieces.append(fields.pop("answer"))
        for name, value in fields.items():
            if name in LISTS and isinstance(value, list) and isinstance(before := whole.get(name), list):
                whole[name] = _gathered(before, value)
            else:
                whole[name] = value
    if not any(pieces) and "answer" not in paths.written:
        pieces += [piece for piece in map(_piece, events) if isinstance(piece, str)]
    return whole | {"answer": _joined([piece for piece in pieces if piece])} if pieces else whole


def _gathered(before: list[Any], now: list[Any]) -> list[Any]:
    """A list that is sent again replaces the earlier one; new items follow the old."""
    return (
        now if now and all(item in now for item in before) else before + [x for x in now if x not in before]
    )


def _piece(event: Plain) -> object:
    choices = each(event, "choices")
    return get(get(choices[0], "delta"), "content") if choices else get(event, *_PIECES)


def _joined(pieces: list[str]) -> str:
    """Some servers send the answer so far in each event, or all of it once more at the end."""
    if len(pieces) < 2 or (len(pieces) == 2 and pieces[1].isdigit()):  # `1` and `10` are 110
        return "".join(pieces)
    *earlier, last = pieces
    grows = [
        later.startswith(sooner) and later != sooner for sooner, later in pairwise(dict.fromkeys(pieces))
    ]
    # The final text may differ from the one before it, since citations are often put in last.
    so_far = bool(grows) and (all(grows) or (len(grows) > 2 and all(grows[:-1])))
    return last if so_far or "".join(earlier).strip() == last.strip() else "".join(pieces)


def _decoded(data: str) -> Any:
    try:
        return json.loads(data, strict=False)
    except (ValueError, RecursionError):
        return None
