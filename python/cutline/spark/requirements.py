"""What Spark needs on this machine, checked before anything imports it."""

import os
import shutil
from importlib.metadata import PackageNotFoundError, version

from cutline.errors import InputError

INSTALL_JAVA = (
    "Spark needs Java 17 or later. Install it (on Debian or Ubuntu: apt-get install "
    "default-jre-headless), and put java on PATH or set JAVA_HOME."
)


def require_spark() -> None:
    for package in ("pyspark", "dbt-spark"):
        try:
            version(package)
        except PackageNotFoundError:
            raise InputError(
                f"--engine spark needs {package}. Install it: pip install 'cutline[spark]'"
            ) from None
    # PySpark would follow it to a session that cannot register the kernels as a classic one does.
    if "SPARK_REMOTE" in os.environ:
        raise InputError("Spark Connect is not supported. Unset SPARK_REMOTE, and use --master.")
    # As in Spark's own launcher, JAVA_HOME wins over PATH.
    home = os.environ.get("JAVA_HOME")
    if not shutil.which("java", path=os.path.join(home, "bin") if home else None):
        where = f"in JAVA_HOME ({home})" if home else "on PATH"
        raise InputError(f"There is no java {where}. {INSTALL_JAVA}")
