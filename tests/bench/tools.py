"""Where things are: the program, the cache directory, and the helpers compiled into it."""

import functools
import os
import shlex
import subprocess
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
