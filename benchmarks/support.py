"""A judge's agreement with people on whether evidence supports a claim, beside spancheck if installed."""

import sys
import time
from statistics import mean

import labelled

from pytest_spancheck.judges.base import Pair
from pytest_spancheck.judges.registry import load_judge
from pytest_spancheck.model.settings import Settings


def accuracies(rows, guesses):
    """Balanced accuracy on each set, and their mean."""
    by_set = {}
    for name in labelled.SUPPORT_SETS:
        own = [
            (row["supported"], guess) for row, guess in zip(rows, guesses, strict=True) if row["set"] == name
        ]
        by_set[name] = labelled.balanced_accuracy(*zip(*own, strict=True))
    return by_set | {"mean": mean(by_set.values())}


def report(title, rows, statuses, guesses):
    """Print one judge's figures, and return them."""
    figures = accuracies(rows, guesses)
    print(f"{title}: " + ", ".join(f"{name} {value:.1%}" for name, value in figures.items()))
    for label, side in ((True, "true"), (False, "false")):
        own = [status for row, status in zip(rows, statuses, strict=True) if row["supported"] == label]
        shares = {name: own.count(name) / len(own) for name in ("pass", "unsure", "fail", "error")}
        print(f"  {len(own)} {side} claims: " + ", ".join(f"{v:.1%} {name}" for name, v in shares.items()))
        figures |= {f"{side} {name}": value for name, value in shares.items()}
    return figures


def main():
    arguments = labelled.parser(__doc__)
    arguments.add_argument("--judge", default="lexical", choices=["lexical", "nli", "llm"])
    arguments.add_argument("--model", help="the model of nli or llm; llm's endpoint is OPENAI_BASE_URL")
    arguments.add_argument("--every", type=int, default=1, help="judge only every Nth row")
    options = arguments.parse_args()
    rows = labelled.read(options.shared, "support", tuning=options.tuning)[:: options.every]
    pairs = [Pair(row["claim"], (row["evidence"],)) for row in rows]
    table = {} if options.judge == "lexical" else {"cache": False}
    table |= {"model": options.model} if options.model else {}
    judge = load_judge(Settings(judge=options.judge, judges={options.judge: table}))
    judge.judge([Pair("The model is loaded.", ("Loading is not timed.",))])
    started = time.process_time()
    verdicts = judge.judge(pairs)
    seconds = time.process_time() - started
    # An error counts as a wrong guess.
    guesses = [None if verdict.score is None else verdict.score >= 0.5 for verdict in verdicts]
    figures = report(f"{judge.name} {judge.version}", rows, [v.status for v in verdicts], guesses)
    print(f"  {len(pairs) / seconds:,.1f} pairs a CPU-second in this process")
    if rival := labelled.rival():
        guesses = [labelled.rival_supports(rival, row["claim"], row["evidence"]) for row in rows]
        report(f"spancheck {rival.__version__}", rows, ["pass" if g else "fail" for g in guesses], guesses)
    floors = {"lexical": {"mean": 0.63, "true pass": 0.35, "false fail": 0.08}, "nli": {"mean": 0.72}}
    ceilings = {"lexical": {"true fail": 0.02, "false pass": 0.15}}
    return labelled.verdict(figures, floors.get(options.judge, {}), ceilings.get(options.judge, {}))


if __name__ == "__main__":
    sys.exit(main())
