"""What cmx --follow costs as a service: idle, for one new line, and with a million ids waiting.

usage: service.py CMX
"""
import os
import statistics
import subprocess
import sys
import tempfile
import time
import uuid

WAITING = 1_000_000


def follow(*arguments):
    return subprocess.Popen([sys.argv[1], "--follow", "log", "-q", *arguments],
                            stdout=subprocess.PIPE, text=True)


def write(text):
    with open("log", "a") as log:
        log.write(text)


def await_line(process, wanted):
    while (line := process.stdout.readline()).split() != wanted.split():
        assert line, "cmx ended"


def seconds_on_processor(process):
    with open(f"/proc/{process.pid}/schedstat") as stats:
        return int(stats.read().split()[0]) / 1e9


def peak_megabytes(process):
    with open(f"/proc/{process.pid}/status") as status:
        return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) * 1024 / 1e6


def end(process):
    process.terminate()
    process.communicate()


def delays(process, first, count, line, pause):
    """Of the report on each of some lines, in milliseconds."""
    for number in range(first, first + count):
        time.sleep(pause + number % 7 * 0.011)
        start = time.monotonic()
        write(line(number))
        await_line(process, str(number + 1))
        yield 1000 * (time.monotonic() - start)


def describe(all_delays):
    return f"median {statistics.median(all_delays):.0f} ms, longest {max(all_delays):.0f} ms"


def idle():
    write("label,pred\na,a\n")
    process = follow("--state", "state", "--every", "15s", "-F", "prometheus", "-o", "out")
    time.sleep(1)
    before = seconds_on_processor(process)
    time.sleep(30)
    print(f"idle: {(seconds_on_processor(process) - before) / 30:.3%} of a core")
    end(process)


def latency():
    write("label,pred\na,a\n")
    process = follow("--every", "1", "--get", "records")
    await_line(process, "1")
    print("a new line after a lull:", describe(list(delays(process, 1, 30, lambda _: "a,a\n", 0.3))))
    end(process)


def waiting():
    ids = [str(uuid.UUID(int=number * 0x9E3779B97F4A7C15F39CC0605CEDC835 % 2**128))
           for number in range(WAITING)]
    write("id,label,pred\n" + "".join(f"{each},,a\n" for each in ids))
    arguments = ("--id", "id", "--state", "state", "--every", "1", "--get", "records")
    process = follow(*arguments)
    write(f"{ids[0]},a,\n")
    await_line(process, "1")
    all_delays = list(delays(process, 1, 200, lambda number: f"{ids[number]},a,\n", 0))
    print(f"{WAITING:,} UUIDs waiting: {peak_megabytes(process):.0f} MB;",
          "a new line while they are saved:", describe(all_delays))
    end(process)
    start = time.monotonic()
    process = follow(*arguments)
    write(f"{ids[-1]},a,\n")
    await_line(process, "202")
    print(f"a restart from their state of {os.path.getsize('state') / 1e6:.0f} MB:",
          f"{time.monotonic() - start:.2f} s, {peak_megabytes(process):.0f} MB")
    end(process)


if __name__ == "__main__":
    sys.argv[1] = os.path.abspath(sys.argv[1])
    for measure in (idle, latency, waiting):
        with tempfile.TemporaryDirectory() as directory:
            os.chdir(directory)
            measure()
