"""Fits the lexical judge's weights on the tuning rows, and prints them for judges/agreement.py."""

from collections import Counter

import labelled

from pytest_spancheck.judges.agreement import Features, measure, probability
from pytest_spancheck.judges.evidence import read_evidence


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


def main():
    rows = labelled.read(labelled.parser(__doc__).parse_args().shared, "support", tuning=True)
    features = [measure(row["claim"], read_evidence((row["evidence"],))).features for row in rows]
    print(Features(*fit(rows, features)))


if __name__ == "__main__":
    main()
