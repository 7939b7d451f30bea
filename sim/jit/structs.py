"""Plain C records, declared once and seen alike by kernels, by Python and by numpy.

A field always reads as a full-width integer and wraps to its own width when written, compiled or not.
"""

import ctypes
import functools
import math
import typing
from collections.abc import Iterator
from typing import Annotated, Any, Generic, TypeVar

import numpy as np

from .family import own_version

T = TypeVar("T")

Int = Annotated[int, ctypes.c_int32]
Long = Annotated[int, ctypes.c_int64]
Angle = Annotated[int, ctypes.c_uint32]
Bits = Annotated[int, ctypes.c_uint32]
Byte = Annotated[int, ctypes.c_uint8]
Real = Annotated[float, ctypes.c_double]
Single = Annotated[float, ctypes.c_float]
Flag = Annotated[bool, ctypes.c_bool]
Switch = Annotated[bool, ctypes.c_int32]  # a truth value one word wide
Ref = Annotated[T, ctypes.c_void_p]  # a pointer to a record that lives elsewhere; `Ref["Name"]` names a later one


class Struct(ctypes.Structure):
    """Base of all records. Subclasses take the `struct` decorator."""


class Constant(Struct):
    """A record that no kernel writes to, so the compiler may keep what it has read."""


class Table(ctypes.Structure, Generic[T]):
    """A run of numbers or records that lives elsewhere."""

    _fields_ = (("address", ctypes.c_int64), ("length", ctypes.c_int64))
    item: Any

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, index: int) -> T:
        cell = self._cell(index)
        return cell if isinstance(cell, Struct) else cell.value  # pyright: ignore[reportReturnType]

    def __setitem__(self, index: int, value: T) -> None:
        self._cell(index).value = value

    def __iter__(self) -> Iterator[T]:
        return (self[index] for index in range(self.length))

    def _cell(self, index: int) -> Any:
        if not 0 <= index < self.length:
            raise IndexError(f"index {index} in a table of {self.length}")
        storage = storage_of(own_version(self.item))
        return storage.from_address(self.address + index * ctypes.sizeof(storage))


# Words stored inside a record, side by side, to be loaded as SIMD lanes.
Row8 = Annotated[Table[Int], ctypes.c_int32 * 8]
Row16 = Annotated[Table[Int], ctypes.c_int32 * 16]
Row32 = Annotated[Table[Int], ctypes.c_int32 * 32]


@functools.cache
def table_of(item: Any) -> type[Table[Any]]:
    return type("Table", (Table,), {"item": item})


@functools.cache
def storage_of(annotation: Any) -> Any:
    """The ctypes type that holds a field so annotated."""
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if origin is Annotated:
        return arguments[1]
    return table_of(arguments[0]) if origin is Table else annotation


@functools.cache
def fields_of(record: type) -> dict[str, tuple[Any, int]]:
    """Each field's annotation and offset, inherited fields first."""
    hints = typing.get_type_hints(record, include_extras=True)
    return {name: (annotation, getattr(record, name).offset) for name, annotation in hints.items()}


def records_in(annotation: Any) -> Iterator[type]:
    """Gives the classes of record that an annotation names, and the active family's versions of them."""
    if isinstance(annotation, type) and issubclass(annotation, Struct):
        yield from (annotation, own_version(annotation))
    for argument in typing.get_args(annotation):
        yield from records_in(argument)


@functools.cache
def _layout(record: type) -> str:
    return repr((record.__mro__, ctypes.sizeof(record), fields_of(record)))


def layouts_from(record: type) -> dict[type, tuple[str, list[type]]]:
    """Gives the layout of each class of record that can be reached from this one, and the classes that it names."""
    found, layouts = [record], {}
    for one in found:
        targets = [target for annotation, _ in fields_of(one).values() for target in records_in(annotation)]
        layouts[one] = _layout(one), targets
        found.extend(target for target in dict.fromkeys(targets) if target not in found)
    return layouts


class _Pointer:
    """A `Ref` or `Table` field. Its target is looked up when first read, so it may name a later class as a string."""

    def __init__(self, owner: type, name: str) -> None:
        self.owner, self.name, self.field = owner, name, getattr(owner, name)
        self.offset = self.field.offset

    @functools.cached_property
    def annotation(self) -> Any:
        return fields_of(self.owner)[self.name][0]

    def __get__(self, record: Any, _owner: type) -> Any:
        if record is None:
            return self
        storage = storage_of(self.annotation)
        if storage is ctypes.c_void_p:
            return typing.get_args(self.annotation)[0].from_address(self.field.__get__(record))
        return storage.from_buffer(record, self.offset)

    def __set__(self, record: Any, target: Any) -> None:
        is_table = isinstance(target, Table)
        self.field.__set__(record, (target.address, target.length) if is_table else ctypes.addressof(target))


def is_pointer(annotation: Any) -> bool:
    return issubclass(storage_of(annotation), Table | ctypes.c_void_p)


def struct(record: type[T]) -> type[T]:
    """Lays out a subclass of `Struct` from its annotations."""
    own = record.__annotations__
    typing.cast(Any, record)._fields_ = [(name, storage_of(annotation)) for name, annotation in own.items()]
    for name, annotation in own.items():
        if is_pointer(annotation):
            setattr(record, name, _Pointer(record, name))
    return record


@functools.cache
def dtype_of(annotation: Any) -> np.dtype[Any]:
    """The numpy type with the same layout."""
    storage = storage_of(annotation)
    if issubclass(storage, Table):
        return np.dtype([("address", np.int64), ("length", np.int64)])
    if issubclass(storage, ctypes.Array):
        return np.dtype((dtype_of(storage._type_), storage._length_))
    if not issubclass(storage, Struct):
        return np.dtype(np.int64 if storage is ctypes.c_void_p else storage._type_)
    fields = fields_of(storage)
    layout: Any = {
        "names": list(fields),
        "formats": [dtype_of(field) for field, _ in fields.values()],
        "offsets": [offset for _, offset in fields.values()],
        "itemsize": ctypes.sizeof(storage),
    }
    return np.dtype(layout)


CACHE_LINE = 64


def allocate(item: Any, *shape: int) -> np.ndarray:
    """Zeroed items that start on a cache line."""
    dtype = dtype_of(item)
    size = int(math.prod(shape)) * dtype.itemsize
    memory = np.zeros(size + CACHE_LINE, np.uint8)
    return np.ndarray(shape, dtype, memory, -memory.ctypes.data % CACHE_LINE)


def packed(item: Any, **columns: Any) -> np.ndarray:
    """Records made from one array for each field. The first gives their number."""
    records = allocate(item, len(next(iter(columns.values()))))
    for name, column in columns.items():
        records[name] = column
    return records


def point(records: np.ndarray, field: str, rows: np.ndarray) -> None:
    """Aims a `Table` or `Ref` field of each record at its own row of a 2D array, or all of them at one row.

    The caller keeps `rows` alive.
    """
    addresses, target = rows.ctypes.data, records[field]
    if rows.ndim > 1 and len(rows) > 1:
        addresses += np.arange(len(rows)) * rows.strides[0]
    if target.dtype.names is None:
        target[...] = addresses
    else:
        target["address"], target["length"] = addresses, rows.shape[min(rows.ndim - 1, 1)]
