"""Work that numba and Python are spared while a program compiles. None of it changes what comes out."""

import contextlib
import functools
import gc
import sys
from collections.abc import Iterator
from typing import Any
from unittest import mock

from numba import types
from numba.core import errors, ir, utils
from numba.core.typing import context as typing_context

_CONTAINERS = list, tuple, dict
RECURSION_LIMIT = 10_000  # A callee is typed from within its caller, some twenty frames deeper each time.


def _typing_each_call_once() -> Any:
    """Numba would search all meanings of an operator again, wherever it meets it."""
    search: Any = types.Function.get_call_type
    remembered = functools.cache(lambda function, context, args: search(function, context, args, {}))

    def call_type(function: Any, context: Any, args: Any, kws: Any) -> Any:
        return search(function, context, args, kws) if kws else remembered(function, context, tuple(args))

    return mock.patch.object(types.Function, "get_call_type", call_type)


def _remembering(owner: Any, name: str) -> Any:
    return mock.patch.object(owner, name, functools.cache(getattr(owner, name)))


def _variables_in(instruction: Any, value: Any) -> list[Any]:
    """Does what `Inst._rec_list_vars` does, without a call for every string and number."""
    found = []
    for item in value.values() if isinstance(value, dict) else value:
        if type(item) is ir.Var:
            found.append(item)
        elif isinstance(item, ir.Inst):
            found += item.list_vars()
        elif isinstance(item, _CONTAINERS):
            found += _variables_in(instruction, item)
    return found


@contextlib.contextmanager
def patched() -> Iterator[None]:
    with contextlib.ExitStack() as stack:
        stack.enter_context(_typing_each_call_once())
        stack.enter_context(_remembering(typing_context.BaseContext, "resolve_getattr"))
        stack.enter_context(_remembering(utils, "pysignature"))
        stack.enter_context(mock.patch.object(ir.Inst, "_rec_list_vars", _variables_in))
        # This would save and restore Python's filters of warnings round every step of type inference.
        fixer, ignoring = errors.WarningsFixer, contextlib.nullcontext()  # pyright: ignore[reportAttributeAccessIssue]
        stack.enter_context(mock.patch.object(fixer, "catch_warnings", lambda *_, **__: ignoring))
        stack.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        sys.setrecursionlimit(max(sys.getrecursionlimit(), RECURSION_LIMIT))
        if gc.isenabled():  # Compiling keeps nearly all that it makes, so looking for garbage would be wasted.
            gc.disable()
            stack.callback(gc.enable)
        yield
