"""Checks on predicted labels."""

import tempfile

import numpy as np
import reference
from samples import draw_labels


def whole_input(rng):
    sample = draw_labels(rng)
    run, expected = sample.run(), reference.whole_input(sample)
    run.expect(expected | {"missing": 0, "bad": 0, "ignored": 0})
    run.expect_json_summary(expected | reference.averages(sample))


def per_class(rng):
    sample, beta = draw_labels(rng), rng.choice([0.5, 2, 3.7])
    run, classes = sample.run("--beta", beta), reference.classes_of(sample)
    expected = reference.per_class(sample, beta)
    rows = zip(classes, *expected.values(), strict=True)
    run.expect_table(rows, "-c", "--columns", ",".join(expected), labels=1)
    chosen = rng.integers(len(classes))
    run.expect(
        {
            f"{name}:{classes[chosen]}": values[chosen]
            for name, values in expected.items()
        }
    )
    run.expect(
        {name: values[chosen] for name, values in expected.items()},
        "-P",
        classes[chosen],
    )


def averages(rng):
    sample, beta = draw_labels(rng), rng.choice([0.5, 2])
    run = sample.run("--beta", beta)
    run.expect(reference.averages(sample, beta))
    for zero_division in (1, np.nan):
        run.expect(
            reference.averages(sample, beta, zero_division),
            "--zero-division",
            zero_division,
        )
    run.expect(reference.averages(sample, beta, exclude=1), "--exclude", 1)


def ignored_class(rng):
    sample = draw_labels(rng)
    sample.truth[3] = sample.answer[3] = 2
    rest = sample.where(sample.truth != 1)
    expected = reference.averages(rest, exclude=1)
    expected = {
        name: expected[name]
        for name in ("macro_f1", "weighted_recall", "micro_precision")
    }
    sample.run("--ignore", 1).expect(expected | {"records": rest.weight.sum()})


def matrices(rng):
    sample = draw_labels(rng)
    run, classes, counts = (
        sample.run(),
        reference.classes_of(sample),
        reference.matrix_of(sample),
    )
    run.expect_table(zip(classes, *counts.T, strict=True), "-m", labels=1)
    for by, axis in (("true", 1), ("pred", 0), ("all", None)):
        empty = counts.sum(axis=axis, keepdims=True) == 0
        shares = np.where(empty, np.nan, reference.matrix_of(sample, normalize=by))
        run.expect_table(
            zip(classes, *shares.T, strict=True), "--normalize", by, labels=1
        )
    cells = [(classes[t], classes[p], counts[t, p]) for t, p in np.argwhere(counts)]
    run.expect_table(cells, "-p", "cells", labels=2)


def groups(rng):
    sample = draw_labels(rng)
    group = rng.choice([2, 10, 33], len(sample.truth))
    names = (
        "records",
        "accuracy",
        "balanced_accuracy",
        "mcc",
        "macro_f1",
        "weighted_precision",
    )
    rows = []
    for value in np.unique(group):
        part = sample.where(group == value)
        expected = reference.whole_input(part) | reference.averages(part)
        rows.append((value, *(expected[name] for name in names)))
    sample.run("-g", 3, third=group).expect_rows(
        rows, "--get", ",".join(names), labels=1
    )


def cost_file(rng):
    sample = draw_labels(rng)
    classes, counts = reference.classes_of(sample), reference.matrix_of(sample)
    costs = 1 - np.eye(len(classes))
    with tempfile.NamedTemporaryFile("w") as file:
        for t, p in [(0, 1), *np.argwhere(rng.random(costs.shape) < 0.3)]:
            if costs[t, p] == 1:
                costs[t, p] = rng.uniform(2, 100)
                print(classes[t], classes[p], costs[t, p], file=file, flush=True)
        cost = (costs * counts).sum()
        expected = {"cost": cost, "mean_cost": cost / counts.sum()}
        sample.run("--cost-file", file.name).expect(expected)


CHECKS = dict.fromkeys(
    (whole_input, per_class, averages, ignored_class, matrices, groups, cost_file), 25
)
