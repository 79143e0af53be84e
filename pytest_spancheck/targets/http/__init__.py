"""The `http` target: any service that takes a question and replies with JSON or an event stream."""

from pytest_spancheck.model.settings import TargetSettings
from pytest_spancheck.targets.http.target import HttpTarget


def create(settings: TargetSettings) -> HttpTarget:
    return HttpTarget(settings)
