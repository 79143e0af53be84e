"""What a user sees of PDFs and unreadable files in a whole run."""

import pytest
from support.office import write_pdf

CASES = """\
cases:
  - id: dogs
    question: {question}
    anchors: {{doc: manual.pdf, quote: Dogs must stay on a lead}}
  - id: fare
    question: What does an adult ticket cost?
    anchors: {{doc: fares.md, quote: costs 14 crowns}}
"""


def run(ferry, question="Must dogs stay on a lead?"):
    ferry.write("cases/ferry.yaml", CASES.format(question=question))
    return ferry.run("--spancheck-target=bm25")


def test_a_miss_gives_the_page_of_the_passage(ferry):
    write_pdf(ferry.path / "docs/manual.pdf", [["Welcome aboard."], ["Dogs must stay on a lead."]])
    result = run(ferry, "What does an adult ticket cost?")
    assert result.outcome == {"dogs": "failed", "fare": "passed"}
    assert "manual.pdf p.2" in result.text


@pytest.mark.parametrize("cause", ["a scan", "a Git LFS pointer"])
def test_an_unreadable_document_stops_only_the_cases_that_need_it(ferry, cause):
    write_pdf(ferry.path / "docs/manual.pdf", [[]])
    if "LFS" in cause:
        ferry.write("docs/manual.pdf", "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n")
    result = run(ferry)
    assert result.outcome["fare"] == "passed"
    assert result.outcome["dogs"] == "drift"
    assert result.ret == 2
    assert cause in result.text
