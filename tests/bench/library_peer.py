"""Runs one Python peer on one workload: library_peer.py PEER WORKLOAD [answer].

Prints the seconds from opening the input to holding the answer, then the answer if it is asked
for, and then the seconds that printing it took.
"""

import importlib
import sys
import time
from dataclasses import replace

from answers import QUESTIONS
from workloads import WORKLOADS


def column_types(source):
    """Peers are given the schema, with integers for labels where that is possible and faster."""
    if source.syntax == "logfmt":
        return dict.fromkeys(source.columns, "text")
    label = "integer" if source.labels == "integers" else "text"
    types = dict.fromkeys(("truth", "their_truth", "pred", "versus"), label)
    types |= {"id": "integer", "weight": "integer", "text": "text", "model": "text"}
    return {name: types.get(name, "real") for name in source.columns}


def positives_by_score_column(columns):
    names = [name for name in columns if name not in ("truth", "model")]
    return {name: int(name[1:]) if name[1:].isdigit() else 1 for name in names}


def read(peer, workload, needed):
    source, truth, rival = workload.input, workload.truth, workload.rival
    table = peer.read(source, column_types(source), needed)
    if truth:
        truths = peer.read(truth, column_types(truth), ["truth"])
        table = (peer.join if "id" in source.columns else peer.beside)(truths, table)
    if rival:
        theirs = replace(rival, columns=("their_truth", "versus"))
        table = peer.beside(
            table, peer.read(theirs, column_types(theirs), theirs.columns)
        )
    return peer.without(table, *workload.without) if workload.without else table


def solve(peer, workload):
    """Does the work, and returns a function that gives the rows of the answer."""
    source = workload.input
    if workload.sql:
        rows = peer.query(workload.sql, source)
        return lambda: rows
    if QUESTIONS[workload.question].ranks:
        needed = [name for name in source.columns if name not in ("id", "text")]
        group = "model" if "model" in needed else None
        table = read(peer, workload, needed)
        aucs = peer.aucs(table, positives_by_score_column(needed), group)
        is_pair = workload.question == "both_aucs"
        return lambda: [aucs if is_pair else [sum(aucs) / len(aucs)]]
    weighted = "weight" in source.columns
    needed = (
        source.columns
        if weighted or workload.truth or workload.rival
        else workload.keys
    )
    table = read(peer, workload, (*needed, *workload.without[:1]))
    cells = peer.count(table, list(workload.keys), weighted)
    return lambda: peer.rows(cells)


def main(peer_name, workload_name, wants_answer=False):
    peer = importlib.import_module(f"peer_{peer_name}")
    start = time.perf_counter()
    rows = solve(peer, WORKLOADS[workload_name])
    solved = time.perf_counter()
    print(solved - start)
    # logfmt is counted as columns, so its keys are still on the labels.
    sys.stdout.writelines(
        "\t".join(str(cell).rpartition("=")[2] for cell in row) + "\n"
        for row in (rows() if wants_answer else [])
    )
    print(time.perf_counter() - solved)


if __name__ == "__main__":
    main(*sys.argv[1:])
