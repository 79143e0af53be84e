"""Fits a judge's weights on the tuning rows, and prints them for judges/agreement.py or judges/nli.py."""

from collections import Counter

import labelled

from pytest_spancheck.judges.agreement import Features, measure, probability
from pytest_spancheck.judges.base import Pair
from pytest_spancheck.judges.entailment import load_model
from pytest_spancheck.judges.evidence import read_evidence
from pytest_spancheck.judges.lexical import judge_pair
from pytest_spancheck.judges.nli import Opinions, opinions
from pytest_spancheck.judges.options import NliOptions
from pytest_spancheck.judges.premise import premise_for


def fit(rows, inputs, penalty=0.002, steps=150):
    """Logistic regression in which each class of each set weighs the same. The first input is the bias."""
    sizes = Counter((row["set"], row["supported"]) for row in rows)
    shares = [1 / len(sizes) / sizes[row["set"], row["supported"]] for row in rows]
    means = [sum(column) / len(rows) for column in zip(*inputs, strict=True)]
    means[0] = 0.0
    columns = [[each[place] - mean for each in inputs] for place, mean in enumerate(means)]
    weights, logits = [0.0] * len(columns), [0.0] * len(rows)
    for _ in range(steps):
        for place, column in enumerate(columns):
            cost = penalty if place else 0.0
            terms = list(zip(shares, column, logits, rows, strict=True))
            slope = sum(s * x * (probability(z) - row["supported"]) for s, x, z, row in terms)
            step = (slope + cost * weights[place]) / (sum(s * x * x for s, x, _, _ in terms) / 4 + cost)
            weights[place] -= step
            logits = [z - step * x for z, x in zip(logits, column, strict=True)]
    weights[0] -= sum(weight * mean for weight, mean in zip(weights, means, strict=True))
    return [round(weight, 2) for weight in weights]


def nli_inputs(rows):
    pairs = [Pair(row["claim"], (row["evidence"],)) for row in rows]
    model = load_model(NliOptions().model, None, "cpu")
    found = model.infer([(premise_for(pair.claim, pair.evidence), pair.claim) for pair in pairs])
    return [opinions(inference, judge_pair(pair)) for inference, pair in zip(found, pairs, strict=True)]


def main():
    arguments = labelled.parser(__doc__)
    arguments.add_argument("--judge", default="lexical", choices=["lexical", "nli"])
    options = arguments.parse_args()
    rows = labelled.read(options.shared, "support", tuning=True)
    if options.judge == "nli":
        print(Opinions(*fit(rows, nli_inputs(rows))))
        return
    features = [measure(row["claim"], read_evidence((row["evidence"],))).features for row in rows]
    print(Features(*fit(rows, features)))


if __name__ == "__main__":
    main()
