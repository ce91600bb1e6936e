"""Where things are: the program, the cache directory, and the helpers compiled into it."""

import functools
import importlib.metadata
import os
import platform
import re
import shlex
import subprocess
import textwrap
from pathlib import Path

HERE = Path(__file__).resolve().parent
CMX = shlex.quote(os.environ.get("CMX", "./cmx"))
CACHE = Path(os.environ.get("BENCH_DIR", "build/bench"))


def quoted(path):
    return shlex.quote(str(path))


@functools.cache
def compiled(name):
    """The path of the program built from NAME.c."""
    source, program = HERE / f"{name}.c", CACHE.resolve() / name
    if not program.exists() or program.stat().st_mtime < source.stat().st_mtime:
        compiler = shlex.split(os.environ.get("CC", "cc"))
        subprocess.run([*compiler, "-O2", "-o", program, source, "-lm"], check=True)
    return program


def setting():
    """A sentence on the machine and the Python peers."""
    info = Path("/proc/cpuinfo")
    text = info.read_text() if info.exists() else ""
    model = re.search(r"model name\s*: (.*)", text)
    vectors = [name for name in ("avx512bw", "avx2") if name in text]
    machine = [model[1] if model else platform.machine(), *vectors[:1]]
    versions = [
        f"{each.name} {each.version}"
        for name in ("duckdb", "polars")
        for each in importlib.metadata.distributions(name=name)
    ]
    peers = ", ".join([*versions, f"Python {platform.python_version()}"])
    cores = f"{os.cpu_count()} cores ({', '.join(machine)})"
    return textwrap.fill(f"Measured on {cores}, with {peers}.", 100)
