"""Checks on sets of labels, ranked labels and ordered classes."""

import json

import numpy as np
from program import Run, lines_of
from samples import draw_size, draw_weights
from scipy.special import expit
from sklearn import metrics

RATES = ("precision", "recall", "f1", "jaccard")


def draw_sets(rng):
    """Indicators of the truth, scores and weights. The first rows use every class."""
    size, classes = draw_size(rng), rng.choice([3, 5, 24])
    truth = rng.random((size, classes)) < rng.uniform(0.02, 0.6, classes)
    truth[0], truth[1] = True, False
    scores = expit(rng.normal(size=truth.shape) + rng.uniform(0, 4) * truth - 1.5)
    return truth.astype(int), scores.round(rng.choice([2, 12])), draw_weights(rng, size)


def labels_of(rng, row):
    """In any order, and at times with a repeat."""
    labels = [f"c{label}" for label in rng.permutation(np.flatnonzero(row))]
    return labels + labels[: rng.integers(2)]


def as_json(rng, truth, pred, weight):
    records = (
        {"labels": labels_of(rng, a), "predictions": labels_of(rng, b), "w": w}
        for a, b, w in zip(truth, pred, weight.tolist(), strict=True)
    )
    return Run(map(json.dumps, records), "-w", "w")


def as_cells(rng, truth, pred, weight, write=str, *options):
    sides = ([write(labels_of(rng, row)) for row in side] for side in (truth, pred))
    return Run(["true\tpred\tw", *lines_of(*sides, weight)], "-w", "w", *options)


def as_joined(rng, truth, pred, weight):
    return as_cells(rng, truth, pred, weight, ";".join, "--sets", ";")


def as_columns(_, truth, pred, weight):
    names = [f"{side}_c{i}" for side in ("true", "pred") for i in range(truth.shape[1])]
    lines = ["\t".join([*names, "w"]), *lines_of(*truth.T, *pred.T, weight)]
    return Run(lines, "-f", "true_*,pred_*", "-w", "w")


def averages(truth, pred, weight, **settings):
    return {
        f"{average}_{rate}": getattr(metrics, f"{rate}_score")(
            truth, pred, average=average, sample_weight=weight, **settings
        )
        for average in ("micro", "macro", "weighted", "samples")
        for rate in RATES
    }


def report(truth, pred, weight):
    expected = averages(truth, pred, weight, zero_division=0) | {
        "records": weight.sum(),
        "accuracy": metrics.accuracy_score(truth, pred, sample_weight=weight),
        "hamming_loss": metrics.hamming_loss(truth, pred, sample_weight=weight),
    }
    cells = metrics.multilabel_confusion_matrix(truth, pred, sample_weight=weight)
    for label, counts in enumerate(cells):
        names = (f"{name}:c{label}" for name in ("tn", "fp", "fn", "tp"))
        expected |= dict(zip(names, counts.ravel(), strict=True))
    return expected


def every_form(rng):
    truth, scores, weight = draw_sets(rng)
    pred = (scores >= 0.5).astype(int)
    for form in (as_json, as_cells, as_joined, as_columns):
        form(rng, truth, pred, weight).expect(report(truth, pred, weight))


def unseen_class(rng):
    truth, scores, weight = draw_sets(rng)
    pred = (scores >= 0.5).astype(int)
    truth[:, 1] = pred[:, 1] = 0
    expected = report(truth, pred, weight)
    as_columns(rng, truth, pred, weight).expect(expected)
    as_json(rng, truth, pred, weight).expect(expected, "--classes", "c1")


def excluded_class(rng):
    truth, scores, weight = draw_sets(rng)
    truth, scores, weight = truth[:300], scores[:300], weight[:300]
    pred, stand_in = (scores >= 0.5).astype(int), int(rng.integers(2))
    kept = list(range(1, truth.shape[1]))
    as_json(rng, truth, pred, weight).expect(
        averages(truth, pred, weight, labels=kept, zero_division=stand_in),
        *("--exclude", "c0", "--zero-division", stand_in),
    )


def scores_of_sets(rng):
    truth, scores, weight = draw_sets(rng)
    threshold = rng.choice([0.5, 0.3])
    expected = report(truth, (scores >= threshold).astype(int), weight)
    for name in ("roc_auc", "average_precision"):
        score = getattr(metrics, f"{name}_score")
        for average in ("micro", "macro", "weighted"):
            value = score(truth, scores, average=average, sample_weight=weight)
            expected[f"{average}_{name}"] = value
        by_class = score(truth, scores, average=None, sample_weight=weight)
        expected |= {f"{name}:c{label}": value for label, value in enumerate(by_class)}
    each = np.repeat(weight, truth.shape[1])
    for name, loss in ("brier", metrics.brier_score_loss), ("log_loss", metrics.log_loss):
        inner = 0 < scores.min() and scores.max() < 1
        if name == "brier" or inner:
            expected[name] = loss(truth.ravel(), scores.ravel(), sample_weight=each)
    as_columns(rng, truth, scores, weight).expect(expected, "-t", threshold)


def ranked_labels(rng):
    size, classes = draw_size(rng), rng.choice([3, 7])
    truth, weight = rng.integers(classes, size=size), draw_weights(rng, size)
    scores, k = rng.random((size, classes)) + np.eye(classes)[truth] / 3, rng.integers(1, 3)
    records = (
        {"label": f"c{y}", "pred": [f"c{i}" for i in np.argsort(-row)], "w": w}
        for y, row, w in zip(truth, scores, weight.tolist(), strict=True)
    )
    expected = {
        "accuracy": metrics.accuracy_score(truth, scores.argmax(1), sample_weight=weight),
        "top_k_accuracy": metrics.top_k_accuracy_score(
            truth, scores, k=k, sample_weight=weight, labels=range(classes)
        ),
    }
    Run(map(json.dumps, records), "-w", "w").expect(expected, "--top-k", k)


def absolute_error(rng):
    size, values = draw_size(rng), np.array([-3, 1, 2, 10, 40])
    (truth, pred), weight = rng.integers(5, size=(2, size)), draw_weights(rng, size)
    words = np.array(["none", "low", "mid", "high", "all"])
    for labels, places, options in (
        (values, values, ()),
        (words, np.arange(5), ("--classes", ",".join(words))),
    ):
        mae = metrics.mean_absolute_error(places[truth], places[pred], sample_weight=weight)
        run = Run(lines_of(labels[truth], labels[pred], weight), "-l", "-f", "1,2", "-w", 3)
        run.expect({"mae": mae}, *options)


CHECKS = dict.fromkeys(
    (every_form, unseen_class, excluded_class, scores_of_sets, ranked_labels, absolute_error), 8
)
