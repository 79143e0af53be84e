"""Finds and reads a project's settings."""

import tomllib
from pathlib import Path
from typing import Any

from pytest_spancheck.model.errors import UsageError
from pytest_spancheck.model.settings import Settings
from pytest_spancheck.model.validation import validated

_OWN, _PYPROJECT = "spancheck.toml", "pyproject.toml"
_ROOT_FILES = (_OWN, _PYPROJECT, "pytest.ini", ".pytest.ini", "pytest.toml", "tox.ini", "setup.cfg")


def find_root(start: Path) -> Path:
    """The nearest folder, at or above `start`, that pytest or we keep settings in; else `start`."""
    start = start.resolve()
    folders = (start, *start.parents)
    return next((each for each in folders if any((each / name).is_file() for name in _ROOT_FILES)), start)


def settings_file(root: Path) -> Path | None:
    """The file that holds a project's settings, if it has any."""
    return next(iter(_tables(root)), None)


def load_settings(root: Path) -> Settings:
    """A project's settings, or the defaults. UsageError says what is wrong with them."""
    tables = _tables(root)
    if len(tables) > 1:
        raise UsageError(f"there are settings in both {_OWN} and {_PYPROJECT}. Keep one of the two.")
    name, table = next(((path.name, table) for path, table in tables.items()), (_OWN, {}))
    if not isinstance(table, dict):
        raise UsageError(f"{name}: `spancheck` must be a table, as in [tool.spancheck].")
    for key, field in Settings.model_fields.items():
        if field.exclude and key in table:
            raise UsageError(f"{name}: unknown key '{key}'.")
    settings = validated(Settings, table, name)
    return settings.model_copy(update={"root": root, "written_corpus": settings.corpus})


def _tables(root: Path) -> dict[Path, Any]:
    tables = {}
    if (own := root / _OWN).is_file():
        table = _read(own)
        # A table copied from pyproject.toml, header and all, means the same.
        if isinstance(copied := _tool_table(table), dict) and len(table["tool"]) == 1:
            table = _merged({key: value for key, value in table.items() if key != "tool"}, copied)
        tables[own] = table
    if (shared := root / _PYPROJECT).is_file() and (table := _tool_table(_read(shared))) is not None:
        tables[shared] = table
    return tables


def _merged(own: dict[str, Any], copied: dict[str, Any], above: str = "") -> dict[str, Any]:
    merged = own | copied
    for key in filter(own.__contains__, copied):
        if not (isinstance(own[key], dict) and isinstance(copied[key], dict)):
            raise UsageError(
                f"{_OWN}: '{above}{key}' is also set under [tool.spancheck]. Keep one of the two."
            )
        merged[key] = _merged(own[key], copied[key], f"{above}{key}.")
    return merged


def _tool_table(document: dict[str, Any]) -> Any:
    tools = document.get("tool")
    return tools.get("spancheck") if isinstance(tools, dict) else None


def _read(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        raise UsageError(f"{path.name} is not UTF-8 text. Save it as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise UsageError(f"{path.name} is not valid TOML: {error}.") from None
    except RecursionError:
        raise UsageError(f"{path.name} is nested too deeply.") from None
