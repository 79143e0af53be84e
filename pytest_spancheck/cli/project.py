"""What the commands share: finding the project that they are run in."""

from pathlib import Path

import click

from pytest_spancheck.model.settings import Settings
from pytest_spancheck.suite.settings import find_root, load_settings

corpus_option = click.option(
    "--corpus",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The folder of documents. Default: the `corpus` setting.",
)
report_option = click.option(
    "--report",
    "reports",
    multiple=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write a .json, .md or .html report. Repeatable.",
)


def project_settings(corpus: Path | None = None) -> Settings:
    """The settings of the project around the working directory, with `--corpus` applied."""
    settings = load_settings(find_root(Path.cwd()))
    return settings.model_copy(update={"corpus": str(corpus.resolve())}) if corpus else settings
