"""Random inputs. Small sizes and rare classes bring out the undefined values."""

from dataclasses import dataclass

import numpy as np
from program import Run, lines_of
from scipy.special import expit


@dataclass
class Sample:
    truth: np.ndarray
    answer: np.ndarray  # predicted labels, or scores
    weight: np.ndarray

    def where(self, chosen):
        return Sample(self.truth[chosen], self.answer[chosen], self.weight[chosen])

    def run(self, *options, third=None):
        """The columns are the truth, the answer, `third` if given, and weights unless all are 1."""
        columns = [self.truth, self.answer, *([] if third is None else [third])]
        if (self.weight != 1).any():
            columns.append(self.weight)
            options += ("-w", len(columns))
        return Run(
            lines_of(*columns), *(() if "-f" in options else ("-f", "1,2")), *options
        )


def draw_size(rng):
    return rng.choice([8, 19, 300, 3000])


def draw_weights(rng, size, kinds=("none", "whole", "real")):
    kind = rng.choice(kinds)
    if kind == "none":
        return np.ones(size, dtype=int)
    return rng.integers(1, 50, size) if kind == "whole" else rng.uniform(0.01, 3, size)


def draw_predictions(rng, truth, classes):
    return np.where(
        rng.random(len(truth)) < rng.random(), truth, rng.choice(classes, len(truth))
    )


def draw_labels(rng, **weight_options):
    """Integer classes, so that scikit-learn's order is cmx's natural order."""
    size, classes = draw_size(rng), rng.choice([2, 3, 5, 12])
    truth = rng.choice(classes, size, p=rng.dirichlet(np.full(classes, 0.7)))
    truth[:4] = 0, 0, 1, 1
    prediction = draw_predictions(rng, truth, classes)
    prediction[0] = 0
    return Sample(truth, prediction, draw_weights(rng, size, **weight_options))


def draw_scores(rng, margins=False, **weight_options):
    """Rounding makes ties, scores on the edges of bins, and exact zeros and ones."""
    size = draw_size(rng)
    truth = (rng.random(size) < rng.uniform(0.05, 0.7)).astype(int)
    truth[:4] = 0, 0, 1, 1
    score = rng.normal((truth - 0.5) * rng.uniform(-1, 4), 2)
    score = (
        np.round(score if margins else expit(score), rng.choice([1, 2, 6, 17])) + 0.0
    )
    score[0] = -1.5 if margins else 0.25
    score[2] = 2.5 if margins else 0.75
    return Sample(truth, score, draw_weights(rng, size, **weight_options))
