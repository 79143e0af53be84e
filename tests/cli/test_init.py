import shlex

import pytest

from pytest_spancheck.cli.main import main


@pytest.fixture
def init(capsys, pytester):
    def run(*arguments):
        capsys.readouterr()
        return main(["init", *arguments]), "".join(capsys.readouterr())

    return run


def advised(text, label):
    return shlex.split(text.split(f"{label}: ")[1].splitlines()[0])[1:]


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_in_an_empty_folder_both_of_the_next_commands_work(init, pytester):
    code, text = init()
    assert code == 0
    pytester.runpytest(*advised(text, "Next")).assert_outcomes(passed=3)
    assert main(advised(text, "Then")) == 0


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("fares.md", "A kayak costs 9 crowns."),
        ("preise.md", "Ein Kajak kostet neun Kronen pro Fahrt."),
        ("票价.txt", "成人单程票价为14克朗。"),
        ("fares.csv", "kayak,nine crowns,car deck"),
        ("limits.py", "MAX_DEPTH = 64\n"),
    ],
)
def test_the_first_case_passes_on_any_kind_of_document(init, pytester, name, text):
    (pytester.mkdir("my files") / name).write_text(text, encoding="utf-8")
    assert init("--corpus", "my files")[0] == 0
    pytester.runpytest("cases").assert_outcomes(passed=1)


def test_a_second_run_changes_nothing(init, pytester):
    init()
    before = files(pytester.path)
    code, text = init()
    assert (code, files(pytester.path)) == (0, before)
    assert "Nothing to write" in text


def test_settings_in_pyproject_are_kept_and_used(init, pytester):
    (pytester.mkdir("docs") / "fares.md").write_text("A kayak costs 9 crowns.")
    pyproject = pytester.makepyprojecttoml('[tool.spancheck]\ncases = "evals"\n')
    before = files(pytester.path)
    text = init()[1]
    assert files(pytester.path).keys() - before.keys() == {pytester.path / "evals" / "first.yaml"}
    assert pyproject.read_bytes() == before[pyproject]
    pytester.runpytest(*advised(text, "Next")).assert_outcomes(passed=1)


def test_a_corpus_with_no_text_is_refused_before_anything_is_written(init, pytester):
    (pytester.mkdir("scans") / "a.md").write_bytes(b"\xff\xfe\x00")
    before = files(pytester.path)
    code, text = init("--corpus", "scans")
    assert (code, files(pytester.path)) == (4, before)
    assert "a.md is binary" in text
