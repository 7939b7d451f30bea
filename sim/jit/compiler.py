"""The decorators that mark kernels, and the build of their entry points into one object file.

Numba would optimise and assemble every function together with all that it calls. Here it only translates each to
LLVM IR, and the whole program is optimised once. That compiles several times faster and inlines across modules.
"""

import functools
import inspect
import sys
import typing
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import llvmlite.binding as llvm
import numba
from llvmlite import ir
from numba import extending, types
from numba.core import (
    cgutils,
    codegen,
    compiler,
    compiler_lock,
    compiler_machinery,
    errors,
    typed_passes,
    untyped_passes,
)
from numba.core.typing import templates

from .economies import typing_each_call_once, without_collecting
from .family import ACTIVE, own_version
from .records import RecordType
from .structs import Struct

F = TypeVar("F", bound=Callable[..., Any])
RECURSION_LIMIT = 10_000  # numba types a callee from within its caller, some thirty frames deeper each time


class _Unlinked(codegen.JITCodeLibrary):
    """One function's IR, and the libraries of the functions that it calls."""

    codegen: Any = property(lambda self: self)

    attribute: str | None = None

    def add_llvm_module(self, ll_module: Any) -> None:
        for function in ll_module.functions:
            if self.attribute and not function.is_declaration:
                function.add_function_attribute(self.attribute)
        self._final_module.link_in(ll_module)

    def finalize(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0

    def set_env(self, name: str, env: Any) -> None:
        pass


# Numba's other stages serve closures, arrays, counted references and parallel loops, which kernels do not have.
_STAGES = (
    untyped_passes.TranslateByteCode,
    untyped_passes.FixupArgs,
    untyped_passes.IRProcessing,
    untyped_passes.ReconstructSSA,
    typed_passes.NopythonTypeInference,
    typed_passes.PreLowerStripPhis,
    typed_passes.AnnotateTypes,
    typed_passes.NativeLowering,
    typed_passes.NoPythonBackend,
)


class _Translator(compiler.Compiler):
    def define_pipelines(self) -> Any:
        state: Any = self.state
        state.library = _Unlinked(state.targetctx.codegen(), state.func_id.func_qualname)
        state.library.attribute = getattr(state.func_id.func, "llvm_attribute", None)
        pipeline = compiler_machinery.PassManager("kernel")
        for stage in _STAGES:
            pipeline.add_pass(stage)
        pipeline.finalize()
        return [pipeline]


_OPTIONS: Any = {
    "_nrt": False,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "no_cpython_wrapper": True,
    "pipeline_class": _Translator,
}


def kernel(function: F) -> F:
    """Lets other kernels call this function. It stays a plain Python function too.

    Kernels may recurse only through a `forward`, and may not use `:=` on a call, which numba mistranslates.
    """
    extending.register_jitable(**_OPTIONS)(function)
    return function


def inlined(function: F) -> F:
    """A kernel on the hot path, which is always compiled into its callers."""
    # Numba's own option would be inherited by everything that the function calls.
    function.llvm_attribute = "alwaysinline"  # pyright: ignore[reportFunctionMemberAccess]
    return kernel(function)


def part(default: F) -> F:
    """An inlined kernel that a family may replace with its own. It is chosen when compiling, at no cost."""

    def implementation(*_arguments: Any) -> Any:
        return ACTIVE.get().parts.get(call, default)

    @functools.wraps(default)
    def call(*arguments: Any) -> Any:
        return implementation()(*arguments)

    inlined(default)
    extending.overload(call, jit_options=_OPTIONS, strict=False)(implementation)
    return typing.cast(F, call)


def usual(replaced: F) -> F:
    """A part's own body, for a replacement that adds to it."""
    return replaced.__wrapped__  # pyright: ignore[reportFunctionMemberAccess]


# The symbol of each `forward` that the program calls, by the stub and the signature of the call.
_declared: dict[tuple[Callable[..., Any], Any], str] = {}
_NUMBERS = {int: types.int64, bool: types.boolean, float: types.float64, type(None): types.none}


def _bound(stub: Callable[..., Any]) -> Callable[..., Any]:
    family = ACTIVE.get()
    if stub not in family.parts:
        raise errors.TypingError(f"the {family.name} family binds no kernel to the forward {stub.__name__}")
    function = family.parts[stub]
    return family.parts.get(function, inspect.unwrap(function))  # It may be a part.


def _passed_as(annotation: Any, given: Any) -> Any:
    """An argument keeps its own type, as for any kernel, so a family may pass subclasses, and doubles for integers."""
    if annotation in _NUMBERS:
        is_truth = isinstance(given, types.Boolean) and annotation is bool
        if isinstance(given, types.Integer | types.Boolean):
            return types.boolean if is_truth else types.int64
        return given if given == types.float64 else None
    return given if isinstance(given, RecordType) and issubclass(given.record, annotation) else None


def forward(stub: F) -> F:
    """Declares a kernel that each family binds in its `parts`. Calls are linked by name, so they may recurse.

    The stub has no body. Each parameter and the result is annotated as a record, int, bool, float or None.
    """

    @functools.wraps(stub)
    def call(*arguments: Any, **named: Any) -> Any:
        return _bound(call)(*(inspect.signature(stub).bind(*arguments, **named).args if named else arguments))

    @functools.wraps(stub)
    def typer(*arguments: Any, **named: Any) -> Any:
        hints = typing.get_type_hints(stub)
        given = inspect.signature(stub).bind(*arguments, **named).arguments
        for name in [*given, "return"]:
            if name not in hints or not (hints[name] in _NUMBERS or issubclass(hints[name], Struct)):
                raise errors.TypingError(f"the forward {stub.__name__} needs a record or number as its {name}")
        _bound(call)
        passed = [_passed_as(hints[name], one) for name, one in given.items()]
        result = _NUMBERS.get(hints["return"]) or RecordType(own_version(hints["return"]))
        return None if None in passed else result(*passed)

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        symbol = _declared.setdefault((call, signature), f"{stub.__name__}.{len(_declared)}")
        prototype = context.call_conv.get_function_type(signature.return_type, signature.args)
        callee = cgutils.get_or_insert_function(builder.module, prototype, symbol)
        status, result = context.call_conv.call_function(builder, callee, signature.return_type, signature.args, values)
        with cgutils.if_unlikely(builder, status.is_error):
            context.call_conv.return_status_propagate(builder, status)
        return result

    extending.type_callable(call)(lambda _context: typer)
    extending.lower_builtin(call, types.VarArg(types.Any))(lower)
    return typing.cast(F, call)


def _define_declared(libraries: list[Any]) -> Any:
    """Translates the kernel behind each `forward` that is called, and returns a module that defines their symbols."""
    module, defined = ir.Module(), set()
    while missing := [key for key in _declared if key not in defined]:
        for stub, signature in missing:
            defined.add((stub, signature))
            result = numba.njit(signature, **_OPTIONS)(_bound(stub)).overloads[signature.args]
            libraries.append(result.library)
            prototype = result.target_context.call_conv.get_function_type(signature.return_type, signature.args)
            function = ir.Function(module, prototype, _declared[stub, signature])
            body = cgutils.get_or_insert_function(module, prototype, result.fndesc.mangled_name)
            builder = ir.IRBuilder(function.append_basic_block())
            builder.ret(builder.call(body, function.args))
    return llvm.parse_assembly(str(module))


def primitive(typer: Callable[..., Any], emit: Callable[..., Any]) -> Callable[[F], F]:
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


def _linked(libraries: list[Any]) -> Any:
    program = llvm.parse_assembly("")
    seen = set()
    while libraries:
        library = libraries.pop()
        if library not in seen:
            seen.add(library)
            program.link_in(library._final_module, preserve=True)
            libraries.extend(library._linking_libraries)
    return program


def _forget_translations() -> None:
    """Numba keeps them by the types of their arguments, so one of plain numbers would outlive its family."""
    for template in templates.builtin_registry.functions:
        if getattr(template, "_jit_options", {}).get("pipeline_class") is _Translator:
            template._impl_cache.clear()


@compiler_lock.global_compiler_lock
@without_collecting()
@typing_each_call_once()
def optimised(entries: Mapping[str, Callable[..., int]], record: type, machine: Any) -> Any:
    """The LLVM module that exports `entries`, each taking a pointer to `record` and an integer."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), RECURSION_LIMIT))
    _forget_translations()
    _declared.clear()
    signature = types.int64(RecordType(record), types.int64)
    results = {
        name: numba.njit(signature, **_OPTIONS)(entry).overloads[signature.args] for name, entry in entries.items()
    }
    libraries = [result.library for result in results.values()]
    forwards = _define_declared(libraries)
    program = _linked(libraries)
    program.link_in(forwards)
    program.triple, program.data_layout = machine.triple, str(machine.target_data)
    for name, result in results.items():
        program.get_function(result.fndesc.mangled_name).name = name
    for symbol in [*program.functions, *program.global_variables]:
        if not symbol.is_declaration and symbol.name not in entries:
            symbol.linkage = "internal"
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    # The kernels say where they want lanes; the other loops are too short to gain from them or from unrolling.
    tuning.loop_vectorization = tuning.slp_vectorization = tuning.loop_unrolling = False
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(program, passes)
    return program
