"""pandas, with scikit-learn for the AUC. Grouping categories beats confusion_matrix."""

import importlib.util

import pandas as pd
from sklearn.metrics import roc_auc_score

TYPES = {"integer": "int32", "real": "float64", "text": "category"}
HAS_ARROW = importlib.util.find_spec("pyarrow") is not None


def read(source, types, needed):
    if source.syntax == "json":
        return pd.read_json(
            source.path(), lines=True, engine="pyarrow" if HAS_ARROW else "ujson"
        )
    options = {"usecols": list(needed)} if source.header else {"names": source.columns}
    options |= {"sep": source.separator, "engine": "pyarrow" if HAS_ARROW else "c"}
    dtype = {name: TYPES[types[name]] for name in needed}
    files = source.directory().iterdir()
    return pd.concat(pd.read_csv(file, dtype=dtype, **options) for file in files)


def beside(left, right):
    return pd.concat([left, right], axis="columns")


def count(table, keys, weighted):
    groups = table.groupby(keys, observed=True, sort=False)
    return groups["weight"].sum() if weighted else groups.size()


def rows(cells):
    return ((*key, total) for key, total in cells.items())


def aucs(table, positives, group):
    parts = [part for _, part in table.groupby(group)] if group else [table]
    return [
        roc_auc_score(part["truth"] == positive, part[column])
        for part in parts
        for column, positive in positives.items()
    ]
