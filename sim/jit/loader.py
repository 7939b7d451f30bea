"""Gives Python a program's entry points, compiling it only if no process has done so before."""

import ctypes
import dataclasses
import functools
import json
import logging
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable
from multiprocessing.pool import ThreadPool
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm

from . import cache
from .errors import REPORTER, CompileError, Failure, kernel_error
from .program import Program, is_checked, is_set, settings, target_machine
from .sources import ROOT, SOURCES
from .structs import layouts_from

log = logging.getLogger("mobjsim")

Entry = Callable[[int, int], int]
# Numba's calling convention: where to put the result and an exception, then the arguments. It returns a status.
_PROTOTYPE = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int64)
_SCRIPT = Path(__file__).absolute().with_name("compile_process.py")
_engines: dict[Program, Any] = {}  # An engine owns its machine code, so none may ever be dropped.
_loading = threading.Lock()
MOST_COMPILERS = 4  # Each takes several hundred megabytes.


def physics_hash() -> str:
    """Gives a hash that changes whenever the source of the physics does."""
    return cache.hash_of(
        "".join(digest for name, digest in SOURCES.items() if name.endswith((".py", ".toml"))).encode()
    )


def _environment() -> dict[str, str]:
    """Numba's other variables are left out, so that they cannot change the code and need not be in its key."""
    kept = "NUMBA_CPU_NAME", "NUMBA_CPU_FEATURES"
    usual = {name: value for name, value in os.environ.items() if name in kept or not name.startswith("NUMBA_")}
    checks = {"NUMBA_BOUNDSCHECK": "1"} if is_checked() else {}
    return usual | checks | {"MOBJSIM_CACHE": str(cache.cache_folder().absolute())}


def _compiled(program: Program) -> tuple[bytes, dict[str, str]]:
    """Compiles in a fresh process, and gives the object file and the hashes of the files that went into it."""
    record = f"{program.record.__module__}:{program.record.__qualname__}"
    request = {
        # An entry that is no file is a hook's marker, as in an editable install, and must stay as it is.
        "path": [str(Path(entry).absolute()) if Path(entry).exists() else entry for entry in sys.path],
        "package": __package__,
        "program": dataclasses.asdict(program) | {"record": record},
    }
    command = [sys.executable, "-P", str(_SCRIPT)]
    pipes: Any = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    # Numba reads settings from a file in the current folder, so that is not the user's.
    with subprocess.Popen(command, cwd=_SCRIPT.parent, env=_environment(), **pipes) as child:
        assert child.stdin and child.stdout
        try:
            child.stdin.write(json.dumps(request).encode() + b"\n")
            child.stdin.flush()
            answer = pickle.load(child.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            answer = f"The compiler ended with status {child.wait()}. It may have run out of memory."
        finally:
            child.kill()
    if isinstance(answer, str):
        raise CompileError(f"The kernels of the {program.name} family could not be compiled.\n{answer}")
    return answer


def _key_of(program: Program) -> str:
    layouts = cache.hash_of(repr(layouts_from(program.record)).encode())
    return json.dumps([program.name, program.entries, program.family, layouts, settings()])


def _object_code(program: Program) -> bytes:
    key = _key_of(program)
    if code := cache.find_object(key, SOURCES):
        return code
    with cache.only_compiler(program.name, key, SOURCES):
        if code := cache.find_object(key, SOURCES):
            return code
        log.info("Compiling the kernels of the %s family. This happens once, and takes under a minute.", program.name)
        code, sources = _compiled(program)
        if changed := [name for name, digest in sources.items() if SOURCES.get(name) != digest]:
            raise CompileError(f"{ROOT / changed[0]} has changed since this process started. Start it again.")
        cache.keep_object(program.name, key, sources, code)
    cache.prune()
    return code


def prepare(programs: Iterable[Program], cores: int = 1) -> None:
    """Compiles those that no process has compiled yet, one on each of so many cores."""
    waiting = [] if is_set("NUMBA_DISABLE_JIT") else [one for one in programs if one not in _engines]
    missing = [one for one in waiting if not cache.find_object(_key_of(one), SOURCES)]
    if len(missing) > 1:
        with ThreadPool(min(len(missing), cores, MOST_COMPILERS)) as pool:
            for done, _ in enumerate(pool.imap_unordered(_object_code, missing), 1):
                log.info("Compiled %d of %d families.", done, len(missing))
    for program in waiting:
        _engine_of(program)


def _bind_maths() -> None:
    """Windows has several C libraries. Left to itself, LLVM takes Python's only if numba has been imported."""
    if sys.platform == "win32":
        for name in "atan2", "cos", "pow", "sin":
            llvm.add_symbol(name, ctypes.cast(ctypes.cdll.ucrtbase[name], ctypes.c_void_p).value)


def _engine_of(program: Program) -> Any:
    with _loading:
        if program not in _engines:
            _bind_maths()
            engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
            engine.add_object_file(llvm.ObjectFileRef.from_data(_object_code(program)))
            engine.finalize_object()
            _engines[program] = engine
    return _engines[program]


def _address_of(program: Program, symbol: str) -> int:
    engine = _engine_of(program)
    with _loading:
        address = engine.get_function_address(symbol)
    if not address:
        raise KeyError(symbol)
    return address


def _call_uncompiled(program: Program, symbol: str, address: int, number: int) -> int:
    record: Any = program.record
    with program.activated() as entries:
        return entries[symbol](record.from_address(address), number)


def callable_at(function_address: int, name: str) -> Entry:
    """Wraps a compiled entry point, so that it raises `KernelError` when it fails."""
    function, here = _PROTOTYPE(function_address), threading.local()
    failure = Failure(None, REPORTER(lambda *detail: vars(here).setdefault("details", []).append(detail)))

    def call(address: int, number: int) -> int:
        result = ctypes.c_int64()
        if function(ctypes.byref(result), ctypes.byref(failure), address, number):
            raise kernel_error(name, vars(here).pop("details", []))
        return result.value

    return call


def address_of(program: Program, name: str) -> int:
    """Gives an entry point's address, for `calls.called_by_address`. An uncompiled run needs none."""
    return 0 if is_set("NUMBA_DISABLE_JIT") else _address_of(program, f"mobjsim_{name}")


@functools.cache
def entry(program: Program, name: str) -> Entry:
    """Gives an entry point, as a function of a record's address and an integer."""
    symbol = f"mobjsim_{name}"
    if is_set("NUMBA_DISABLE_JIT"):
        return functools.partial(_call_uncompiled, program, symbol)
    return callable_at(_address_of(program, symbol), name)
