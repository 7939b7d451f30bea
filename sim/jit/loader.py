"""Gives Python a program's entry points, compiling it only if no process has done so before.

The cache holds finished object files, each named by a hash of all that it depends on. Numba's own cache would miss
an edit to a callee in another file, and costs the import of numba in every run.
"""

import contextlib
import ctypes
import functools
import hashlib
import importlib
import logging
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import filelock
import llvmlite.binding as llvm
import platformdirs

from .family import ACTIVE

log = logging.getLogger("mobjsim")

Entry = Callable[[int, int], int]
# Numba's calling convention: where to put the result and an exception, then the arguments. It returns a status.
_PROTOTYPE = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int64)


@dataclass(frozen=True)
class Program:
    """The kernels of one family of ports."""

    name: str
    module: str  # its `ENTRIES` names the entry points, and its `FAMILIES` has this family
    record: type  # what their first argument points to
    sources: tuple[str, ...]  # patterns for every file of `sim` that its kernels import, besides those of `jit`


def cache_folder() -> Path:
    return Path(os.environ.get("MOBJSIM_CACHE") or platformdirs.user_cache_dir("mobjsim"))


@functools.cache
def _hash_of(*patterns: str) -> str:
    sources = sorted({path for one in patterns for path in Path(__file__).parents[1].glob(one)}, key=Path.as_posix)
    return hashlib.sha256("".join(source.read_text("utf-8") for source in sources).encode()).hexdigest()


def physics_hash() -> str:
    """Changes whenever the source of the physics does."""
    return _hash_of("**/*.py")


def processor() -> tuple[str, str]:
    name = os.environ.get("NUMBA_CPU_NAME")
    features = "" if name else llvm.get_host_cpu_features().flatten()
    return name or llvm.get_host_cpu_name(), os.environ.get("NUMBA_CPU_FEATURES", features)


def target_machine() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    name, features = processor()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    relocation = "static" if target.name.startswith("x86") else "default"
    return target.create_target_machine(name, features, opt=3, reloc=relocation, codemodel="jitdefault", jit=True)


def _object_path(program: Program) -> Path:
    settings = sorted(item for item in os.environ.items() if item[0].startswith("NUMBA_"))
    # Each minor version of numba needs its own llvmlite, whose version is free to ask for.
    versions = importlib.import_module("llvmlite").__version__, llvm.get_process_triple()
    key = repr((_hash_of("jit/*.py", *program.sources), settings, versions, processor()))
    return cache_folder() / f"{program.name}-{hashlib.sha256(key.encode()).hexdigest()[:20]}.o"


@contextlib.contextmanager
def _entries(program: Program) -> Iterator[dict[str, Callable[..., int]]]:
    module = importlib.import_module(program.module)
    token = ACTIVE.set(module.FAMILIES[program.name])
    try:
        yield module.ENTRIES
    finally:
        ACTIVE.reset(token)


def optimised_module(program: Program) -> Any:
    from .compiler import optimised

    with _entries(program) as entries:
        return optimised(entries, program.record, target_machine())


@contextlib.contextmanager
def _only_compiler(path: Path) -> Iterator[None]:
    """Makes other processes wait for this one's result. Without a writable cache, each compiles for itself."""
    with contextlib.ExitStack() as stack:
        with contextlib.suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            stack.enter_context(filelock.FileLock(path.with_suffix(".lock")))
        yield


def _cached(path: Path) -> bytes | None:
    """A damaged object file would crash the process, so each starts with its own hash."""
    with contextlib.suppress(OSError):
        stored = path.read_bytes()
        if hashlib.sha256(stored[32:]).digest() == stored[:32]:
            return stored[32:]
    return None


def _object_code(program: Program) -> bytes:
    path = _object_path(program)
    if code := _cached(path):
        return code
    with _only_compiler(path):
        if code := _cached(path):
            return code
        log.info("Compiling the kernels of the %s family. This happens once, and takes under a minute.", program.name)
        code = target_machine().emit_object(optimised_module(program))
        try:
            path.write_bytes(hashlib.sha256(code).digest() + code)
        except OSError as error:
            log.warning("The kernels cannot be kept in %s (%s). Set MOBJSIM_CACHE.", path.parent, error.strerror)
        return code


@functools.cache
def _engine(program: Program) -> Any:
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(_object_code(program)))
    engine.finalize_object()
    return engine


def _call_uncompiled(program: Program, symbol: str, address: int, number: int) -> int:
    record: Any = program.record
    with _entries(program) as entries:
        return entries[symbol](record.from_address(address), number)


@functools.cache
def entry(program: Program, name: str) -> Entry:
    """An entry point, as a function of a record's address and an integer."""
    symbol = f"mobjsim_{name}"
    if os.environ.get("NUMBA_DISABLE_JIT", "0") != "0":
        return functools.partial(_call_uncompiled, program, symbol)
    function = _PROTOTYPE(_engine(program).get_function_address(symbol))

    def call(address: int, number: int) -> int:
        result, exception = ctypes.c_int64(), ctypes.c_void_p()
        if function(ctypes.byref(result), ctypes.byref(exception), address, number):
            raise IndexError(f"the kernel {name} went outside a table")
        return result.value

    return call
