"""Decides whether the plugin has work to do. Every pytest run passes here, so it imports nothing more."""

from pathlib import Path

import pytest


def is_wanted(config: pytest.Config) -> bool:
    """Whether there is a `--spancheck-*` flag, or settings in the rootdir."""
    flagged = any(value for name, value in vars(config.option).items() if name.startswith("spancheck_"))
    return (
        flagged
        or (config.rootpath / "spancheck.toml").is_file()
        or _has_table(config.rootpath / "pyproject.toml")
    )


def protect_baselines(config: pytest.Config) -> None:
    """Keep syrupy from taking baselines for unused snapshots, which an update would delete."""
    ignored = getattr(config.option, "ignore_file_extensions", None) or []
    config.option.ignore_file_extensions = [*ignored, "spancheck"]


def _has_table(pyproject: Path) -> bool:
    text = pyproject.read_text(encoding="utf-8-sig", errors="replace") if pyproject.is_file() else ""
    if "spancheck" not in text:
        return False
    import tomllib

    try:
        return "spancheck" in tomllib.loads(text).get("tool", {})
    except tomllib.TOMLDecodeError:
        return "tool.spancheck" in text  # so that reading the settings reports the fault
