"""Counts files with cmx under a local Spark, each into FILE.spark-PLAN.

usage: spark.py [FILE OPTIONS]...
"""

import os
import subprocess
import sys
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

from pyspark import SparkConf, SparkContext
from pyspark.sql import SparkSession

ROOT = Path(__file__).resolve().parents[2]
LOOPBACK = "127.0.0.1"
SHARDS, REDUCERS = 12, 3
PIPE = {"env": {"PATH": os.environ["PATH"]}, "checkCode": True}


def local_spark():
    os.environ |= {"SPARK_LOCAL_IP": LOOPBACK, "PYSPARK_PYTHON": sys.executable}
    settings = {
        "spark.driver.bindAddress": LOOPBACK,
        "spark.driver.host": LOOPBACK,
        "spark.log.level": "ERROR",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
    }
    return SparkContext("local[2]", "cmx", conf=SparkConf().setAll(settings.items()))


def shuffled_by_key(lines):
    """As Hadoop Streaming does it: the key is the text before the first tab, and is sorted."""
    keyed = lines.keyBy(lambda line: line.partition("\t")[0])
    return keyed.repartitionAndSortWithinPartitions(REDUCERS).values()


def check_manual(spark):
    """Runs the recipe of cmx-recipes(7), on the files that it names."""
    manual = (ROOT / "man/cmx-recipes.7").read_text().replace("\\e", "\\").splitlines()
    recipe = "\n".join(line[4:] for line in manual if line.startswith(">>> "))
    with redirect_stdout(StringIO()) as printed:
        exec(recipe, {"spark": SparkSession(spark)})
    single = ["cmx", "-f", "label,pred", *Path("shards").iterdir()]
    if printed.getvalue() != subprocess.check_output(single, text=True):
        sys.exit("the manual's recipe differs from a single run")


def main(jobs):
    os.chdir(ROOT / "tests/data")
    with local_spark() as spark:
        check_manual(spark)
        for path, options in zip(jobs[::2], jobs[1::2]):
            empty_shard = spark.parallelize([], 1)
            shards = spark.textFile(Path(path).resolve().as_uri(), SHARDS).union(
                empty_shard
            )
            mapped = shards.pipe(f"cmx -q -F counts {options}", **PIPE).cache()
            reduced = shuffled_by_key(mapped).pipe("cmx --merge -F counts", **PIPE)
            for plan, counts in (("flat", mapped), ("shuffled", reduced)):
                Path(f"{path}.spark-{plan}").write_text(
                    "\n".join(counts.collect()) + "\n"
                )


if __name__ == "__main__":
    main(sys.argv[1:])
