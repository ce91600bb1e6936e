"""DuckDB's queries for the workloads that are more than a count of columns."""

LABELS = "{truth: 'VARCHAR', pred: 'VARCHAR'}"
LISTS = "{truth: 'VARCHAR[]', pred: 'VARCHAR[]'}"
WHOLE = "maximum_object_size=200000000"


def json(columns, form="newline_delimited", more=""):
    return f"read_json(FILES, columns={columns}, format='{form}' {more})"


def table(columns, dialect="delim='\t'"):
    return f"read_csv(FILES, columns={columns}, {dialect}, quote='', auto_detect=false)"


def cells(source):
    return f"SELECT truth, pred, count(*) FROM {source} GROUP BY ALL"


def parsed(text, source):
    shape = '{"truth": "VARCHAR", "pred": "VARCHAR"}'
    return f"(SELECT unnest(from_json({text}, '{shape}')) FROM {source})"


def micro(source):
    """Precision and recall of sets, without the counts for each class."""
    hits = "sum(len(list_intersect(truth, pred)))"
    return f"SELECT {hits} / sum(len(pred)), {hits} / sum(len(truth)) FROM {source}"


def total(term):
    return "sum(" + " + ".join(term.format(n) for n in range(10)) + ")"


ARRAY = cells(json(LABELS, "array"))
PRETTY = cells(json(LABELS, "unstructured"))
COLUMNS = cells(
    f"""(SELECT unnest(truth) AS truth, unnest(pred) AS pred
         FROM {json(LISTS, "unstructured", f", {WHOLE}")})"""
)
BY_ID = "{json: 'MAP(VARCHAR, STRUCT(truth VARCHAR, pred VARCHAR))'}"
KEYED = cells(
    f"""(SELECT unnest(map_values(json), recursive := true)
         FROM {json(BY_ID, "unstructured", f", records=false, {WHOLE}")})"""
)
WRAPPED = cells(parsed("log", json("{log: 'VARCHAR'}")))
PREFIXED = cells(parsed("line[instr(line, '{'):]", table("{line: 'VARCHAR'}")))
BARS = dict.fromkeys(("a", "id", "truth", "pred", "z"), "VARCHAR")
RULED = f"""SELECT trim(truth), trim(pred), n
            FROM ({cells(table(BARS, "delim='|', skip=2"))}) AS t(truth, pred, n)"""

TOP_SCORE = f"""
    SELECT sum(hits) / sum(n), sum(abs(hits - confidence)) / sum(n)
    FROM (SELECT count(*) AS n, count_if(truth = pred) AS hits, sum(c) AS confidence
          FROM {table("{truth: 'VARCHAR', pred: 'VARCHAR', c: 'DOUBLE'}")} GROUP BY floor(c * 10))"""
RANKED = f"""SELECT avg((truth = pred[1])::INT), avg((truth IN (pred[1], pred[2]))::INT)
             FROM {json("{truth: 'VARCHAR', pred: 'VARCHAR[]'}")}"""
LISTED_SETS = micro(json(LISTS))
JOINED_SETS = micro(
    f"(SELECT split(truth, ';') AS truth, split(pred, ';') AS pred FROM {table(LABELS)})"
)
FLAGS = {"id": "INTEGER"} | {
    f"{side}{n}": "TINYINT" for side in "tp" for n in range(10)
}
HITS = total("t{0} * p{0}")
INDICATORS = f"""SELECT {HITS} / {total("p{}")}, {HITS} / {total("t{}")}
                 FROM {table(FLAGS, "delim=',', header=true")}"""
HOURS = f"""
    SELECT avg(accuracy)
    FROM (SELECT avg((truth = pred)::INT) AS accuracy
          FROM {table("{ts: 'TIMESTAMP', truth: 'VARCHAR', pred: 'VARCHAR'}")}
          GROUP BY date_trunc('hour', ts))"""
LATE = cells(
    f"""(SELECT any_value(truth) AS truth, any_value(pred) AS pred
         FROM {json("{id: 'INTEGER', truth: 'VARCHAR', pred: 'VARCHAR'}")} GROUP BY id)"""
)
