"""Finds Kotaemon's functions in Gradio's `/config`. Their numbers differ between deployments."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from pytest_spancheck.model.errors import TargetUnavailable

_T = TypeVar("_T")


@dataclass(frozen=True, slots=True)
class Function:
    """A Gradio event handler, with the ids of its components."""

    name: str
    index: int
    inputs: tuple[int, ...]
    outputs: tuple[int, ...]


class Layout:
    """The functions of the chat page and of the first file collection. Absent ones are None."""

    def __init__(self, config: Any, url: str) -> None:
        try:
            self._read(config)
        except (LookupError, TypeError, ValueError, AttributeError, StopIteration):
            raise TargetUnavailable(
                f"{url} is not the configuration of a Kotaemon that this version knows: it has no chat "
                "function over a file collection. Check `url` or KOTAEMON_URL."
            ) from None

    def _read(self, config: Any) -> None:
        self._components = {each["id"]: each for each in config["components"]}
        self._dependencies = config["dependencies"]
        self.chat = _required(self._named("chat_fn"))
        self.chatbot = _required(self._element("main-chat-bot"))
        self.citation_mode = self._element("citation-dropdown")
        self.default_citation_mode = self._default(self.citation_mode or -1)
        self.answer_slot = self.chat.outputs.index(self.chatbot)
        self.panel_slot = self.chat.outputs.index(_required(self._element("html-info-panel")))
        self.scope = next(each for each in self.chat.inputs if self._components[each]["type"] == "radio")
        picker = self.chat.inputs[self.chat.inputs.index(self.scope) + 1]
        self.search_all = _required(self._on_change(self.scope))
        self.load_files = _required(self._named("load_files", lambda each: picker in each["outputs"]))
        self.mind_map = self._on_change(self._element("use-mindmap-checkbox"))
        self.login = self._named("login")
        self.load_settings = self._named("load_setting")
        self.index = self._named("index_fn")
        self.list_files = self._named("list_file")
        self.select_file = self._named("interact_file_list")
        self.show_file = self._named("file_selected")
        self.delete_file = self._named("delete_event")
        self.reasoning = self._with("label", "Reasoning options")

    def arguments(self, function: Function, given: Mapping[int | None, object]) -> list[object]:
        """A value for each input, by component id. The others are as a fresh page has them."""
        return [given[each] if each in given else self._default(each) for each in function.inputs]

    def _default(self, identifier: int) -> object:
        component = self._components.get(identifier, {})
        # The server keeps states itself.
        return None if component.get("type") == "state" else component.get("props", {}).get("value")

    def _element(self, name: str) -> int | None:
        return self._with("elem_id", name)

    def _with(self, key: str, value: str) -> int | None:
        found = (each for each in self._components.values() if each.get("props", {}).get(key) == value)
        return next((int(each["id"]) for each in found), None)

    def _named(self, name: str, fits: Callable[[Any], bool] = lambda _: True) -> Function | None:
        # Gradio tells a function's uses apart as `name`, `name_1` and so on.
        pattern = re.compile(rf"{name}(?:_\d+)?")
        return self._first(name, lambda each: bool(pattern.fullmatch(str(each["api_name"]))) and fits(each))

    def _on_change(self, component: int | None) -> Function | None:
        if component is None:
            return None
        return self._first("change", lambda each: [component, "change"] in each["targets"])

    def _first(self, name: str, fits: Callable[[Any], bool]) -> Function | None:
        for each in filter(fits, self._dependencies):
            return Function(name, each["id"], tuple(each["inputs"]), tuple(each["outputs"]))
        return None


def _required(found: _T | None) -> _T:
    if found is None:
        raise LookupError
    return found
