"""Changes baselines: an update after a run, and carrying entries over a repair."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from pytest_spancheck.corpus.store import Corpus
from pytest_spancheck.gate.baseline import baseline_files, read_baseline, write_baseline
from pytest_spancheck.gate.corpus_edits import fingerprint, hashes
from pytest_spancheck.gate.entries import anchor_entries
from pytest_spancheck.model.baseline import Baseline
from pytest_spancheck.model.case import Case
from pytest_spancheck.model.result import CaseResult
from pytest_spancheck.model.span import Passage


def updated(
    baseline: Baseline, results: Sequence[CaseResult], deleted: Collection[str], corpus: Corpus | None
) -> Baseline:
    """A case file's baseline with the results that can be accepted merged in, and `deleted` left out."""
    accepted = {
        result.case.id: result.now
        for result in results
        if result.now and result.outcome in ("passed", "known_failure") and "xfail" not in result.case.marks
    }
    if not accepted:
        return baseline
    entries = {name: entry for name, entry in baseline.entries.items() if name not in deleted} | accepted
    scoring = next(iter(accepted.values())).scoring
    if corpus is None:
        return Baseline(entries, scoring)
    anchored = {anchor.doc for entry in entries.values() for anchor in entry.anchors}
    return Baseline(entries, scoring, fingerprint(corpus), hashes(corpus, anchored))


def carry_over(case_file: Path, case: Case, passages: Sequence[Passage]) -> None:
    """Keep a case's verdicts, in every target's baseline, now that its anchors have been rewritten."""
    for path in baseline_files(case_file):
        baseline = read_baseline(path)
        if entry := baseline.entries.get(case.id):
            entry = replace(entry, anchors=anchor_entries(case, passages))
            write_baseline(path, replace(baseline, entries={**baseline.entries, case.id: entry}))
