"""Corpses, barrels and items that overhang a ledge are tipped off it: MBF's P_ApplyTorque."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel
from ....jit.primitives import fixed_mul, i32
from ...fixed import FRACUNIT
from ...level.records import Line
from ...state.flags import MF_NOGRAVITY, MF_TOUCHY, MIF_ARMED, MIF_FALLING
from ...state.mobj import Mobj
from ...state.world import World
from ..combat.damage import MAXGEAR
from ..fixed_math import fixed_div, has_xy_momentum, slant
from ..map.blockmap_lines import lines_under
from ..spawn import set_intflag

OVERDRIVE = 6  # Lower gears multiply the push, and higher ones divide it.
MOST_ENERGY = 4 * FRACUNIT


@inlined
def _tip_over(world: World, mobj: Mobj, line: Line, lever: int) -> None:
    """MBF's PIT_ApplyTorque."""
    longer, shorter = max(abs(line.dx), abs(line.dy)), min(abs(line.dx), abs(line.dy))
    if longer == 0:
        return
    fraction = slant(world, longer, shorter)
    geared = fraction << (OVERDRIVE - mobj.gear) if mobj.gear < OVERDRIVE else fraction >> (mobj.gear - OVERDRIVE)
    strength = fixed_div(fixed_mul(lever, geared), longer)
    west, north = fixed_mul(line.dy, strength), fixed_mul(line.dx, strength)
    energy = i32(fixed_mul(west, west) + fixed_mul(north, north))
    while energy > MOST_ENERGY and mobj.gear < MAXGEAR:
        mobj.gear += 1
        west, north, energy = west >> 1, north >> 1, energy >> 1
    mobj.momx -= west
    mobj.momy += north


@kernel
def _apply_torque(world: World, mobj: Mobj) -> None:
    for index in lines_under(world, mobj):
        line = world.level.lines[index]
        if line.back == NONE:
            continue
        across_x, across_y = (int(mobj.x) >> 16) - (line.x >> 16), (int(mobj.y) >> 16) - (line.y >> 16)
        lever = i32((line.dx >> 16) * across_y - (line.dy >> 16) * across_x)
        near, far = (line.front, line.back) if lever < 0 else (line.back, line.front)
        if world.sectors[near].floor < mobj.z <= world.sectors[far].floor:
            _tip_over(world, mobj, line, lever)
    was_falling, is_falling = mobj.intflags & MIF_FALLING != 0, has_xy_momentum(mobj)
    set_intflag(mobj, MIF_FALLING, is_falling)
    mobj.gear = min(mobj.gear + 1, MAXGEAR) if was_falling or is_falling else 0


@inlined
def tip_or_settle(world: World, mobj: Mobj) -> None:
    """This is for a mobj that is not sentient, and has come to rest on its floor."""
    if mobj.flags & MF_TOUCHY:
        mobj.intflags |= MIF_ARMED
    if mobj.z > mobj.dropoffz and not mobj.flags & MF_NOGRAVITY and world.rules.dead_things_feel_torque:
        _apply_torque(world, mobj)
    else:
        mobj.intflags &= ~MIF_FALLING
        mobj.gear = 0
