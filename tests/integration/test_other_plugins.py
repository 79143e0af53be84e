"""Beside plugins that reorder tests, repeat them or own an event loop. Each test skips without its plugin."""

from importlib.util import find_spec

import pytest
from support.ferry import many_cases


def needs(module):
    return pytest.mark.skipif(not find_spec(module), reason=f"needs {module}")


@needs("pytest_randomly")
def test_a_shuffled_run_asks_each_case_once_and_writes_the_same_baseline(ferry, monkeypatch):
    monkeypatch.delenv("PYTEST_ADDOPTS")
    ferry.write("cases/ferry.yaml", many_cases(30, archetypes=3))
    written, orders = set(), set()
    for seed in (1, 2):
        ferry.script({"7?": "miss"})
        assert ferry.run("--snapshot-update", f"--randomly-seed={seed}").ret == 0
        assert len(ferry.asked) == len(set(ferry.asked)) == 30
        written.add(ferry.baseline.read_bytes())
        orders.add(tuple(ferry.asked))
        ferry.baseline.unlink()
    assert (len(written), len(orders)) == (1, 2)


@needs("pytest_rerunfailures")
@pytest.mark.parametrize(("act", "code"), [("miss", 1), ("raise", 3)])
def test_reruns_cannot_turn_a_red_case_green(ferry, act, code):
    ferry.script({"dogs": [act, None]})
    result = ferry.run("--reruns=2")
    assert (result.ret, len(result.cases), len(ferry.asked)) == (code, 4, 4)


@needs("pytest_rerunfailures")
def test_a_python_test_that_passes_on_a_rerun_leaves_the_run_green(ferry):
    ferry.write(
        "cases/test_mine.py", "tries = []\ndef test_it():\n    tries.append(1)\n    assert tries[1:]\n"
    )
    assert ferry.run("--reruns=2").ret == 0


@needs("pytest_asyncio")
def test_an_async_test_can_ask_an_async_target(ferry):
    ferry.write("later.py", "import app\nasync def answer(question):\n    return app.answer(question)\n")
    ferry.write(
        "cases/test_mine.py",
        "async def test_asks(spancheck_target):\n"
        "    assert '14' in spancheck_target.ask('A ticket?').answer\n"
        "async def test_reads(spancheck_response):\n"
        "    assert spancheck_response.answer\n",
    )
    result = ferry.run("--asyncio-mode=auto", "--spancheck-target=later:answer")
    result.assert_outcomes(passed=9)
    assert result.ret == 0
