"""Operations that kernels need and Python does not spell: C's integer arithmetic, and views of records."""

import ctypes
from typing import Any, TypeVar

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils

from .compiler import primitive
from .records import LONG, WORD, TableType, check_bound, item_address, make_table, offset_by
from .structs import CACHE_LINE, Int, Struct, Table, table_of

T = TypeVar("T")
ROUNDING_OFFSET = 1.5 * 2**52  # adding this leaves the nearest integer in a double's lowest bits


@primitive(lambda value: types.int64, lambda _c, builder, _s, value: builder.sext(builder.trunc(value, WORD), LONG))
def i32(value: int) -> int:
    """Wraps to a signed 32-bit value."""
    return ((value + 0x80000000) & 0xFFFFFFFF) - 0x80000000


def _emit_quotient(_context: Any, builder: Any, _signature: Any, dividend: Any, divisor: Any) -> Any:
    is_zero = builder.icmp_signed("==", divisor, LONG(0))
    return builder.select(is_zero, LONG(0), builder.sdiv(dividend, builder.select(is_zero, LONG(1), divisor)))


@primitive(lambda dividend, divisor: types.int64, _emit_quotient)
def quotient(dividend: int, divisor: int) -> int:
    """Divides, truncating towards zero. Dividing by zero gives zero."""
    if divisor == 0:
        return 0
    size = abs(dividend) // abs(divisor)
    return size if (dividend < 0) == (divisor < 0) else -size


@primitive(lambda bits: types.int64, lambda _c, builder, _s, bits: builder.cttz(bits, cgutils.true_bit))
def lowest_bit(bits: int) -> int:
    """The position of the lowest set bit. There must be one."""
    return (bits & -bits).bit_length() - 1


def _emit_single(context: Any, builder: Any, signature: Any, value: Any) -> Any:
    return builder.fpext(context.cast(builder, value, signature.args[0], types.float32), ir.DoubleType())


@primitive(lambda value: types.float64, _emit_single)
def single(value: float) -> float:
    """Rounds to single precision. Doing so after a sum, product, quotient or root gives what C's floats do."""
    return float(np.float32(value))


def _emit_nearest(_context: Any, builder: Any, _signature: Any, value: Any) -> Any:
    shifted = builder.bitcast(builder.fadd(value, value.type(ROUNDING_OFFSET)), LONG)
    return builder.sext(builder.trunc(shifted, WORD), LONG)


@primitive(lambda value: types.int64, _emit_nearest)
def nearest(value: float) -> int:
    """The nearest integer, ties to even, wrapped to 32 bits."""
    return i32(int(np.float64(value + ROUNDING_OFFSET).view(np.int64)))


def emit_length(builder: Any, real: Any, dx: Any, dy: Any) -> Any:
    """`length`, for one pair of words or for lanes of them."""
    suffix = f"v{real.count}f32" if isinstance(real, ir.VectorType) else "f32"
    root = cgutils.get_or_insert_function(builder.module, ir.FunctionType(real, [real]), f"llvm.sqrt.{suffix}")
    x, y = builder.sitofp(dx, real), builder.sitofp(dy, real)
    return builder.fptosi(builder.call(root, [builder.fadd(builder.fmul(x, x), builder.fmul(y, y))]), dx.type)


@primitive(lambda dx, dy: types.int64, lambda _c, builder, _s, dx, dy: emit_length(builder, ir.FloatType(), dx, dy))
def length(dx: int, dy: int) -> int:
    """The Euclidean length in IEEE single precision, truncated: cheap in lanes, and the same on every machine."""
    x, y = np.float32(dx), np.float32(dy)
    return int(np.sqrt(x * x + y * y))


def _emit_span(context: Any, builder: Any, signature: Any, table: Any, start: Any, stop: Any) -> Any:
    check_bound(context, builder, start, "<=", stop)
    check_bound(context, builder, stop, "<=", builder.extract_value(table, 1))
    return make_table(builder, item_address(builder, signature.args[0], table, start), builder.sub(stop, start))


@primitive(lambda table, start, stop: TableType(table.item), _emit_span)
def span(table: Table[T], start: int, stop: int) -> Table[T]:
    """The items from `start` up to, and without, `stop`."""
    if not 0 <= start <= stop <= len(table):
        raise IndexError(f"items {start} to {stop} in a table of {len(table)}")
    return type(table)(ctypes.addressof(table._cell(start)) if stop > start else 0, stop - start)


def _emit_words(_context: Any, builder: Any, signature: Any, record: Any) -> Any:
    return make_table(builder, record, LONG(ctypes.sizeof(signature.args[0].record) // 4))


@primitive(lambda record: TableType(Int), _emit_words)
def words(record: Struct) -> Table[int]:
    """A record seen as 32-bit words."""
    return table_of(Int)(ctypes.addressof(record), ctypes.sizeof(record) // 4)


def _shared_size(first: type, second: type) -> int:
    return ctypes.sizeof(next(base for base in first.__mro__ if issubclass(second, base)))


def _emit_copy(context: Any, builder: Any, signature: Any, target: Any, source: Any) -> Any:
    size = _shared_size(*(argument.record for argument in signature.args))
    cgutils.raw_memcpy(builder, target, source, LONG(size), 1)
    return context.get_dummy_value()


@primitive(lambda target, source: types.none, _emit_copy)
def copy(target: Struct, source: Struct) -> None:
    """Copies the fields of the class that both records descend from."""
    ctypes.memmove(ctypes.addressof(target), ctypes.addressof(source), _shared_size(type(target), type(source)))


def _emit_clear(context: Any, builder: Any, signature: Any, record: Any) -> Any:
    cgutils.memset(builder, record, LONG(ctypes.sizeof(signature.args[0].record)), 0)
    return context.get_dummy_value()


@primitive(lambda record: types.none, _emit_clear)
def clear(record: Struct) -> None:
    """Zeroes every field."""
    ctypes.memset(ctypes.addressof(record), 0, ctypes.sizeof(record))


def _emit_prefetch(context: Any, builder: Any, signature: Any, record: Any) -> Any:
    prototype = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, WORD, WORD, WORD])
    fetch = cgutils.get_or_insert_function(builder.module, prototype, "llvm.prefetch.p0")
    for offset in range(0, ctypes.sizeof(signature.args[0].record), CACHE_LINE):
        # For reading, into every level of the cache, as data.
        builder.call(fetch, [offset_by(builder, record, LONG(offset)), WORD(0), WORD(3), WORD(1)])
    return context.get_dummy_value()


@primitive(lambda record: types.none, _emit_prefetch)
def prefetch(record: Struct) -> None:
    """Starts bringing a record into the cache."""
