"""The accuracy trial: far more distinct scores than cmx has cells for."""

import functools

import numpy as np
import reference
from program import Run, lines_of
from samples import Sample
from scipy.special import expit

SIZE = 3_000_000
AUC_ERROR, AP_ERROR, AUC_BOUND = 1e-6, 1e-4, 5e-5
ROUNDING = 1e-12
NAMES = "roc_auc", "roc_auc_error", "average_precision", "average_precision_error"


def orders(rng, score):
    by_score = np.argsort(score)
    blurred = np.argsort(np.arange(SIZE) + rng.normal(0, SIZE / 10, SIZE))
    return {
        "shuffled": np.arange(SIZE),
        "sorted": by_score,
        "drifting": by_score[blurred],
    }


def trial(prevalence=0.3, only_bounded=False):
    """Makes a check from a function that turns margins into scores."""

    def decorate(scores_from):
        @functools.wraps(scores_from)
        def check(rng):
            truth = (rng.random(SIZE) < prevalence).astype(int)
            score = scores_from(rng.normal(2 * truth - 1, 1.5), rng)
            exact = reference.ranking(Sample(truth, score, None))
            lines, answers = np.array(lines_of(truth, score), dtype=object), []
            for name, order in orders(rng, score).items():
                run = Run(lines[order], "-s")
                answers.append(run.get(NAMES))
                if answers[-1] != answers[0]:
                    run.fail(
                        (), f"{answers[-1]} when {name}, but {answers[0]} when shuffled"
                    )
            judge(run, scores_from.__name__, answers[0], exact, only_bounded)

        return check

    return decorate


def judge(run, kind, answer, exact, only_bounded):
    auc, auc_bound, ap, ap_bound = answer
    auc_error, ap_error = (
        abs(auc - exact["roc_auc"]),
        abs(ap - exact["average_precision"]),
    )
    print(
        f"{kind:<16} AUC error {auc_error:.1e}, bound {auc_bound:.1e};"
        f" AP error {ap_error:.1e}, bound {ap_bound:.1e}",
        flush=True,
    )
    if not (auc_error <= auc_bound + ROUNDING and ap_error <= ap_bound + ROUNDING):
        run.fail((), "the true value is outside the bound")
    if not only_bounded and (
        auc_error > AUC_ERROR or ap_error > AP_ERROR or auc_bound > AUC_BOUND
    ):
        run.fail(
            (),
            f"the limits are AUC {AUC_ERROR}, its bound {AUC_BOUND}, and AP {AP_ERROR}",
        )


@trial()
def ordinary(margin, _):
    return expit(margin)


@trial()
def logits(margin, _):
    return 3 * margin


@trial()
def saturated(margin, _):
    return expit(12 * margin)


@trial()
def crowded(margin, _):
    return 0.5 + 1e-4 * np.tanh(margin / 3)


@trial()
def offset(margin, _):
    return 1e6 + margin


@trial(prevalence=1e-4)
def rare_positives(margin, _):
    return expit(margin - 8)


@trial(only_bounded=True)
def crowd_in_scatter(margin, rng):
    """The weak case: scattered scores use up the cells of the region that holds a tight crowd."""
    return np.where(
        rng.random(SIZE) < 0.1, rng.uniform(0.25, 0.5, SIZE), 0.3 + 1e-10 * margin
    )


CHECKS = dict.fromkeys(
    (ordinary, logits, saturated, crowded, offset, rare_positives, crowd_in_scatter), 1
)
