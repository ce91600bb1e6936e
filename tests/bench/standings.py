"""The table of a suite of races."""

from markdown import cost, duration, judged, row, table
from race import FLOOR, ONE_THREAD, TWO_THREADS, in_process, whole_process

NEAR_FLOOR = 1.5  # times wc -l, which excuses a lead of under 5
LEAST_LEAD = 5


def print_heading(suite):
    times = ONE_THREAD, TWO_THREADS, FLOOR, "fastest peer"
    table(suite, "workload", "lines", *times, "lead", "lead in process")


def lead_cell(result, measure, target):
    if not result.peers or TWO_THREADS not in result.own:
        return "-"
    ours = result.own[TWO_THREADS].seconds
    lead = min(map(measure, result.peers.values())) / ours
    if not target:
        return f"{lead:.1f}×"
    if lead < target == LEAST_LEAD and ours <= NEAR_FLOOR * result.own[FLOOR].seconds:
        return f"{lead:.1f}×, near wc -l"
    return judged(f"{lead:.1f}× of {target}", lead >= target)


def print_result(workload, result):
    best = min(result.peers, key=lambda name: result.peers[name].seconds, default=None)
    own = result.own
    row(
        workload.name,
        f"{workload.input.lines:,}",
        duration(own[ONE_THREAD].seconds) if ONE_THREAD in own else "-",
        cost(own[TWO_THREADS]) if TWO_THREADS in own else "-",
        duration(own[FLOOR].seconds),
        f"{best} {cost(result.peers[best])}" if best else "absent",
        lead_cell(result, whole_process, workload.target),
        lead_cell(result, in_process, workload.inner_target),
    )
