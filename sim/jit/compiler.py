"""The decorators that mark kernels. A marked function stays a plain Python function too."""

import functools
import inspect
import typing
from collections.abc import Callable
from typing import Any, TypeVar

from numba import extending, types

from .errors import CompileError
from .family import ACTIVE

F = TypeVar("F", bound=Callable[..., Any])
Function = Callable[..., Any]

KERNELS: dict[Function, int] = {}  # All that kernels may call, each numbered among those that share its name.
INLINED: set[Function] = set()
PARTS: set[Function] = set()
FORWARDS: set[Function] = set()
_namesakes: dict[tuple[str, str], int] = {}


def kernel(function: F) -> F:
    """Lets other kernels call this function. It may recurse only through a `forward`."""
    name = function.__module__, function.__qualname__
    KERNELS[function] = _namesakes[name] = _namesakes.get(name, 0) + 1
    return function


def inlined(function: F) -> F:
    """Marks a kernel on the hot path, which is always compiled into its callers."""
    INLINED.add(function)
    return kernel(function)


def implementation(function: Function) -> Function:
    """Gives the function whose body runs when the active family calls this one."""
    if function not in PARTS and function not in FORWARDS:
        return function
    family = ACTIVE.get()
    if function in family.parts:
        return implementation(family.parts[function])
    if function in FORWARDS:
        raise CompileError(f"The {family.name} family binds no kernel to the forward {function.__name__}.")
    return usual(function)


def _chosen_by_family(declared: F, group: set[Function]) -> F:
    signature = inspect.signature(declared)

    @functools.wraps(declared)
    def call(*arguments: Any, **named: Any) -> Any:
        if len(arguments) != len(signature.parameters) or named:
            bound = signature.bind(*arguments, **named)
            bound.apply_defaults()
            arguments = bound.args
        return implementation(call)(*arguments)

    group.add(call)
    return typing.cast(F, kernel(call))


def part(default: F) -> F:
    """Marks an inlined kernel that a family may replace with its own. It is chosen when compiling, at no cost."""
    return _chosen_by_family(inlined(default), PARTS)


def usual(replaced: F) -> F:
    """Gives a part's own body, for a replacement that adds to it."""
    return replaced.__wrapped__  # pyright: ignore[reportFunctionMemberAccess]


def forward(stub: F) -> F:
    """Declares a kernel that each family binds in its `parts`. Its result's type is declared, so calls may recurse.

    The stub's body is a docstring and `...`, without which pyright asks for a `return`. Each parameter and the result
    is annotated as a record, int, bool, float or None.
    """
    return _chosen_by_family(stub, FORWARDS)


def primitive(typer: Function, emit: Function) -> Callable[[F], F]:
    """Compiles calls of a function as `emit(context, builder, signature, *values)`. Its body serves uncompiled runs.

    `typer` maps the arguments' types to the result's.
    """

    def register(function: F) -> F:
        arity = function.__code__.co_argcount
        extending.type_callable(function)(lambda _context: typer)
        extending.lower_builtin(function, *[types.Any] * arity)(
            lambda context, builder, signature, values: emit(context, builder, signature, *values)
        )
        return function

    return register
