"""What is compiled, and the settings that it is compiled with."""

import contextlib
import os
import pkgutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import llvmlite
import llvmlite.binding as llvm

from .family import ACTIVE


@dataclass(frozen=True)
class Program:
    """The kernels of one family of ports. They are named as "module:attribute", and imported only when needed."""

    name: str
    entries: str  # A dictionary of the entry points, by symbol.
    family: str  # A `Family`.
    record: type  # What the first argument of an entry point points to.

    @contextlib.contextmanager
    def activated(self) -> Iterator[dict[str, Callable[..., int]]]:
        """Imports the kernels, makes their family the active one, and gives the entry points."""
        token = ACTIVE.set(pkgutil.resolve_name(self.family))
        try:
            yield pkgutil.resolve_name(self.entries)
        finally:
            ACTIVE.reset(token)


def is_set(variable: str) -> bool:
    return os.environ.get(variable, "") not in ("", "0")


def is_checked() -> bool:
    return is_set("NUMBA_BOUNDSCHECK")


def processor() -> tuple[str, str]:
    name = os.environ.get("NUMBA_CPU_NAME")
    features = "" if name else llvm.get_host_cpu_features().flatten()
    return name or llvm.get_host_cpu_name(), os.environ.get("NUMBA_CPU_FEATURES", features)


def settings() -> tuple[Any, ...]:
    """Gives all that compiled code depends on besides its sources."""
    # Each minor version of numba needs its own llvmlite, whose version can be had without importing numba.
    return is_checked(), processor(), llvm.get_process_triple(), llvmlite.__version__


def target_machine() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    name, features = processor()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    relocation = "static" if target.name.startswith("x86") else "default"
    return target.create_target_machine(name, features, opt=3, reloc=relocation, codemodel="jitdefault", jit=True)
