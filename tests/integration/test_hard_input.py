"""Input and surroundings that a run must survive, or refuse in a line."""

import json
import os
import subprocess
import sys

import pytest
from support.ferry import many_cases

posix = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's limits and signals")
REPORTS = [f"--spancheck-report=out.{suffix}" for suffix in ("json", "md", "html")]

CAPPED = """
import resource, sys, pytest
resource.setrlimit(resource.RLIMIT_DATA, (2**29, 2**29))
sys.exit(pytest.main(sys.argv[1:]))
"""
LAUGHS = "x-0: &a0 [ha, ha]\n" + "".join(f"x-{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(35))


def run(ferry, *command, **environment):
    done = subprocess.run(
        [sys.executable, *command],
        cwd=ferry.path,
        env=os.environ | environment,
        capture_output=True,
        timeout=120,
        check=False,
    )
    return done.returncode, (done.stdout + done.stderr).decode(errors="replace")


@posix
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("cases/ferry.yaml", "cases: " + "[" * 1_000_000),
        ("cases/ferry.yaml", "- " * 500_000 + "a"),
        ("cases/ferry.yaml", LAUGHS),
        ("cases/ferry.yaml", 2**31),
        ("docs/fares.md", 2**31),
    ],
    ids=["brackets", "dashes", "aliases", "huge case file", "huge document"],
)
def test_input_past_a_limit_is_refused_in_little_memory(ferry, name, content):
    if isinstance(content, int):
        os.truncate(ferry.path / name, content)
    else:
        ferry.write(name, content)
    code, output = run(ferry, "-c", CAPPED, "cases")
    assert (code, "limit" in output, "Traceback" in output) == (2, True, False), output


@posix
def test_a_huge_reply_is_an_error_on_its_case(ferry):
    ferry.write("huge.py", "def answer(question):\n    return 'Many words. ' * 5_000_000\n")
    code, output = run(ferry, "-c", CAPPED, "cases", "-k", "fare", "--spancheck-target=huge:answer")
    assert (code, "limit" in output, "Traceback" in output) == (3, True, False), output


@posix
@pytest.mark.parametrize("moment", ["os.fsync", "os.replace"])
def test_an_update_that_is_killed_leaves_the_old_baseline(ferry, moment):
    ferry.write("cases/ferry.yaml", many_cases(20))
    ferry.update()
    before = ferry.baseline.read_bytes()
    ferry.script({"#3?": "miss"})
    ferry.write("conftest.py", f"import os\n{moment} = lambda *_, **__: os.kill(os.getpid(), 9)\n")
    assert run(ferry, "-m", "pytest", "cases", "--snapshot-update")[0] == -9
    (ferry.path / "conftest.py").unlink()
    assert ferry.baseline.read_bytes() == before
    assert (ferry.run().ret, ferry.update().ret, ferry.run().ret) == (1, 0, 0)
    assert list(ferry.baseline.parent.iterdir()) == [ferry.baseline]


@pytest.mark.parametrize("workers", ["-n0", "-n1"])
def test_lone_surrogates_nuls_and_escapes_reach_every_output_as_text(ferry, workers):
    pytest.importorskip("xdist")
    ferry.write(
        "odd.py",
        "ODD = 'Odd \\ud83d \\0 \\x1b[2J \\u202e text.'\n"
        "def answer(question):\n"
        "    if 'dogs' in question:\n"
        "        raise ValueError(ODD)\n"
        "    source = {'doc': ODD, 'text': ODD}\n"
        "    return {'answer': ODD, 'chunks': [source], 'citations': [{'doc': ODD, 'quote': ODD * 2}]}\n",
    )
    flags = ["--spancheck-target=odd:answer", "--spancheck-record=run.jsonl", "--junitxml=out.xml"]
    live = ferry.run(workers, *flags, *REPORTS)
    assert (live.ret, live.outcome["fare"], live.outcome["dogs"]) == (1, "failed", "error")
    for text in (live.text, *(ferry.read(f"out.{suffix}") for suffix in ("json", "md", "html", "xml"))):
        assert "\x1b[2J" not in text and "\0" not in text
    assert ferry.run("--spancheck-replay=run.jsonl").outcome == live.outcome


def test_a_locale_without_utf8_changes_nothing(ferry):
    ferry.write("docs/fares.md", "# 票价\n\n成人单程票价为十四克朗。\n\nA café au lait costs 3 €.\n")
    ferry.write(
        "cases/ferry.yaml",
        "- {id: 票价, question: 成人单程票价是多少, anchors: {doc: fares.md, quote: 十四克朗}}\n"
        "- {id: café, question: What does a café au lait cost, contains: 4 €}\n",
    )
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": "ascii"}
    pytest_ = ["-m", "pytest", "--spancheck-target=bm25", *REPORTS]
    score = ["-c", "from pytest_spancheck.cli.main import main; exit(main())", "score", "run.jsonl"]
    for command, expected in [
        ([*pytest_, "--spancheck-record=run.jsonl"], 1),
        (score, 1),
        ([*pytest_, "--snapshot-update"], 0),
        (pytest_, 0),
    ]:
        code, output = run(ferry, *command, **plain)
        assert (code, "Traceback" in output) == (expected, False), output
    outcomes = {case["id"]: case["outcome"] for case in json.loads(ferry.read("out.json"))["cases"]}
    assert outcomes == {"票价": "passed", "café": "known_failure"}
