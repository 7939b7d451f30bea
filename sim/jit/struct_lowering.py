"""Teaches numba to read and write the records and tables of `structs` through bare pointers."""

import ctypes
import operator
import typing
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils, errors, imputils
from numba.core.typing import templates

from .family import own_version
from .structs import Constant, Struct, Table, fields_of, is_pointer, storage_of

WORD, LONG = ir.IntType(32), ir.IntType(64)
infer_global: Any = templates.infer_global


class RecordType(types.Type):
    """A pointer to a record."""

    def __init__(self, record: type) -> None:
        self.record = record
        super().__init__(record.__name__)

    @property
    def key(self) -> Any:
        return self.record


class TableType(types.IterableType):
    """A pointer and a length. The length of a row is also known when compiling, as its `width`."""

    def __init__(self, item: Any, width: int | None = None) -> None:
        self.item, self.width = own_version(item), width
        super().__init__(f"Table[{storage_of(self.item).__name__}]")

    @property
    def key(self) -> Any:
        return self.item, self.width

    @property
    def iterator_type(self) -> Any:
        return CursorType(self)


class CursorType(types.SimpleIteratorType):
    def __init__(self, table: TableType) -> None:
        self.table = table
        super().__init__(f"Cursor[{table}]", value_type(table.item))

    @property
    def key(self) -> Any:
        return self.table


extending.register_model(RecordType)(extending.models.OpaqueModel)


@extending.register_model(TableType)
class TableModel(extending.models.StructModel):
    def __init__(self, manager: Any, table: TableType) -> None:
        super().__init__(manager, table, [("start", types.voidptr), ("length", types.int64)])


@extending.register_model(CursorType)
class CursorModel(extending.models.StructModel):
    def __init__(self, manager: Any, cursor: CursorType) -> None:
        super().__init__(manager, cursor, [("table", cursor.table), ("index", types.EphemeralPointer(types.int64))])


def value_type(annotation: Any) -> Any:
    """What a field so annotated reads as."""
    storage = storage_of(annotation)
    if issubclass(storage, Struct):
        return RecordType(storage)
    if issubclass(storage, Table):
        return TableType(storage.item)
    meaning = typing.get_args(annotation)[0]
    if storage is ctypes.c_void_p:
        return RecordType(meaning)
    if issubclass(storage, ctypes.Array):
        return TableType(typing.get_args(meaning)[0], storage._length_)
    return {int: types.int64, bool: types.boolean, float: types.float64, Any: types.float64}[meaning]


def make_table(builder: Any, start: Any, length: Any) -> Any:
    return cgutils.pack_struct(builder, [start, length])


def offset_by(builder: Any, address: Any, offset: Any) -> Any:
    return builder.gep(builder.bitcast(address, cgutils.voidptr_t), [offset], inbounds=True)


def _load(context: Any, builder: Any, annotation: Any, address: Any) -> Any:
    storage, result = storage_of(annotation), value_type(annotation)
    if issubclass(storage, Struct):
        return address
    if issubclass(storage, ctypes.Array):
        return make_table(builder, address, LONG(storage._length_))
    if storage is ctypes.c_float:
        return builder.fpext(builder.load(builder.bitcast(address, ir.FloatType().as_pointer())), ir.DoubleType())
    if result not in (types.int64, types.boolean):
        return builder.load(builder.bitcast(address, context.get_value_type(result).as_pointer()))
    value = builder.load(builder.bitcast(address, ir.IntType(8 * ctypes.sizeof(storage)).as_pointer()))
    if result == types.boolean:
        return builder.icmp_unsigned("!=", value, value.type(0))
    is_signed = storage(-1).value < 0
    return builder.sext(value, LONG) if is_signed else builder.zext(value, LONG)


def _store(context: Any, builder: Any, annotation: Any, address: Any, value: Any, given: Any) -> None:
    wanted = value_type(annotation)
    value = context.cast(builder, value, given, wanted)
    if wanted != types.float64:
        value = builder.trunc(builder.zext(value, LONG), ir.IntType(8 * ctypes.sizeof(storage_of(annotation))))
    address = builder.bitcast(address, value.type.as_pointer())
    if storage_of(annotation) is ctypes.c_uint32:
        # LLVM would otherwise change a flag by storing one byte, and the next read of the whole word would stall.
        builder.store_atomic(value, address, "unordered", align=4)
    else:
        builder.store(value, address)


@extending.infer_getattr
class RecordFields(templates.AttributeTemplate):
    key = RecordType

    def generic_resolve(self, record: RecordType, name: str) -> Any:
        field = fields_of(record.record).get(name)
        return field and value_type(field[0])


def _mark_accesses(builder: Any, start: int, record: type, name: str) -> None:
    """Tells LLVM that the loads and stores from `start` on can overlap no other field, so that it keeps what it read.

    The items of tables and rows get no such mark, and so may stand for any field.
    """
    owner = next(base for base in reversed(record.__mro__) if name in vars(base))
    add = builder.module.add_metadata
    field = add([f"{owner.__name__}.{name}", add(["fields"]), LONG(0)])
    for instruction in builder.block.instructions[start:]:
        if isinstance(instruction, ir.LoadInstr | ir.StoreInstr | ir.StoreAtomicInstr):
            instruction.set_metadata("tbaa", add([field, field, LONG(0)]))


@extending.lower_getattr_generic(RecordType)
def _get_field(context: Any, builder: Any, record: RecordType, address: Any, name: str) -> Any:
    annotation, offset = fields_of(record.record)[name]
    start = len(builder.block.instructions)
    value = _load(context, builder, annotation, offset_by(builder, address, LONG(offset)))
    if issubclass(record.record, Constant) or is_pointer(annotation):  # Kernels set no pointers.
        for instruction in builder.block.instructions[start:]:
            if isinstance(instruction, ir.LoadInstr):
                instruction.set_metadata("invariant.load", builder.module.add_metadata([]))
    _mark_accesses(builder, start, record.record, name)
    return value


def check_writable(record: type) -> None:
    """Reads of a constant record are marked as invariant, so a store to one would be silently miscompiled."""
    if issubclass(record, Constant):
        raise errors.TypingError(f"a kernel may not write to {record.__name__}, which is a Constant")


@extending.lower_setattr_generic(RecordType)
def _set_field(context: Any, builder: Any, signature: Any, arguments: Any, name: str) -> None:
    check_writable(signature.args[0].record)
    annotation, offset = fields_of(signature.args[0].record)[name]
    address = offset_by(builder, arguments[0], LONG(offset))
    _store(context, builder, annotation, address, arguments[1], signature.args[1])
    _mark_accesses(builder, len(builder.block.instructions) - 1, signature.args[0].record, name)


def item_address(builder: Any, table_type: TableType, table: Any, index: Any) -> Any:
    size = LONG(ctypes.sizeof(storage_of(table_type.item)))
    return offset_by(builder, builder.extract_value(table, 0), builder.mul(index, size))


def check_index(context: Any, builder: Any, table_type: TableType, table: Any, index: Any) -> None:
    """Under NUMBA_BOUNDSCHECK, fails the kernel unless the index is in the table. The comparison is unsigned."""
    if context.fail_unless:
        length = builder.extract_value(table, 1)
        fault = f"index {{}} is outside a {table_type} of length {{}}"
        context.fail_unless(builder.icmp_unsigned("<", index, length), fault, index, length)


def _checked_address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    table, index = arguments[:2]
    check_index(context, builder, signature.args[0], table, index)
    return item_address(builder, signature.args[0], table, index)


@infer_global(operator.getitem)
class GetItem(templates.AbstractTemplate):
    def generic(self, args: Any, kws: Any) -> Any:
        if isinstance(args[0], TableType):
            return value_type(args[0].item)(args[0], types.int64)
        return None


@infer_global(operator.setitem)
class SetItem(templates.AbstractTemplate):
    def generic(self, args: Any, kws: Any) -> Any:
        if isinstance(args[0], TableType):
            return types.none(args[0], types.int64, value_type(args[0].item))
        return None


@extending.type_callable(len)
def _type_length(_context: Any) -> Any:
    return lambda table: types.int64 if isinstance(table, TableType) else None


@extending.lower_builtin(operator.getitem, TableType, types.int64)
def _get_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return _load(context, builder, signature.args[0].item, _checked_address(context, builder, signature, arguments))


@extending.lower_builtin(operator.setitem, TableType, types.int64, types.Any)
def _set_item(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    address = _checked_address(context, builder, signature, arguments)
    _store(context, builder, signature.args[0].item, address, arguments[2], signature.args[2])


@extending.lower_builtin(len, TableType)
def _length(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
    return builder.extract_value(arguments[0], 1)


@extending.lower_builtin("getiter", TableType)
def _start_cursor(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
    return cgutils.pack_struct(builder, [arguments[0], cgutils.alloca_once_value(builder, LONG(0))])


@extending.lower_builtin("iternext", CursorType)
@imputils.iternext_impl(imputils.RefType.UNTRACKED)
def _advance_cursor(context: Any, builder: Any, signature: Any, arguments: Any, result: Any) -> None:
    table_type = signature.args[0].table
    table, counter = cgutils.unpack_tuple(builder, arguments[0], 2)
    index = builder.load(counter)
    has_more = builder.icmp_signed("<", index, builder.extract_value(table, 1))
    result.set_valid(has_more)
    with builder.if_then(has_more):
        result.yield_(_load(context, builder, table_type.item, item_address(builder, table_type, table, index)))
        builder.store(builder.add(index, LONG(1)), counter)
