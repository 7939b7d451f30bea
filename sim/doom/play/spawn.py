"""Spawning and removing mobjs."""

from ...batch.values import NONE
from ...jit.compiler import inlined, kernel, part
from ...jit.primitives import clear, i32
from ..fixed import FRACUNIT, ORIG_FRICTION, ORIG_FRICTION_FACTOR
from ..level.records import Sector
from ..observe.tallies import begin_tally, mark_position, note_landing
from ..state.flags import MF_FRIEND, MF_MISSILE, MF_SPAWNCEILING, MIF_REMOVED
from ..state.info import S_NULL, MobjInfo
from ..state.mobj import Mobj
from ..state.world import Function, World
from .hooks import disturb
from .map.blockmap_things import note_new_radius
from .map.position import feel_floor, set_thing_position, unset_thing_position
from .random import Pr, p_random
from .thinkers import add_thinker, remove_thinker, spare_slot, take_slot

LEAST_SPACE_ALOFT, LOWEST_ALOFT = 48 * FRACUNIT, 40 * FRACUNIT


@inlined
def info_of(world: World, mobj: Mobj) -> MobjInfo:
    return world.mobjinfo[mobj.type]


@inlined
def set_intflag(mobj: Mobj, flag: int, is_set: bool) -> None:
    mobj.intflags = mobj.intflags | flag if is_set else mobj.intflags & ~flag


@inlined
def is_sentient(world: World, mobj: Mobj) -> bool:
    """MBF's `sentient`: it is alive, and has a state to walk in."""
    return mobj.health > 0 and world.mobjinfo[mobj.type].seestate != S_NULL


@inlined
def is_living(world: World, index: int) -> bool:
    return index != NONE and world.mobjs[index].health > 0


@inlined
def is_friend(mobj: Mobj) -> bool:
    """Says whether the mobj is on the player's side. Before MBF, only players are."""
    return mobj.flags & MF_FRIEND != 0 or mobj.player != NONE


@inlined
def are_friends(one: Mobj, other: Mobj) -> bool:
    return is_friend(one) and is_friend(other)


@part
def update_thinker(world: World, mobj: Mobj) -> None:
    """MBF's P_UpdateThinker, in a family that keeps a list for each side."""


@inlined
def step_height(world: World, mobj: Mobj) -> int:
    return world.rules.missile_step_height if mobj.flags & MF_MISSILE else world.mobjinfo[mobj.type].step_height


@inlined
def blank_mobj(world: World) -> Mobj:
    """Takes a slot from the pool, and clears the records beside it."""
    index = take_slot(world)
    clear(world.mobjs[index])
    clear(world.links[index])
    clear(world.caches[index])
    world.mobjs[index].index, world.links[index].bucket = index, NONE
    return world.mobjs[index]


@kernel
def create_mobj(world: World, kind: int, label: int) -> Mobj:
    """The first half of P_SpawnMobj. The mobj is nowhere until `place_mobj` is called.

    If a pool has overflowed, the mobj is made as one that has been removed already.
    """
    mobj, info = blank_mobj(world), world.mobjinfo[kind]
    mobj.type, mobj.label, mobj.serial = kind, label, world.spawned
    world.spawned += 1
    mobj.radius, mobj.height, mobj.health = info.radius, info.height, info.spawnhealth
    if info.doom_height != 0 and world.rules.things_have_doom_heights:
        mobj.height = info.doom_height
    mobj.flags, mobj.flags2, mobj.intflags = info.flags, info.flags2, info.intflags
    mobj.state, mobj.tics, mobj.reactiontime = info.spawnstate, world.states[info.spawnstate].tics, info.reactiontime
    mobj.player = mobj.target = mobj.tracer = mobj.lastenemy = mobj.next_doll = mobj.spawnpoint = mobj.touching = NONE
    mobj.friction, mobj.movefactor = ORIG_FRICTION, ORIG_FRICTION_FACTOR
    mobj.lastlook = p_random(world, mobj, Pr.lastlook) % world.rules.first_search_odds
    mobj.thinker = NONE if mobj.index == spare_slot(world) else add_thinker(world, Function.MOBJ, mobj.index)
    if mobj.thinker == NONE:
        mobj.intflags |= MIF_REMOVED
    update_thinker(world, mobj)
    begin_tally(world, mobj)
    return mobj


@inlined
def _spawn_height(world: World, mobj: Mobj, sector: Sector) -> int:
    space = sector.ceiling - sector.floor - mobj.height
    if info_of(world, mobj).spawns_aloft and space > LEAST_SPACE_ALOFT:
        rise = i32((space - LOWEST_ALOFT) * p_random(world, mobj, Pr.spawnfloat)) >> 8
        return sector.floor + LOWEST_ALOFT + rise
    return sector.floor + space if mobj.flags & MF_SPAWNCEILING else sector.floor


@kernel
def place_mobj(world: World, mobj: Mobj, x: int, y: int) -> None:
    """The second half of P_SpawnMobj. It puts the mobj on the floor or the ceiling at its centre, with no test."""
    mobj.x, mobj.y = x, y
    set_thing_position(world, mobj, x, y)
    note_new_radius(world, mobj)
    sector = world.sectors[mobj.sector]
    mobj.floorz, mobj.ceilingz = sector.floor, sector.ceiling
    mobj.dropoffz = 0 if world.rules.drop_starts_at_zero else sector.floor
    mobj.z = sector.floor if world.level.is_endless else _spawn_height(world, mobj, sector)
    mobj.surface = mobj.sector
    feel_floor(world, mobj, mobj.sector)
    mark_position(world, mobj)


@kernel
def spawn_mobj(world: World, kind: int, x: int, y: int) -> Mobj:
    """Doom's P_SpawnMobj, for a mobj that has no row in the results."""
    mobj = create_mobj(world, kind, NONE)
    place_mobj(world, mobj, x, y)
    return mobj


@kernel
def spawn_mobj_at(world: World, kind: int, x: int, y: int, z: int) -> Mobj:
    mobj = spawn_mobj(world, kind, x, y)
    mobj.z = z
    return mobj


@part
def forget_mobj(world: World, mobj: Mobj) -> None:
    """This is what a port does to the references to a mobj that it has just removed."""


@kernel
def remove_mobj(world: World, mobj: Mobj) -> None:
    """Doom's P_RemoveMobj."""
    if mobj.intflags & MIF_REMOVED:
        return
    disturb(world, mobj)
    unset_thing_position(world, mobj)
    note_landing(world, mobj)
    mobj.intflags |= MIF_REMOVED
    remove_thinker(world, mobj.thinker)
    world.removed_mobjs += mobj.label == NONE
    forget_mobj(world, mobj)
