"""The accuracy trial: far more distinct scores than cmx has cells for, in every shape."""

import functools
import json
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import reference
from program import CMX, Mismatch, lines_of
from samples import Sample
from scipy.special import expit, softmax
from sklearn import metrics

SIZE, SMOOTH_SIZE = 600_000, 1_500_000
ERROR, BOUND = 1e-4, 1e-3
SMOOTH_AUC_ERROR, SMOOTH_AUC_BOUND = 1e-6, 5e-5
ROUNDING = 1e-10
NAMES = "roc_auc", "roc_auc_error", "average_precision", "average_precision_error"
GET = "--get", ",".join(NAMES)


def cmx(*arguments, text=None):
    command = [CMX, *map(str, arguments)]
    done = subprocess.run(
        command, input=text, capture_output=True, text=True, check=False
    )
    if done.returncode:
        raise Mismatch(f"{' '.join(command)}: status {done.returncode}: {done.stderr}")
    return done.stdout


def numbers(output):
    return [float(word) for word in output.split()]


def write(path, lines):
    path.write_text("\n".join(lines) + "\n")
    return path


def in_folder(check):
    """Gives a check a folder for its files. The seed makes them again."""

    @functools.wraps(check)
    def run(rng):
        with tempfile.TemporaryDirectory(prefix="cmx-oracle-") as folder:
            check(rng, Path(folder))

    return run


class Judge:
    """Holds answers against the promise, and keeps the worst errors and bounds."""

    def __init__(self, kind, auc_error=ERROR, auc_bound=BOUND):
        self.kind, self.limits = kind, np.array([auc_error, auc_bound, ERROR, BOUND])
        self.worst = np.zeros(4)

    def hold(self, way, answer, exact):
        auc, auc_bound, ap, ap_bound = answer
        auc_error = abs(auc - exact["roc_auc"])
        ap_error = abs(ap - exact["average_precision"])
        seen = np.array([auc_error, auc_bound, ap_error, ap_bound])
        if not (seen[::2] <= seen[1::2] + ROUNDING).all():
            raise Mismatch(f"{way}: outside the bound: {self.describe(seen)}")
        if not (seen <= self.limits).all():
            raise Mismatch(f"{way}: past the limits: {self.describe(seen)}")
        self.worst = np.maximum(seen, self.worst)

    def report(self):
        print(f"{self.kind:<20} {self.describe(self.worst)}", flush=True)

    @staticmethod
    def describe(seen):
        return "AUC error {:.1e}, bound {:.1e}; AP error {:.1e}, bound {:.1e}".format(
            *seen
        )


def draw(rng, scores_from, size=SIZE, prevalence=0.3):
    truth = (rng.random(size) < prevalence).astype(int)
    return Sample(truth, scores_from(rng.normal(2 * truth - 1, 1.5), rng), None)


def orders(rng, score):
    size, by_score = len(score), np.argsort(score)
    return {
        "shuffled": np.arange(size),
        "sorted": by_score,
        "reversed": by_score[::-1],
        "drifting": by_score[
            np.argsort(np.arange(size) + rng.normal(0, size / 10, size))
        ],
    }


def trial(prevalence=0.3, is_smooth=False, weights=None):
    """Makes a check from a function that turns margins into scores."""

    def decorate(scores_from):
        @in_folder
        @functools.wraps(scores_from)
        def check(rng, folder):
            sample = draw(
                rng, scores_from, SMOOTH_SIZE if is_smooth else SIZE, prevalence
            )
            columns, options = [sample.truth, sample.answer], ["-s", "-f", "1,2"]
            if weights:
                sample.weight = weights(rng)
                columns.append(sample.weight)
                options += ["-w", 3]
            exact = reference.ranking(sample)
            lines, answers = np.array(lines_of(*columns), dtype=object), set()
            limits = (SMOOTH_AUC_ERROR, SMOOTH_AUC_BOUND) if is_smooth else ()
            judge = Judge(scores_from.__name__, *limits)
            ways = orders(rng, sample.answer).items()
            for jobs, (name, order) in enumerate(ways, start=1):
                path = write(folder / "input", lines[order])
                answer = cmx(*options, "-j", jobs, *GET, path)
                judge.hold(f"{name}, -j {jobs}", numbers(answer), exact)
                answers.add(answer)
            if is_smooth and len(answers) > 1:
                raise Mismatch(f"the order changes the answer: {answers}")
            judge.report()

        return check

    return decorate


@trial(is_smooth=True)
def ordinary(margin, _):
    return expit(margin)


@trial(is_smooth=True)
def logits(margin, _):
    return 3 * margin


@trial(is_smooth=True)
def saturated(margin, _):
    return expit(12 * margin)


@trial(is_smooth=True)
def narrow(margin, _):
    return 0.5 + 1e-4 * np.tanh(margin / 3)


@trial(is_smooth=True)
def offset(margin, _):
    return 1e6 + margin


@trial(prevalence=1e-4, is_smooth=True)
def rare_positives(margin, _):
    return expit(margin - 8)


def crowd(margin, rng):
    """Most scores within 1e-8 of each other, in a region that scattered ones fill."""
    return np.where(rng.random(len(margin)) < 0.6, 0.3 + 1e-9 * margin, expit(margin))


@trial()
def heavy_ties(margin, rng):
    ties = rng.choice([0.1, 0.3, 0.97], SIZE, p=[0.15, 0.8, 0.05])
    return np.where(rng.random(SIZE) < 0.7, ties, expit(margin))


@trial()
def one_crowd(margin, rng):
    return crowd(margin, rng)


@trial()
def many_crowds(margin, rng):
    crowds = np.round(expit(rng.normal(margin, 2)), 2) * 0.98 + 0.01 + 1e-10 * margin
    return np.where(rng.random(SIZE) < 0.6, crowds, expit(margin))


@trial()
def float32(margin, _):
    return expit(4 * margin).astype(np.float32).astype(float)


@trial(prevalence=1e-4)
def rare_in_a_crowd(margin, rng):
    return crowd(margin, rng)


@trial()
def moving_crowd(margin, rng):
    centre = 0.2 + np.arange(SIZE) * 12 // SIZE / 20
    return np.where(rng.random(SIZE) < 0.6, centre + 1e-9 * margin, expit(margin))


@trial(weights=lambda rng: rng.geometric(0.1, SIZE))
def whole_weights(margin, rng):
    return crowd(margin, rng)


@trial(weights=lambda rng: rng.lognormal(0, 1.5, SIZE))
def fractional_weights(margin, rng):
    return crowd(margin, rng)


@in_folder
def every_way_in(rng, folder):
    sample, judge = draw(rng, crowd), Judge("every_way_in")
    exact = reference.ranking(sample)
    lines = np.array(lines_of(sample.truth, sample.answer), dtype=object)
    whole = write(folder / "input", lines)
    judge.hold("a pipe", numbers(cmx(*GET, text=whole.read_text())), exact)
    judge.hold("a long window", numbers(cmx("--window", "1h", *GET, whole)), exact)
    last = Sample(sample.truth[-400_000:], sample.answer[-400_000:], None)
    answer = cmx("--window", 400_000, *GET, whole)
    judge.hold("a window", numbers(answer), reference.ranking(last))
    for name in "shuffled", "sorted":
        counts, order = [], orders(rng, sample.answer)[name]
        for piece in np.array_split(lines[order], 5):
            shard = write(folder / "shard", piece)
            answer = cmx("-s", "-P", 1, "--state", folder / name, *GET, shard)
            counts += cmx("-s", "-F", "counts", shard).splitlines()
        judge.hold(f"--state, {name}", numbers(answer), exact)
        rng.shuffle(counts)
        answer = cmx("--merge", *GET, write(folder / "counts", counts))
        judge.hold(f"--merge, {name}", numbers(answer), exact)
    judge.report()


@in_folder
def inside_a_crowd(rng, folder):
    sample = draw(rng, crowd)
    path = write(folder / "input", lines_of(sample.truth, sample.answer))
    fpr, recall, _ = metrics.roc_curve(sample.truth, sample.answer)
    best = (recall - fpr).max()
    answer = cmx("--best", "youden", "--get", "ks,threshold", path)
    ks, threshold = numbers(answer)
    caught = sample.answer >= threshold
    reached = caught[sample.truth == 1].mean() - caught[sample.truth == 0].mean()
    if max(abs(ks - best), best - reached) > BOUND / 2 or abs(threshold - 0.3) > 1e-8:
        raise Mismatch(f"ks {ks} and {reached} at {threshold}, but the best is {best}")
    table = cmx("-p", "thresholds", "--columns", "tp,fp", "-F", "tsv", "--bare", path)
    thresholds, tp, fp, slack = np.reshape(numbers(table), (-1, 4)).T
    for side, got in (1, tp), (0, fp):
        scores = np.sort(sample.answer[sample.truth == side])
        exact = len(scores) - np.searchsorted(scores, thresholds)
        if (abs(got - exact) > slack).any():
            raise Mismatch("a count is off by more than its slack")


def rank_by_definition(truth, score):
    """For thousands of small rankings, which scikit-learn takes too long over."""
    _, step = np.unique(-score, return_inverse=True)
    positives, negatives = np.bincount(step, truth), np.bincount(step, 1 - truth)
    tp, fp = positives.cumsum(), negatives.cumsum()
    return {
        "roc_auc": negatives @ (tp - positives / 2) / (tp[-1] * fp[-1]),
        "average_precision": positives @ (tp / (tp + fp)) / tp[-1],
    }


@in_folder
def many_groups(rng, folder):
    """10,000 groups, of which the first has half the records."""
    size, groups = 1_000_000, 10_000
    sample, judge = draw(rng, crowd, size), Judge("many_groups")
    group = np.where(np.arange(size) % 2, 0, np.arange(size) // 2 % groups)
    path = write(folder / "input", lines_of(sample.truth, sample.answer, group))
    rows = np.reshape(numbers(cmx("-f", "1,2", "-g", 3, *GET, path)), (groups, 5))
    members = np.split(np.argsort(group), np.bincount(group).cumsum()[:-1])
    for (name, *answer), own in zip(rows, members, strict=True):
        exact = rank_by_definition(sample.truth[own], sample.answer[own])
        judge.hold(f"group {name:.0f}", answer, exact)
    judge.hold("pooled", pooled(path, "-g", 3), reference.ranking(sample))
    judge.report()


def pooled(path, *options):
    report = cmx("-f", "1,2", "-p", "summary", "-F", "json", *options, path)
    return [json.loads(report)["summary"][name] for name in NAMES]


@in_folder
def pooled_with_groups(rng, folder):
    sample = draw(rng, lambda margin, _: expit(margin))
    group = rng.integers(0, 300, SIZE) * rng.integers(0, 2, SIZE)
    path = write(folder / "input", lines_of(sample.truth, sample.answer, group))
    if pooled(path, "-g", 3) != pooled(path):
        raise Mismatch(f"{pooled(path, '-g', 3)} with -g, but {pooled(path)} without")


def classes_trial(kind, rng, folder, size, classes):
    truth = np.arange(size) % classes
    margins = rng.normal(0, 1.5, (size, classes))
    margins[np.arange(size), truth] += 2
    unsure = rng.random((size, 1)) < 0.6
    probabilities = softmax(np.where(unsure, 1e-8, 1) * margins, axis=1)
    path = write(folder / "input", lines_of(truth, *probabilities.T))
    view = "-c", "--columns", ",".join(NAMES), "-F", "tsv", "--bare"
    table, judge = cmx("-f", 1, "--probs", "2-", *view, path), Judge(kind)
    for name, *answer in np.reshape(numbers(table), (classes, 5)):
        is_own = (truth == name).astype(int)
        exact = rank_by_definition(is_own, probabilities[:, int(name)])
        judge.hold(f"class {name:.0f}", answer, exact)
    judge.report()


@in_folder
def many_classes(rng, folder):
    classes_trial("many_classes", rng, folder, 2000, 1000)


@in_folder
def crowded_classes(rng, folder):
    classes_trial("crowded_classes", rng, folder, SIZE, 3)


SMOOTH = ordinary, logits, saturated, narrow, offset, rare_positives
CROWDED = heavy_ties, one_crowd, many_crowds, float32, rare_in_a_crowd, moving_crowd
WEIGHTED = whole_weights, fractional_weights
WAYS = every_way_in, inside_a_crowd
PARTED = many_groups, pooled_with_groups, many_classes, crowded_classes
CHECKS = dict.fromkeys(SMOOTH + CROWDED + WEIGHTED + WAYS + PARTED, 1)
