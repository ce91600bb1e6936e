"""Measures of cmx --follow. It never ends by itself, so they watch it through Linux's /proc."""

import contextlib
import glob
import shlex
import statistics
import subprocess
import tempfile
import time
import uuid
from pathlib import Path

from markdown import duration, memory, row, table
from timing import Failure
from tools import CACHE, CMX

IDLE_SECONDS = 10
WAITING = 1_000_000


@contextlib.contextmanager
def following(*arguments):
    command = [*shlex.split(CMX), "--follow", "-q", *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, **pipes) as process:
        try:
            yield process
        finally:
            if process.poll() is None:
                process.terminate()
                process.communicate()


def status_of(process, file, name):
    lines = Path(f"/proc/{process.pid}/{file}").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(name))


def catch_up(workload):
    """The seconds to read the input as a log and report on it, and that report."""
    line = f"{workload.arguments()} {workload.input.files()}"
    words = [name for word in shlex.split(line) for name in glob.glob(word) or [word]]
    size = sum(source.path().stat().st_size for source in workload.sources())
    start = time.perf_counter()
    with following(*words) as process:
        while process.poll() is None and status_of(process, "io", "rchar") < size:
            time.sleep(0.001)
        process.terminate()
        report, message = process.communicate()
    if not report:
        raise Failure(f"no report from --follow {line}: {message.decode().strip()}")
    return time.perf_counter() - start, report


def append(log, text):
    with log.open("a") as file:
        file.write(text)


def await_records(process, count):
    while (line := process.stdout.readline()).strip() != b"%d" % count:
        if not line:
            raise Failure(f"--follow ended: {process.stderr.read().decode()}")


def delays(process, log, lines, pause):
    """Until the report on each of some lines, which follow a first record."""
    all_delays = []
    for number, line in enumerate(lines):
        time.sleep(pause + number % 7 * 0.011)
        start = time.perf_counter()
        append(log, line)
        await_records(process, number + 2)
        all_delays.append(time.perf_counter() - start)
    return f"{duration(statistics.median(all_delays))}, {duration(max(all_delays))}"


def idle(log, state):
    def nanoseconds():
        return int(Path(f"/proc/{process.pid}/schedstat").read_text().split()[0])

    append(log, "label,pred\na,a\n")
    output = "-F", "prometheus", "-o", log.with_name("report")
    with following(log, "--state", state, "--every", "5s", *output) as process:
        time.sleep(1)
        before = nanoseconds()
        time.sleep(IDLE_SECONDS)
        share = (nanoseconds() - before) / 1e9 / IDLE_SECONDS
    row("share of a core while idle", f"{share:.3%}")


def latency(log, _):
    append(log, "label,pred\na,a\n")
    with following(log, "--every", 1, "--get", "records") as process:
        await_records(process, 1)
        figure = delays(process, log, ["a,a\n"] * 21, 0.3)
    row("report on a line after a lull: median, longest", figure)


def waiting(log, state):
    step = 0x9E3779B97F4A7C15F39CC0605CEDC835
    ids = [uuid.UUID(int=number * step % 2**128) for number in range(WAITING)]
    truths = [f"{each},a,\n" for each in ids[:202]]
    append(log, "id,label,pred\n" + "".join(f"{each},,a\n" for each in ids))
    arguments = log, "--id", "id", "--state", state, "--every", 1, "--get", "records"
    with following(*arguments) as process:
        append(log, truths[0])
        await_records(process, 1)
        figure = delays(process, log, truths[1:-1], 0)
        peak = status_of(process, "status", "VmHWM") / 1024
    row(f"peak with {WAITING:,} UUIDs waiting", memory(peak))
    row("report on a line while they are saved: median, longest", figure)

    size = memory(state.stat().st_size / 2**20)
    start = time.perf_counter()
    with following(*arguments) as process:
        append(log, truths[-1])
        await_records(process, len(truths))
        seconds = time.perf_counter() - start
        peak = status_of(process, "status", "VmHWM") / 1024
    row(f"restart from their state of {size}", f"{duration(seconds)}, {memory(peak)}")


def service(_):
    table("service", "measure", "figure")
    for measure in idle, latency, waiting:
        with tempfile.TemporaryDirectory(dir=CACHE) as directory:
            measure(Path(directory, "log"), Path(directory, "state"))
