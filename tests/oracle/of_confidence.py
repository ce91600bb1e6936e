"""Checks on logits, and on the confidence in the predicted label."""

import numpy as np
from program import Run, lines_of
from samples import draw_size, draw_weights
from scipy.special import expit, softmax
from sklearn import metrics


def draw_logits(rng, classes):
    size = max(draw_size(rng), classes)
    truth = rng.integers(classes, size=size)
    truth[:classes] = range(classes)
    logits = rng.normal(size=(size, classes)) + 2 * np.eye(classes)[truth]
    return truth, logits, draw_weights(rng, size)


def top_ece(right, confidence, weight):
    bins = np.minimum((confidence * 10).astype(int), 9)
    gaps = np.bincount(bins, weights=weight * (right - confidence))
    return np.abs(gaps).sum() / weight.sum()


def softmax_of_logits(rng):
    truth, logits, weight = draw_logits(rng, rng.choice([3, 6]))
    logits += rng.normal(scale=500, size=(len(truth), 1))
    chances = softmax(logits, axis=1)
    indicators = np.eye(logits.shape[1], dtype=int)[truth]
    run = Run(lines_of(truth, weight, *logits.T), "-f", 1, "-w", 2, "--probs", "3-")
    expected = {
        "log_loss": metrics.log_loss(truth, chances, sample_weight=weight),
        "macro_roc_auc": metrics.roc_auc_score(
            indicators, chances, sample_weight=weight
        ),
        "top_ece": top_ece(chances.argmax(axis=1) == truth, chances.max(axis=1), weight),
    }
    run.expect(expected, "--logits")


def binary_metrics(truth, chances, weight):
    return {
        name: score(truth, chances, sample_weight=weight)
        for name, score in (
            ("roc_auc", metrics.roc_auc_score),
            ("average_precision", metrics.average_precision_score),
            ("brier", metrics.brier_score_loss),
            ("log_loss", metrics.log_loss),
        )
    }


def one_logit(rng):
    truth, logits, weight = draw_logits(rng, 2)
    logit = logits[:, 1] - logits[:, 0]
    run = Run(lines_of(truth, logit, weight), "-f", "1,2", "-w", 3, "--logits")
    run.expect(binary_metrics(truth, expit(logit), weight))


def draw_winners(rng, classes):
    truth, logits, weight = draw_logits(rng, classes)
    pred, confidence = logits.argmax(axis=1), softmax(logits, axis=1).max(axis=1)
    confidence = np.minimum(confidence.round(2), 0.99)
    lines = lines_of(truth, pred, confidence, weight)
    run = Run(lines, "-f", "1,2", "--top-score", 3, "-w", 4)
    return run, truth, pred, confidence, weight


def top_score_of_two(rng):
    run, truth, pred, confidence, weight = draw_winners(rng, 2)
    chances = np.where(pred == 1, confidence, 1 - confidence)
    run.expect(binary_metrics(truth, chances, weight))


def coverage(rng):
    run, truth, pred, confidence, weight = draw_winners(rng, 5)
    right = truth == pred
    rows = [
        (
            threshold,
            np.average(confidence >= threshold, weights=weight),
            np.average(right, weights=weight * (confidence >= threshold)),
        )
        for threshold in np.unique(confidence[weight > 0])[::-1]
    ]
    run.expect({"top_ece": top_ece(right, confidence, weight)})
    run.expect_table(rows, "-p", "coverage")
    least = rng.uniform(0.7, 0.95)
    best = [(np.nan,) * 3, *(row for row in rows if row[2] >= least)][-1]
    expected = dict(zip(("threshold", "coverage", "accuracy"), best, strict=True))
    run.expect(expected, "--best", "coverage", "--given", f"accuracy>={least}")


CHECKS = dict.fromkeys((softmax_of_logits, one_logit, top_score_of_two, coverage), 10)
