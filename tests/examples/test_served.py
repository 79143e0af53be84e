"""The /chat app in a process of its own, gated by the commands of the GitHub Actions workflow."""

import json
import shlex
import shutil
import subprocess
import sys
from contextlib import ExitStack

import pytest
import yaml
from support.web import dead_url, serve  # noqa: F401

# ruff: noqa: F811

WORKFLOW = "examples/github-actions/rag-gate.yml"


@pytest.fixture
def start(pytester, repository, serve, monkeypatch):
    """Starts a copy of the app, and points EVAL_TARGET_URL at it."""
    shutil.copytree(repository / "examples/chat_app", pytester.path, dirs_exist_ok=True)

    def launch(*flags):
        command = [sys.executable, "app.py", "--port=0", *flags]
        app = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(app.terminate)
        monkeypatch.setenv("EVAL_TARGET_URL", app.stdout.readline())

    with ExitStack() as stack:
        yield launch


@pytest.fixture
def job(start, pytester, repository):
    """Runs the workflow's gate, and gives the exit code, the summary and the folder that it uploads."""
    workflow = yaml.safe_load((repository / WORKFLOW).read_text("utf-8"))
    *_, gate, summary, upload = workflow["jobs"]["gate"]["steps"]

    def run():
        code = pytester.runpytest(*shlex.split(gate["run"].removeprefix("python -m pytest"))).ret
        shown = pytester.path / shlex.split(summary["run"])[1]
        return code, shown.read_text("utf-8"), pytester.path / upload["with"]["path"]

    return run


def test_the_app_passes_its_cases_and_matches_their_baseline(start, pytester):
    start()
    pytester.runpytest().assert_outcomes(passed=6)
    assert "Baseline written" not in pytester.runpytest("--snapshot-update").stdout.str()


def test_a_red_job_leaves_a_summary_and_a_run_that_can_be_accepted_offline(start, job, pytester, monkeypatch):
    start("--chunk-size=30")
    code, summary, out = job()
    assert code == 1
    assert "deposit" in summary
    assert json.loads((out / "report.json").read_text("utf-8"))["diagnosis"][0]["component"] == "chunker"
    assert {"report.html", "junit.xml"} <= {path.name for path in out.iterdir()}
    monkeypatch.delenv("EVAL_TARGET_URL")
    replay = f"--spancheck-replay={out / 'run.jsonl'}"
    assert [pytester.runpytest(replay, *more).ret for more in ([], ["--snapshot-update"], [])] == [1, 0, 0]


@pytest.mark.parametrize(("is_set", "code", "cause"), [(True, 3, "refused"), (False, 4, "has no URL")])
def test_a_job_with_no_service_is_red_and_its_summary_says_why(
    job, dead_url, monkeypatch, is_set, code, cause
):
    monkeypatch.setenv("EVAL_TARGET_URL", dead_url if is_set else "")
    monkeypatch.setattr("tenacity.nap.time", type("Clock", (), {"sleep": float}))
    got, summary, _ = job()
    assert got == code
    assert cause in summary


@pytest.mark.skipif(not shutil.which("actionlint"), reason="needs actionlint")
def test_the_workflow_is_valid(repository):
    lint = subprocess.run(
        ["actionlint", WORKFLOW], cwd=repository, capture_output=True, text=True, check=False
    )
    assert lint.returncode == 0, lint.stdout + lint.stderr
