"""What the commands that write a case file share."""

from pathlib import Path

import click

from pytest_spancheck.authoring.places import relative, shown
from pytest_spancheck.model.errors import UsageError
from pytest_spancheck.model.settings import Settings

output_option = click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The case file to write. It must not exist.",
)


def check_output(output: Path) -> None:
    """Refuse a name that would not be collected, or that is taken."""
    if output.suffix not in (".yaml", ".yml"):
        raise UsageError(f"{output} would not be read as a case file. End its name in .yaml.")
    if output.exists() or output.is_symlink():
        raise UsageError(f"{output} exists, and may hold your edits. Name another file, or delete it.")


def own_corpus(settings: Settings, flag: Path | None, output: Path) -> str | None:
    """The file names its corpus if the settings name another, or none."""
    configured = settings.written_corpus
    if flag is None or (configured and (settings.root / configured).resolve() == flag.resolve()):
        return None
    return relative(flag, output.parent)


def is_among_cases(output: Path, settings: Settings) -> bool:
    return any(output.resolve().is_relative_to((settings.root / each).resolve()) for each in settings.cases)


def next_step(output: Path, settings: Settings) -> str:
    """The command that runs the new file."""
    configured = settings.target and is_among_cases(output, settings)
    return f"Next: pytest {shown(output)}" + (
        "" if configured else f" --spancheck-target={settings.target or 'bm25'}"
    )
