"""Checks on one probability per class."""

import numpy as np
import reference
from program import Run, lines_of
from samples import Sample, draw_size, draw_weights
from scipy.special import softmax
from sklearn import metrics


def draw_probabilities(rng):
    size, classes = draw_size(rng), rng.choice([3, 4, 7])
    truth = rng.integers(classes, size=size)
    truth[:classes] = range(classes)
    logits = (
        rng.normal(size=(size, classes)) + rng.uniform(0, 3) * np.eye(classes)[truth]
    )
    probabilities, weight = softmax(logits, axis=1), draw_weights(rng, size)
    run = Run(
        lines_of(truth, weight, *probabilities.T), "-f", 1, "-w", 2, "--probs", "3-"
    )
    return run, truth, probabilities, weight


def predicted_class(rng):
    run, truth, probabilities, weight = draw_probabilities(rng)
    labels = Sample(truth, probabilities.argmax(axis=1), weight)
    run.expect(reference.whole_input(labels) | reference.averages(labels))


def probability_metrics(rng):
    run, truth, probabilities, weight = draw_probabilities(rng)
    classes = probabilities.shape[1]
    k = rng.integers(1, classes)
    squares = ((probabilities - np.eye(classes)[truth]) ** 2).sum(axis=1)
    top_k = metrics.top_k_accuracy_score(
        truth, probabilities, k=k, sample_weight=weight
    )
    expected = {
        "top_k_accuracy": top_k,
        "log_loss": metrics.log_loss(truth, probabilities, sample_weight=weight),
        "brier": np.average(squares, weights=weight),
    }
    run.expect(expected, "--top-k", k)


def one_against_the_rest(rng):
    run, truth, probabilities, weight = draw_probabilities(rng)
    indicators = np.eye(probabilities.shape[1], dtype=int)[truth]
    expected = {}
    for name in ("roc_auc", "average_precision"):
        score = getattr(metrics, f"{name}_score")
        for average in ("macro", "weighted"):
            value = score(
                indicators, probabilities, average=average, sample_weight=weight
            )
            expected[f"{average}_{name}"] = value
        by_class = score(indicators, probabilities, average=None, sample_weight=weight)
        expected |= {f"{name}:{label}": value for label, value in enumerate(by_class)}
    run.expect(expected)


CHECKS = dict.fromkeys((predicted_class, probability_metrics, one_against_the_rest), 15)
