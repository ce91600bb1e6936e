"""Runs cmx and holds its output against expected numbers."""

import json
import os
import shlex
import subprocess
import tempfile

import numpy as np
import scipy

CMX = os.environ.get("CMX", "./cmx")
TOLERANCE = 1e-9
# At billions of trials, the binomial tails of SciPy 1.10 are themselves off by 1e-6.
P_TOLERANCE = 1e-5 if scipy.__version__.startswith("1.10.") else TOLERANCE


class Mismatch(Exception):
    """cmx failed, or disagreed with the reference."""


def lines_of(*columns):
    """Tab-separated lines. Python prints a float so that it reads back exactly."""
    texts = (map(str, np.asarray(column).tolist()) for column in columns)
    return list(map("\t".join, zip(*texts, strict=True)))


def agree(got, expected, name=""):
    # A p-value of 1e-30 must not pass for any other small number.
    rtol, atol = (
        (P_TOLERANCE, 1e-300) if name.endswith("_p") else (TOLERANCE, TOLERANCE)
    )
    return np.isclose(got, expected, rtol=rtol, atol=atol, equal_nan=True)


class Run:
    """An input, and the options that every question about it shares."""

    def __init__(self, lines, *options):
        self.text = "\n".join(lines) + "\n"
        self.options = options

    def fail(self, options, problem):
        with tempfile.NamedTemporaryFile(
            "w", prefix="cmx-oracle-", delete=False
        ) as kept:
            kept.write(self.text)
        raise Mismatch(
            f"{shlex.join(self._command(options))} {kept.name}\n    {problem}"
        )

    def output(self, *options):
        # A regular file, unlike a pipe, lets the threads take part.
        with tempfile.TemporaryFile("w+") as file:
            file.write(self.text)
            file.seek(0)
            command = self._command(options)
            done = subprocess.run(
                command, stdin=file, capture_output=True, text=True, check=False
            )
        if done.returncode:
            self.fail(options, f"status {done.returncode}: {done.stderr.strip()}")
        return done.stdout

    def get(self, names, *options):
        return [
            float(word)
            for word in self.output("--get", ",".join(names), *options).split()
        ]

    def expect(self, expected, *options):
        """Checks --get against a dictionary of metrics."""
        self._compare(
            dict(zip(expected, self.get(expected, *options), strict=True)),
            expected,
            options,
        )

    def expect_json_summary(self, expected, *options):
        summary = json.loads(self.output("-F", "json", *options))["summary"]
        names = {"accuracy"} | (summary.keys() & expected.keys())
        got = {
            name: np.nan if summary[name] is None else summary[name] for name in names
        }
        self._compare(got, expected, ("-F", "json"))

    def expect_rows(self, expected, *options, labels=0):
        """Checks tab-separated rows, of which the first `labels` columns are text."""
        rows = [line.split("\t") for line in self.output(*options).splitlines()]
        expected = list(expected)
        if len(rows) != len(expected):
            self.fail(options, f"{len(rows)} rows, expected {len(expected)}")
        for row, wanted in zip(rows, expected, strict=True):
            if (
                len(row) != len(wanted)
                or row[:labels] != [str(label) for label in wanted[:labels]]
                or not agree(
                    [float(cell) for cell in row[labels:]], wanted[labels:]
                ).all()
            ):
                self.fail(
                    options, f"{' '.join(row)}, expected {' '.join(map(str, wanted))}"
                )

    def expect_table(self, expected, *options, labels=0):
        self.expect_rows(expected, *options, "-F", "tsv", "--bare", labels=labels)

    def _command(self, options):
        return [CMX, *map(str, (*self.options, *options))]

    def _compare(self, got, expected, options):
        wrong = [name for name in got if not agree(got[name], expected[name], name)]
        if wrong:
            problems = (
                f"{name} is {got[name]}, expected {expected[name]}"
                for name in wrong[:5]
            )
            self.fail(options, "; ".join(problems))
