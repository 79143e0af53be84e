"""Plants one fault at a time in a real pipeline, and counts how often the first diagnosis names it.

The rules were tuned on the sets and seeds of `--tuning`. The default has other seeds and three more sets.
"""

from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from faulty_pipeline import write_project
from labelled import parser

from pytest_spancheck.engine.batch import run_suite
from pytest_spancheck.engine.options import Options

FAULTS = {
    "tiny_chunks": "chunker",
    "missing_documents": "index",
    "stale_documents": "index",
    "degraded_matcher": "retriever",
    "shuffled_ranking": "ranker",
    "ignored_context": "generator",
    "invented_quotes": "citations",
}
TUNING_SETS = ("chroma", "clapnq", "xquad_en")
OTHER_SETS = ("xquad_de", "xquad_zh", "xquad_ar")
MODES = ("against a baseline", "with no baseline")


def trials(shared, name, seed, count):
    """(fault, mode, result) for each fault, and for none."""
    with TemporaryDirectory() as folder:
        settings = write_project(Path(folder), shared, name, count, seed)

        def run(fault, **options):
            overrides = {"corpus": settings.corpus, "seed": f"{name} {seed}", "fault": fault}
            return run_suite(settings, Options("faulty_pipeline:Pipeline", overrides=overrides, **options))

        run("none", update=True)
        for fault in ("none", *FAULTS):
            record = Path(folder, f"{fault}.jsonl")
            yield fault, MODES[0], run(fault, record=record)
            yield fault, MODES[1], run_suite(settings, Options(replay=record, use_baseline=False))


def main():
    arguments = parser(__doc__)
    arguments.add_argument("--seeds", type=int, default=3, help="trials of each fault in each set")
    arguments.add_argument("--cases", type=int, default=50)
    arguments.add_argument("--verbose", action="store_true", help="show each wrong diagnosis")
    options = arguments.parse_args()
    named = defaultdict(Counter)
    right = defaultdict(list)
    for name in TUNING_SETS if options.tuning else TUNING_SETS + OTHER_SETS:
        for seed in range(options.seeds):
            for fault, mode, result in trials(
                options.shared, name, seed + 1000 * (not options.tuning), options.cases
            ):
                assert result.exit_code in (0, 1), (result.exit_reason, result.problems)
                first = result.diagnosis[0].component if result.diagnosis else "nothing"
                named[mode, fault][first] += 1
                if fault in FAULTS:
                    for group in (name, "all"):
                        right[mode, group].append(first == FAULTS[fault])
                    if options.verbose and first != FAULTS[fault]:
                        print(
                            name, seed, fault, mode, *(each.evidence for each in result.diagnosis), sep="\n  "
                        )
    for mode in MODES:
        print(f"\nThe first diagnosis, {mode}")
        for fault in ("none", *FAULTS):
            print(
                f"  {fault:<20}", ", ".join(f"{n} {first}" for first, n in named[mode, fault].most_common())
            )
        for group in (*TUNING_SETS, *OTHER_SETS, "all"):
            if flags := right[mode, group]:
                print(f"  right in {group:<11} {sum(flags)} of {len(flags)}, {sum(flags) / len(flags):.1%}")


if __name__ == "__main__":
    main()
