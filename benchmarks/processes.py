"""The cost of whole commands, measured in turn so that a busy machine weighs on all alike."""

import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import median

PYTEST = [sys.executable, "-m", "pytest", "-q", "--tb=no"]
COMMAND = [str(Path(sys.executable).with_name("pytest-spancheck"))]

_BYTECODE = tempfile.TemporaryDirectory()
_ENVIRONMENT = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": _BYTECODE.name}
# A process inherits its parent's peak memory, so a small one stands between.
_LAUNCHER = """
import os, sys, time
started = time.perf_counter()
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=[(os.POSIX_SPAWN_DUP2, 2, 1)])
_, status, usage = os.wait4(child, 0)
wall = time.perf_counter() - started
print(os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss)
"""


@dataclass(frozen=True)
class Cost:
    cpu: float
    wall: float
    megabytes: float

    def __str__(self):
        return f"{self.cpu:.2f} CPU s, {self.megabytes:.0f} MB"


def run(command, folder, codes=(0,)):
    """A command's cost. One that ends with another code has not done the work that is to be measured."""
    done = subprocess.run(
        [sys.executable, "-S", "-c", _LAUNCHER, *command],
        cwd=folder,
        env=_ENVIRONMENT,
        capture_output=True,
        text=True,
        check=True,
    )
    code, cpu, wall, peak = map(float, done.stdout.split())
    if code not in codes:
        sys.exit(f"{command} ended with {code:.0f}:\n{done.stderr[-3000:]}")
    return Cost(cpu, wall, peak / (2**20 if sys.platform == "darwin" else 2**10))


def side_by_side(jobs, rounds):
    """The median cost of each job, a tuple of `run`'s arguments, after a round that compiles the bytecode."""
    costs = [[run(*job) for job in jobs] for _ in range(rounds + 1)][1:]
    return [
        Cost(*(median(getattr(cost, field) for cost in column) for field in ("cpu", "wall", "megabytes")))
        for column in zip(*costs, strict=True)
    ]
