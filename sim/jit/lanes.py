"""SIMD for kernels: rows of wrapping 32-bit integers or of doubles, with Python's operators, and masks.

They compile to LLVM vectors, so they are SIMD on any CPU without relying on a vectoriser. Uncompiled they are numpy
arrays. A plain number in an operation stands for itself in every lane.
"""

import ctypes
import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.core.typing import templates

from .compiler import primitive
from .primitives import emit_length
from .struct_lowering import LONG, WORD, check_index, infer_global
from .structs import Table, storage_of

Lanes = Any
Mask = Any
DOUBLE = 64  # lanes of so many bits hold doubles


class LanesType(types.Type):
    def __init__(self, width: int, bits: int = 32) -> None:
        self.width, self.bits = width, bits
        self.vector = ir.VectorType(ir.DoubleType() if bits == DOUBLE else ir.IntType(bits), width)
        super().__init__(f"Lanes[{width}, {bits}]")


@extending.register_model(LanesType)
class LanesModel(extending.models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: LanesType) -> None:
        super().__init__(manager, lanes, lanes.vector)


def _among(*given: Any) -> Any:
    return next((candidate for candidate in given if isinstance(candidate, LanesType)), None)


def _spread(builder: Any, lanes: LanesType, value: Any) -> Any:
    if isinstance(value.type, ir.VectorType):
        return value
    element = lanes.vector.element
    if value.type != element:
        value = builder.sitofp(value, element) if lanes.bits == DOUBLE else builder.trunc(value, element)
    first = builder.insert_element(lanes.vector(ir.Undefined), value, WORD(0))
    return builder.shuffle_vector(first, first, ir.VectorType(WORD, lanes.width)(None))


def _define(operation: Any, emit: Callable[..., Any], *, compares: bool = False) -> None:
    @infer_global(operation)
    class Operation(templates.AbstractTemplate):
        def generic(self, args: Any, kws: Any) -> Any:
            lanes = _among(*args)
            return lanes and (LanesType(lanes.width, 1) if compares else lanes)(*map(types.unliteral, args))

    def lower(_context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return emit(builder, *(_spread(builder, _among(*signature.args), value) for value in values))

    for pattern in (LanesType,), (LanesType, LanesType), (LanesType, types.Number), (types.Number, LanesType):
        extending.lower_builtin(operation, *pattern)(lower)


def _are_doubles(lanes: Any) -> bool:
    return isinstance(lanes.type.element, ir.DoubleType)


def _compare(builder: Any, comparison: str, first: Any, second: Any) -> Any:
    return (builder.fcmp_ordered if _are_doubles(first) else builder.icmp_signed)(comparison, first, second)


def _pick(builder: Any, comparison: str, first: Any, second: Any) -> Any:
    return builder.select(_compare(builder, comparison, first, second), first, second)


def _negate(builder: Any, value: Any) -> Any:
    return builder.fneg(value) if _are_doubles(value) else builder.sub(value.type(None), value)


def _absolute(builder: Any, value: Any) -> Any:
    if not _are_doubles(value):
        return _pick(builder, ">", value, _negate(builder, value))
    prototype, name = ir.FunctionType(value.type, [value.type]), f"llvm.fabs.v{value.type.count}f64"
    return builder.call(cgutils.get_or_insert_function(builder.module, prototype, name), [value])


def _instruction(name: str) -> Callable[..., Any]:
    return lambda builder, a, b: getattr(builder, f"f{name}" if _are_doubles(a) else name)(a, b)


_BINARY = {name: name for name in ("add", "sub", "mul", "xor")}
for _name, _opcode in (_BINARY | {"lshift": "shl", "rshift": "ashr", "and": "and_", "or": "or_"}).items():
    for _operation in getattr(operator, f"__{_name}__"), getattr(operator, f"__i{_name}__"):
        _define(_operation, _instruction(_opcode))
for _name, _symbol in {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "==", "ne": "!="}.items():
    _define(getattr(operator, _name), lambda builder, a, b, by=_symbol: _compare(builder, by, a, b), compares=True)
_define(operator.invert, ir.IRBuilder.not_)
_define(operator.neg, _negate)
_define(abs, _absolute)


def _extreme(comparison: str) -> Callable[..., Any]:
    return lambda _context, builder, signature, *values: _pick(
        builder, comparison, *(_spread(builder, signature.return_type, value) for value in values)
    )


@primitive(lambda first, second: _among(first, second), _extreme("<"))
def minimum(first: Lanes, second: Lanes) -> Lanes:
    return np.minimum(first, second)


@primitive(lambda first, second: _among(first, second), _extreme(">"))
def maximum(first: Lanes, second: Lanes) -> Lanes:
    return np.maximum(first, second)


def _emit_where(_context: Any, builder: Any, signature: Any, mask: Any, *choices: Any) -> Any:
    return builder.select(mask, *(_spread(builder, signature.return_type, choice) for choice in choices))


@primitive(lambda mask, chosen, otherwise: _among(chosen, otherwise) or LanesType(mask.width), _emit_where)
def where(mask: Mask, chosen: Lanes, otherwise: Lanes) -> Lanes:
    picked = np.where(mask, chosen, otherwise)
    return picked if picked.dtype == np.float64 else picked.astype(np.int32)


@primitive(
    lambda words: LanesType(words.width, DOUBLE),
    lambda _c, builder, made, words: builder.sitofp(words, made.return_type.vector),
)
def doubles(words: Lanes) -> Lanes:
    return words.astype(np.float64)


@primitive(
    lambda reals: LanesType(reals.width),
    lambda _c, builder, made, reals: builder.fptosi(reals, made.return_type.vector),
)
def truncated(reals: Lanes) -> Lanes:
    """Doubles, which must fit, as words."""
    return reals.astype(np.int32)


def _emit_bits(_context: Any, builder: Any, signature: Any, mask: Any) -> Any:
    return builder.zext(builder.bitcast(mask, ir.IntType(signature.args[0].width)), LONG)


@primitive(lambda mask: types.int64, _emit_bits)
def bits(mask: Mask) -> int:
    """One bit for each lane, the first lowest."""
    return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")


def _row_pointer(builder: Any, row: Any, vector: Any) -> Any:
    return builder.bitcast(builder.extract_value(row, 0), vector.as_pointer())


def _emit_load(_context: Any, builder: Any, signature: Any, row: Any) -> Any:
    return builder.load(_row_pointer(builder, row, signature.return_type.vector), align=4)


@primitive(lambda row: LanesType(row.width, 8 * ctypes.sizeof(storage_of(row.item))), _emit_load)
def load(row: Table[int]) -> Lanes:
    return np.array(row)


def _emit_store(context: Any, builder: Any, _signature: Any, row: Any, lanes: Any) -> Any:
    builder.store(lanes, _row_pointer(builder, row, lanes.type), align=4)
    return context.get_dummy_value()


@primitive(lambda row, lanes: types.none, _emit_store)
def store(row: Table[int], lanes: Lanes) -> None:
    np.asarray(row)[:] = lanes


def _emit_least(_context: Any, builder: Any, signature: Any, lanes: Any) -> Any:
    name = f"llvm.vector.reduce.smin.v{signature.args[0].width}i32"
    reduce = cgutils.get_or_insert_function(builder.module, ir.FunctionType(WORD, [lanes.type]), name)
    return builder.sext(builder.call(reduce, [lanes]), LONG)


@primitive(lambda lanes: types.int64, _emit_least)
def least(lanes: Lanes) -> int:
    return int(lanes.min())


def _emit_gather(context: Any, builder: Any, signature: Any, table: Any, indices: Any) -> Any:
    start = builder.bitcast(builder.extract_value(table, 0), WORD.as_pointer())
    found = indices.type(ir.Undefined)
    for lane in range(signature.return_type.width):
        word = builder.extract_element(indices, WORD(lane))
        index = builder.zext(word, LONG)
        check_index(context, builder, signature.args[0], table, builder.sext(word, LONG))
        found = builder.insert_element(found, builder.load(cgutils.gep_inbounds(builder, start, index)), WORD(lane))
    return found


@primitive(lambda table, indices: indices, _emit_gather)
def gather(table: Table[int], indices: Lanes) -> Lanes:
    """Looks each lane up in a table of words."""
    return np.asarray((ctypes.c_int32 * len(table)).from_address(table.address))[indices]


def _emit_lengths(_context: Any, builder: Any, signature: Any, dx: Any, dy: Any) -> Any:
    return emit_length(builder, ir.VectorType(ir.FloatType(), signature.return_type.width), dx, dy)


@primitive(lambda dx, dy: dx, _emit_lengths)
def lengths(dx: Lanes, dy: Lanes) -> Lanes:
    """`primitives.length` in every lane."""
    x, y = dx.astype(np.float32), dy.astype(np.float32)
    return np.sqrt(x * x + y * y).astype(np.int32)
