"""Everything that is timed against the peers."""

from dataclasses import dataclass, replace

from inputs import MILLION, Input


@dataclass(frozen=True)
class Workload:
    name: str
    input: Input
    options: str = ""
    question: str = "cells"  # a key of answers.QUESTIONS
    keys: tuple = ("truth", "pred")  # the columns that peers count by
    truth: Input | None = None  # a separate file of true labels
    without: tuple = ()  # a column, and the value in it whose records peers leave out
    peers: tuple = ()  # if given, the only Python modules that can do the job
    plain: Input | None = None  # what cmx reads with no options, as a further peer
    way_in: str = "file"  # or "redirect" or "pipe"
    target: float = 4  # times the speed of the fastest peer


def sized(source, millions):
    return replace(source, lines=int(millions * MILLION))


def scores(style, millions):
    source = Input(
        "%t\t%s", classes=2, labels="integers", scores=style, columns=("truth", "score")
    )
    return sized(source, millions)


def codes(classes, millions=5, **more):
    return sized(Input(classes=classes, labels="codes", **more), millions)


BINARY = Input(lines=20 * MILLION, classes=2, labels="integers")
WORDS = Input(lines=20 * MILLION)
THOUSAND = codes(1000, 20)
SIX_DECIMALS = scores("six", 20)
SIMILAR = Input(classes=100_000, labels="similar")
SHARDS = codes(1000, pieces=100)

WIDE_COLUMNS = ("id", "text", "truth", "pred", "confidence")
CSV = Input('%i,"%x",%t,%p,%s', columns=WIDE_COLUMNS, separator=",", header=True)
JSON = Input(
    '{"id":%i,"text":"%x","truth":"%t","pred":"%p","confidence":%s}',
    columns=WIDE_COLUMNS,
)
WEIGHTED = Input("%t\t%p\t%w", columns=("truth", "pred", "weight"))
GROUPED = Input("%g\t%t\t%p", columns=("model", "truth", "pred"))
TWO_MODELS = Input("%t\t%p\t%v", columns=("truth", "pred", "versus"))
PROBS = Input(
    "%t%a",
    2 * MILLION,
    labels="integers",
    columns=("truth", *map("p{}".format, range(10))),
)
TRUTHS = Input("%t", columns=("truth",))
PREDICTIONS = Input("%p", columns=("pred",))

SOLUTION = Input("%i,%t", columns=("id", "truth"), separator=",", header=True)
SUBMISSION = replace(SOLUTION, template="%i,%p", columns=("id", "pred"), mixed=True)
ARRAY = replace(JSON, template=f"%[{JSON.template}%]")
PREFIXED = replace(JSON, template=f"2026-03-02 10:00:01,123 INFO {JSON.template}")
LOGFMT = Input(
    "level=info id=%i truth=%t pred=%p confidence=%s",
    columns=("level", "id", "truth", "pred", "confidence"),
    separator=" ",
)
MODELS = Input(
    JSON.template.replace("{", '{"model":"%g",'), columns=("model", *WIDE_COLUMNS)
)
REPLIES = Input("%t\t%r", header=True)
ANSWERS = "--answers airplane,automobile,bird,cat,deer,dog,frog,horse,ship,truck"
ENGINES = "duckdb", "polars"
WITHIN_A_FIFTH = 0.83

TEXT_ONLY = "--examples 3"  # refused with the format in which answers are checked

SUITES = {
    "headline": [
        Workload("binary", BINARY, target=10),
        Workload("words", WORDS, target=10),
        Workload("1000-classes", THOUSAND, target=10),
        Workload("six-decimals", SIX_DECIMALS, question="auc", target=25),
        Workload("17-digits", scores("full", 20), question="auc", target=20),
        Workload("csv", CSV, target=5),
        Workload("json", JSON),
    ],
    "ways-in": [
        Workload("redirect", WORDS, way_in="redirect"),
        Workload("pipe", WORDS, way_in="pipe"),
        Workload("2000-files", Input(pieces=2000)),
        Workload("1000-lines", Input(lines=1000), target=1),
    ],
    "features": [
        Workload("weights", WEIGHTED, "-f 1,2 -w 3"),
        Workload("groups", GROUPED, "-f 2,3 -g 1", keys=GROUPED.columns),
        Workload("probs", PROBS, "-f 1 --probs 2-", question="macro_auc"),
        Workload("truth-file", PREDICTIONS, truth=TRUTHS),
        Workload(
            "versus",
            TWO_MODELS,
            "-f 1,2 --versus 3",
            "disagreements",
            TWO_MODELS.columns,
        ),
        Workload("examples", WORDS, TEXT_ONLY),
    ],
    "shapes": [
        Workload("shuffled-join", SUBMISSION, truth=SOLUTION, peers=ENGINES),
        Workload("json-array", ARRAY, peers=("duckdb",), target=10),
        Workload("logfmt", LOGFMT, peers=ENGINES, target=6),
        Workload(
            "prefixed-json",
            PREFIXED,
            peers=("duckdb",),
            plain=JSON,
            target=WITHIN_A_FIFTH,
        ),
        Workload(
            "where",
            MODELS,
            "--where model!=m0",
            without=("model", "m0"),
            peers=ENGINES,
            plain=MODELS,
            target=WITHIN_A_FIFTH,
        ),
        Workload("answers", REPLIES, ANSWERS, peers=("re",), target=20),
    ],
    "untuned": [
        Workload("spaces", Input("%t %p", separator=" ")),
        Workload("commas", Input("%t,%p", separator=",")),
        Workload("crlf", Input("%t\t%p\r")),
        Workload("quoted", Input('"%t","%p"', separator=",")),
        Workload("long-labels", Input(classes=100, labels="long")),
        Workload("non-ascii", Input(labels="foreign")),
        Workload("integers", Input(classes=1000, labels="integers")),
        Workload("100-classes", codes(100)),
        Workload("21841-classes", codes(21_841, 10)),
        Workload("similar-labels", SIMILAR),
        Workload("skewed", codes(1000, order="skewed")),
        Workload("sorted", codes(1000, order="sorted")),
        Workload("exponents", scores("exponents", 5), question="auc"),
        Workload("negative-scores", scores("margins", 5), question="auc"),
    ],
}
WORKLOADS = {workload.name: workload for suite in SUITES.values() for workload in suite}
