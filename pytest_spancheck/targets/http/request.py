"""Puts a question into the URL and the body, where it stays text whatever it holds."""

import json
import re
import uuid
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote, urlencode, urlsplit

from pytest_spancheck.model.errors import UsageError

_NAMES = "question|k|uuid|id"
_PLACEHOLDER = re.compile(rf"\{{\{{ *({_NAMES}) *\}}\}}|\{{({_NAMES})\}}")


class Template:
    """The request for any question."""

    def __init__(self, method: str, url: str, body: Any, k: int) -> None:
        __tracebackhide__ = True
        check_host(url, "`url`")
        if "question" not in placeholders(url):
            body = {"question": "{question}"} if body is None else body
            if "question" not in placeholders(json.dumps(body, default=str)):
                raise UsageError("neither `body` nor `url` holds {question}, so no question would be sent.")
        if method == "GET" and not isinstance(body, Mapping | None):
            raise UsageError("with GET, `body` is sent as the URL's query, and so must be a table.")
        self._method, self._url, self._body, self._k = method, url, body, k

    def fill(self, question: str) -> tuple[str, Any]:
        """The URL, and the body if there is one."""
        values = {"question": question, "k": self._k, "uuid": str(uuid.uuid4())}
        url, body = fill_url(self._url, values), _filled(self._body, values)
        if self._method != "GET" or not body:
            return url, body or None
        pairs = {key: str(value).lower() if isinstance(value, bool) else value for key, value in body.items()}
        return f"{url}{'&' if '?' in url else '?'}{urlencode(pairs, doseq=True, quote_via=quote)}", None


def placeholders(text: str) -> set[str]:
    return {match[1] or match[2] for match in _PLACEHOLDER.finditer(text)}


def check_host(url: str, what: str) -> None:
    """No question or reply may choose the host that is sent the credentials."""
    __tracebackhide__ = True
    if placeholders(urlsplit(url).netloc):
        raise UsageError(f"{what} has a placeholder in its host. Put it in the path or the query.")


def fill_url(url: str, values: Mapping[str, object]) -> str:
    return _text(url.partition("#")[0], {name: _escaped(str(value)) for name, value in values.items()})


def _escaped(text: str) -> str:
    # A segment of dots alone would be resolved, and lead to another path.
    return quote(text, safe="", errors="replace") if text.strip(".") else "%2E" * len(text)


def _filled(template: Any, values: Mapping[str, object]) -> Any:
    if isinstance(template, Mapping):
        return {key: _filled(item, values) for key, item in template.items()}
    if isinstance(template, list):
        return [_filled(item, values) for item in template]
    if not isinstance(template, str):
        return template
    whole = _PLACEHOLDER.fullmatch(template)
    return values.get(whole[1] or whole[2], template) if whole else _text(template, values)


def _text(template: str, values: Mapping[str, object]) -> str:
    return _PLACEHOLDER.sub(lambda match: str(values.get(match[1] or match[2], match[0])), template)
