import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from benchmarks.spark_cluster import MASTER, cluster_environment

# On inputs this small, compiling code and planning again cost more than they save.
QUICK_JVM = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:ReservedCodeCacheSize=256m"
QUICK = {
    "spark.driver.extraJavaOptions": QUICK_JVM,
    "spark.executor.extraJavaOptions": QUICK_JVM,
    "spark.sql.codegen.wholeStage": "false",
    "spark.sql.adaptive.enabled": "false",
}


@pytest.fixture(scope="session")
def on_cluster(tmp_path_factory, demo_inputs):
    """The demo, built from the command line on two executors, and the sockets that it opened."""
    import psutil

    home, out = tmp_path_factory.mktemp("spark_home"), tmp_path_factory.mktemp("spark_out")
    command = ["run", demo_inputs, "--out", out, "--engine", "spark", "--master", MASTER]
    process = psutil.Popen(
        [sys.executable, "-m", "cutline", *command],
        env=os.environ | cluster_environment(home, QUICK),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )
    listening = set()
    while True:
        try:
            stdout, stderr = process.communicate(timeout=5)
            break
        except subprocess.TimeoutExpired:
            family = {process.pid, *(child.pid for child in process.children(recursive=True))}
            listening |= {
                socket.laddr.ip
                for socket in psutil.net_connections()
                if socket.pid in family and socket.status == psutil.CONN_LISTEN
            }
    assert (process.returncode, stderr) == (0, "")
    return SimpleNamespace(home=home, out=out, stdout=stdout, listening=listening)


@pytest.fixture(scope="session")
def spark(tmp_path_factory, on_cluster):
    """A later local session, on the catalog that the cluster's run left behind."""
    from cutline.spark.session import spark_session

    with pytest.MonkeyPatch.context() as patch:
        for name, value in cluster_environment(tmp_path_factory.mktemp("home"), QUICK).items():
            patch.setenv(name, value)
        with spark_session(on_cluster.out) as session:
            yield session


@pytest.fixture(scope="session")
def engine(spark):
    from cutline.spark.engine import SparkEngine

    return SparkEngine(spark)
