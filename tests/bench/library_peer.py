"""Runs one Python peer on one workload: library_peer.py PEER WORKLOAD.

Prints the seconds from opening the input to holding the answer, then the answer.
"""

import importlib
import sys
import time

from answers import QUESTIONS
from workloads import WORKLOADS


def column_types(source):
    """Peers are given the schema, with integers for labels where that is possible and faster."""
    if source.syntax == "logfmt":
        return dict.fromkeys(source.columns, "text")
    label = "integer" if source.labels == "integers" else "text"
    types = dict.fromkeys(("truth", "pred", "versus"), label)
    types |= {"id": "integer", "weight": "integer", "text": "text", "model": "text"}
    return {name: types.get(name, "real") for name in source.columns}


def positives_by_score_column(source):
    names = source.columns[1:]
    return (
        {names[0]: 1} if len(names) == 1 else {name: n for n, name in enumerate(names)}
    )


def main(peer_name, workload_name):
    peer = importlib.import_module(f"peer_{peer_name}")
    workload = WORKLOADS[workload_name]
    source = workload.input
    ranks = QUESTIONS[workload.question].ranks
    weighted = "weight" in source.columns
    needed = source.columns if ranks or weighted or workload.truth else workload.keys
    if workload.without:
        needed = (*needed, workload.without[0])

    start = time.perf_counter()
    table = peer.read(source, column_types(source), needed)
    if workload.truth:
        truths = peer.read(workload.truth, column_types(workload.truth), ["truth"])
        table = (peer.join if source.mixed else peer.beside)(truths, table)
    if workload.without:
        table = peer.without(table, *workload.without)
    if ranks:
        aucs = peer.aucs(table, positives_by_score_column(source))
        print(time.perf_counter() - start, sum(aucs) / len(aucs), sep="\n")
    else:
        cells = peer.count(table, list(workload.keys), weighted)
        print(time.perf_counter() - start)
        # logfmt is counted as columns, so its keys are still on the labels.
        sys.stdout.writelines(
            "\t".join(str(cell).rpartition("=")[2] for cell in row) + "\n"
            for row in peer.rows(cells)
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
