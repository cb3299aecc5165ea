"""Start Spark: on this machine's loopback, unless the user's configuration names a cluster."""

import os
import secrets
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from py4j.protocol import Py4JError
from pyspark import SparkConf, SparkContext
from pyspark.errors import PySparkRuntimeError
from pyspark.find_spark_home import _find_spark_home
from pyspark.java_gateway import launch_gateway
from pyspark.logger import PySparkLogger
from pyspark.sql import SparkSession

from cutline.errors import BuildError
from cutline.spark.requirements import INSTALL_JAVA

LOG_FILE = "spark.log"
_LOOPBACK = "127.0.0.1"

_ON_THIS_MACHINE = {
    "spark.driver.bindAddress": _LOOPBACK,
    "spark.driver.host": _LOOPBACK,
    "spark.ui.enabled": "false",
    # Other users of the machine can reach loopback too.
    "spark.authenticate": "true",
}


@contextmanager
def spark_session(
    out: Path, master: str | None = None, threads: int | None = None
) -> Iterator[SparkSession]:
    """Run Spark with `out` as its working folder; a process can do so once.

    Where no metastore is configured, Spark keeps its catalog and tables in that folder.
    """
    os.environ.setdefault("SPARK_HOME", _find_spark_home())
    # spark.driver.memory, where it is configured, wins over this.
    os.environ.setdefault("SPARK_DRIVER_MEMORY", "4g")
    if "SPARK_CONF_DIR" in os.environ:
        os.environ["SPARK_CONF_DIR"] = os.path.abspath(os.environ["SPARK_CONF_DIR"])
    # It prints the stack of every failed query, though checking an input fails some on purpose.
    PySparkLogger.getLogger("SQLQueryContextLogger").disabled = True
    warnings.filterwarnings("ignore", "PySpark does not yet fully support pandas")
    launch = SparkConf(loadDefaults=False)
    if master:
        launch.setMaster(master)
        if master.startswith("local"):
            os.environ["SPARK_LOCAL_IP"] = _LOOPBACK
    log_path = out / LOG_FILE
    with log_path.open("wb") as log:
        try:
            gateway = launch_gateway(launch, {"cwd": out, "stdout": log, "stderr": log})
        except PySparkRuntimeError:
            raise BuildError(f"Spark did not start: see {log_path}. {INSTALL_JAVA}") from None
    try:
        # Only the JVM has read spark-defaults.conf, so only now is the master known.
        conf = _with_defaults(SparkConf(_jvm=gateway.jvm), master, threads)
        try:
            context = SparkContext(gateway=gateway, conf=conf)
        except Py4JError as error:
            reason = "".join(str(error).splitlines()[1:2]).strip(": .")
            raise BuildError(f"Spark did not start: {reason}. See {log_path}.") from None
        with SparkSession(context) as session:
            yield session
    finally:
        # The JVM ends when its input closes, and until then it holds the catalog's lock.
        gateway.close()
        if gateway.proc:
            gateway.proc.communicate()


def _with_defaults(conf: SparkConf, master: str | None, threads: int | None) -> SparkConf:
    conf.setAppName("cutline")
    conf.setIfMissing("spark.sql.catalogImplementation", "hive")
    conf.set("spark.ui.showConsoleProgress", "false")
    # Each broadcast table takes a page of the driver's memory, and a build has thousands of them.
    conf.setIfMissing("spark.buffer.pageSize", "1m")
    master = master or conf.get("spark.master", "local[*]")
    conf.setMaster(f"local[{threads}]" if threads and master == "local[*]" else master)
    if master.startswith("local"):
        conf.setAll(list(_ON_THIS_MACHINE.items()))
        conf.setIfMissing("spark.authenticate.secret", secrets.token_hex())
        conf.setIfMissing("spark.sql.shuffle.partitions", str(4 * (os.cpu_count() or 1)))
        # Spark writes out each plan again after every stage, for a UI that is not there.
        conf.setIfMissing("spark.sql.ui.explainMode", "simple")
        conf.setIfMissing("spark.sql.maxPlanStringLength", "4096")
        os.environ["PYSPARK_PYTHON"] = sys.executable
    return conf
