"""Counts each named file with $CMX under a local Spark, into FILE.spark-PLAN."""

import os
import shlex
import sys
from pathlib import Path

from pyspark import SparkConf, SparkContext

CMX = shlex.quote(os.environ["CMX"])
LOOPBACK = "127.0.0.1"
SHARDS, REDUCERS = 12, 3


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


def main(paths):
    with local_spark() as spark:
        for path in paths:
            empty_shard = spark.parallelize([], 1)
            shards = spark.textFile(Path(path).resolve().as_uri(), SHARDS).union(
                empty_shard
            )
            mapped = shards.pipe(f"{CMX} -q -F counts -f 1,2", checkCode=True).cache()
            reduced = shuffled_by_key(mapped).pipe(
                f"{CMX} --merge -F counts", checkCode=True
            )
            for plan, counts in (("flat", mapped), ("shuffled", reduced)):
                Path(f"{path}.spark-{plan}").write_text(
                    "\n".join(counts.collect()) + "\n"
                )


if __name__ == "__main__":
    main(sys.argv[1:])
