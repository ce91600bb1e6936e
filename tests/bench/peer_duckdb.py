"""DuckDB: one query over the files, with sniffing off."""

import json

import duckdb

TYPES = {"integer": "INTEGER", "real": "DOUBLE", "text": "VARCHAR"}

# The rank sum over groups of tied scores, which sorts only the distinct ones.
AUC = """
    SELECT sum(p * (negatives_so_far - n / 2)) / (sum(p) * sum(n))
    FROM (SELECT p, n, sum(n) OVER (ORDER BY s ROWS UNBOUNDED PRECEDING) AS negatives_so_far
          FROM (SELECT {column} AS s, sum((truth = {positive})::INT)::BIGINT AS p, count(*) - p AS n
                FROM {table} GROUP BY s))
"""

database = duckdb.connect(config={"preserve_insertion_order": False})
database.execute("SET enable_progress_bar = false")


def read(source, types, needed):
    files = f"'{source.directory()}/*'"
    schema = {name: TYPES[kind] for name, kind in types.items()}
    if source.syntax == "prefixed":
        lines = f"read_csv({files}, columns={{'line': 'VARCHAR'}}, delim='\t', quote='', auto_detect=false)"
        shape = json.dumps({name: schema[name] for name in needed})
        return f"(SELECT unnest(from_json(line[instr(line, '{{'):], '{shape}')) FROM {lines})"
    if source.syntax in ("json", "array"):
        form = "array" if source.syntax == "array" else "newline_delimited"
        schema = {name: schema[name] for name in needed}
        return f"read_json({files}, columns={schema}, format='{form}')"
    dialect = f"delim='{source.separator}', header={source.header}, quote='\"'"
    return f"read_csv({files}, columns={schema}, {dialect}, auto_detect=false)"


def beside(left, right):
    database.execute("SET preserve_insertion_order = true")
    return f"{left} AS a POSITIONAL JOIN {right} AS b"


def join(left, right):
    return f"{left} AS a JOIN {right} AS b USING (id)"


def without(table, column, value):
    return f"{table} WHERE {column} != '{value}'"


def count(table, keys, weighted):
    total = "sum(weight)" if weighted else "count(*)"
    query = f"SELECT {', '.join(keys)}, {total} FROM {table} GROUP BY ALL"
    database.execute(f"CREATE TABLE cells AS {query}")
    return database.table("cells")


def rows(cells):
    return cells.fetchall()


def aucs(table, positives):
    if len(positives) > 1:
        database.execute(f"CREATE TABLE loaded AS FROM {table}")
        table = "loaded"
    queries = (
        AUC.format(table=table, column=c, positive=p) for c, p in positives.items()
    )
    return [database.execute(query).fetchone()[0] for query in queries]
