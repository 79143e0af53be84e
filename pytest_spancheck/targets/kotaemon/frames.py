"""Rebuilds a streamed output. Gradio sends the first frame whole, and then only edits to it."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from typing import Any

from pytest_spancheck.model.errors import TargetError


def states(frames: Sequence[Any], slot: int) -> Iterator[Any]:
    """One output's value after each frame. A list or dict is changed in place by later frames."""
    value = None
    try:
        for number, frame in enumerate(frames):
            value = edited(value, frame[slot]) if number else deepcopy(frame[slot])
            yield value
    except (LookupError, TypeError, ValueError, OverflowError, RecursionError):
        raise TargetError(
            "Kotaemon's stream holds an edit that does not fit the frame before it. "
            "Its Gradio version may be one that this version does not know."
        ) from None


def edited(value: Any, edits: Any) -> Any:
    """The value after a list of `[operation, path, operand]`."""
    root = [value]
    for operation, path, operand in edits:
        steps: list[Any] = [0, *path]
        key = steps.pop()
        parent: Any = root
        for step in steps:
            parent = parent[step]
        if operation == "append":
            parent[key] += operand
        elif operation == "add" and isinstance(parent, list):
            parent.insert(key, deepcopy(operand))
        elif operation in ("add", "replace"):
            parent[key] = deepcopy(operand)
        elif operation == "delete":
            # A list's tail is deleted in rising order, by the places that its items had before.
            del parent[min(key, len(parent) - 1) if isinstance(parent, list) else key]
        else:
            raise ValueError(operation)
    return root[0]
