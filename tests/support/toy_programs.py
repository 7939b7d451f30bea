"""Compiles a few functions in this process, to compare them with what they do as plain Python."""

import contextlib
import ctypes

import llvmlite.binding as llvm
from mobjsim.sim.jit.family import ACTIVE, Family
from mobjsim.sim.jit.linker import optimised
from mobjsim.sim.jit.loader import callable_at
from mobjsim.sim.jit.program import target_machine


class Toy:
    """Each function takes a record and an integer, as an entry point does."""

    def __init__(self, record, *functions, parts=None, records=None, saved=None):
        self.record, self.family = record, Family("toy", parts or {}, records or {})
        self.symbols = {function: f"entry_{number}" for number, function in enumerate(functions)}
        self.engine = llvm.create_mcjit_compiler(optimised(self, saved), target_machine())
        self.engine.finalize_object()

    @contextlib.contextmanager
    def activated(self):
        token = ACTIVE.set(self.family)
        try:
            yield {symbol: function for function, symbol in self.symbols.items()}
        finally:
            ACTIVE.reset(token)

    def compiled(self, function, record, number=0):
        entry = callable_at(self.engine.get_function_address(self.symbols[function]), function.__name__)
        return entry(ctypes.addressof(record), number)

    def plain(self, function, record, number=0):
        with self.activated():
            return function(record, number)

    def both(self, function, make_record, number=0):
        """Runs the function each way on a new record, and gives the result that both agree on."""
        plain, compiled = (run(function, make_record(), number) for run in (self.plain, self.compiled))
        assert plain == compiled
        return compiled
