"""The expected value of each metric: from scikit-learn, or by definition where it has none."""

import numpy as np
from sklearn import metrics

COUNTS = "tp", "fp", "fn", "tn", "support", "predicted", "prevalence"


def ratio(part, whole):
    return np.where(whole == 0, np.nan, np.divide(part, whole))


def matrix_of(sample, **options):
    return metrics.confusion_matrix(
        sample.truth, sample.answer, sample_weight=sample.weight, **options
    )


def classes_of(sample):
    return np.union1d(sample.truth, sample.answer)


def outcomes_of(sample):
    """Rows of tp, fp, fn and tn by class, each a plain sum, so that a zero is exactly zero."""
    matrix = matrix_of(sample).astype(float)
    return np.array(
        [
            [matrix[np.ix_(rows, columns)].sum() for rows, columns in quadrants]
            for own in np.eye(len(matrix), dtype=bool)
            for quadrants in [((own, own), (~own, own), (own, ~own), (~own, ~own))]
        ]
    ).T


def from_outcomes(tp, fp, fn, tn, beta=1):
    recall, fpr = ratio(tp, tp + fn), ratio(fp, fp + tn)
    fnr, specificity = ratio(fn, tp + fn), ratio(tn, fp + tn)
    counts = tp, fp, fn, tn, tp + fn, tp + fp, (tp + fn) / (tp + fp + fn + tn)
    return dict(zip(COUNTS, counts, strict=True)) | {
        "precision": ratio(tp, tp + fp),
        "recall": recall,
        "specificity": specificity,
        "npv": ratio(tn, tn + fn),
        "fpr": fpr,
        "fnr": fnr,
        "fdr": ratio(fp, tp + fp),
        "f1": ratio(2 * tp, 2 * tp + fp + fn),
        "fbeta": ratio((1 + beta**2) * tp, (1 + beta**2) * tp + beta**2 * fn + fp),
        "jaccard": ratio(tp, tp + fp + fn),
        "youden": recall - fpr,
        "lr_plus": ratio(recall, fpr),
        "lr_minus": ratio(fnr, specificity),
    }


def from_scikit_learn(sample, beta, zero_division, **options):
    """The rates that scikit-learn has. F and Jaccard are never 0/0 for a class that occurs."""
    pair = sample.truth, sample.answer
    options["sample_weight"] = sample.weight
    return {
        "precision": metrics.precision_score(
            *pair, zero_division=zero_division, **options
        ),
        "recall": metrics.recall_score(*pair, zero_division=zero_division, **options),
        "f1": metrics.f1_score(*pair, **options),
        "fbeta": metrics.fbeta_score(*pair, beta=beta, **options),
        "jaccard": metrics.jaccard_score(*pair, **options),
    }


def per_class(sample, beta=1):
    """An array per metric, with nan for 0/0."""
    values = from_outcomes(*outcomes_of(sample), beta)
    for name, theirs in from_scikit_learn(sample, beta, 0, average=None).items():
        values[name] = np.where(np.isnan(values[name]), np.nan, theirs)
    return values


def averages(sample, beta=1, zero_division=0, exclude=None):
    classes = classes_of(sample)
    kept = classes != exclude
    outcomes = outcomes_of(sample)[:, kept]
    by_class, pooled = (
        from_outcomes(*outcomes, beta),
        from_outcomes(*outcomes.sum(axis=1), beta),
    )
    values = {}
    for name in (name for name in by_class if name not in COUNTS):
        rates = np.nan_to_num(by_class[name], nan=zero_division)
        defined = ~np.isnan(rates)
        for prefix, weights in (
            ("macro", kept[kept]),
            ("weighted", by_class["support"]),
        ):
            total = np.sum(rates[defined] * weights[defined])
            values[f"{prefix}_{name}"] = ratio(total, weights[defined].sum())
        values[f"micro_{name}"] = pooled[name]
    # Before version 1.3, scikit-learn cannot leave undefined rates out.
    for prefix in () if np.isnan(zero_division) else ("macro", "weighted", "micro"):
        theirs = from_scikit_learn(
            sample, beta, zero_division, average=prefix, labels=classes[kept]
        )
        values |= {f"{prefix}_{name}": value for name, value in theirs.items()}
    return values


def whole_input(sample):
    pair, weight = (sample.truth, sample.answer), {"sample_weight": sample.weight}
    varied = min(len(np.unique(column)) for column in pair) > 1
    return {
        "records": sample.weight.sum(),
        "classes": len(classes_of(sample)),
        "accuracy": metrics.accuracy_score(*pair, **weight),
        "error_rate": metrics.zero_one_loss(*pair, **weight),
        "baseline": matrix_of(sample, normalize="all").sum(axis=1).max(),
        "balanced_accuracy": metrics.balanced_accuracy_score(*pair, **weight),
        "mcc": metrics.matthews_corrcoef(*pair, **weight) if varied else np.nan,
        "kappa": metrics.cohen_kappa_score(*pair, **weight),
        "kappa_linear": metrics.cohen_kappa_score(*pair, weights="linear", **weight),
        "kappa_quadratic": metrics.cohen_kappa_score(
            *pair, weights="quadratic", **weight
        ),
    }


def roc_points(sample):
    """fpr, recall and threshold, falling from the one that predicts no positives."""
    fpr, recall, thresholds = metrics.roc_curve(
        sample.truth,
        sample.answer,
        sample_weight=sample.weight,
        drop_intermediate=False,
    )
    thresholds[0] = np.inf  # older versions give the highest score plus one
    return fpr, recall, thresholds


def ranking(sample):
    pair, weight = (sample.truth, sample.answer), {"sample_weight": sample.weight}
    return {
        "roc_auc": metrics.roc_auc_score(*pair, **weight),
        "average_precision": metrics.average_precision_score(*pair, **weight),
    }
