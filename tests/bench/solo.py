"""Measures that need no peer: pipes, scaling, memory, merging and the cost of reports."""

import tempfile
from dataclasses import replace

from markdown import cost, duration, judged, memory, row, table
from timing import Failure, interleaved, shell
from tools import CACHE, CMX, quoted
from workloads import (
    BINARY,
    JSON,
    SHARDS,
    SIMILAR,
    SIX_DECIMALS,
    THOUSAND,
    WORDS,
    WORKLOADS,
    codes,
    scores,
    sized,
)

FORMATS = "text", "tsv", "csv", "json", "markdown", "html", "svg", "prometheus"
LABEL_VIEWS = "matrix", "classes", "summary", "confusions", "cells"
SCORE_VIEWS = "thresholds", "roc", "pr", "calibration"
REPORT_SECONDS = 0.2


def pipes(rounds):
    table("pipes", "input", "cat to cmx", "cat to wc -l", "ratio", "at most")
    for name, source, limit in (
        ("binary", BINARY, 1.25),
        ("words", WORDS, 1.25),
        ("six-decimals", SIX_DECIMALS, 1.5),
    ):
        feeder = f"cat {source.files()}"
        ours, floor = interleaved(3 * rounds, (CMX, feeder), ("wc -l", feeder))
        ratio = ours.seconds / floor.seconds
        verdict = judged(f"{ratio:.2f}×", ratio <= limit)
        row(name, cost(ours), duration(floor.seconds), verdict, f"{limit}×")


def costs(rounds):
    table("costs", "workload", "cmx", "beside", "cmx there", "ratio", "at most")
    for name, description, plain, limit in (
        ("prefixed-json", "no prefix", JSON, 1.2),
        ("where", "no filter", WORKLOADS["where"].input, 1.2),
        ("against", "one of its two files", WORKLOADS["against"].input, 2.5),
    ):
        workload = WORKLOADS[name]
        commands = f"{workload.arguments()} {workload.input.files()}", plain.files()
        ours, other = interleaved(3 * rounds, *((f"{CMX} {c}",) for c in commands))
        ratio = ours.seconds / other.seconds
        verdict = judged(f"{ratio:.2f}×", ratio <= limit)
        times = duration(ours.seconds), description, duration(other.seconds)
        row(name, *times, verdict, f"{limit}×")


def scaling(rounds):
    table(
        "scaling", "input", "lines", "cmx -j2", "growth, at most 11×", "peak", "at most"
    )
    fewer_similar = replace(sized(SIMILAR, 0.5), classes=SIMILAR.classes // 10)
    for name, sources, limit in (
        ("words", [sized(WORDS, millions) for millions in (1, 10, 100)], 4),
        (
            "six-decimals",
            [sized(SIX_DECIMALS, millions) for millions in (1, 10, 100)],
            48,
        ),
        ("1000-classes", [sized(THOUSAND, 2), THOUSAND], 32),
        ("21841-classes", [codes(21_841, 1), codes(21_841, 10)], 200),
        ("similar-labels, 50 lines each", [fewer_similar, SIMILAR], 200),
    ):
        timings = interleaved(
            rounds, *((f"{CMX} -j2 {source.files()}",) for source in sources)
        )
        for source, timing, smaller in zip(
            sources, timings, [None, *timings], strict=False
        ):
            growth = smaller and timing.seconds / smaller.seconds
            row(
                name,
                f"{source.lines:,}",
                duration(timing.seconds),
                judged(f"{growth:.1f}×", growth <= 11) if growth else "-",
                judged(memory(timing.mebibytes), timing.mebibytes < limit),
                f"{limit} MiB",
            )


def merging(rounds):
    table(
        "merging",
        "input",
        "shards",
        "one run",
        "one run, -F counts",
        "--merge of the shards",
    )
    for name, source in (
        ("1000-classes", SHARDS),
        ("scores", replace(scores("six", 5), pieces=20)),
    ):
        with tempfile.NamedTemporaryFile(dir=CACHE) as counts:
            shell(
                f'for f in {source.files()}; do {CMX} -F counts "$f" || exit; done',
                counts,
            )
            single, merge = (
                f"{CMX} {source.files()}",
                f"{CMX} --merge {quoted(counts.name)}",
            )
            if shell(f"{single} -p cells -F tsv") != shell(f"{merge} -p cells -F tsv"):
                raise Failure(f"the merged shards of {name} differ from one run")
            timings = interleaved(rounds, (single,), (f"{single} -F counts",), (merge,))
        row(name, str(source.pieces), *map(cost, timings))


def report_cell(command, rounds):
    try:
        (timing,) = interleaved(rounds, (command,))
    except Failure as failure:
        # Some pairs, such as a summary as a picture, are refused by design.
        if "status 2" in str(failure) and "cmx: " in str(failure):
            return "refused"
        raise
    return judged(duration(timing.seconds), timing.seconds < REPORT_SECONDS)


def reports(rounds):
    table(f"reports, each within {REPORT_SECONDS} s", "view", *FORMATS)
    for source, views in (
        (codes(1000, 1), LABEL_VIEWS),
        (scores("six", 1), SCORE_VIEWS),
    ):
        for view in views:
            commands = (
                f"{CMX} -p {view} -F {name} {source.files()}" for name in FORMATS
            )
            row(view, *(report_cell(command, rounds) for command in commands))
