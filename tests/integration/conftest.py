import pytest
from support.ferry import Ferry

# Each in-process run restores sys.modules, so what is not imported by now would be imported again every time.
import pytest_spancheck.cli.score
import pytest_spancheck.integration.startup  # noqa: F401


@pytest.fixture
def ferry(pytester):
    return Ferry(pytester)
