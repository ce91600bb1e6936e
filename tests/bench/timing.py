"""Times shell commands."""

import os
import statistics
import subprocess
from dataclasses import dataclass

from tools import CACHE, compiled, quoted


class Failure(Exception):
    """A command failed or gave a wrong answer."""


@dataclass(frozen=True)
class Timing:
    seconds: float
    processor_seconds: float
    mebibytes: float
    start_up: float = 0  # of `seconds`, what a library spent starting and ending


def shell(command, stdout=subprocess.PIPE):
    """The command's output."""
    done = subprocess.run(
        command, shell=True, stdout=stdout, stderr=subprocess.PIPE, check=False
    )
    if done.returncode:
        message = done.stderr.decode(errors="replace").strip()
        raise Failure(f"status {done.returncode} from {command}: {message}")
    return done.stdout


def timed(command, feeder=None):
    """The timing and output of a simple command; the feeder, piped into it, is not measured."""
    reading, output = (
        CACHE / f"{name}.{os.getpid()}" for name in ("reading", "output")
    )
    line = f"{quoted(compiled('stopwatch'))} {quoted(reading)} {command}"
    try:
        with output.open("wb") as file:
            shell(f"{feeder} | {line}" if feeder else line, stdout=file)
        seconds, processor_seconds, kibibytes = map(float, reading.read_text().split())
        return Timing(seconds, processor_seconds, kibibytes / 1024), output.read_bytes()
    finally:
        reading.unlink(missing_ok=True)
        output.unlink()


def summarise(timings):
    """Median times, and the highest peak of memory."""
    return Timing(
        statistics.median(timing.seconds for timing in timings),
        statistics.median(timing.processor_seconds for timing in timings),
        max(timing.mebibytes for timing in timings),
        statistics.median(timing.start_up for timing in timings),
    )


def interleaved(rounds, *jobs):
    """A summary per job, a tuple of arguments for timed(). Taking turns shares out the noise."""
    results = [[timed(*job)[0] for job in jobs] for _ in range(rounds)]
    return [summarise(timings) for timings in zip(*results, strict=True)]
