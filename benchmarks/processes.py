"""The cost of whole commands, measured in turn so that a busy machine weighs on all alike."""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median

PYTEST = [sys.executable, "-m", "pytest", "-q", "--tb=no"]
COMMAND = [str(Path(sys.executable).with_name("pytest-spancheck"))]

_BYTECODE = tempfile.TemporaryDirectory()
_ENVIRONMENT = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": _BYTECODE.name}


@dataclass(frozen=True)
class Cost:
    cpu: float
    wall: float
    megabytes: float

    def __str__(self):
        return f"{self.cpu:.2f} CPU s, {self.megabytes:.0f} MB"


def run(command, folder, codes=(0,)):
    """A command's cost. One that ends with another code has not done the work that is to be measured."""
    with tempfile.TemporaryFile() as output:
        started = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, env=_ENVIRONMENT, stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in codes:
            output.seek(0)
            sys.exit(f"{command} ended with {process.returncode}:\n{output.read().decode()[-3000:]}")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - started, megabytes)


def side_by_side(jobs, rounds):
    """The median cost of each job, a tuple of `run`'s arguments, after a round that compiles the bytecode."""
    costs = [[run(*job) for job in jobs] for _ in range(rounds + 1)][1:]
    return [
        Cost(*(median(getattr(cost, field) for cost in column) for field in ("cpu", "wall", "megabytes")))
        for column in zip(*costs, strict=True)
    ]
