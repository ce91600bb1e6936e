"""Seeded input files, made on first use and kept in the cache."""

import hashlib
import random
import subprocess
from dataclasses import dataclass

from tools import CACHE, HERE, compiled, quoted

MILLION = 1_000_000


@dataclass(frozen=True)
class Input:
    """The arguments of generate.c, and what a peer must be told to read the result."""

    template: str = (
        "%t\t%p"  # or parts between form feeds; one with no % is written once
    )
    lines: int = 5 * MILLION
    classes: int = 10
    labels: str = "words"
    order: str = "shuffled"
    scores: str = "six"
    columns: tuple = ("truth", "pred")
    separator: str = "\t"
    header: bool = False
    pieces: int = 1
    mixed: bool = False  # the lines are shuffled after they are written

    @property
    def syntax(self):
        if self.template.startswith("{"):
            return "json"
        return "logfmt" if "=" in self.template else "table"

    @property
    def key(self):
        """Changes with the recipe or the generator, so that nothing cached goes stale."""
        recipe = repr(self).encode() + (HERE / "generate.c").read_bytes()
        return hashlib.sha256(recipe).hexdigest()[:12]

    def directory(self):
        """The directory that holds this input's files and nothing else."""
        directory = CACHE / "inputs" / self.key
        if not directory.exists():
            unfinished = directory.with_suffix(".unfinished")
            unfinished.mkdir(parents=True, exist_ok=True)
            self._write(unfinished / "all")
            unfinished.rename(directory)
        return directory

    def files(self):
        """A shell word for the files."""
        return f"{quoted(self.directory())}/*"

    def path(self):
        """The only file."""
        (path,) = self.directory().iterdir()
        return path

    def _write(self, path):
        recipe = self.lines, self.classes, self.labels, self.order, self.scores
        with path.open("w") as file:
            if self.header:
                print(*self.columns, sep=self.separator, file=file, flush=True)
            for part in self.template.split("\f"):
                if "%" in part:
                    command = [compiled("generate"), part, *map(str, recipe)]
                    subprocess.run(command, stdout=file, check=True)
                else:
                    print(part, end="", file=file, flush=True)
        if self.mixed:
            lines = path.read_bytes().splitlines(keepends=True)
            records = lines[self.header :]
            random.Random(1).shuffle(records)
            path.write_bytes(b"".join(lines[: self.header] + records))
        if self.pieces > 1:
            split = [
                "split",
                "-a",
                "3",
                "-l",
                str(self.lines // self.pieces),
                path.name,
            ]
            subprocess.run(split, cwd=path.parent, check=True)
            path.unlink()
