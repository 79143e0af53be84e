import shutil
import socket
import subprocess
import sys

import pytest
from support.ferry import many_cases

pytest.importorskip("xdist")


def test_a_parallel_update_writes_the_same_bytes_as_a_serial_one(ferry):
    ferry.write("cases/ferry.yaml", many_cases(200, archetypes=3))
    ferry.script({"7?": "miss"})
    serial = ferry.update()
    written = ferry.baseline.read_bytes()
    ferry.baseline.unlink()
    parallel = ferry.update("-n4", "--spancheck-concurrency=3", "--spancheck-record=run.jsonl")
    assert ferry.baseline.read_bytes() == written
    assert parallel.report["summary"]["rates"] == serial.report["summary"]["rates"]
    replayed = ferry.run("-n2", "--spancheck-replay=run.jsonl")
    replayed.assert_outcomes(passed=180, xfailed=20)
    assert (replayed.ret, ferry.asked) == (0, [])


@pytest.mark.parametrize(("act", "code"), [("miss", 1), ("raise", 3)])
def test_stopping_early_keeps_the_exit_code(ferry, act, code):
    ferry.update()
    ferry.script({"ticket": act})
    assert ferry.run("-x", "-n2").ret == code


def test_another_distribution_mode_gives_the_same_result(ferry):
    ferry.script({"dogs": "miss"})
    assert ferry.run("-n2", "--dist=loadfile").outcome == ferry.run().outcome


def test_a_killed_worker_is_an_error_on_its_case(ferry):
    ferry.write("cases/ferry.yaml", many_cases(12))
    ferry.script({"#5?": "die"})
    result = ferry.run("-n2", "--spancheck-record=run.jsonl")
    assert (result.ret, result.outcome.pop("c5")) == (3, "error")
    assert list(result.outcome.values()) == ["passed"] * 11


# A worker of execnet's socket server, on a listening socket that it inherits.
SOCKET_WORKER = """
import socket, sys
import execnet
from execnet.script import socketserver

socketserver.execmodel = execnet.gateway_base.get_execmodel("thread")
socketserver.startserver(socket.socket(fileno=int(sys.argv[1])), loop=False)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="passes a socket to a child process")
def test_socket_workers_share_no_disk_with_the_controller(ferry, tmp_path):
    ferry.write("cases/ferry.yaml", many_cases(20))
    workers, arguments = [], []
    try:
        for name in ("one", "two"):
            folder = shutil.copytree(ferry.path, tmp_path / name)
            with socket.create_server(("127.0.0.1", 0)) as listener:
                command = [sys.executable, "-c", SOCKET_WORKER, str(listener.fileno())]
                workers.append(subprocess.Popen(command, cwd=folder, pass_fds=[listener.fileno()]))
                arguments.append(f"--tx=socket=127.0.0.1:{listener.getsockname()[1]}")
        flags = ["--spancheck-target=app:answer", "--spancheck-record=run.jsonl", "--snapshot-update"]
        ferry.pytest("--dist=load", *arguments, *flags).assert_outcomes(passed=20)
    finally:
        for worker in workers:
            worker.kill()
            worker.wait()
    assert ferry.asked == []
    for name in ("one", "two"):
        assert (tmp_path / name / "asked.log").read_text()
        assert not [*(tmp_path / name).rglob("*.spancheck"), *(tmp_path / name).rglob("*.jsonl")]
    assert ferry.baseline.exists()
    ferry.run("--spancheck-replay=run.jsonl").assert_outcomes(passed=20)
