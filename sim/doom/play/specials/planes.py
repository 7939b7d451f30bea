"""One step of a floor or a ceiling, and what it does to mobjs: Doom's T_MovePlane and P_ChangeSector."""

import enum

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel, part
from ....jit.primitives import i32, quotient
from ...fixed import INT_MIN
from ...info.doom import MT, state_number
from ...state.flags import MF_DROPPED, MF_NOBLOCKMAP, MF_SHOOTABLE, MF_SOLID, MF_TOUCHY, MIF_ARMED, MIF_FALLING
from ...state.mobj import Mobj
from ...state.specials import UP, Effect, LiveWorld, Mover
from ..combat.damage import MAXGEAR, damage_mobj
from ..hooks import disturb, disturb_all
from ..map.blockmap_things import FAR, NEWEST, Footprint, next_after, next_in_block, note_new_radius
from ..map.try_move import check_position
from ..random import Pr, identity_of, random_for
from ..spawn import is_sentient, remove_mobj, spawn_mobj
from ..states import set_mobj_state
from .searches import plane_height

S_GIBS = state_number("GIBS")
CRUSH_DAMAGE = 10
BLOOD_SHIFT = 12


class Result(enum.IntEnum):
    """The engine's result_e."""

    MOVED = 0
    BLOCKED = 1
    ARRIVED = 2


@part
def open_sector(world: LiveWorld, sector: int) -> None:
    """Must be called before a sector first changes, so that the short cuts hide no mobj that touches it."""


@kernel
def disturb_sector(world: LiveWorld, sector: int) -> None:
    node = world.touching[sector]
    while node != NONE:
        disturb(world, world.mobjs[world.sector_nodes[node].mobj])
        node = world.sector_nodes[node].next_mobj


@inlined
def _thing_height_clip(world: LiveWorld, mobj: Mobj) -> bool:
    """Doom's P_ThingHeightClip. The heights are those of a real test, which may have ended early."""
    was_on_floor, probe = mobj.z == mobj.floorz, world.scratch.probe
    check_position(world, mobj, mobj.x, mobj.y)
    mobj.floorz, mobj.ceilingz, mobj.dropoffz = probe.floorz, probe.ceilingz, probe.dropoffz
    if was_on_floor:
        mobj.z = mobj.floorz
        if mobj.intflags & MIF_FALLING and mobj.gear >= MAXGEAR:
            mobj.gear = 0
    elif i32(mobj.z + mobj.height) > mobj.ceilingz:
        mobj.z = mobj.ceilingz - mobj.height
    return i32(mobj.ceilingz - mobj.floorz) >= mobj.height


@kernel
def _spray(world: LiveWorld, blood: Mobj, axis: int) -> int:
    first = random_for(world, 4 * identity_of(blood) + 2 * axis, Pr.crush)
    return first - random_for(world, 4 * identity_of(blood) + 2 * axis + 1, Pr.crush) << BLOOD_SHIFT


@inlined
def _crush(world: LiveWorld, mobj: Mobj) -> None:
    damage_mobj(world, mobj, NONE, NONE, CRUSH_DAMAGE)
    blood = spawn_mobj(world, MT.BLOOD.value, mobj.x, mobj.y)
    blood.z = mobj.z + quotient(mobj.height, 2)
    blood.momx = _spray(world, blood, 0)
    blood.momy = _spray(world, blood, 1)


@kernel
def _refresh_thing(world: LiveWorld, mobj: Mobj) -> None:
    """Doom's PIT_ChangeSector."""
    disturb(world, mobj)
    if _thing_height_clip(world, mobj):
        return
    if mobj.health <= 0:
        set_mobj_state(world, mobj, S_GIBS)
        mobj.flags &= ~MF_SOLID
        mobj.radius = mobj.height = 0
        note_new_radius(world, mobj)
    elif mobj.flags & MF_DROPPED:
        remove_mobj(world, mobj)
    elif mobj.flags & MF_TOUCHY and (mobj.intflags & MIF_ARMED or is_sentient(world, mobj)):
        damage_mobj(world, mobj, NONE, NONE, mobj.health)
    elif mobj.flags & MF_SHOOTABLE:
        world.scratch.nofit = True
        if world.scratch.crushchange and world.tic & 3 == 0:
            _crush(world, mobj)


@inlined
def _refresh_blocks(world: LiveWorld, sector: int) -> None:
    """Doom refreshes every mobj in the blocks round the sector, whether or not it touches the sector."""
    box, everywhere = world.live_sectors[sector], Footprint(NONE, 0, 0, FAR + 1)
    for column in range(box.first_column, box.end_column):
        for row in range(box.first_row, box.end_row):
            index = next_in_block(world, column, row, NEWEST, everywhere)
            while index != NONE:
                _refresh_thing(world, world.mobjs[index])
                index = next_after(world, index, everywhere)
    disturb_sector(world, sector)  # A wide corpse can feel the torque of a ledge from beyond those blocks.


@kernel
def _refresh_touching(world: LiveWorld, sector: int) -> None:
    """Boom's P_CheckSector. It starts again from the head of the list whenever the list may have changed."""
    nodes, node = world.sector_nodes, world.touching[sector]
    while node != NONE:
        nodes[node].visited, node = False, nodes[node].next_mobj
    node = world.touching[sector]
    while node != NONE and world.overflow == 0:
        stamp, spawned, free_node = world.stamp, world.spawned, world.free_node
        if not nodes[node].visited:
            nodes[node].visited = True
            mobj = world.mobjs[nodes[node].mobj]
            disturb(world, mobj)
            if not mobj.flags & MF_NOBLOCKMAP:
                _refresh_thing(world, mobj)
        is_unchanged = world.stamp == stamp and world.spawned == spawned and world.free_node == free_node
        node = nodes[node].next_mobj if is_unchanged else world.touching[sector]


@kernel
def _put_plane(world: LiveWorld, mover: Mover, is_floor: bool, height: int, crushes: bool) -> bool:
    """Sets a plane's height and refreshes the mobjs. Says whether any is stuck."""
    if not is_floor:
        world.sectors[mover.sector].ceiling = height
    else:
        world.sectors[mover.sector].floor = height
        if world.live_sectors[mover.sector].controls_water:
            disturb_all(world)
    world.scratch.nofit, world.scratch.crushchange = False, crushes
    if world.rules.planes_move_as_in_doom:
        _refresh_blocks(world, mover.sector)
    else:
        _refresh_touching(world, mover.sector)
    return world.scratch.nofit


@kernel
def move_plane(world: LiveWorld, mover: Mover, is_floor: bool, direction: int, goal: int) -> Result:
    """Doom's T_MovePlane. A plane arrives only when a step would pass its goal, even if it must then go back."""
    sector, is_as_in_doom = world.sectors[mover.sector], world.rules.planes_move_as_in_doom
    is_closing = is_floor == (direction == UP)
    if is_closing and not is_as_in_doom:
        goal = min(goal, sector.ceiling) if is_floor else max(goal, sector.floor)
    crushes = mover.crushes and (is_closing or mover.effect == Effect.FLOOR)
    before = plane_height(world, mover.sector, is_floor)
    after = i32(before + direction * mover.speed)
    arrives = direction * (after - goal) > 0
    if not _put_plane(world, mover, is_floor, goal if arrives else after, crushes):
        return Result.ARRIVED if arrives else Result.MOVED
    if not arrives:
        if not (is_closing or (is_floor and is_as_in_doom)):
            return Result.MOVED
        if is_closing and crushes and (not is_floor or (is_as_in_doom and not mover.is_undone_though_crushing)):
            return Result.BLOCKED
    _put_plane(world, mover, is_floor, before, crushes)
    return Result.ARRIVED if arrives else Result.BLOCKED


@kernel
def set_planes(world: LiveWorld, sector: int, floor: int, ceiling: int) -> None:
    """Puts a sector's planes at new heights at once, and refreshes the mobjs that touch it. INT_MIN leaves a plane."""
    open_sector(world, sector)
    disturb_all(world)
    if floor != INT_MIN:
        world.sectors[sector].floor = floor
    if ceiling != INT_MIN:
        world.sectors[sector].ceiling = ceiling
    world.scratch.crushchange = False
    _refresh_touching(world, sector)
