"""The LangChain and LlamaIndex examples. Each skips where its requirements.txt is not installed."""

import json
import shutil
from importlib.util import find_spec

import pytest


def needs(example, package):
    reason = f"needs examples/{example}/requirements.txt"
    return pytest.param(example, marks=pytest.mark.skipif(not find_spec(package), reason=reason))


@pytest.fixture(params=[needs("langchain", "langchain_text_splitters"), needs("llamaindex", "llama_index")])
def example(request, pytester, repository, monkeypatch):
    for folder in (f"examples/{request.param}", "cases/corpus"):
        shutil.copytree(repository / folder, pytester.path / folder)
    monkeypatch.chdir(pytester.path / "examples" / request.param)
    return pytester.path / "examples" / request.param


def test_an_example_passes_with_its_chunks_and_citations_read(example, pytester):
    result = pytester.runpytest_subprocess("--spancheck-report=report.json")
    result.assert_outcomes(passed=3)
    rates = json.loads((example / "report.json").read_text("utf-8"))["summary"]["rates"]
    assert (result.ret, rates["hit_rate"], rates["citation_accuracy"]) == (0, 1, 1)


def test_a_model_that_cites_the_wrong_source_fails(example, pytester):
    source = example / "rag.py"
    source.write_text(source.read_text("utf-8").replace("{sentence} [{number}]", "{sentence} [9]"), "utf-8")
    result = pytester.runpytest_subprocess()
    assert result.ret == 1
    result.stdout.fnmatch_lines(["FAILED*cobra-duration*source_scoped*"])
