"""Measures of a long-running cmx: timers, windows, signals, idleness and memory."""

import os
import select
import signal
import subprocess
import time

from markdown import duration, judged, memory, row, table
from timing import Failure, interleaved, timed
from tools import CMX, quoted
from workloads import SIX_DECIMALS, THOUSAND, WORDS, sized

WINDOW = "--window 100000"


def repeated(source, times):
    return " ".join([source.files()] * times)


def timer_cost(rounds):
    files = repeated(WORDS, 50)  # long enough for the timer to fire
    # The difference sought is smaller than the noise of a few rounds.
    plain, ticking = interleaved(
        3 * rounds, (f"{CMX} {files}",), (f"{CMX} --every 1s {files}",)
    )
    extra = ticking.seconds / plain.seconds - 1
    row("cost of --every 1s", judged(f"{extra:+.1%}", extra < 0.05), "under 5%")


def window_rates(rounds):
    for name, source, least in (
        ("words", WORDS, 30),
        ("1000-classes", THOUSAND, 30),
        ("six-decimals", SIX_DECIMALS, 0),
    ):
        (timing,) = interleaved(rounds, (f"{CMX} {WINDOW} {source.files()}",))
        rate = source.lines / timing.seconds / 1e6
        figure = judged(f"{rate:.0f} million/s", rate >= least)
        row(f"{WINDOW}, {name}", figure, f"{least} million/s" if least else "-")


def sliding_reports(rounds):
    source = sized(SIX_DECIMALS, 2)
    for name, options in (("roc_auc", "--get roc_auc"), ("text", "")):
        command = f"{CMX} {WINDOW} --every 1000 {options} {source.files()}"
        (timing,) = interleaved(rounds, (command,))
        target = 2.8 if options else 5.2
        figure = judged(duration(timing.seconds), timing.seconds < target)
        row(f"2,000 reports of {WINDOW}, {name}", figure, f"under {target} s")


def time_window_memory():
    loop = f"while cat {SIX_DECIMALS.files()}; do :; done"
    flood = f"timeout 7 sh -c {quoted(loop)}"
    grouped = f"{flood} | awk '{{ print $0 \"\\t\" NR % 10000 }}'"
    for name, feeder, options, most in (
        ("six-decimals", flood, "", 60),
        ("10,000 groups", grouped, "-g 3", 200),
    ):
        command = f"{CMX} --window 6s --skip-bad --get roc_auc {options}"
        peak = timed(command, f"{{ {feeder} || :; }}")[0].mebibytes
        figure = judged(memory(peak), peak < most)
        row(f"peak of a full --window 6s, {name}", figure, f"under {most} MiB")


def seconds_to_answer(cmx):
    time.sleep(0.1)
    start = time.perf_counter()
    cmx.send_signal(signal.SIGUSR1)
    ready, _, _ = select.select([cmx.stdout], [], [], 5)
    if not ready or not os.read(cmx.stdout.fileno(), 4096):
        raise Failure("USR1 brought no report")
    return time.perf_counter() - start


def signal_latencies():
    for name, source, metric in (
        ("words", WORDS, "accuracy"),
        ("1000-classes", THOUSAND, "macro_f1"),
        ("six-decimals", SIX_DECIMALS, "roc_auc"),
    ):
        flood = f"while cat {source.files()}; do :; done"
        command = f"exec {CMX} --get {metric}"
        with (
            subprocess.Popen(flood, shell=True, stdout=subprocess.PIPE) as feeder,
            subprocess.Popen(
                command, shell=True, stdin=feeder.stdout, stdout=subprocess.PIPE
            ) as cmx,
        ):
            try:
                worst = max(seconds_to_answer(cmx) for _ in range(20))
            finally:
                cmx.kill()
        figure = judged(duration(worst), worst < 0.1)
        row(f"slowest of 20 signals in a flood, {name}", figure, "under 100 ms")


def idle_cost():
    timing, _ = timed(f"{CMX} --window 1m --every 1s", "{ echo a a; sleep 3; }")
    used = timing.processor_seconds
    row(
        "processor time in 3 idle seconds",
        judged(duration(used), used < 0.01),
        "under 10 ms",
    )


def memory_growth():
    short, long = (
        timed(f"{CMX} {WINDOW} --every 1s", f"cat {repeated(WORDS, times)}")[
            0
        ].mebibytes
        for times in (5, 50)
    )
    figure = judged(f"{memory(short)}, {memory(long)}", long < short + 1)
    row(
        "window and timer: peak at 100 million lines and a billion",
        figure,
        "within 1 MiB",
    )


def live(rounds):
    table("live", "measure", "figure", "target")
    timer_cost(rounds)
    window_rates(rounds)
    sliding_reports(rounds)
    time_window_memory()
    signal_latencies()
    idle_cost()
    memory_growth()
