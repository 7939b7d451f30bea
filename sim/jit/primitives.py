"""Operations that kernels need and Python does not spell: C's integer arithmetic, and views of records."""

import ctypes
from typing import Any, TypeVar

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils

from .compiler import primitive
from .struct_lowering import LONG, WORD, TableType, check_writable, item_address, make_table, offset_by
from .structs import CACHE_LINE, Int, Struct, Table, table_of

T = TypeVar("T")
ROUNDING_OFFSET = 1.5 * 2**52  # adding this leaves the nearest integer in a double's lowest bits


def _widest(*given: Any) -> Any:
    return types.float64 if any(isinstance(one, types.Float) for one in given) else types.int64


def _widened(context: Any, builder: Any, signature: Any, values: Any) -> list[Any]:
    wanted = signature.return_type
    return [context.cast(builder, value, given, wanted) for value, given in zip(values, signature.args, strict=True)]


def _wrap(builder: Any, value: Any) -> Any:
    return builder.sext(builder.trunc(value, WORD), LONG)


def _emit_i32(context: Any, builder: Any, signature: Any, value: Any) -> Any:
    return _wrap(builder, *_widened(context, builder, signature, [value]))


@primitive(lambda value: types.int64, _emit_i32)
def i32(value: int) -> int:
    """Wraps to a signed 32-bit value. A double is truncated first."""
    return ((int(value) + 0x80000000) & 0xFFFFFFFF) - 0x80000000


def _emit_mul(context: Any, builder: Any, signature: Any, *values: Any) -> Any:
    a, b = _widened(context, builder, signature, values)
    if a.type == LONG:
        return _wrap(builder, builder.ashr(builder.mul(a, b), LONG(16)))
    return builder.fmul(builder.fmul(a, b), a.type(2.0**-16))


@primitive(lambda a, b: _widest(a, b), _emit_mul)
def fixed_mul(a: Any, b: Any) -> Any:
    """The 16.16 product. It rounds down, so it is not symmetric about zero, unless either is a double."""
    return a * b / 0x10000 if isinstance(a * b, float) else i32(a * b >> 16)


def _emit_half(context: Any, builder: Any, signature: Any, value: Any) -> Any:
    return builder.ashr(value, LONG(1)) if value.type == LONG else builder.fmul(value, value.type(0.5))


@primitive(lambda value: _widest(value), _emit_half)
def half(value: Any) -> Any:
    """An integer's is rounded down."""
    return value / 2 if isinstance(value, float) else value >> 1


def _emit_quotient(context: Any, builder: Any, signature: Any, *values: Any) -> Any:
    dividend, divisor = _widened(context, builder, signature, values)
    number = divisor.type
    compare, divide = (builder.icmp_signed, builder.sdiv) if number == LONG else (builder.fcmp_ordered, builder.fdiv)
    is_zero = compare("==", divisor, number(0))
    return builder.select(is_zero, number(0), divide(dividend, builder.select(is_zero, number(1), divisor)))


@primitive(lambda dividend, divisor: _widest(dividend, divisor), _emit_quotient)
def quotient(dividend: Any, divisor: Any) -> Any:
    """Divides, truncating towards zero unless either is a double. Dividing by zero gives zero."""
    if divisor == 0:
        return 0
    if isinstance(dividend * divisor, float):
        return dividend / divisor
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
    return _wrap(builder, shifted)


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
    if context.fail_unless:
        is_ordered = builder.icmp_unsigned("<=", start, stop)
        is_inside = builder.icmp_unsigned("<=", stop, builder.extract_value(table, 1))
        fault = f"items {{}} to {{}} are not in a {signature.args[0]}"
        context.fail_unless(builder.and_(is_ordered, is_inside), fault, start, stop)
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
    check_writable(signature.args[0].record)
    size = _shared_size(*(argument.record for argument in signature.args))
    cgutils.raw_memcpy(builder, target, source, LONG(size), 1)
    return context.get_dummy_value()


@primitive(lambda target, source: types.none, _emit_copy)
def copy(target: Struct, source: Struct) -> None:
    """Copies the fields of the class that both records descend from."""
    ctypes.memmove(ctypes.addressof(target), ctypes.addressof(source), _shared_size(type(target), type(source)))


def _emit_copy_bytes(context: Any, builder: Any, signature: Any, destination: Any, source: Any, count: Any) -> Any:
    check_writable(signature.args[0].record)
    cgutils.raw_memmove(builder, destination, source, count, 1)
    return context.get_dummy_value()


@primitive(lambda destination, source, count: types.none, _emit_copy_bytes)
def copy_bytes(destination: Struct, source: Struct, count: int) -> None:
    """Copies bytes from one record's address to another's. They may run on past the records' ends, unchecked.

    The bytes must not change a `Ref` or `Table` field, since compiled code assumes that those stay as they are.
    """
    ctypes.memmove(ctypes.addressof(destination), ctypes.addressof(source), count)


def _emit_equal(_context: Any, builder: Any, signature: Any, first: Any, second: Any) -> Any:
    size = _shared_size(*(argument.record for argument in signature.args))
    prototype = ir.FunctionType(WORD, [cgutils.voidptr_t, cgutils.voidptr_t, LONG])
    compare = cgutils.get_or_insert_function(builder.module, prototype, "memcmp")
    return builder.icmp_signed("==", builder.call(compare, [first, second, LONG(size)]), WORD(0))


@primitive(lambda first, second: types.boolean, _emit_equal)
def records_equal(first: Struct, second: Struct) -> bool:
    """Compares the bytes, padding included, of the class that both records descend from."""
    size = _shared_size(type(first), type(second))
    return bytes(first)[:size] == bytes(second)[:size]


def _emit_prefetch(context: Any, builder: Any, signature: Any, record: Any) -> Any:
    prototype = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, WORD, WORD, WORD])
    fetch = cgutils.get_or_insert_function(builder.module, prototype, "llvm.prefetch.p0")
    for offset in range(0, ctypes.sizeof(signature.args[0].record), CACHE_LINE):
        builder.call(fetch, [offset_by(builder, record, LONG(offset)), WORD(0), WORD(3), WORD(1)])
    return context.get_dummy_value()


@primitive(lambda record: types.none, _emit_prefetch)
def prefetch(record: Struct) -> None:
    """Asks the processor to bring a record into its cache, and changes nothing."""


def _emit_clear(context: Any, builder: Any, signature: Any, record: Any) -> Any:
    check_writable(signature.args[0].record)
    cgutils.memset(builder, record, LONG(ctypes.sizeof(signature.args[0].record)), 0)
    return context.get_dummy_value()


@primitive(lambda record: types.none, _emit_clear)
def clear(record: Struct) -> None:
    """Zeroes every field."""
    ctypes.memset(ctypes.addressof(record), 0, ctypes.sizeof(record))
