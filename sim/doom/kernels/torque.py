"""Corpses, barrels and items that overhang a ledge are tipped off it [P_ApplyTorque]."""

from ...batch.values import NONE
from ...jit.compiler import inlined, kernel
from ...jit.primitives import i32, mul
from ..fixed import FRACUNIT
from ..level.records import Line
from ..state import Mobj, World
from .arithmetic import div, has_horizontal_momentum, slant
from .blocks import touched_lines
from .wounds import TOP_GEAR

DIRECT_GEAR = 6  # lower gears multiply the push, and higher ones divide it
MOST_ENERGY = 4 * FRACUNIT


@inlined
def _tip_over(world: World, mobj: Mobj, line: Line, lever: int) -> None:
    longer, shorter = max(abs(line.dx), abs(line.dy)), min(abs(line.dx), abs(line.dy))
    if longer == 0:
        return
    share = slant(world, longer, shorter)
    geared = share << (DIRECT_GEAR - mobj.gear) if mobj.gear < DIRECT_GEAR else share >> (mobj.gear - DIRECT_GEAR)
    strength = div(mul(lever, geared), longer)
    west, north = mul(line.dy, strength), mul(line.dx, strength)
    energy = i32(mul(west, west) + mul(north, north))
    while energy > MOST_ENERGY and mobj.gear < TOP_GEAR:
        mobj.gear += 1
        west, north, energy = west >> 1, north >> 1, energy >> 1
    mobj.momx -= west
    mobj.momy += north


@kernel
def _apply_torque(world: World, mobj: Mobj) -> None:
    for index in touched_lines(world, mobj.x, mobj.y, mobj.radius):
        line = world.level.lines[index]
        if line.back == NONE:
            continue
        across_x, across_y = (int(mobj.x) >> 16) - (line.x >> 16), (int(mobj.y) >> 16) - (line.y >> 16)
        lever = i32((line.dx >> 16) * across_y - (line.dy >> 16) * across_x)
        near, far = (line.front, line.back) if lever < 0 else (line.back, line.front)
        if world.sectors[near].floor < mobj.z <= world.sectors[far].floor:
            _tip_over(world, mobj, line, lever)
    was_falling, mobj.is_falling = mobj.is_falling, has_horizontal_momentum(mobj)
    gear = min(mobj.gear + 1, TOP_GEAR) if was_falling or mobj.is_falling else 0
    mobj.is_stirred |= gear != 0 or mobj.gear != 0  # a push that rounded to nothing may tell in a lower gear
    mobj.gear = gear


@inlined
def settle(world: World, mobj: Mobj) -> None:
    """For a lifeless mobj that has come to rest on its floor."""
    if mobj.z > mobj.dropoffz and not mobj.is_weightless and world.rules.dead_things_feel_torque:
        _apply_torque(world, mobj)
    else:
        mobj.is_falling, mobj.gear = False, 0
