"""The markers of a case."""

import pytest

from pytest_spancheck.model.case import Case

_MARKS = pytest.StashKey[dict[str, pytest.MarkDecorator]]()


class CaseFailed(Exception):
    """A case's checks failed. An xfail mark excuses this and nothing else, so an error stays an error."""


def marks_of(case: Case, config: pytest.Config) -> list[pytest.MarkDecorator]:
    """`spancheck`, the archetype and the case's own marks, registered so that --strict-markers takes them."""
    known = config.stash.setdefault(_MARKS, {})
    names = dict.fromkeys(("spancheck", case.archetype, *case.marks))
    for name in names.keys() - known.keys():
        known[name] = _mark(name, config)
    return [known[name] for name in names]


def _mark(name: str, config: pytest.Config) -> pytest.MarkDecorator:
    if name == "skip":
        return pytest.mark.skip(reason="marked skip in its case file")
    if name == "xfail":
        return pytest.mark.xfail(reason="marked xfail in its case file", raises=CaseFailed)
    config.addinivalue_line("markers", f"{name}: named in a spancheck case file.")
    mark: pytest.MarkDecorator = getattr(pytest.mark, name)
    return mark
