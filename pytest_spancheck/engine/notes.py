"""What is worth telling about a run, though it fails nothing."""

import shlex
from collections.abc import Iterator, Sequence

from pytest_spancheck.engine.setup import Setup
from pytest_spancheck.gate.corpus_edits import hashes
from pytest_spancheck.gate.exit_code import was_judged
from pytest_spancheck.model.result import CaseResult, RunInfo
from pytest_spancheck.text.display import counted, listed


def corpus_hashes(setup: Setup, cases: Sequence[CaseResult]) -> dict[str, str]:
    """The hash of each document that a verdict rests on, whichever process read it."""
    names: dict[str | None, set[str]] = {}
    examples = {}
    for result in cases:
        if result.score:
            found = names.setdefault(result.case.corpus, set())
            examples[result.case.corpus] = result.case
            if retrieval := result.score.retrieval:
                found.update(each.passage.doc for each in retrieval.anchors if each.passage.doc)
                found.update(each.span.doc for each in retrieval.chunks if each.span)
            found.update(each.doc for each in result.score.citations if each.doc)
    digests: dict[str, str] = {}
    for folder, found in names.items():
        if corpus := setup.corpus(examples[folder]):
            prefix = f"{folder}/" if folder else ""
            resolved = filter(None, map(corpus.resolve, found))
            digests |= {prefix + name: digest for name, digest in hashes(corpus, resolved, None).items()}
    return digests


def run_notes(setup: Setup, cases: Sequence[CaseResult], info: RunInfo) -> Iterator[str]:
    """Each note is a sentence or two."""
    target = f"--spancheck-target={shlex.quote(info.spec) if info.spec else 'URL'}"
    if unstable := [
        each.case.id for each in cases if each.unstable and each.before and each.before.asks == 1
    ]:
        yield (
            f"Asked again, the target gave other verdicts for {listed(unstable)}. "
            "To allow for its randomness, record repeats: "
            f"pytest {target} --spancheck-repeats=5 --snapshot-update"
        )
    scored = [each for each in cases if each.score]
    idle = [each.case.id for each in scored if each.outcome == "passed" and not was_judged(each)]
    if 0 < len(idle) < len(scored):
        yield f"No check came to a finding on {counted(len(idle), 'case')}: {listed(idle)}."
    if setup.options.update:
        if fewer := [
            each.case.id for each in scored if each.before and each.now and each.now.asks < each.before.asks
        ]:
            yield f"The baseline now rests on fewer repeats than before for {listed(fewer)}."
    elif _fails_with_no_baseline(setup, scored):
        yield "There is no baseline yet. To accept these failures and gate on changes, add --snapshot-update."
    if setup.replayed and (header := setup.replayed.header):
        changed = [name for name, digest in info.corpus.items() if header.corpus.get(name, digest) != digest]
        if changed:
            yield f"The corpus has changed since {setup.replayed.name} was recorded: {listed(changed)}."


def _fails_with_no_baseline(setup: Setup, scored: Sequence[CaseResult]) -> bool:
    return (
        setup.options.use_baseline
        and any(each.outcome == "failed" for each in scored)
        and not any(setup.baseline(file).entries for file in {each.case.file for each in scored})
    )
