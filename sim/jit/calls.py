"""Calling an entry point of another program from a kernel, so that its code need not be compiled a second time."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from .compiler import primitive
from .struct_lowering import LONG, WORD


def _emit_call(context: Any, builder: Any, _signature: Any, address: Any, record: Any, number: Any) -> Any:
    failure, result = builder.function.args[1], cgutils.alloca_once(builder, LONG)
    prototype = ir.FunctionType(WORD, [result.type, failure.type, record.type, LONG])
    status = builder.call(builder.inttoptr(address, prototype.as_pointer()), [result, failure, record, number])
    if context.fail_unless:
        context.fail_unless(builder.icmp_signed("==", status, WORD(0)))
    return builder.load(result)


def called_by_address(entry: Callable[[Any, int], int]) -> Callable[[int, Any, int], int]:
    """Gives a primitive that takes `loader.address_of` this entry point, and then the entry point's two arguments."""

    @primitive(lambda address, record, number: types.int64, _emit_call)
    def call(_address: int, record: Any, number: int) -> int:
        return entry(record, number)

    return call
