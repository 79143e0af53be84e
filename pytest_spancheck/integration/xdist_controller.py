"""The controller's end of the channels to xdist's workers."""

import threading
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import pytest

from pytest_spancheck.integration import wire
from pytest_spancheck.integration.controller import Controller
from pytest_spancheck.integration.items import item_name
from pytest_spancheck.model.errors import UsageError
from pytest_spancheck.model.result import CaseResult, Problem


class Dispatcher:
    """Messages arrive on execnet's threads, one for each worker."""

    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._channels: dict[Any, Any] = {}
        self._plan: list[str | None] = []
        self._node_ids: list[str] = []
        self._lock = threading.Lock()
        self._claimants: list[Any] = []
        self._prepared: tuple[wire.PlainProblem] | None = None

    def pytest_configure_node(self, node: Any) -> None:
        channel = self._channels[node] = node.gateway.newchannel()
        channel.setcallback(partial(self._receive, node), endmarker=("gone", None))
        node.workerinput["spancheck"] = {"channel": channel, **self._stored_runs()}

    def pytest_xdist_make_scheduler(self, config: pytest.Config, log: Any) -> Any:
        if config.getvalue("dist") != "load":
            return None
        from pytest_spancheck.integration.xdist_scheduler import CaseScheduling

        return CaseScheduling(
            config,
            log,
            plan=lambda: self._plan,
            concurrency=self._concurrency,
            announce=lambda node, indices: self._send(node, "assigned", indices),
        )

    def pytest_xdist_node_collection_finished(self, ids: list[str]) -> None:
        self._node_ids = ids

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        # Taken off the report, which pytest keeps until the end.
        if plain := vars(report).pop("spancheck_result", None):
            self._controller.deliver(wire.to_result(plain), report)

    def pytest_handlecrashitem(self, crashitem: str, report: pytest.TestReport) -> None:
        """A case whose worker died is an error, not a failure: nothing was learnt of the target."""
        case_id = self._plan[self._node_ids.index(crashitem)]
        if case_id is None or not crashitem.endswith(f"::{item_name(case_id)}"):
            return
        for cases in self._controller.project.suite.cases.values():
            for case in cases:
                if case.id == case_id:
                    self._controller.deliver(CaseResult(case, "error", problem=str(report.longrepr)), report)
                    vars(report)["spancheck_explained"] = True

    def _concurrency(self) -> int:
        try:
            return self._controller.setup.concurrency
        except UsageError:  # tests that use cases but no target
            return 1

    def _stored_runs(self) -> dict[str, tuple[bytes, str]]:
        options = self._controller.project.options
        if options.replay:
            return {"replayed": (Path(options.replay).read_bytes(), Path(options.replay).name)}
        recorder = self._controller.journal.recorder if options.record else None
        # A worker that replaces a crashed one also resumes, so that nothing is asked twice.
        if recorder and recorder.path.is_file():
            return {"resumed": (recorder.path.read_bytes(), recorder.path.name)}
        return {}

    def _receive(self, node: Any, message: tuple[str, Any]) -> None:
        kind, body = message
        if kind == "plan":
            self._plan = body
        elif kind == "problem":
            self._controller.problem(Problem(*body))
        elif kind == "note":
            self._controller.journal.note(body)
        elif kind == "record":
            self._controller.journal.record(body)
            if fault := self._controller.journal.fault:
                self._send(node, "fault", wire.from_problem(fault))
        else:
            with self._lock:
                self._arbitrate(node, kind, body)

    def _arbitrate(self, node: Any, kind: str, body: wire.PlainProblem) -> None:
        """The first worker to claim prepares the target while the others wait. If it dies, the next does."""
        leader = self._claimants[:1]
        if kind == "claim":
            self._claimants.append(node)
        else:
            self._claimants = [each for each in self._claimants if each is not node]
        if kind == "prepared":
            self._prepared = (body,)
        if self._prepared:
            while self._claimants:
                self._send(self._claimants.pop(), "prepared", self._prepared[0])
        elif self._claimants and self._claimants[:1] != leader:
            self._send(self._claimants[0], "go", None)

    def _send(self, node: Any, kind: str, body: object) -> None:
        with suppress(OSError):  # the worker has died, which xdist reports
            self._channels[node].send((kind, body))
