"""After an edit, saved translations spare the functions that it does not affect, and never hide it."""

import sys
from types import ModuleType

import pytest
from mobjsim.sim.jit import compiler, translator
from mobjsim.sim.jit.reuse import SavedTranslations
from toy_programs import Toy

SOURCE = """
import enum
import types
from typing import NamedTuple
from mobjsim.sim.jit.compiler import kernel, part
from mobjsim.sim.jit.primitives import half
from mobjsim.sim.jit.structs import Int, Struct, struct

SPEED = 30
STEPS = (1, 2)
limits = types.ModuleType("limits")
limits.TOP = 500
PARTS = {}

class Kind(enum.IntEnum):
    IMP = 3000

class Spot(NamedTuple):
    x: int
    y: int

@struct
class Mobj(Struct):
    x: Int
    y: Int

@struct
class World(Struct):
    mobj: Mobj

@part
def speed(extra=0):
    return SPEED + extra + 1

@kernel
def slowed():
    return int(10 * half(speed()))

@kernel
def looked_up():
    return STEPS[1] + limits.TOP + Kind.IMP

def adding(amount):
    return kernel(lambda number: number + amount)

add, add_more = adding(40000), adding(80000)

@kernel
def x_of(spot):
    return spot.x

def entry(world, _):
    return add(slowed() + looked_up() + world.mobj.x + x_of(Spot(7, 9)))
"""


def run(source, stored, monkeypatch):
    """Gives the result, the functions that had to be translated, and what is saved."""
    module, translated, lowered = ModuleType("edited"), [], translator.lowered
    with monkeypatch.context() as patch:
        patch.delenv("NUMBA_BOUNDSCHECK", raising=False)
        patch.setitem(sys.modules, "edited", module)
        patch.setattr(compiler, "_namesakes", {})  # A new process numbers its kernels afresh.
        patch.setattr(translator, "lowered", lambda *a, **k: translated.append(a[0].__name__) or lowered(*a, **k))
        exec(source, vars(module))
        saved = SavedTranslations(stored)
        toy = Toy(module.World, module.entry, parts=module.PARTS, saved=saved)
        return toy.both(module.entry, lambda: module.World(module.Mobj(11, 12))), set(translated), saved.stored()


@pytest.fixture(scope="module")
def first():
    return run(SOURCE, [], pytest.MonkeyPatch())


def test_nothing_is_translated_again_after_a_comment(first, monkeypatch):
    assert run(f"# A comment moves every line.\n{SOURCE}", [first[2]], monkeypatch)[:2] == (first[0], set())


@pytest.mark.parametrize(
    ("old", "new", "affected"),
    [
        ("SPEED = 30", "SPEED = 20", {"speed"}),
        ("extra + 1", "extra - 1", {"speed"}),
        ("SPEED = 30", "SPEED = 30.0", {"speed", "slowed"}),
        ("extra=0", "extra=4", {"slowed"}),
        ("(1, 2)", "(1, 3)", {"looked_up"}),
        ("TOP = 500", "TOP = 600", {"looked_up"}),
        ("IMP = 3000", "IMP = 4000", {"looked_up"}),
        ("adding(40000)", "adding(50000)", {"<lambda>"}),
        ("add, add_more =", "add_more, add =", {"<lambda>", "entry"}),
        ("x: Int\n    y: Int", "y: Int\n    x: Int", {"entry"}),
        ("x: int\n    y: int", "y: int\n    x: int", {"entry", "x_of"}),
        ("def entry", "PARTS[speed] = lambda extra: extra + 9\ndef entry", {"<lambda>"}),
    ],
)
def test_an_edit_is_seen_and_only_what_it_affects_is_translated(first, monkeypatch, old, new, affected):
    result, translated, _ = run(SOURCE.replace(old, new), [first[2]], monkeypatch)
    assert result != first[0]
    assert translated == affected
