"""AnythingLLM, through its developer API."""

from pytest_spancheck.model.settings import TargetSettings
from pytest_spancheck.targets.anythingllm.target import AnythingLLM


def create(settings: TargetSettings) -> AnythingLLM:
    """The target. Making it does no network I/O."""
    return AnythingLLM(settings)
