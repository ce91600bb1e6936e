"""Checks on one score per record, with few enough distinct scores that all is exact."""

import numpy as np
import reference
from samples import Sample, draw_predictions, draw_scores
from sklearn import metrics

FP_COST, FN_COST = 5, 37
COSTS = "--cost", f"fp={FP_COST},fn={FN_COST}"
LOWER_IS_BETTER = {"cost", "fpr"}


def at_threshold(sample, threshold):
    labels = Sample(
        sample.truth, (sample.answer >= threshold).astype(int), sample.weight
    )
    positive = {name: values[1] for name, values in reference.per_class(labels).items()}
    cost = FP_COST * positive["fp"] + FN_COST * positive["fn"]
    return (
        reference.whole_input(labels)
        | positive
        | {"threshold": threshold, "cost": cost}
    )


def sweep(sample):
    """An array per metric, over falling thresholds."""
    fpr, recall, thresholds = reference.roc_points(sample)
    negatives, positives = np.bincount(sample.truth, sample.weight)
    tp, fp = recall * positives, fpr * negatives
    fn, tn = positives - tp, negatives - fp
    return reference.from_outcomes(tp, fp, fn, tn) | {
        "threshold": thresholds,
        "cost": FP_COST * fp + FN_COST * fn,
        "accuracy": (tp + tn) / (positives + negatives),
        "balanced_accuracy": (recall + 1 - fpr) / 2,
        "mcc": reference.ratio(
            tp * tn - fp * fn, np.sqrt((tp + fp) * (tn + fn) * positives * negatives)
        ),
    }


def ranking(rng):
    sample = draw_scores(rng, margins=rng.random() < 0.5)
    fpr, recall, _ = reference.roc_points(sample)
    expected = reference.ranking(sample) | {"ks": np.abs(recall - fpr).max()}
    run = sample.run()
    run.expect(expected | {"roc_auc_error": 0, "average_precision_error": 0})
    run.expect_json_summary(
        expected | at_threshold(sample, 0 if sample.answer.min() < 0 else 0.5), *COSTS
    )


def thresholds(rng):
    margins = rng.random() < 0.5
    sample = draw_scores(rng, margins)
    run, given = sample.run(*COSTS), rng.choice(sample.answer)
    run.expect(at_threshold(sample, 0 if margins else 0.5))
    run.expect(at_threshold(sample, given), "-t", given)


def curves(rng):
    sample = draw_scores(rng, margins=rng.random() < 0.5)
    run, values = sample.run(), sweep(sample)
    # The curve of scikit-learn rises in threshold, and ends on a point that it makes up.
    precision, _, _ = metrics.precision_recall_curve(
        sample.truth, sample.answer, sample_weight=sample.weight
    )
    values["precision"][1:] = precision[-2::-1]
    for view, columns in (
        ("thresholds", "threshold tp fp fn tn precision recall fpr"),
        ("roc", "threshold fpr recall"),
        ("pr", "threshold recall precision"),
    ):
        run.expect_table(
            zip(*(values[name] for name in columns.split()), strict=True), "-p", view
        )


def best_threshold(rng):
    # Real weights would leave ties between thresholds to rounding.
    sample = draw_scores(rng, kinds=("none", "whole"))
    run, values = sample.run(*COSTS), sweep(sample)
    least_recall = rng.uniform(0.1, 0.9)
    given = "--given", f"recall>={least_recall}"
    goals = [
        (name, ())
        for name in ("f1", "youden", "cost", "accuracy", "balanced_accuracy", "mcc")
    ]
    for name, options in [*goals, ("precision", given), ("fpr", given)]:
        merit = -values[name] if name in LOWER_IS_BETTER else values[name]
        if options:
            merit = np.where(values["recall"] >= least_recall, merit, np.nan)
        best = np.argmax(np.isclose(merit, np.nanmax(merit), rtol=1e-13, atol=1e-13))
        expected = {key: values[key][best] for key in ("threshold", "tp", "fp", name)}
        run.expect(expected, "--best", name, *options)


def calibration(rng):
    sample = draw_scores(rng)
    pair, weight = (sample.truth, sample.answer), sample.weight
    bins = np.minimum(np.floor(10 * sample.answer), 9).astype(int)
    used = np.unique(bins)
    totals, positives, scores = (
        np.bincount(bins, weight * x)[used] for x in (1, *pair)
    )
    run = sample.run()
    rows = zip(used / 10, totals, scores / totals, positives / totals, strict=True)
    run.expect_table(rows, "-p", "calibration")
    run.expect(
        {
            "brier": metrics.brier_score_loss(*pair, sample_weight=weight),
            "log_loss": metrics.log_loss(*pair, sample_weight=weight),
            "ece": np.abs(positives - scores).sum() / weight.sum(),
        }
    )


def prediction_and_score(rng):
    sample = draw_scores(rng)
    labels = Sample(sample.truth, draw_predictions(rng, sample.truth, 2), sample.weight)
    expected = reference.whole_input(labels) | reference.ranking(sample)
    labels.run("-f", "1,2,3", third=sample.answer).expect(expected)


def groups(rng):
    first, second = draw_scores(rng), draw_scores(rng)
    columns = zip(vars(first).values(), vars(second).values(), strict=True)
    both = Sample(*map(np.concatenate, columns))
    group = np.repeat(["a", "b"], [len(first.truth), len(second.truth)])
    rows = [
        (name, *reference.ranking(both.where(group == name)).values()) for name in "ab"
    ]
    both.run("-g", 3, third=group).expect_rows(
        rows, "--get", "roc_auc,average_precision", labels=1
    )


CHECKS = dict.fromkeys(
    (
        ranking,
        thresholds,
        curves,
        best_threshold,
        calibration,
        prediction_and_score,
        groups,
    ),
    25,
)
