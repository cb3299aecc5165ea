"""The project's Python kernels as Arrow UDFs on the executors."""

from collections.abc import Callable

import pyarrow as pa
from pyspark import TaskContext
from pyspark.sql import SparkSession
from pyspark.sql.functions import arrow_udf
from pyspark.sql.pandas.types import from_arrow_type

from cutline.errors import BuildError
from cutline.kernels.parallel import limit_threads
from cutline.kernels.udf import all_udfs
from cutline.version import __version__


def register_udfs(session: SparkSession) -> None:
    for udf in all_udfs():
        function = arrow_udf(_by_name(udf.name), from_arrow_type(udf.returns))
        session.udf.register(udf.name, function)


def _by_name(name: str) -> Callable[..., pa.Array]:
    """Only the name travels: an executor imports the kernel, and so shares numba's cache."""
    driver_version = __version__

    def call(*columns: pa.Array) -> pa.Array:
        return _on_executor(name, driver_version, *columns)

    call.__name__ = name
    return call


def _on_executor(name: str, driver_version: str, *columns: pa.Array) -> pa.Array:
    if driver_version != __version__:
        raise BuildError(f"An executor has Cutline {__version__}, and the driver {driver_version}.")
    task = TaskContext.get()
    [udf] = [udf for udf in all_udfs() if udf.name == name]
    with limit_threads(task.cpus() if task else None):
        return udf(*(_as_declared(*pair) for pair in zip(columns, udf.args, strict=True)))


def _as_declared(column: pa.Array, declared: pa.DataType) -> pa.Array:
    """Spark hands over each argument in the type that it has, where DuckDB casts it first."""
    if pa.types.is_decimal(column.type):
        # A direct cast can miss the nearest double.
        column = column.cast(pa.string())
    return column.cast(declared)
