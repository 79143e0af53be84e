import pytest

USES_RESPONSES = """
def test_one(spancheck_case, spancheck_response):
    assert (spancheck_response.chunks == ()) == bool(spancheck_case.abstain)

def test_two(spancheck_response):
    assert spancheck_response.answer
"""
HOOKS = """
import app
from pytest_spancheck import Verdict

def pytest_spancheck_targets():
    return {"echo": lambda settings: lambda question: {**app.answer(question), "answer": settings["says"]}}

def pytest_spancheck_checks():
    return {"polite": lambda it: Verdict("pass" if "please" in it.response.answer else "fail", "tone")}
"""


@pytest.mark.parametrize(
    "arguments", [[], ["--spancheck-concurrency=3"], ["-n2", "--spancheck-concurrency=2"]]
)
def test_a_case_is_asked_once_however_many_tests_use_it(ferry, arguments):
    ferry.write("cases/test_mine.py", USES_RESPONSES)
    ferry.run(*arguments).assert_outcomes(passed=12)
    assert len(ferry.asked) == 4


def test_a_python_test_over_the_cases_runs_by_itself_and_an_error_is_exit_3(ferry):
    ferry.write("tests/test_mine.py", USES_RESPONSES)
    result = ferry.pytest("tests", "--spancheck-target=app:answer")
    result.assert_outcomes(passed=8)
    assert result.ret == 0
    ferry.script({"dogs": "raise"})
    result = ferry.pytest("tests")
    result.assert_outcomes(passed=6, errors=2)
    assert result.ret == 3


@pytest.mark.parametrize(
    ("narrowing", "outcomes"),
    [
        ("archetype='lookup'", {"passed": 2}),
        ("archetype=['rules', 'off_corpus'], file='ferry.yaml'", {"passed": 2}),
        ("file='cases/*.yaml'", {"passed": 4}),
        ("archetype='lokup'", {"errors": 1}),
        ("kind='lookup'", {"errors": 1}),
    ],
)
def test_a_marker_narrows_the_cases_and_a_match_of_none_is_an_error(ferry, narrowing, outcomes):
    ferry.write(
        "test_mine.py",
        f"import pytest\n@pytest.mark.spancheck_cases({narrowing})\n"
        "def test_mine(spancheck_case):\n    assert spancheck_case.question\n",
    )
    ferry.pytest("test_mine.py", "--strict-markers").assert_outcomes(**outcomes)
    assert ferry.asked == []


def test_an_invalid_file_does_not_silently_shrink_a_parametrized_test(ferry):
    ferry.write("cases/bad.yaml", "cases: [")
    ferry.write("tests/test_mine.py", USES_RESPONSES)
    assert ferry.pytest("tests").ret == 2


def test_the_target_and_the_corpus_are_fixtures(ferry):
    ferry.write(
        "test_mine.py",
        "from pytest_spancheck import assert_retrieves\n"
        "def test_mine(spancheck_target, spancheck_corpus):\n"
        "    response = spancheck_target.ask('And dogs?')\n"
        "    assert_retrieves(response, {'doc': 'pets.md', 'quote': 'upper deck'},"
        " corpus=spancheck_corpus)\n",
    )
    assert ferry.pytest("test_mine.py", "--spancheck-target=app:answer").ret == 0
    assert ferry.pytest("test_mine.py").ret == 0


def test_a_fixture_without_settings_says_what_is_missing(pytester):
    pytester.makepyfile("def test_mine(spancheck_target):\n    assert spancheck_target")
    result = pytester.runpytest()
    result.assert_outcomes(errors=1)
    assert "[tool.spancheck]" in result.stdout.str()


@pytest.mark.parametrize(
    ("file", "setting"), [("conftest.py", ""), ("cases/conftest.py", ""), ("mine.py", 'plugins = "mine"')]
)
def test_hooks_add_targets_and_checks(ferry, file, setting):
    ferry.pytester.syspathinsert()
    ferry.write(file, HOOKS)
    ferry.settings(f'{setting}\n[targets.mine]\nkind = "echo"\nsays = "No."\nchecks = {{ answer = false }}')
    result = ferry.run("--spancheck-target=mine", "-k", "fare")
    assert (result.ret, result.cases["fare"]["checks"]["polite"]["status"]) == (1, "fail")
    assert "answer" not in result.cases["fare"]["checks"]


def test_a_check_that_returns_nan_is_an_error_and_reaches_no_file(ferry):
    ferry.write(
        "conftest.py", "def pytest_spancheck_checks():\n    return {'odd': lambda context: float('nan')}"
    )
    result = ferry.run("--snapshot-update")
    assert (result.ret, set(result.outcome.values())) == (3, {"error"})
    assert ": NaN" not in ferry.read("report.json").replace('": NaN', ": NaN")
    assert not ferry.baseline.exists()
