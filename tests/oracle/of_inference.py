"""Checks on intervals and tests, from a handful of records to billions."""

import numpy as np
import reference
from samples import Sample, draw_labels, draw_predictions, draw_scores
from scipy import optimize, stats

WHOLE = "none", "whole"


def draw_confidence(rng):
    return rng.choice([0.8, 0.95, 0.999])


def wilson(name, successes, trials, confidence):
    # SciPy squares the trials, which must therefore be Python's unbounded integers.
    test = stats.binomtest(int(successes), int(trials), alternative="two-sided", p=0)
    low, high = test.proportion_ci(confidence, method="wilson")
    return {f"{name}_low": low, f"{name}_high": high}


def expect_inference(sample, versus, confidence):
    weight, first, second = (
        sample.weight,
        sample.answer == sample.truth,
        versus == sample.truth,
    )
    records, correct = weight.sum(), weight[first].sum()
    only_first, only_second = (
        weight[first & ~second].sum(),
        weight[second & ~first].sum(),
    )
    lower_tail = stats.binom.cdf(
        min(only_first, only_second), only_first + only_second, 0.5
    )
    baseline = np.bincount(sample.truth, weight).max() / records
    expected = {
        "baseline_p": stats.binom.sf(correct - 1, records, baseline),
        "versus_accuracy": weight[second].sum() / records,
        "only_first": only_first,
        "only_second": only_second,
        "mcnemar_p": min(1, 2 * lower_tail),
    }
    tp, fp, fn, tn = reference.outcomes_of(sample)[:, 0]
    for name, successes, failures in (
        ("accuracy", correct, records - correct),
        ("precision", tp, fp),
        ("recall", tp, fn),
        ("specificity", tn, fp),
    ):
        expected |= wilson(name, successes, successes + failures, confidence)
    sample.run("--versus", 3, "-P", 0, "--confidence", confidence, third=versus).expect(
        expected
    )


def few_records(rng):
    sample = draw_labels(rng, kinds=WHOLE)
    expect_inference(
        sample, draw_predictions(rng, sample.truth, 2), draw_confidence(rng)
    )


def billions_of_records(rng):
    """Every cell is within a few standard deviations of the others, so no p-value is 0 or 1."""
    truth, first, second = np.indices((2, 2, 2)).reshape(3, -1)
    mean = 10 ** rng.uniform(8.5, 10.5)
    weight = np.rint(rng.normal(mean, 3 * np.sqrt(mean), len(truth))).astype(np.int64)
    expect_inference(Sample(truth, first, weight), second, draw_confidence(rng))


def real_weights_are_not_trials(rng):
    sample = draw_labels(rng, kinds=("real",))
    expected = dict.fromkeys(
        ("accuracy_low", "accuracy_high", "baseline_p", "mcnemar_p"), np.nan
    )
    sample.run("--versus", 3, third=sample.truth).expect(expected)


def least_reach(auc, sizes, confidence):
    """Towards chance: that of Newcombe's score interval, where few records are out of order."""
    high, z = max(auc, 1 - auc), stats.norm.ppf((1 + confidence) / 2)
    if sizes.min() * (1 - high) >= 7:
        return 0

    def excess(t):
        shared = (sizes.mean() - 1) * ((1 - t) / (2 - t) + t / (1 + t))
        return (t - high) ** 2 - z * z * t * (1 - t) * (1 + shared) / sizes.prod()

    end = optimize.brentq(excess, 0, high - 1e-12, xtol=1e-14)
    return min(high - end, max(0.095, 2 / (3 * sizes.min())))


def delong_interval(rng):
    sample, confidence = draw_scores(rng, kinds=WHOLE), draw_confidence(rng)
    truth, score = (
        np.repeat(column, sample.weight) for column in (sample.truth, sample.answer)
    )
    ranks, variance = stats.rankdata(score), 0
    for side in (truth == 1, truth == 0):
        placements = (ranks[side] - stats.rankdata(score[side])) / (~side).sum()
        variance += placements.var(ddof=1) / side.sum()
    auc = reference.ranking(sample)["roc_auc"]
    if not variance > 1e-28:
        sides = (np.append(np.full((truth == y).sum(), auc), [0, 0, 1, 1]) for y in (0, 1))
        variance = sum(side.var() / len(side) for side in sides)
    margin = stats.norm.ppf((1 + confidence) / 2) * np.sqrt(variance)
    inward = max(margin, least_reach(auc, np.bincount(truth == 1), confidence))
    expected = {
        "roc_auc_low": max(0, auc - (inward if auc > 0.5 else margin)),
        "roc_auc_high": min(1, auc + (margin if auc > 0.5 else inward)),
    }
    sample.run("--confidence", confidence).expect(expected)


CHECKS = {
    few_records: 30,
    billions_of_records: 30,
    real_weights_are_not_trials: 3,
    delong_interval: 25,
}
