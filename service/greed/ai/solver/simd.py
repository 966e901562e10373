"""SIMD instructions for Numba, which does not vectorise a loop as short as a turn's inner loop.

A cell is one state of a turn's grid, for several independent turns at once. It holds one SIMD
vector for each of five channels, and each turn has one lane of every vector: four lanes in double
precision, or eight in single. The channels are:

- `OWN`: the mover's chance of winning.
- The next three: each rival's chance of winning by way of the mover's banks. Their chance after a
  bust is left out, because `cycles` is still solving for it.
- `BUST`: the chance that the turn ends in a bust.

The instructions are Numba intrinsics. Numba supplies their first parameter, so callers leave it
out.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

CHANNELS = 5
OWN, BUST = 0, CHANNELS - 1
VECTOR_BYTES = 32

_Typed = tuple[Any, Callable[..., Any]]  # A signature, and the function that emits its code.
_instruction: Callable[..., Callable[..., Any]] = intrinsic


class _Cell(types.Type):
    def __init__(self, number: Any) -> None:
        self.number = number
        super().__init__(f"Cell({number})")


@register_model(_Cell)
class _CellModel(models.PrimitiveModel):
    def __init__(self, manager: Any, cell: _Cell) -> None:
        number = manager.lookup(cell.number).get_value_type()
        vector = ir.VectorType(number, 8 * VECTOR_BYTES // cell.number.bitwidth)
        super().__init__(manager, cell, ir.ArrayType(vector, CHANNELS))  # type: ignore[no-untyped-call]


@_instruction
def load(_: Any, cells: Any, at: Any) -> _Typed:
    """Return `cells[at]`. `cells` is a contiguous array of shape (cells, channels, lanes)."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, cells, *values), align=1)

    return _Cell(cells.dtype)(cells, types.intp), emit


@_instruction
def store(_: Any, cells: Any, at: Any, cell: Any) -> _Typed:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[2], _address(context, builder, cells, *values[:2]), align=1)

    return types.none(cells, types.intp, cell), emit


@_instruction
def better(_: Any, first: Any, second: Any) -> _Typed:
    """Return, in each lane, the cell that is better for the mover. The first wins a tie."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        gains = builder.fcmp_ordered("<", *(builder.extract_value(cell, OWN) for cell in values))
        return _by_channel(builder, lambda a, b: builder.select(gains, b, a), *values)

    return first(first, second), emit


@_instruction
def multiply_add(_: Any, total: Any, chance: Any, cell: Any) -> _Typed:
    """Return `total + chance * cell`, where `chance` is a scalar."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        factor = values[0].type.element(None)
        for lane in range(factor.type.count):
            factor = builder.insert_element(factor, values[1], ir.IntType(32)(lane))

        def added(a: Any, b: Any) -> Any:
            return builder.fadd(a, builder.fmul(factor, b, flags=["contract"]), flags=["contract"])

        return _by_channel(builder, added, values[0], values[2])

    return total(total, total.number, cell), emit


def _address(context: Any, builder: Any, array_type: Any, array: Any, at: Any) -> Any:
    data = context.make_array(array_type)(context, builder, array).data
    cell = context.get_value_type(_Cell(array_type.dtype))
    return builder.gep(builder.bitcast(data, cell.as_pointer()), [at])


def _by_channel(builder: Any, combine: Callable[..., Any], *cells: Any) -> Any:
    result = cells[0]
    for channel in range(CHANNELS):
        parts = (builder.extract_value(cell, channel) for cell in cells)
        result = builder.insert_value(result, combine(*parts), channel)
    return result
