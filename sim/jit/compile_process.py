"""The script of the process that compiles a program. `loader` starts it, and reads its answer from standard output.

It hashes the very bytes that it imports, so its answer says truly what was compiled, whatever is edited meanwhile.
For that, it must import nothing from mobjsim before it makes `_Files`.
"""

import contextlib
import gc
import importlib
import json
import os
import pickle
import pkgutil
import signal
import sys
import threading
import traceback
from importlib.machinery import SourceFileLoader
from pathlib import Path
from typing import Any

MOST_SAVED = 16  # Translations are read from so many earlier compilations, of any family.


class _Files:
    """The content of each file under `root` that is imported from now on, by its path from there."""

    def __init__(self, root: Path) -> None:
        self.root, self.contents = root, {}
        self._note(Path(__file__))
        usual = SourceFileLoader.get_code

        def get_code(loader: Any, module: str) -> Any:
            """Python would trust its old bytecode after an edit that keeps the file's size, within one second."""
            name = self._note(Path(loader.path))
            return loader.source_to_code(self.contents[name], loader.path) if name else usual(loader, module)

        SourceFileLoader.get_code = get_code  # pyright: ignore[reportAttributeAccessIssue]

    def _note(self, path: Path) -> str | None:
        real = path.resolve()
        if not real.is_relative_to(self.root) or not real.is_file():
            return None
        name = real.relative_to(self.root).as_posix()
        if name not in self.contents:
            self.contents[name] = b""  # Reading it raises an event of opening, which leads back here.
            self.contents[name] = real.read_bytes()
        return name

    def note_opened_files_too(self) -> None:
        """A module may read its constants from a table."""

        def on_event(event: str, arguments: tuple[Any, ...]) -> None:
            if event == "open" and isinstance(arguments[0], str | Path):
                self._note(Path(arguments[0]))

        sys.addaudithook(on_event)


def _compile(request: dict[str, Any]) -> tuple[bytes, dict[str, str]]:
    root = Path(__file__).resolve().parents[1]
    files = _Files(root)
    names = "cache", "linker", "program", "reuse", "sources"  # The last opens every file, so it must come now.
    cache, linker, programs, reuse, _ = (importlib.import_module(f"{request['package']}.{name}") for name in names)
    for name in "lanes", "primitives":  # Saved translations depend on these too.
        importlib.import_module(f"{request['package']}.{name}")
    compiler = {name: cache.hash_of(content) for name, content in files.contents.items() if name.startswith("jit/")}
    files.note_opened_files_too()
    program = programs.Program(**request["program"] | {"record": pkgutil.resolve_name(request["program"]["record"])})
    key = compiler, programs.settings(), sys.version, sys.modules["numba"].__version__
    saved = reuse.SavedTranslations(filter(None, map(cache.read, cache.with_key(key, cache.TRANSLATIONS)[:MOST_SAVED])))
    code = b""
    try:
        code = programs.target_machine().emit_object(linker.optimised(program, saved))
    finally:  # A failed compilation keeps its work too, but beside that of the last good one.
        with contextlib.suppress(OSError):
            cache.write(cache.path_of(program.name, key, (str(root), not code), cache.TRANSLATIONS), saved.stored())
    return code, {name: cache.hash_of(content) for name, content in files.contents.items()}


def _exit_when_closed(descriptor: int) -> None:
    os.read(descriptor, 1)
    os._exit(1)


def main() -> None:
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # This ends it at once, even inside LLVM, and silently.
    gc.disable()
    request = json.loads(sys.stdin.buffer.readline())
    sys.path[:] = request["path"]
    # The parent holds standard input open for as long as it lives. On Windows, a pending read of standard input
    # itself would block the loading of libraries, so the pipe is moved aside.
    parent, answers = os.dup(0), os.fdopen(os.dup(1), "wb")
    null = os.open(os.devnull, os.O_RDWR)
    os.dup2(null, 0)
    os.dup2(null, 1)
    sys.stdout = sys.stderr
    threading.Thread(target=_exit_when_closed, args=(parent,), daemon=True).start()
    try:
        answer: Any = _compile(request)
    except Exception as error:
        is_about_kernels = any(base.__name__ in ("NumbaError", "CompileError") for base in type(error).__mro__)
        answer = str(error) if is_about_kernels else traceback.format_exc()
    with contextlib.suppress(OSError):
        pickle.dump(answer, answers)
        answers.flush()
    os._exit(0)  # Freeing all that compiling made would take a second.


if __name__ == "__main__":
    main()
