"""The plugin is tested from outside, through pytest's own `pytester` fixture."""

pytest_plugins = ["pytester"]
