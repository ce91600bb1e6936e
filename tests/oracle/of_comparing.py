"""Checks on bootstrap intervals, and on the differences between two models."""

import tempfile

import numpy as np
from program import Run, lines_of
from scipy import stats
from scipy.spatial.distance import jensenshannon
from sklearn.metrics import average_precision_score

try:
    from statsmodels.stats.contingency_tables import mcnemar
    from statsmodels.stats.proportion import confint_proportions_2indep
except ImportError:
    mcnemar = None

# Of an interval's width. Both bootstraps are random, each by about a sixtieth of it.
NOISE = 0.1


def figures(truth, answer):
    """Metrics from their definitions, since scikit-learn is too slow for each resample."""
    size = truth.max() + 1
    matrix = np.bincount(truth * size + answer, minlength=size**2).reshape(size, size)
    tp, true, predicted, n = np.diag(matrix), matrix.sum(1), matrix.sum(0), len(truth)
    f1, beyond = 2 * tp / (true + predicted), tp.sum() * n - true @ predicted
    squares = np.subtract.outer(np.arange(size), np.arange(size)) ** 2
    return {
        "macro_f1": f1.mean(),
        "weighted_f1": f1 @ true / n,
        "macro_precision": (tp / predicted).mean(),
        "balanced_accuracy": (tp / true).mean(),
        "f1": f1[1],
        "mcc": beyond / np.sqrt(n**2 - true @ true) / np.sqrt(n**2 - predicted @ predicted),
        "kappa": beyond / (n**2 - true @ predicted),
        "kappa_quadratic": 1 - n * (squares * matrix).sum() / (true @ squares @ predicted),
    }


def expect_bootstrap(run, rng, columns, statistic):
    names = list(statistic(*columns))
    resampled = stats.bootstrap(
        (np.arange(len(columns[0])),),
        lambda rows: list(statistic(*(column[rows] for column in columns)).values()),
        vectorized=False,
        n_resamples=2000,
        batch=100,
        method="percentile",
        random_state=rng,
    )
    for name, low, high in zip(names, *resampled.confidence_interval, strict=True):
        ends = f"{name}_low", f"{name}_high"
        got = run.get(ends)
        if not np.allclose(got, (low, high), rtol=0, atol=NOISE * (high - low)):
            run.fail(("--get", ",".join(ends)), f"{got}, expected {low} to {high}")


def draw_models(rng, classes, size):
    truth = rng.choice(classes, size, p=rng.dirichlet(np.full(classes, 20)))
    ours = np.where(rng.random(size) < 0.7, truth, rng.choice(classes, size))
    other = np.where(rng.random(size) < 0.68, truth, rng.choice(classes, size))
    return truth, ours, np.where(rng.random(size) < 0.5, ours, other)


def expect_intervals(rng, classes, size):
    truth, ours, rival = draw_models(rng, classes, size)
    run = Run(lines_of(truth, ours, rival), "-f", "1,2", "--versus", 3, "-P", 1)
    expect_bootstrap(run, rng, (truth, ours), figures)

    def deltas(truth, ours, rival):
        others = figures(truth, rival)
        return {f"delta_{k}": v - others[k] for k, v in figures(truth, ours).items()}

    expect_bootstrap(run, rng, (truth, ours, rival), deltas)


def few_cells(rng):
    expect_intervals(rng, rng.choice([2, 4, 10]), 4000)


def too_many_cells_to_draw(rng):
    expect_intervals(rng, 50, 30000)


def average_precision(rng):
    truth = (rng.random(2000) < rng.uniform(0.15, 0.5)).astype(int)
    score = np.round(rng.normal(truth * rng.uniform(0.5, 2)), rng.choice([1, 6]))
    expect_bootstrap(
        Run(lines_of(truth, score), "-f", "1,2"),
        rng,
        (truth, score),
        lambda *columns: {"average_precision": average_precision_score(*columns)},
    )


def paired_accuracy(rng):
    truth, ours, rival = draw_models(rng, 3, rng.choice([40, 400, 4000]))
    table = np.bincount(2 * (ours == truth) + (rival == truth), minlength=4).reshape(2, 2)
    gained, lost = int(table[1, 0]), int(table[0, 1])
    run = Run(lines_of(truth, ours, rival), "-f", "1,2", "--versus", 3)
    shares = (np.bincount(answer, minlength=3) for answer in (ours, rival))
    run.expect(
        {
            "delta_accuracy": (gained - lost) / len(truth),
            "delta_accuracy_p": stats.binomtest(gained, gained + lost).pvalue if gained + lost else 1,
            "drift": jensenshannon(*shares, base=2),
        }
    )
    if mcnemar:
        run.expect({"delta_accuracy_p": mcnemar(table).pvalue})


def unpaired_accuracy(rng):
    sizes = rng.choice(np.arange(20, 2000), 2, replace=False)
    ours, rival = (draw_models(rng, 3, size)[:2] for size in sizes)
    right = [int((truth == answer).sum()) for truth, answer in (ours, rival)]
    shares = right / sizes
    a, b = (
        np.abs(stats.binomtest(k, int(n)).proportion_ci(method="wilson") - share)
        for k, n, share in zip(right, sizes, shares, strict=True)
    )
    ends = [shares[0] - shares[1] + np.array([-1, 1]) * np.hypot(a, b[::-1])]
    if mcnemar:
        ends.append(confint_proportions_2indep(right[0], sizes[0], right[1], sizes[1], method="newcomb"))
    continuity = (0.25 / sizes).sum()
    with tempfile.NamedTemporaryFile("w") as file:
        print(*lines_of(*rival), sep="\n", file=file, flush=True)
        for low, high in ends:
            Run(lines_of(*ours), "-f", "1,2", "--against", file.name).expect(
                {"delta_accuracy_low": low - continuity, "delta_accuracy_high": high + continuity}
            )


def paired_auc(rng):
    """DeLong's test as pROC's roc.test defines it, from each record's placement."""
    size = rng.choice([60, 2000])
    truth, shared = np.arange(size) % 3 == 0, rng.normal(size=size)
    scores = [np.round(shared + rng.normal(truth * 1.0), 2) for _ in range(2)]
    variance = 0
    for side in (~truth, truth):
        ours, rival = ((stats.rankdata(s)[side] - stats.rankdata(s[side])) / (~side).sum() for s in scores)
        variance += (ours - rival).var(ddof=1) / side.sum()
    delta, deviation = (ours - rival).mean(), np.sqrt(variance)
    Run(lines_of(truth.astype(int), *scores), "-f", "1,2", "--versus", 3).expect(
        {
            "delta_roc_auc": delta,
            "delta_roc_auc_low": delta - stats.norm.ppf(0.975) * deviation,
            "delta_roc_auc_p": 2 * stats.norm.sf(abs(delta) / deviation),
        }
    )


def figures_of_proc(_):
    """From roc.test and ci.auc of pROC 1.19.1."""
    i = np.arange(1, 121)
    y, shared = (i % 3 == 0).astype(int), i * 37 % 23
    lines = lines_of(y, shared + 8 * y, shared + i * 11 % 17 + 7 * y)
    Run(lines, "-s", "-f", "1,2", "--versus", 3).expect(
        {
            "delta_roc_auc_low": -0.0135478680959776,
            "delta_roc_auc_high": 0.1010478680959775,
            "delta_roc_auc_p": 0.1345135703599045,
            "roc_auc_low": 0.7148974058159352,
        }
    )


CHECKS = {
    few_cells: 4,
    too_many_cells_to_draw: 1,
    average_precision: 2,
    paired_accuracy: 10,
    unpaired_accuracy: 10,
    paired_auc: 10,
    figures_of_proc: 1,
}
