"""Paths as they are written in a project's files, and in a command to copy."""

import os
from pathlib import Path


def relative(path: Path, start: Path) -> str:
    """A POSIX path from `start`. It stays absolute if the two share only the file system's root."""
    path, start = path.resolve(), start.resolve()
    shared = path.parts[:2] == start.parts[:2] or path.is_relative_to(start)
    return (Path(os.path.relpath(path, start)) if shared else path).as_posix()


def shown(path: Path) -> str:
    """A path from the working directory, in quotes that every shell takes if it has a space."""
    text = relative(path, Path.cwd())
    return f'"{text}"' if " " in text else text
