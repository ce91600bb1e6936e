"""The table of a suite of races."""

from markdown import cost, duration, judged, row, table
from peers import PEERS
from race import FLOOR, ONE_THREAD, TWO_THREADS


def print_heading(suite):
    peers = (peer.name for peer in PEERS)
    ratios = "lead, -j1", "lead, -j2", "target"
    table(suite, "workload", "lines", *ratios, ONE_THREAD, TWO_THREADS, FLOOR, *peers)


def peer_cell(peer, workload, result):
    if peer.name in result.peers:
        return cost(result.peers[peer.name])
    return "absent" if peer.suits(workload) else "-"


def lead_cells(workload, result):
    if not result.peers or ONE_THREAD not in result.own:
        return "-", "-"
    best = min(timing.seconds for timing in result.peers.values())
    one, two = (best / result.own[name].seconds for name in (ONE_THREAD, TWO_THREADS))
    return f"{one:.1f}×", judged(f"{two:.{1 + (two < 2)}f}×", two >= workload.target)


def print_result(workload, result):
    row(
        workload.name,
        f"{workload.input.lines:,}",
        *lead_cells(workload, result),
        f"{workload.target}×",
        *(
            cost(result.own[n]) if n in result.own else "-"
            for n in (ONE_THREAD, TWO_THREADS)
        ),
        duration(result.own[FLOOR].seconds),
        *(peer_cell(peer, workload, result) for peer in PEERS),
    )
