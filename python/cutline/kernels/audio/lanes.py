"""A numba value that holds `LANES` floats and lives in vector registers.

numba vectorises simple loops, but it will not keep a tile of running sums in registers, and that
is what makes a matrix product fast. Every operation here is one LLVM vector instruction, which
LLVM lowers for whichever processor it runs on. Lanes never mix, so a lane's result is the same
whatever its neighbours hold. Nothing here checks bounds.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.extending import models, overload, register_model

# The processor that numba compiles for, which is also what it files cached kernels under.
_FEATURES = cpu_target.target_context.codegen().magic_tuple()[-1]
# As many as leave room in the registers for six rows of running sums.
LANES = 32 if "+avx512f" in _FEATURES else 16
CACHE_LINE = 64

# numba supplies an intrinsic's first parameter itself, which its stubs do not say.
intrinsic: Any = extending.intrinsic

_INDEX = ir.IntType(32)


class Lanes(types.Type):
    def __init__(self, dtype: types.Float) -> None:
        self.dtype = dtype
        super().__init__(name=f"Lanes({dtype})")


@register_model(Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: Lanes) -> None:
        item = manager.lookup(lanes.dtype).get_value_type()
        super().__init__(manager, lanes, ir.VectorType(item, LANES))


def _row_pointer(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    matrix = signature.args[0]
    start = context.make_array(matrix)(context, builder, args[0]).data
    rows = builder.bitcast(start, context.get_value_type(Lanes(matrix.dtype)).as_pointer())
    return builder.gep(rows, [args[1]])


def _llvm_call(builder: Any, name: str, args: Any) -> Any:
    vector = args[0].type
    signature = ir.FunctionType(vector, [vector] * len(args))
    full_name = f"llvm.{name}.v{LANES}{vector.element.intrinsic_name}"
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, full_name), args)


@intrinsic
def load(_: Any, matrix: Any, row: Any) -> Any:
    """One row of a C-contiguous (rows, LANES) array."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_row_pointer(context, builder, signature, args), align=1)

    return Lanes(matrix.dtype)(matrix, types.intp), emit


@intrinsic
def store(_: Any, matrix: Any, row: Any, value: Any) -> Any:
    """Overwrite one row of a C-contiguous (rows, LANES) array."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _row_pointer(context, builder, signature, args), align=1)

    return types.void(matrix, types.intp, Lanes(matrix.dtype)), emit


@intrinsic
def prefetch(_: Any, matrix: Any, row: Any) -> Any:
    """Ask for a row to be brought into the second-level cache. It may lie past the array."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        start = builder.bitcast(_row_pointer(context, builder, signature, args), cgutils.voidptr_t)
        declaration = ir.FunctionType(ir.VoidType(), [start.type, _INDEX, _INDEX, _INDEX])
        hint = cgutils.get_or_insert_function(builder.module, declaration, "llvm.prefetch.p0")
        read, second_level, data = _INDEX(0), _INDEX(2), _INDEX(1)
        for line in range(0, LANES * matrix.dtype.bitwidth // 8, CACHE_LINE):
            builder.call(hint, [builder.gep(start, [_INDEX(line)]), read, second_level, data])

    return types.void(matrix, types.intp), emit


@intrinsic
def splat(_: Any, number: Any) -> Any:
    """The same number in every lane."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        blank = ir.Constant(context.get_value_type(signature.return_type), ir.Undefined)
        first = builder.insert_element(blank, args[0], _INDEX(0))
        return builder.shuffle_vector(first, blank, ir.VectorType(_INDEX, LANES)(None))

    return Lanes(number)(number), emit


@intrinsic
def widen(_: Any, value: Any) -> Any:
    """The same lanes as doubles."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.fpext(args[0], context.get_value_type(signature.return_type))

    return Lanes(types.float64)(value), emit


@intrinsic
def multiply_add(_: Any, a: Any, b: Any, c: Any) -> Any:
    """a * b + c."""
    return a(a, a, a), lambda _c, builder, _s, args: _llvm_call(builder, "fmuladd", args)


@intrinsic
def sqrt(_: Any, value: Any) -> Any:
    return value(value), lambda _c, builder, _s, args: _llvm_call(builder, "sqrt", args)


def _define(function: Callable[..., Any], emit: Callable[..., Any]) -> None:
    """Make a Python function of two numbers work on two `Lanes`."""

    @intrinsic
    def instruction(_: Any, a: Any, b: Any) -> Any:
        return a(a, a), lambda _c, builder, _s, args: emit(builder, *args)

    @overload(function, strict=False)
    def on_lanes(a: Any, b: Any) -> Any:
        return (lambda a, b: instruction(a, b)) if isinstance(a, Lanes) else None


_define(operator.add, ir.IRBuilder.fadd)
_define(operator.sub, ir.IRBuilder.fsub)
_define(min, lambda builder, a, b: builder.select(builder.fcmp_ordered("<", a, b), a, b))
