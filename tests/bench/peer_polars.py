"""Polars: a lazy scan, counted by the streaming engine."""

import polars as pl

TYPES = {"integer": pl.Int32, "real": pl.Float64, "text": pl.String}


def read(source, types, needed):
    files = f"{source.directory()}/*"
    schema = {name: TYPES[kind] for name, kind in types.items()}
    if source.syntax == "json":
        return pl.scan_ndjson(files, schema={name: schema[name] for name in needed})
    return pl.scan_csv(
        files,
        schema=schema,
        separator=source.separator,
        has_header=source.header,
        quote_char='"' if '"' in source.template else None,
    )


def beside(left, right):
    return pl.concat([left, right], how="horizontal")


def join(left, right):
    return left.join(right, on="id")


def without(table, column, value):
    return table.filter(pl.col(column) != value)


def count(table, keys, weighted):
    total = pl.col("weight").sum() if weighted else pl.len()
    return table.group_by(keys).agg(total).collect(engine="streaming")


def rows(cells):
    return cells.iter_rows()


def aucs(table, positives, group):
    def auc(column, positive):
        is_positive = pl.col("truth") == positive
        n = is_positive.sum().cast(pl.Float64)
        rank_sum = pl.col(column).rank().filter(is_positive).sum()
        return ((rank_sum - n * (n + 1) / 2) / (n * (pl.len() - n))).alias(column)

    each = [auc(*pair) for pair in positives.items()]
    if group:
        return table.group_by(group).agg(each).collect()[:, 1].to_list()
    return table.select(each).collect().row(0)
