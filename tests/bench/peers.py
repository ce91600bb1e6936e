"""How each peer is run on a workload."""

import importlib.util
import shlex
import shutil
import sys
from dataclasses import dataclass, replace

from answers import QUESTIONS, cells_from_counted_lines
from timing import timed
from tools import HERE, quoted


def lines_are_cells(workload):
    return not (
        workload.peers
        or workload.sql
        or workload.awk
        or workload.rival
        or "id" in workload.input.columns
        or QUESTIONS[workload.question].ranks
    )


def run_on_lines(workload, first_stage, rest=""):
    files = workload.input.files()
    command = f"{first_stage} {files}"
    if workload.truth:
        command = f"paste {workload.truth.files()} {files} | {first_stage}"
    if rest or workload.truth:
        command = "sh -c " + shlex.quote(command + rest)
    timing, output = timed(command)
    return timing, lambda: cells_from_counted_lines(output, workload.input.separator)


class Mawk:
    name = "mawk"

    def present(self):
        return shutil.which("mawk") is not None

    def suits(self, workload):
        return bool(workload.awk) or lines_are_cells(workload)

    def run(self, workload, wants_answer):
        if workload.awk:
            script = quoted(HERE / workload.awk)
            timing, output = timed(f"mawk -f {script} {workload.input.files()}")
            return timing, lambda: output
        # Counting whole lines saves splitting them.
        count = (
            'n[$1 "\\t" $2] += $3' if "weight" in workload.input.columns else "n[$0]++"
        )
        report = 'for (line in n) printf "%d %s\\n", n[line], line'
        return run_on_lines(workload, f"mawk '{{ {count} }} END {{ {report} }}'")


class SortUniq:
    name = "sort, uniq"

    def present(self):
        return True

    def suits(self, workload):
        return lines_are_cells(workload) and "weight" not in workload.input.columns

    def run(self, workload, wants_answer):
        return run_on_lines(workload, "LC_ALL=C sort -S 2G", " | LC_ALL=C uniq -c")


@dataclass(frozen=True)
class Library:
    name: str
    modules: tuple
    is_general: bool = True  # or it runs only where a workload names it

    def present(self):
        return all(map(importlib.util.find_spec, self.modules))

    def suits(self, workload):
        if workload.sql or workload.awk:
            return bool(workload.sql) and self.name == "DuckDB"
        if workload.peers:
            return self.modules[0] in workload.peers
        return self.is_general

    def run(self, workload, wants_answer):
        script = f"{quoted(sys.executable)} {quoted(HERE / 'library_peer.py')}"
        wish = "answer" if wants_answer else ""
        timing, output = timed(f"{script} {self.modules[0]} {workload.name} {wish}")
        working, *answer, printing = output.splitlines()
        whole = timing.seconds - float(printing)
        timing = replace(timing, seconds=whole, start_up=whole - float(working))
        return timing, lambda: b"\n".join(answer)


# run() gives a timing and a function for the output, which is slow to tidy and needed only once.
PEERS = [
    Mawk(),
    SortUniq(),
    Library("DuckDB", ("duckdb",)),
    Library("Polars", ("polars",)),
    Library("pandas", ("pandas", "sklearn")),
    Library("Python re", ("re",), is_general=False),
]
SLOW_PEERS = "sort, uniq", "pandas"  # never the fastest
