"""The HTML report: one self-contained page, for a run or for a comparison of several."""

from pytest_spancheck.reports.html.run_page import render

__all__ = ["render"]
