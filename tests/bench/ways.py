"""Each syntax, task and comparison at three sizes, and through a pipe."""

from markdown import duration, judged, row, table
from timing import interleaved
from tools import CMX
from workloads import SUITES

SMALL = 1000
MOST_GROWTH = 11


def measure(workload, rounds):
    sizes = SMALL, workload.input.lines // 10, workload.input.lines
    jobs = [
        (f"{CMX} {each.arguments()} {each.input.files()}",)
        for each in map(workload.with_lines, sizes)
    ]
    feeder = f"cat {workload.input.files()}"
    jobs += [(f"{CMX} {workload.arguments()}", feeder), ("wc -l", feeder)]
    small, tenth, whole, piped, floor = (t.seconds for t in interleaved(rounds, *jobs))
    row(
        workload.name,
        *map(duration, (small, tenth, whole)),
        judged(f"{whole / tenth:.1f}×", whole / tenth <= MOST_GROWTH),
        duration(piped),
        f"{piped / floor:.1f}×",
    )


def ways(rounds):
    sizes = f"{SMALL:,} lines", "a tenth", "whole", f"growth, at most {MOST_GROWTH}×"
    table("ways", "workload", *sizes, "pipe", "over cat to wc -l")
    for suite in ("headline", "syntaxes", "tasks", "comparisons", "features"):
        for workload in SUITES[suite]:
            measure(workload, rounds)
