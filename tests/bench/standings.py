"""The tables of the races: one for each suite, and two that sum them up."""

from markdown import cost, duration, judged, row, table
from race import FLOOR, ONE_THREAD, TWO_THREADS, in_process, whole_process
from workloads import SUITES

NEAR_FLOOR = 1.5  # times wc -l, which excuses a lead of under 5
LEAST_LEAD = 5


def print_heading(suite):
    times = ONE_THREAD, TWO_THREADS, FLOOR, "fastest peer"
    table(suite, "workload", "lines", *times, "lead", "lead in process")


def lead_of(result, measure):
    if not result.peers or TWO_THREADS not in result.own:
        return None
    return min(map(measure, result.peers.values())) / result.own[TWO_THREADS].seconds


def is_excused(result, target):
    floor = NEAR_FLOOR * result.own[FLOOR].seconds
    return target == LEAST_LEAD and result.own[TWO_THREADS].seconds <= floor


def lead_cell(result, measure, target):
    lead = lead_of(result, measure)
    if not lead or not target:
        return f"{lead:.1f}×" if lead else "-"
    if lead < target and is_excused(result, target):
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


def print_summary(results):
    """`results` are by workload."""
    raced = {w: result for w, result in results.items() if lead_of(result, in_process)}
    headline = [workload for workload in SUITES["headline"] if workload in raced]
    if headline:
        table("leads", "over the fastest peer", *(w.name for w in headline))
        row("target", *(f"{workload.target}×" for workload in headline))
        for name, measure in ("whole process", whole_process), ("in process", in_process):
            row(name, *(f"{lead_of(raced[w], measure):.1f}×" for w in headline))

    leads = {w: lead_of(result, whole_process) for w, result in raced.items()}
    short = [
        w for w in raced if leads[w] < w.target and not is_excused(raced[w], w.target)
    ]
    if short:
        table("short of the target, worst first", "workload", "lead", "target")
    for workload in sorted(short, key=lambda w: leads[w] / w.target):
        row(workload.name, f"{leads[workload]:.1f}×", f"{workload.target}×")
