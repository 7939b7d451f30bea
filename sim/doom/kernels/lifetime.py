"""Creating and removing mobjs."""

from ...batch.values import NEVER, NONE
from ...jit.compiler import inlined, kernel, part
from ...jit.primitives import clear, copy, i32
from ..fixed import FRACUNIT, NORMAL_FRICTION, NORMAL_MOVE_FACTOR
from ..level.records import Sector
from ..state import Mobj, World
from .chance import Purpose, roll
from .frames import go_idle
from .linking import feel_floor, put_at
from .neighbours import is_tangible, unseat
from .solitude import forget_gaps
from .tally import end_flight, mark_position

LEAST_SPACE_ALOFT, LOWEST_ALOFT = 48 * FRACUNIT, 40 * FRACUNIT


@kernel
def create(world: World, kind: int, label: int) -> Mobj:
    """A mobj that is nowhere yet. Slots are never reused, so a removed target keeps its last values."""
    mobj = world.mobjs[world.mobj_count]
    clear(mobj)
    copy(mobj, world.kinds[kind])
    mobj.index, mobj.kind, mobj.label = world.mobj_count, kind, label
    mobj.player = mobj.target = mobj.last_enemy = mobj.bucket = mobj.goal_tic = mobj.next_doll = NONE
    mobj.stored_friction, mobj.stored_move_factor = NORMAL_FRICTION, NORMAL_MOVE_FACTOR
    if mobj.is_missile:
        mobj.step_height = world.rules.missile_step_height
    mobj.air_since, mobj.top_z = NEVER, -NEVER
    mobj.rest_tic = mobj.coast_tic = world.tic
    world.mobj_count += 1
    world.widest = max(world.widest, mobj.radius)
    if label != NONE:
        world.labelled[label] = mobj.index
    go_idle(world, mobj)
    return mobj


@inlined
def _spawn_height(world: World, mobj: Mobj, sector: Sector) -> int:
    kind, space = world.kinds[mobj.kind], sector.ceiling - sector.floor - mobj.height
    if kind.spawns_aloft and space > LEAST_SPACE_ALOFT:
        rise = i32((space - LOWEST_ALOFT) * roll(world, mobj, Purpose.SPAWN_HEIGHT)) >> 8
        return sector.floor + LOWEST_ALOFT + rise
    return sector.floor + space if kind.hangs else sector.floor


@kernel
def place(world: World, mobj: Mobj, x: int, y: int) -> None:
    """Puts a new mobj in the sector at its centre, with no test."""
    put_at(world, mobj, x, y)
    if is_tangible(mobj):
        forget_gaps(world)
    sector = world.sectors[mobj.sector]
    mobj.floorz, mobj.ceilingz = sector.floor, sector.ceiling
    mobj.dropoffz = 0 if world.rules.drop_starts_at_zero else sector.floor
    mobj.z = sector.floor if world.level.is_endless else _spawn_height(world, mobj, sector)
    mobj.surface = mobj.sector
    feel_floor(world, mobj, mobj.sector)
    mark_position(mobj)


@part
def remove(world: World, mobj: Mobj) -> None:
    unseat(world, mobj)
    end_flight(world, mobj)
    mobj.is_removed, mobj.is_cruising, mobj.due = True, False, NEVER


@inlined
def is_sentient(world: World, mobj: Mobj) -> bool:
    return mobj.health > 0 and (mobj.player != NONE or world.kinds[mobj.kind].walk_frame != NONE)


@inlined
def is_living(world: World, index: int) -> bool:
    return index != NONE and world.mobjs[index].health > 0
