"""Reduces the output of cmx and of the peers to answers that can be compared."""

import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass

UNIQ_LINE = re.compile(rb"^ *(\d+) (.*)$", re.MULTILINE)


def cells_from_counted_lines(output, separator):
    """Turns `COUNT input line`, as uniq -c writes it, into `field<TAB>...<TAB>COUNT`."""
    to_tabs = bytes.maketrans(separator.encode(), b"\t")
    pairs = UNIQ_LINE.findall(output.translate(None, b'"\r'))
    return b"\n".join(line + b"\t" + count for count, line in pairs).translate(to_tabs)


def digest(cells):
    return hashlib.sha256(b"\n".join(sorted(cells.splitlines()))).hexdigest()


def numbers(output):
    return [float(word) for word in output.split()]


def disagreements(cells):
    only_first = only_second = 0
    for truth, first, second, count in map(bytes.split, cells.splitlines()):
        only_first += int(count) * (first == truth != second)
        only_second += int(count) * (second == truth != first)
    return [only_first, only_second]


@dataclass(frozen=True)
class Question:
    cmx_options: str
    from_cmx: Callable = numbers
    from_peer: Callable = numbers
    ranks: bool = False  # peers compute an AUC; otherwise they count cells
    tolerance: float = 0

    def agree(self, one, other):
        if not self.tolerance:
            return one == other
        return all(
            abs(a - b) <= self.tolerance for a, b in zip(one, other, strict=True)
        )


QUESTIONS = {
    "cells": Question("-p cells -F tsv --bare", digest, digest),
    "disagreements": Question("--get only_first,only_second", from_peer=disagreements),
    "auc": Question("--get roc_auc", ranks=True, tolerance=1e-6),
    "both_aucs": Question("--get roc_auc,rival_roc_auc", ranks=True, tolerance=1e-6),
    "group_auc": Question("--get groups_mean_roc_auc", ranks=True, tolerance=1e-6),
    "micro": Question("--get micro_precision,micro_recall", tolerance=1e-9),
    "top_k": Question("--get accuracy,top_k_accuracy", tolerance=1e-9),
    "top_ece": Question("--get accuracy,top_ece", tolerance=1e-6),
    "group_accuracy": Question("--get groups_mean_accuracy", tolerance=1e-9),
    "macro_auc": Question("--get macro_roc_auc", ranks=True, tolerance=1e-5),
}
