"""Declare a Python kernel once, as an Arrow function that either engine can register."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from inspect import Parameter, Signature
from typing import Any, TypeVar

import numpy as np
import pyarrow as pa

from cutline.kernels.parallel import thread_map

BIGINT = pa.int64()
BLOB = pa.binary()
BOOLEAN = pa.bool_()
DOUBLE = pa.float64()
FLOAT = pa.float32()
INTEGER = pa.int32()
TEXT = pa.string()

Block = dict[str, np.ndarray]
Function = TypeVar("Function", bound=Callable[..., Any])

_PACKAGES_WITH_UDFS = ("metrics", "classifier", "audio", "verification", "occupancy", "monitor")


@dataclass(frozen=True)
class Udf:
    name: str
    args: Sequence[pa.DataType]
    returns: pa.DataType
    on_arrays: Callable[..., pa.Array]
    # It casts its own arguments, so DuckDB need not.
    takes_any_type: bool = False

    @property
    def __signature__(self) -> Signature:
        """DuckDB counts a function's parameters, and would take `*columns` for one."""
        names = [f"column_{position}" for position in range(len(self.args))]
        return Signature([Parameter(name, Parameter.POSITIONAL_ONLY) for name in names])

    def __call__(self, *columns: pa.Array | pa.ChunkedArray) -> pa.Array:
        return self.on_arrays(*(_contiguous(column) for column in columns))


_declared: dict[str, Udf] = {}


def all_udfs() -> list[Udf]:
    for package in _PACKAGES_WITH_UDFS:
        import_module(f"cutline.kernels.{package}.udfs")
    return list(_declared.values())


def list_of(item: pa.DataType) -> pa.DataType:
    return pa.list_(item)


def rows(**fields: pa.DataType) -> pa.DataType:
    """A list of structs: what `cutline.pack` makes and `cutline.unpack` takes."""
    return pa.list_(pa.struct(list(fields.items())))


def arrow_udf(
    args: Sequence[pa.DataType], returns: pa.DataType, *, takes_any_type: bool = False
) -> Callable[[Function], Function]:
    """Declare a function of whole Arrow arrays, under its own name."""

    def declare(function: Function) -> Function:
        _declared[function.__name__] = Udf(
            function.__name__, args, returns, function, takes_any_type
        )
        return function

    return declare


def block_udf(
    args: Sequence[pa.DataType], returns: pa.DataType, *, threaded: bool = False
) -> Callable[[Function], Function]:
    """Declare a function that is called once a row, with NumPy arrays for that row's lists.

    A list of structs is a `Block`, a NULL list is empty, and NaN in a result becomes NULL.
    With `threaded`, a batch's rows are shared among the cores.
    """

    def declare(function: Function) -> Function:
        def on_arrays(*columns: pa.Array) -> pa.Array:
            each = thread_map if threaded else map
            batch = zip(*columns, strict=True)
            results = list(each(lambda row: function(*map(_from_arrow, row)), batch))
            return _to_arrow(results, returns)

        _declared[function.__name__] = Udf(function.__name__, args, returns, on_arrays)
        return function

    return declare


def _contiguous(column: pa.Array | pa.ChunkedArray) -> pa.Array:
    if not isinstance(column, pa.ChunkedArray):
        return column
    # combine_chunks copies even a single chunk, and a block can be hundreds of megabytes.
    return column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()


def _from_arrow(value: pa.Scalar) -> Any:
    if not isinstance(value, pa.ListScalar):
        return value.as_py()
    items = value.values if value.is_valid else pa.array([], value.type.value_type)
    if not pa.types.is_struct(items.type):
        return items.to_numpy(zero_copy_only=False)
    return {
        field.name: column.to_numpy(zero_copy_only=False)
        for field, column in zip(items.type, items.flatten(), strict=True)
    }


def _to_arrow(results: list[Any], returns: pa.DataType) -> pa.Array:
    if pa.types.is_struct(returns):
        fields = [_to_arrow([result[f.name] for result in results], f.type) for f in returns]
        return pa.StructArray.from_arrays(fields, fields=list(returns))
    if not pa.types.is_list(returns) or not results:
        return pa.array(results, returns, from_pandas=True)
    lists = [_items_to_arrow(result, returns.value_type) for result in results]
    offsets = pa.array(np.cumsum([0, *map(len, lists)]), INTEGER)
    items = lists[0] if len(lists) == 1 else pa.concat_arrays(lists)
    return pa.ListArray.from_arrays(offsets, items)


def _items_to_arrow(items: Any, item_type: pa.DataType) -> pa.Array:
    if not pa.types.is_struct(item_type):
        return pa.array(items, item_type, from_pandas=True)
    columns = [_items_to_arrow(items[field.name], field.type) for field in item_type]
    return pa.StructArray.from_arrays(columns, fields=list(item_type))
