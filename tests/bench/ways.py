"""Each syntax, task and comparison at three sizes, through a pipe, and with --follow."""

import statistics

from follow import catch_up
from markdown import duration, judged, row, table
from timing import Failure, interleaved, timed
from tools import CMX
from workloads import SUITES

SMALL = 1000
MOST_GROWTH = 11


def follow_cell(workload, rounds, expected):
    if not workload.can_follow:
        return "-"
    times, reports = zip(*(catch_up(workload) for _ in range(rounds)), strict=True)
    for report in reports:
        if report.split()[0] != expected.split()[0]:
            raise Failure(f"--follow on {workload.name} opens with {report[:60]}")
    return duration(statistics.median(times))


def measure(workload, rounds):
    sizes = SMALL, workload.input.lines // 10, workload.input.lines
    jobs = [
        (f"{CMX} {each.arguments()} {each.input.files()}",)
        for each in map(workload.with_lines, sizes)
    ]
    _, report = timed(*jobs[-1])  # also fills the page cache
    feeder = f"cat {workload.input.files()}"
    jobs += [(f"{CMX} {workload.arguments()}", feeder), ("wc -l", feeder)]
    small, tenth, whole, piped, floor = (t.seconds for t in interleaved(rounds, *jobs))
    row(
        workload.name,
        *map(duration, (small, tenth, whole)),
        judged(f"{whole / tenth:.1f}×", whole / tenth <= MOST_GROWTH),
        duration(piped),
        f"{piped / floor:.1f}×",
        follow_cell(workload, rounds, report),
    )


def ways(rounds):
    sizes = f"{SMALL:,} lines", "a tenth", "whole", f"growth, at most {MOST_GROWTH}×"
    table("ways", "workload", *sizes, "pipe", "over cat to wc -l", "--follow")
    for suite in ("headline", "syntaxes", "tasks", "comparisons", "features"):
        for workload in SUITES[suite]:
            measure(workload, rounds)
