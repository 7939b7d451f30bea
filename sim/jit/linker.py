"""Links the IR of a program's kernels into one module, and optimises it as a whole."""

from typing import Any

import llvmlite.binding as llvm
from numba.core import compiler_lock

from .numba_patches import patched
from .program import Program, is_checked, target_machine
from .reuse import SavedTranslations
from .translator import Translator


@compiler_lock.global_compiler_lock
@patched()
def optimised(program: Program, saved: SavedTranslations | None = None) -> Any:
    """Gives the LLVM module that exports the program's entry points."""
    with program.activated() as functions:
        translator = Translator(saved or SavedTranslations(), checked=is_checked())
        entries = [translator.entry(function, program.record, symbol) for symbol, function in functions.items()]
        texts = translator.texts(entries)
    machine = target_machine()
    module = _linked([llvm.parse_assembly(text) for text in texts])
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    module.verify()
    for symbol in [*module.functions, *module.global_variables]:
        if not symbol.is_declaration and symbol.name not in functions:
            symbol.linkage = "internal"
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    # The kernels say where they want lanes; the other loops are too short to gain from them or from unrolling.
    tuning.loop_vectorization = tuning.slp_vectorization = tuning.loop_unrolling = False
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)
    return module


def _linked(modules: list[Any]) -> Any:
    """Each step of linking reads the whole of its destination, so halves are linked, and not one module at a time."""
    if len(modules) == 1:
        return modules[0]
    first = _linked(modules[: len(modules) // 2])
    first.link_in(_linked(modules[len(modules) // 2 :]))
    return first
