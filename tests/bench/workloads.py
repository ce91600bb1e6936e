"""Everything that is timed against the peers."""

from dataclasses import dataclass, replace

import queries
from inputs import MILLION, Input


@dataclass(frozen=True)
class Workload:
    name: str
    input: Input
    options: str = ""
    question: str = "cells"  # a key of answers.QUESTIONS
    keys: tuple = ("truth", "pred")  # the columns that peers count by
    truth: Input | None = None  # a separate file of true labels
    rival: Input | None = None  # another model's file
    without: tuple = ()  # a column, and the value in it whose records peers leave out
    peers: tuple = ()  # if given, the only Python modules that can do the job, or do it fast
    sql: str = ""  # or the whole job for DuckDB alone, which reads FILES
    awk: str = ""  # or a script for mawk alone
    way_in: str = "file"  # or "redirect" or "pipe"
    can_follow: bool = True
    target: float = 5  # times the speed of the fastest peer, as a whole process
    inner_target: float = 0  # and without a library's start-up

    def arguments(self):
        """All of cmx's but the input."""
        files = ("--truth", self.truth), ("--against", self.rival)
        others = (f"{option} {source.files()}" for option, source in files if source)
        return " ".join([self.options, *others])

    def sources(self):
        return [source for source in (self.input, self.truth, self.rival) if source]

    def with_lines(self, lines):
        sources = {name: getattr(self, name) for name in ("input", "truth", "rival")}
        return replace(
            self, **{n: s and replace(s, lines=lines) for n, s in sources.items()}
        )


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
IN_STEP = replace(SUBMISSION, mixed=False)

FEWER = 2 * MILLION
ARRAY = replace(JSON, template=f"[\f{JSON.template}%,\f]")
PREFIXED = replace(JSON, template=f"2026-03-02 10:00:01,123 INFO {JSON.template}")
PRETTY = Input('{\n  "id": %i,\n  "truth": "%t",\n  "pred": "%p"\n}', FEWER)
COLUMNS = Input('{"truth":[\f"%t"%,\f],"pred":[\f"%p"%,\f]}', FEWER)
KEYED = Input('{\f"r%i":{"truth":"%t","pred":"%p"}%,\f}', MILLION)
WRAPPED = Input(
    r'{"log":"{\"truth\":\"%t\",\"pred\":\"%p\"}\n","stream":"stdout","time":"%m"}',
    FEWER,
)
RULED = Input("| id | truth | pred |\n|---|---|---|\n\f| %i | %t | %p |", FEWER)
ESCAPED = Input(
    '{"id":%i,"prompt":"%e","truth":"%t","response":"%e","pred":"%p"}',
    300_000,
    columns=WIDE_COLUMNS,
)
JSON_SCORES = replace(
    scores("full", 5),
    template='{"id":%i,"text":"%x","truth":%t,"score":%s}',
    columns=("id", "text", "truth", "score"),
)
GROUPED_SCORES = replace(
    scores("six", 10), template="%G\t%t\t%s", columns=("model", "truth", "score")
)
TWO_SCORES = replace(
    scores("six", 5), template="%t\t%s\t%s", columns=("truth", "score", "rival")
)
RANKED = Input('{"truth":"%t","pred":[%k]}', FEWER, 1000, "codes")
LISTED_SETS = Input('{"truth":[%L],"pred":[%M]}', FEWER, 100, "codes", "skewed")
JOINED_SETS = Input("%T\t%P", FEWER)
INDICATORS = Input(
    "%i%0%1",
    FEWER,
    columns=("id", *(f"{side}_{n}" for side in ("true", "pred") for n in range(10))),
    separator=",",
    header=True,
)
TOKENS = Input("w%w %B %C%.", classes=4)
LATE = Input('{"id":%i,"pred":"%p"}\n{"id":%j,"truth":"%t"}', MILLION)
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
EXTRACT = "--extract 'nswer[ is:]* [*(]*([a-z]+)'"
ENGINES = "duckdb", "polars"

TEXT_ONLY = "--examples 3"  # refused with the format in which answers are checked

SUITES = {
    "headline": [
        Workload("binary", BINARY, target=25, inner_target=10),
        Workload("words", WORDS, target=20, inner_target=10),
        Workload("1000-classes", THOUSAND, peers=ENGINES, target=15, inner_target=10),
        Workload("long-labels", Input(classes=100, labels="long"), target=10),
        Workload("six-decimals", SIX_DECIMALS, question="auc", target=20),
        Workload(
            "17-digits", scores("full", 20), question="auc", target=25, inner_target=20
        ),
        Workload("csv", CSV, target=10, inner_target=5),
        Workload("json", JSON, target=7, inner_target=4),
    ],
    "ways-in": [
        Workload("redirect", WORDS, way_in="redirect"),
        Workload("pipe", WORDS, way_in="pipe"),
        Workload("2000-files", Input(pieces=2000)),
        Workload("1000-lines", Input(lines=1000), target=1),
    ],
    "syntaxes": [
        Workload("json-escapes", ESCAPED),
        Workload("json-array", ARRAY, sql=queries.ARRAY, inner_target=10),
        Workload("json-pretty", PRETTY, sql=queries.PRETTY),
        Workload("json-columns", COLUMNS, sql=queries.COLUMNS, can_follow=False),
        Workload("json-keyed", KEYED, sql=queries.KEYED),
        Workload("json-in-json", WRAPPED, "-f log.truth,log.pred", sql=queries.WRAPPED),
        Workload("prefixed-json", PREFIXED, sql=queries.PREFIXED),
        Workload("logfmt", LOGFMT, peers=ENGINES, inner_target=6),
        Workload("ruled", RULED, sql=queries.RULED),
    ],
    "tasks": [
        Workload("json-scores", JSON_SCORES, question="auc"),
        Workload("crowded-scores", scores("crowded", 5), question="auc"),
        Workload("logits", scores("margins", 5), "--logits", "auc"),
        Workload("probs", PROBS, "-f 1 --probs 2-", "macro_auc"),
        Workload(
            "top-score",
            Input("%t\t%p\t%c"),
            "-f 1,2 --top-score 3",
            "top_ece",
            sql=queries.TOP_SCORE,
        ),
        Workload("ranked", RANKED, question="top_k", sql=queries.RANKED),
        Workload("listed-sets", LISTED_SETS, question="micro", sql=queries.LISTED_SETS),
        Workload(
            "joined-sets", JOINED_SETS, "--sets ';'", "micro", sql=queries.JOINED_SETS
        ),
        Workload(
            "indicators",
            INDICATORS,
            "-f 'true_*,pred_*'",
            "micro",
            sql=queries.INDICATORS,
        ),
        Workload("spans", TOKENS, "--spans", "micro", awk="spans.awk"),
    ],
    "comparisons": [
        Workload("groups", GROUPED, "-f 2,3 -g 1", keys=GROUPED.columns),
        Workload("grouped-scores", GROUPED_SCORES, "-f 2,3 -g 1", "group_auc"),
        Workload(
            "hours",
            Input("%m\t%t\t%p"),
            "-f 2,3 -g 1/1h",
            "group_accuracy",
            sql=queries.HOURS,
        ),
        Workload(
            "versus",
            TWO_MODELS,
            "-f 1,2 --versus 3",
            "disagreements",
            TWO_MODELS.columns,
        ),
        Workload("versus-scores", TWO_SCORES, "-f 1,2 --versus 3", "both_aucs"),
        Workload(
            "against",
            Input(),
            question="disagreements",
            keys=TWO_MODELS.columns,
            rival=Input("%t\t%v"),
        ),
    ],
    "features": [
        Workload("weights", WEIGHTED, "-f 1,2 -w 3"),
        Workload("examples", WORDS, TEXT_ONLY),
        Workload(
            "where", MODELS, "--where model!=m0", without=("model", "m0"), peers=ENGINES
        ),
        Workload("answers", REPLIES, ANSWERS, peers=("re",), inner_target=20),
        Workload("extract", sized(REPLIES, 1), EXTRACT, peers=("re",)),
        Workload("truth-file", PREDICTIONS, truth=TRUTHS, can_follow=False),
        Workload("ordered-join", IN_STEP, truth=SOLUTION, peers=ENGINES),
        Workload("shuffled-join", SUBMISSION, truth=SOLUTION, peers=ENGINES),
        Workload("late-truths", LATE, "--id id", sql=queries.LATE),
    ],
    "untuned": [
        Workload("spaces", Input("%t %p", separator=" ")),
        Workload("commas", Input("%t,%p", separator=",")),
        Workload("crlf", Input("%t\t%p\r")),
        Workload("quoted", Input('"%t","%p"', separator=",")),
        Workload("non-ascii", Input(labels="foreign")),
        Workload("integers", Input(classes=1000, labels="integers")),
        Workload("100-classes", codes(100)),
        Workload("21841-classes", codes(21_841, 10), peers=ENGINES),
        Workload("similar-labels", SIMILAR, peers=ENGINES),
        Workload("skewed", codes(1000, order="skewed")),
        Workload("sorted", codes(1000, order="sorted")),
        Workload("exponents", scores("exponents", 5), question="auc"),
        Workload("negative-scores", scores("margins", 5), question="auc"),
    ],
}
WORKLOADS = {workload.name: workload for suite in SUITES.values() for workload in suite}
