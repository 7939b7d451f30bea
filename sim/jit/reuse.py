"""Keeps each function's IR from one compilation to the next, so that an edit translates only what it affects.

A function's key covers its bytecode, the value of every name that it reads, the types of its arguments and the layout
of each record that can be reached from them. It is made from the live objects and not from files, so it cannot be
stale. A function that reads a value of a kind not listed here has no key, and is translated every time.
"""

import enum
import hashlib
import inspect
import io
import pickle
import typing
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from types import BuiltinFunctionType, CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np
from numba import types

from .compiler import INLINED, KERNELS, Function
from .structs import Struct, layouts_from, records_in


class _UnknownValueError(Exception):
    pass


def _digest(described: object) -> str:
    return hashlib.sha256(repr(described).encode()).hexdigest()


@dataclass(frozen=True)
class _Entry:
    calls: tuple[tuple[bytes, str], ...]  # Each call, pickled, and a digest of the type that it returned.
    result: bytes
    text: bytes


class SavedTranslations:
    """The translations of earlier compilations, and those that this one uses."""

    def __init__(self, stored: Iterable[bytes] = ()) -> None:
        self._earlier: dict[str, list[_Entry]] = {}
        for content in stored:
            for key, entry in pickle.loads(content):
                if entry not in self._earlier.setdefault(key, []):
                    self._earlier[key].append(entry)
        self._used: list[tuple[str, _Entry]] = []
        self._names: dict[Any, str] = {}  # Those of classes and kernels, which are pickled by name.
        self._named: dict[str, Any] = {}

    def stored(self) -> bytes:
        return pickle.dumps(self._used)

    def key(self, function: Function, signature: object, *, with_source: bool) -> str | None:
        code = function.__code__
        names = code.co_names
        try:
            read = [(name, function.__globals__[name]) for name in names if name in function.__globals__]
            cells = [cell.cell_contents for cell in function.__closure__ or ()]
            source = (function.__module__, inspect.getsourcelines(code)) if with_source else None
            values = self._describe((signature, code, tuple(read), tuple(cells)), names)
        except (_UnknownValueError, OSError):
            return None
        return _digest((values, function in INLINED, source))

    def _describe(self, value: Any, attributes: tuple[str, ...] = ()) -> Any:
        """Gives all that compiled code could depend on. `attributes` are those that may be read of a namespace."""
        match value:
            case enum.Enum():
                return self._name(type(value)), self._describe(value.value)
            case None | bool() | int() | float() | str() | bytes() | np.generic() | BuiltinFunctionType() | np.ufunc():
                return repr(value)
            case tuple():
                items = [self._describe(item, attributes) for item in value]
                return repr(type(value)), getattr(value, "_fields", None), items
            case types.Type() if not isinstance(value, types.Module | types.EnumClass):
                return repr(type(value)), self._describe(value.key)
            case CodeType():
                # A nested function reads names of its own, which are not looked for.
                if any(isinstance(constant, CodeType) for constant in value.co_consts):
                    raise _UnknownValueError
                names = value.co_names, value.co_varnames, value.co_freevars, value.co_argcount
                return value.co_code, value.co_exceptiontable, names, self._describe(value.co_consts)
            case FunctionType():
                return self._name(value)
            case type() if issubclass(value, tuple):
                return self._name(value)
            case ModuleType() | type():
                read = [(name, getattr(value, name)) for name in attributes if hasattr(value, name)]
                # A module may be found in itself, so each step into one uses up the name that led there.
                described = [
                    (name, self._describe(item, tuple(other for other in attributes if other != name)))
                    for name, item in read
                ]
                return value.__name__ if isinstance(value, ModuleType) else self._name(value), described
            case np.ndarray() if not value.dtype.hasobject:
                return repr(value.dtype), value.shape, value.strides, hashlib.sha256(value.tobytes()).hexdigest()
            case _ if typing.get_origin(value):
                return repr(value), [self._name(record) for record in records_in(value)]
        raise _UnknownValueError

    def _name(self, value: Any) -> str:
        """Names a class or a function, together with what its users depend on."""
        if value not in self._names:
            layouts = layouts_from(value) if isinstance(value, type) and issubclass(value, Struct) else {}
            if value in KERNELS:
                parameters = inspect.signature(value).parameters.values()
                details = KERNELS[value], [(one.name, self._describe(one.default)) for one in parameters]
            elif isinstance(value, type):
                fields = getattr(value, "_fields", None), getattr(value, "_field_defaults", None)  # of a named tuple
                details = repr(value.__mro__), layouts, fields
            elif value.__module__ in (f"{__package__}.primitives", f"{__package__}.lanes"):
                details = None  # It is a primitive, and saved translations are kept apart by the compiler's sources.
            else:
                raise _UnknownValueError
            name = self._names[value] = _digest((value.__module__, value.__qualname__, details))
            if self._named.setdefault(name, value) is not value:
                name = self._names[value] = _digest((name, len(self._named)))
                self._named[name] = value
            for record in layouts:
                self._name(record)
        return self._names[value]

    def _pickled(self, value: object) -> bytes:
        def name_of(item: Any) -> str | None:
            is_class = isinstance(item, type) and issubclass(item, Struct | enum.Enum | tuple)
            return self._name(item) if is_class or (isinstance(item, FunctionType) and item in KERNELS) else None

        file = io.BytesIO()
        type("Pickler", (pickle.Pickler,), {"persistent_id": staticmethod(name_of)})(file).dump(value)
        return file.getvalue()

    def _unpickled(self, content: bytes) -> Any:
        """Raises `KeyError` if a class or a kernel is no longer what it was."""
        reader = type("Unpickler", (pickle.Unpickler,), {"persistent_load": staticmethod(self._named.__getitem__)})
        return reader(io.BytesIO(content)).load()

    def keep(self, key: str | None, calls: list[tuple[Any, Any]], result: Any, text: str) -> None:
        if key is None:
            return
        try:
            made = tuple((self._pickled(call), _digest(self._describe(returned))) for call, returned in calls)
            self._used.append((key, _Entry(made, self._pickled(result), zlib.compress(text.encode(), 1))))
        except (_UnknownValueError, pickle.PicklingError):
            return

    def find(self, key: str | None, result_of: Callable[[int, Any], Any]) -> tuple[Any, str] | None:
        """Gives the result's type and the IR of a translation in which each call returned the type that it does now.

        `result_of` is asked about the calls in order, and gives None for one that cannot be made any longer.
        """
        for entry in self._earlier.get(key, []) if key else []:
            try:
                if all(
                    _digest(self._describe(result_of(number, self._unpickled(call)))) == returned
                    for number, (call, returned) in enumerate(entry.calls)
                ):
                    found = self._unpickled(entry.result), zlib.decompress(entry.text).decode()
                    self._used.append((typing.cast(str, key), entry))
                    return found
            except (KeyError, _UnknownValueError):
                continue
        return None
