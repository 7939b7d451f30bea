"""Turns one Python function into LLVM IR, with only those stages of numba that kernels need.

Numba's other stages serve closures, arrays, counted references and parallel loops. It would also optimise and
assemble each function together with all that it calls, where here the whole program is optimised once.
"""

import linecache
from collections.abc import Callable
from types import FunctionType, SimpleNamespace
from typing import Any

import llvmlite.binding as llvm
from llvmlite import ir
from numba import extending, types
from numba.core import (
    bytecode,
    callconv,
    cgutils,
    compiler,
    errors,
    funcdesc,
    imputils,
    interpreter,
    ir_utils,
    lowering,
    ssa,
    targetconfig,
    transforms,
    typed_passes,
)
from numba.core import ir as numba_ir
from numba.core.registry import cpu_target

from .compiler import INLINED, KERNELS, Function
from .errors import Detail
from .struct_lowering import LONG, RecordType

# A function's IR names itself and its callees with these, and gets their real symbols when the program is linked.
SELF, CALLEE = "kernel:self", "kernel:{}"
_REPORTER = ir.FunctionType(ir.VoidType(), [LONG, cgutils.voidptr_t, LONG, LONG])


class KernelType(types.Callable, types.Dummy):
    """A kernel, as the value of a name. The typing context's `signature_of_call` says what a call of it returns."""

    def __init__(self, function: Function) -> None:
        self.function = function
        super().__init__(f"kernel {function.__name__}")

    @property
    def key(self) -> Any:
        return self.function

    def get_call_type(self, context: Any, args: Any, kws: Any) -> Any:
        return context.signature_of_call(self.function, args, kws)

    def get_call_signatures(self) -> Any:
        return [], True

    def get_impl_key(self, sig: Any) -> Any:
        return self.function


extending.register_model(KernelType)(extending.models.OpaqueModel)


@extending.typeof_impl.register(FunctionType)
def _type_of_function(function: Function, _context: Any) -> Any:
    return KernelType(function) if function in KERNELS else None


class _Interpreter(interpreter.Interpreter):
    """Reads bytecode into numba's IR."""

    def post_process(self, peepholes: Any, func_ir: Any) -> Any:
        """Most of these passes serve `with`, `try` and dictionaries. One serves `*`, in a tuple or a call."""
        return interpreter.peep_hole_list_to_tuple(func_ir)

    def _remove_unused_temporaries(self) -> None:
        """Numba's own also renames a temporary to the variable that it is stored in, and misses its other uses.

        That mistranslates `:=`.
        """
        block: Any = self.current_block
        unused = self.assigner.unused_dests
        block.body = [
            one
            for one in block.body
            if not (isinstance(one, numba_ir.Assign) and one.target.is_temp and one.target.name in unused)
        ]


class _Library:
    """Stands in for numba's code library, and collects the helpers of numba's own that a function calls."""

    def __init__(self, codegen: Any) -> None:
        self.create_ir_module, self.helpers = codegen._create_empty_module, []

    def add_linking_library(self, library: Any) -> None:
        if library not in self.helpers:
            self.helpers.append(library)

    def text_of(self, module: Any) -> str:
        if not self.helpers:
            return str(module)
        whole = llvm.parse_assembly(str(module))
        for helper in self.helpers:
            whole.link_in(helper._get_module_for_linking(), preserve=True)
        for symbol in [*whole.functions, *whole.global_variables]:
            if not symbol.is_declaration and symbol.name != SELF:
                symbol.linkage = "internal"
        return str(whole)


class _Lower(lowering.Lower):
    """Lowers calls of kernels by name, and has checked kernels report a failure as they return."""

    context: Any
    loc: Any

    def prepare(self, number_of_call: Callable[[Function, Any], int], *, checked: bool) -> None:
        self.number_of_call, self.checked, self.failed = number_of_call, checked, None
        self.context.fail_unless = self.fail_unless if checked else None

    def lower_inst(self, inst: Any) -> None:
        if type(inst) is numba_ir.Assign:  # Numba would first format it as text, for a debugging aid that is off.
            name = inst.target.name
            self.storevar(self.lower_assign(self.typeof(name), inst), name)
        else:
            super().lower_inst(inst)

    def storevar(self, value: Any, name: str, argidx: Any = None) -> None:
        if name in self._singly_assigned_vars:
            self._blk_local_varmap[name] = value
        else:
            self.builder.store(value, self.getvar(name))

    def alloca(self, name: str, type: Any) -> Any:
        return cgutils.alloca_once(self.builder, self.context.get_value_type(type))

    def lower_expr(self, resty: Any, expr: Any) -> Any:
        returns_double = expr.op == "cast" and isinstance(self.typeof(expr.value.name), types.Float)
        if returns_double and not isinstance(resty, types.Float | types.Optional):
            raise errors.TypingError(f"this returns a float, where {resty} is declared", loc=self.loc)
        return super().lower_expr(resty, expr)

    def lower_call(self, resty: Any, expr: Any) -> Any:
        callee = self.typeof(expr.func.name)
        if not isinstance(callee, KernelType):
            return super().lower_call(resty, expr)
        signature, builder = self.fndesc.calltypes[expr], self.builder
        values = self.fold_call_args(callee, signature, expr.args, expr.vararg, expr.kws)
        prototype = self.call_conv.get_function_type(signature.return_type, signature.args)
        symbol = CALLEE.format(self.number_of_call(callee.function, signature.args))
        result = cgutils.alloca_once(builder, prototype.args[0].pointee)
        arguments = self.context.get_arg_packer(signature.args).as_arguments(builder, values)
        declared = cgutils.get_or_insert_function(self.module, prototype, symbol)
        code = builder.call(declared, [result, self.function.args[1], *arguments])
        is_fine, status = builder.icmp_signed("==", code, callconv.RETCODE_OK), None
        if isinstance(signature.return_type, types.Optional):
            status = SimpleNamespace(is_none=builder.icmp_signed("==", code, callconv.RETCODE_NONE))
            is_fine = builder.or_(is_fine, status.is_none)
        self.fail_unless(is_fine)
        value = self.context.get_returned_value(builder, signature.return_type, builder.load(result))
        value = imputils.fix_returning_optional(self.context, builder, signature, status, value)
        return self.context.cast(builder, value, signature.return_type, resty)

    def fail_unless(self, condition: Any, fault: str | None = None, *numbers: Any) -> None:
        """Returns with a failure unless the condition holds. `fault` has a `{}` for each of two numbers."""
        builder = self.builder
        fine = builder.append_basic_block()
        failing = builder.append_basic_block() if self.checked else self._failed_block()
        builder.cbranch(condition, fine, failing).set_weights([99, 1])
        if self.checked:
            builder.position_at_end(failing)
            if fault:
                self._report(Detail.FAULT, fault, *numbers)
            function = self.func_ir.func_id
            source = linecache.getline(function.filename, self.loc.line).strip()
            self._report(Detail.PLACE, f"{function.func_name} ({function.modname}, line {self.loc.line}): {source}")
            builder.branch(self._failed_block())
        builder.position_at_end(fine)

    def _failed_block(self) -> Any:
        if self.failed is None:
            self.failed = self.builder.append_basic_block()
            with self.builder.goto_block(self.failed):
                for given, value in zip(self.fndesc.argtypes, self.fnargs, strict=True):
                    if self.checked and isinstance(given, RecordType):
                        self._report(Detail.RECORD, given.record.__name__, self.builder.ptrtoint(value, LONG))
                self.builder.ret(callconv.RETCODE_USEREXC)
        return self.failed

    def _report(self, kind: Detail, text: str, first: Any = None, second: Any = None) -> None:
        """Calls `Failure.report`."""
        builder = self.builder
        slots = builder.bitcast(self.function.args[1], _REPORTER.as_pointer().as_pointer())
        constant = cgutils.make_bytearray(text.encode() + b"\0")
        stored = builder.bitcast(cgutils.global_constant(self.module, "detail", constant), cgutils.voidptr_t)
        report = builder.load(builder.gep(slots, [LONG(1)]))
        builder.call(report, [LONG(int(kind)), stored, first or LONG(0), second or LONG(0)])


def _flags() -> Any:
    """Numba compiles its own helpers with these."""
    flags: Any = compiler.Flags()
    flags.nrt, flags.error_model = False, "numpy"
    flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    return flags


def lowered(
    function: Function, args: Any, declared: Any, number_of_call: Callable[[Function, Any], int], *, checked: bool
) -> tuple[Any, str]:
    """Gives the type of the result, which is inferred unless it is `declared`, and the text of the function's IR."""
    target: Any = cpu_target.target_context
    target = target.subtarget(enable_nrt=False, error_model=callconv.create_error_model("numpy", target))
    identity = bytecode.FunctionIdentity.from_function(function)
    with targetconfig.ConfigStack().enter(_flags()):
        code = _Interpreter(identity).interpret(bytecode.ByteCode(identity))
        code.blocks = transforms.canonicalize_cfg(code.blocks)
        code = ssa.reconstruct_ssa(code)
        code._definitions = ir_utils.build_definitions(code.blocks)
        typemap, result, calls, _ = typed_passes.type_inference_stage(
            cpu_target.typing_context, target, code, args, declared
        )
        code = typed_passes.PreLowerStripPhis()._strip_phi_nodes(code)
        description = funcdesc.PythonFunctionDescriptor.from_specialized_function(
            code, typemap, result, calls, lambda *_, **__: SELF, inline=function in INLINED, noalias=False, abi_tags=()
        )
        library = _Library(target.codegen())
        with target.push_code_library(library):
            lower = _Lower(target, library, description, code)
            lower.prepare(number_of_call, checked=checked)
            lower.lower_normal_function(description)
    return result, library.text_of(lower.module)
