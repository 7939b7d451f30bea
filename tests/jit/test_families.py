"""Each family has its own parts, forwards and records."""

import ctypes

import pytest
from mobjsim.sim.jit.compiler import forward, inlined, kernel, part, usual
from mobjsim.sim.jit.errors import CompileError
from mobjsim.sim.jit.primitives import half
from mobjsim.sim.jit.structs import Int, Real, Ref, Struct, Table, struct
from numba.core.errors import TypingError
from toy_programs import Toy


@struct
class World(Struct):
    calls: Int
    itself: Ref["World"]
    mobjs: Table["Mobj"]


@struct
class Mobj(Struct):
    health: Int


@struct
class RealMobj(Mobj):
    x: Real


def world_of(record):
    world = World()
    world.kept = (record * 2)(record(5), record(6))
    world.itself, world.mobjs = world, Table(ctypes.addressof(world.kept), 2)
    return world


@part
def scale(number, by=10):
    return number * by


usual_scale = usual(scale)


def scale_further(number, by):
    return usual_scale(number, by) + 1


@kernel
def scale_next(number):
    return scale(number + 1) + scale(by=100, number=1)


def scaled(_world, number):
    return scale_next(number)


def test_a_part_of_plain_numbers_is_each_familys_own():
    assert Toy(World, scaled).both(scaled, World, 2) == 130
    assert Toy(World, scaled, parts={scale: scale_further}).both(scaled, World, 2) == 132


@forward
def is_even(world: World, mobj: Mobj, number: int) -> bool:
    """Says whether the number is even."""


@forward
def count(world: World, times: int) -> None:
    """Adds to the world's calls."""


@forward
def last_mobj(world: World) -> Mobj:
    """Gives the last mobj."""


@inlined
def is_odd(world, mobj, number):
    count(world, times=2)
    return number != 0 and is_even(world, mobj, number - 1)


@kernel
def even_by_odd(world, mobj, number):
    mobj.health += 1
    return number == 0 or is_odd(world, mobj, number - 1)


def even_by_moving(world, mobj, number):
    mobj.x += 0.5
    return even_by_odd(world, mobj, number) if mobj.x < 1 else True


def count_down(world, times):
    if times > 0:
        world.itself.calls += 1
        count(world, times - 1)


BOUND = {is_even: even_by_odd, count: count_down, last_mobj: lambda world: world.mobjs[len(world.mobjs) - 1]}


def recurse(world, number):
    mobj = last_mobj(world)
    answer = is_even(world, mobj, number)
    return 10000 * answer + 100 * world.calls + mobj.health


def test_kernels_recurse_through_forwards():
    toy = Toy(World, recurse, parts=BOUND)
    assert [toy.both(recurse, lambda: world_of(Mobj), number) for number in (0, 6, 7)] == [10007, 10610, 810]


def test_a_forward_takes_and_returns_the_familys_own_records():
    toy = Toy(World, recurse, parts=BOUND | {is_even: even_by_moving}, records={Mobj: RealMobj})
    assert toy.both(recurse, lambda: world_of(RealMobj), 7) == 10207


def test_a_forward_that_is_reached_must_be_bound():
    with pytest.raises(CompileError, match="The toy family binds no kernel to the forward count"):
        Toy(World, recurse, parts={stub: body for stub, body in BOUND.items() if stub is not count})


@forward
def halved(number: int) -> int:
    """Gives half."""


def test_a_forward_never_truncates_a_double():
    def entry(_world, number):
        return halved(number + 0.5)

    with pytest.raises(TypingError, match="returns a float, where int64 is declared"):
        Toy(World, entry, parts={halved: lambda number: half(number)})


def test_a_forward_checks_its_arguments():
    with pytest.raises(TypingError, match="count takes World as `world`, and not Mobj"):
        Toy(World, lambda world, _: count(world.mobjs[0], 1), parts=BOUND)


@kernel
def ping(number):
    return pong(number)


@kernel
def pong(number):
    return ping(number - 1) if number else 0


def test_recursion_without_a_forward_is_named():
    with pytest.raises(CompileError, match="ping -> pong -> ping"):
        Toy(World, lambda _, number: ping(number))
