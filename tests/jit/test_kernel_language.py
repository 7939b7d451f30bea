"""The Python that docs/compiler.md allows in a kernel means what it does uncompiled, and mistakes are reported."""

import ctypes
import enum
import pickle
from typing import NamedTuple

import pytest
from mobjsim.sim.jit import lanes
from mobjsim.sim.jit.compiler import inlined, kernel
from mobjsim.sim.jit.errors import KernelError
from mobjsim.sim.jit.primitives import clear, copy, copy_bytes, span
from mobjsim.sim.jit.structs import Constant, Int, Row8, Struct, Switch, Table, allocate, point, struct
from numba.core.errors import TypingError
from toy_programs import Toy


@struct
class Rules(Constant):
    speed: Int


@struct
class World(Struct):
    tic: Int
    rules: Rules
    row: Row8
    heights: Table[Int]
    switches: Table[Switch]


class Spot(NamedTuple):
    x: int
    y: int


class Kind(enum.IntEnum):
    IMP = 3


STEPS = (4, 5, 6)


@kernel
def next_tic(world):
    world.tic += 1
    return world.tic


@kernel
def combine(first, second=7, third=False):
    return 100 * first + 10 * second + third


@kernel
def divide(number):
    return number // 3, number % 3


@kernel
def twice(step, world):
    return step(world) + step(world)


@kernel
def world_if(world, is_wanted):
    return world if is_wanted else None


def assignment_expressions(world, number):
    total = 0
    while (tic := next_tic(world)) < number:
        total += tic
    if (later := next_tic(world) + 1) > 2 and (last := combine(later)):
        total += last
    first = second = next_tic(world)
    return total + combine(number, (number := next_tic(world))) + first + second + number


def arguments(_world, number):
    return combine(number) + combine(number, third=True) + combine(second=1, first=2) + combine(*divide(number))


def tuples(_world, number):
    x, y = divide(-number)
    spot = Spot(x, y)
    for step in STEPS:
        x, y = y + step, x
    return spot.x + 10 * spot.y + 100 * x + 1000 * y + STEPS[number % 3] + (number in STEPS) + Kind.IMP


def loops(_world, number):
    total = 0
    for index in range(number, -3, -2):
        if index == 3:
            continue
        if 0 <= index < 2:
            break
        total += max(index, 4) + min(abs(-index), 2, number) + int(index * 0.6) + bool(index)
    else:
        total += 1000
    return total


def kernel_as_argument(world, _):
    return twice(next_tic, world)


def optional(world, number):
    found = world_if(world, number > 2)
    return -1 if found is None else next_tic(world)


LANGUAGE = [assignment_expressions, arguments, tuples, loops, kernel_as_argument, optional]


@pytest.fixture(scope="module")
def language():
    return Toy(World, *LANGUAGE)


@pytest.mark.parametrize("entry", LANGUAGE)
def test_compiled_python_means_the_same(language, entry):
    assert {language.both(entry, World, number) for number in range(-1, 8)} != {0}


def add_to_constant(world, _):
    world.rules.speed += 8
    return 0


@pytest.mark.parametrize(
    "entry",
    [
        add_to_constant,
        lambda world, _: clear(world.rules) is None,
        lambda world, _: copy(world.rules, world.rules) is None,
        lambda world, _: copy_bytes(world.rules, world, 4) is None,
    ],
)
def test_a_write_to_a_constant_is_refused(entry):
    with pytest.raises(TypingError, match="may not write to Rules, which is a Constant"):
        Toy(World, entry)


@kernel
def x_of(record):
    return record.x


def test_records_with_one_name_keep_their_own_layouts():
    def record(**fields):
        return struct(type("Same", (Struct,), {"__annotations__": fields}))

    first, second = record(x=Int, y=Int), record(y=Int, x=Int)
    both = record(first=first, second=second)

    def entry(pair, _):
        return 10 * x_of(pair.first) + x_of(pair.second)

    assert Toy(both, entry).both(entry, lambda: both(first(x=1, y=2), second(x=3, y=4))) == 13


def test_tables_of_one_width_keep_their_own_meanings():
    def entry(world, _):
        return 10 * world.heights[0] + world.switches[0]

    world, cell = World(), ctypes.c_int32(5)
    world.heights = world.switches = Table(ctypes.addressof(cell), 1)
    assert Toy(World, entry).compiled(entry, world) == 51


@struct
class Worlds(Struct):
    worlds: Table[World]


@inlined
def height_at(world, index):
    return world.heights[index]


def read(group, index):
    return height_at(group.worlds[1], index)


def write(group, index):
    group.worlds[1].heights[index] = 1
    return 0


def cut(group, stop):
    return len(span(group.worlds[1].heights, 0, stop + 1))


def gather(group, index):
    world = group.worlds[1]
    return lanes.least(lanes.gather(world.heights, lanes.load(world.row) + index))


@pytest.fixture(scope="module")
def checked():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NUMBA_BOUNDSCHECK", "1")
        toy = Toy(Worlds, read, write, cut, gather)
    group, toy.worlds, toy.heights = allocate(Worlds, 1), allocate(World, 2), allocate(Int, 3)
    point(group, "worlds", toy.worlds)
    point(toy.worlds, "heights", toy.heights)
    toy.worlds["tic"], toy.group = (10, 20), Worlds.from_buffer(group)
    return toy


@pytest.mark.parametrize("entry", [read, write, cut, gather])
def test_checks_catch_each_index_outside_a_table_and_no_other(checked, entry):
    for index in 0, 2:
        assert checked.compiled(entry, checked.group, index) == checked.plain(entry, checked.group, index)
    for index in 3, -2:
        with pytest.raises(KernelError, match=rf"Table\[c_\w+\].*\n  in \w+ \({__name__}, line"):
            checked.compiled(entry, checked.group, index)


def test_a_failure_names_the_index_the_calls_the_world_and_the_tic(checked):
    with pytest.raises(KernelError) as caught:
        checked.compiled(read, checked.group, -4)
    caught.value.name_world(checked.worlds, 100)
    error = pickle.loads(pickle.dumps(caught.value))  # It may have to travel from a worker.
    opening, inner, outer = str(error).splitlines()
    assert "index -4 is outside" in opening
    assert opening.endswith("of length 3.")
    line = height_at.__code__.co_firstlineno + 2
    assert inner == f"  in height_at ({__name__}, line {line}): return world.heights[index]"
    assert outer.endswith("return height_at(group.worlds[1], index)")
    assert error.__notes__ == ["It was in world 101, at tic 20."]
