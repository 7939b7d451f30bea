"""Work that numba and Python are spared while a program compiles. Neither changes what comes out."""

import contextlib
import functools
import gc
from collections.abc import Iterator
from typing import Any

from numba import types


@contextlib.contextmanager
def typing_each_call_once() -> Iterator[None]:
    """Numba would search all meanings of an operator again, wherever it meets it."""
    functions: Any = types.Function
    search = functions.get_call_type
    remembered = functools.cache(lambda function, context, args: search(function, context, args, {}))

    def call_type(function: Any, context: Any, args: Any, kws: Any) -> Any:
        return search(function, context, args, kws) if kws else remembered(function, context, tuple(args))

    functions.get_call_type = call_type
    try:
        yield
    finally:
        functions.get_call_type = search


@contextlib.contextmanager
def without_collecting() -> Iterator[None]:
    """Compiling keeps nearly all that it makes, so looking for garbage would waste a tenth of its time."""
    with contextlib.ExitStack() as stack:
        if gc.isenabled():
            gc.disable()
            stack.callback(gc.enable)
        yield
