"""A Python loop that takes the answer from each reply with one regular expression."""

import re
from collections import Counter

ANSWER = re.compile(r"[Aa]nswer(?: is|:) [*(]*(\w+)")


def read(source, types, needed):
    return source.path()


def count(table, keys, weighted):
    cells = Counter()
    with table.open() as file:
        next(file)
        for line in file:
            truth, reply = line.split("\t")
            found = ANSWER.search(reply)
            cells[truth, found[1] if found else "(none)"] += 1
    return cells


def rows(cells):
    return ((*cell, total) for cell, total in cells.items())
