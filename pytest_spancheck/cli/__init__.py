"""The `pytest-spancheck` command."""
