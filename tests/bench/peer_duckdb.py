"""DuckDB: one query over the files, with sniffing off."""

import duckdb

TYPES = {"integer": "INTEGER", "real": "DOUBLE", "text": "VARCHAR"}

# The rank sum over groups of tied scores, which sorts only the distinct ones.
AUC = """
    SELECT sum(p * (negatives_so_far - n / 2)) / (sum(p) * sum(n))
    FROM (SELECT *, sum(n) OVER ({partition} ORDER BY s ROWS UNBOUNDED PRECEDING) AS negatives_so_far
          FROM (SELECT {keys} {column} AS s, sum((truth = {positive})::INT)::BIGINT AS p, count(*) - p AS n
                FROM {table} GROUP BY {keys} s))
    {grouping}
"""

database = duckdb.connect(config={"preserve_insertion_order": False})
database.execute("SET enable_progress_bar = false")


def read(source, types, needed):
    files = f"'{source.directory()}/*'"
    schema = {name: TYPES[kind] for name, kind in types.items()}
    if source.syntax == "json":
        schema = {name: schema[name] for name in needed}
        return f"read_json({files}, columns={schema}, format='newline_delimited')"
    dialect = f"delim='{source.separator}', header={source.header}, quote='\"'"
    return f"read_csv({files}, columns={schema}, {dialect}, auto_detect=false)"


def query(sql, source):
    text = sql.replace("FILES", f"'{source.directory()}/*'")
    return database.execute(text).fetchall()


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


def aucs(table, positives, group):
    if len(positives) > 1:
        database.execute(f"CREATE TABLE loaded AS FROM {table}")
        table = "loaded"
    clauses = {
        "keys": f"{group}," if group else "",
        "partition": f"PARTITION BY {group}" if group else "",
        "grouping": f"GROUP BY {group}" if group else "",
    }
    queries = (
        AUC.format(table=table, column=column, positive=positive, **clauses)
        for column, positive in positives.items()
    )
    return [auc for sql in queries for (auc,) in database.execute(sql).fetchall()]
