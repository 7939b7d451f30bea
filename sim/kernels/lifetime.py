"""Creating and removing mobjs."""

from ..jit.compiler import inlined, kernel
from ..jit.primitives import clear, copy
from ..units import NEVER, NONE
from ..worlds.records import Mobj, World
from .frames import go_idle
from .linking import put_at
from .neighbours import unseat
from .tally import end_flight, mark_position


@kernel
def create(world: World, kind: int, label: int) -> Mobj:
    """A mobj that is nowhere yet. Slots are never reused, so a removed target keeps its last values."""
    mobj = world.mobjs[world.mobj_count]
    clear(mobj)
    copy(mobj, world.kinds[kind])
    mobj.index, mobj.kind, mobj.label = world.mobj_count, kind, label
    mobj.player = mobj.target = mobj.last_enemy = mobj.bucket = NONE
    mobj.air_since = NEVER
    mobj.rest_tic = mobj.coast_tic = world.tic
    world.mobj_count += 1
    world.widest = max(world.widest, mobj.radius)
    if label != NONE:
        world.labelled[label] = mobj.index
    go_idle(world, mobj)
    return mobj


@kernel
def place(world: World, mobj: Mobj, x: int, y: int) -> None:
    """Puts a new mobj on the floor, or under the ceiling, of the sector at its centre."""
    put_at(world, mobj, x, y)
    sector = world.sectors[mobj.sector]
    mobj.floorz = mobj.dropoffz = sector.floor
    mobj.ceilingz = sector.ceiling
    mobj.z = sector.ceiling - mobj.height if world.kinds[mobj.kind].hangs else sector.floor
    mark_position(mobj)


@kernel
def remove(world: World, mobj: Mobj) -> None:
    unseat(world, mobj)
    end_flight(world, mobj)
    mobj.is_removed, mobj.due = True, NEVER


@inlined
def is_sentient(world: World, mobj: Mobj) -> bool:
    return mobj.health > 0 and (mobj.player != NONE or world.kinds[mobj.kind].walk_frame != NONE)


@inlined
def is_living(world: World, index: int) -> bool:
    return index != NONE and world.mobjs[index].health > 0
