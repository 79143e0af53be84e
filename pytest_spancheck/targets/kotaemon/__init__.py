"""Kotaemon, over HTTP or through a bridge in its own interpreter."""

from pytest_spancheck.model.settings import TargetSettings
from pytest_spancheck.targets.kotaemon.bridge import Bridge
from pytest_spancheck.targets.kotaemon.options import read_options
from pytest_spancheck.targets.kotaemon.web import WebApp


def create(settings: TargetSettings) -> Bridge | WebApp:
    """The bridge if `app_dir` is set, else a client of the running app. Neither is contacted yet."""
    __tracebackhide__ = True
    options = read_options(settings)
    return WebApp(options, settings) if options.app_dir is None else Bridge(options, settings)
