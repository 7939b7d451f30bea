"""The cache gives a process the code of its own sources, or none. These tests edit a copy of the compiler."""

import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from mobjsim.sim.jit import cache, sources

FILES = {
    "world.py": """
from .jit.structs import Int, Struct, struct

@struct
class World(Struct):
    tic: Int
""",
    "speeds.txt": "5",
    "shared.py": """
from pathlib import Path

TOP_SPEED = 30
EXTRA = int(Path(__file__).with_name("speeds.txt").read_text())
""",
    **{
        f"{name}.py": f"""
from .jit.family import Family
from .shared import EXTRA, TOP_SPEED

def speed(world, number):
    return TOP_SPEED + EXTRA + {offset}

ENTRIES, FAMILY = {{"mobjsim_speed": speed}}, Family("{name}", {{}})
"""
        for name, offset in (("doom", 100), ("strife", 200))
    },
}
PRELUDE = """
import logging, pathlib, sys, threading
from toy.jit import loader
from toy.world import World

logging.basicConfig(level=logging.INFO)

def speed(name):
    print(loader.entry(loader.Program(name, f"toy.{name}:ENTRIES", f"toy.{name}:FAMILY", World), "speed")(0, 0))
    assert "numba" not in sys.modules
"""


def start(folder, script, **variables):
    usual = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    environment = usual | {"MOBJSIM_CACHE": "cache"} | variables
    return subprocess.Popen([sys.executable, "-c", PRELUDE + script], cwd=folder, env=environment, **pipes)


def run(script, **variables):
    return start(".", script, **variables).communicate()


def edit(name, old, new):
    """Keeps the time of the file, by which Python would take its old bytecode for good."""
    path = Path("toy", name)
    before = path.stat()
    path.write_text(path.read_text().replace(old, new))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


@pytest.fixture(scope="module")
def first_runs(tmp_path_factory):
    """Two processes ask for Doom at once, one of them from a thread."""
    folder = tmp_path_factory.mktemp("compiled")
    shutil.copytree(sources.ROOT / "jit", folder / "toy/jit", ignore=shutil.ignore_patterns("__pycache__"))
    for name, text in FILES.items():
        (folder / "toy" / name).write_text(text)
    both = start(folder, "speed('doom')"), start(folder, "threading.Thread(target=speed, args=['doom']).start()")
    return folder, [process.communicate() for process in both]


@pytest.fixture(autouse=True)
def _with_doom_cached(first_runs, tmp_path):
    shutil.copytree(first_runs[0], tmp_path, dirs_exist_ok=True)


def test_two_first_runs_compile_once(first_runs):
    assert [out for out, _ in first_runs[1]] == ["135\n", "135\n"]
    assert sum("Compiling" in errors for _, errors in first_runs[1]) == 1


def test_other_families_sources_and_other_variables_do_not_matter():
    edit("strife.py", "200", "300")
    assert run("speed('doom')", NUMBA_NUM_THREADS="3", NUMBA_BOUNDSCHECK="0") == ("135\n", "")


def test_an_edit_that_python_would_miss_is_compiled_and_the_old_code_is_kept():
    run("import toy.shared")
    edit("shared.py", "30", "20")
    assert run("speed('doom')")[0] == "125\n"
    edit("shared.py", "20", "30")
    assert run("speed('doom')") == ("135\n", "")


def test_a_table_that_the_kernels_read_is_a_source():
    (found,) = Path("cache").glob("*.o")
    assert b'"speeds.txt"' in cache.read(found).partition(b"\n")[0]


def test_an_edit_in_the_life_of_a_process_is_refused_and_poisons_nothing():
    editing = "path = pathlib.Path('toy/shared.py'); path.write_text(path.read_text().replace('30', '20'))"
    out, errors = run(f"speed('doom'); {editing}; speed('strife')")
    assert out == "135\n"
    assert "shared.py has changed since this process started" in errors
    assert not list(Path("cache").glob("strife*.o"))


def test_a_file_under_anothers_name_or_damaged_is_not_loaded(monkeypatch):
    monkeypatch.setenv("MOBJSIM_CACHE", "cache")
    cache.keep_object("doom", "doom's key", {"a.py": "1"}, b"doom's code")
    cache.keep_object("strife", "strife's key", {"a.py": "1"}, b"strife's code")
    (doom,), (strife,) = cache.with_key("doom's key", ".o"), cache.with_key("strife's key", ".o")
    assert cache.find_object("doom's key", {"a.py": "1", "b.py": "2"}) == b"doom's code"
    assert cache.find_object("doom's key", {"a.py": "2"}) is None
    for content in doom.read_bytes()[:-1], strife.read_bytes(), b"":
        doom.write_bytes(content)
        assert cache.find_object("doom's key", {"a.py": "1"}) is None


def test_only_our_own_unused_files_are_pruned(monkeypatch):
    monkeypatch.setenv("MOBJSIM_CACHE", "cache")
    for name in "used", "unused":
        cache.keep_object(name, name, {}, b"code")
    with cache.only_compiler("unused", "unused", {}):
        pass
    for name in "main.o", "notes.lock", f"mine-{'0' * 20}.o", f"mine-{'0' * 20}.lock":
        Path("cache", name).write_text("a user's file")
    before, long_ago = set(Path("cache").iterdir()), time.time() - 31 * 24 * 3600
    for path in before:
        if not path.name.startswith("doom"):
            os.utime(path, (long_ago, long_ago))
    assert cache.find_object("used", {})
    cache.prune()
    assert set(Path("cache").iterdir()) == {path for path in before if not path.name.startswith("unused")}


def test_a_compile_error_is_shown_with_its_place():
    edit("doom.py", "TOP_SPEED + ", "world.tick + ")
    errors = run("speed('doom')")[1]
    for wanted in "CompileError", "Unknown attribute 'tick' of type World", 'doom.py", line 6', "return world.tick":
        assert wanted in errors


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send these signals to one process")
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_the_compiler_ends_with_its_parent(name):
    edit("doom.py", "ENTRIES,", "import time; print('importing', flush=True); time.sleep(600)\nENTRIES,")
    parent = start(".", "speed('doom')")
    assert "importing\n" in iter(parent.stderr.readline, "")
    parent.send_signal(getattr(signal, name))
    parent.communicate(timeout=120)  # The compiler shares the parent's standard error, so this waits for both.
    assert parent.returncode != 0
