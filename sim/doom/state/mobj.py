"""A mobj, and the records that say where it is."""

import ctypes
from typing import Annotated

from ...jit.structs import Angle, Bits, Byte, Flag, Int, Long, Row16, Struct, struct

SEATS_IN_A_BUCKET = 16


@struct
class Mobj(Struct):
    """The engine's mobj_t. Its place in the blockmap, its tallies and the short cuts' caches are kept beside it."""

    x: Long  # It wraps at 32 bits on a map, and never on the endless floor.
    y: Long
    z: Int
    momx: Int
    momy: Int
    momz: Int
    flags: Bits
    intflags: Bits
    radius: Int
    height: Int
    floorz: Int  # These three come from its last successful move.
    ceilingz: Int
    dropoffz: Int
    sector: Int  # This is the sector at its centre.

    index: Int  # This is its slot in the pool, which another mobj may take after it.
    label: Int  # This is its row in the results, if it has one.
    thinker: Int  # This is its place in the list of thinkers.
    player: Int
    type: Int  # This is its row of `World.mobjinfo`.
    state: Int
    tics: Int
    health: Int
    angle: Angle
    target: Int  # A missile's target is its shooter.
    touching: Int  # This is the first `SectorNode` of the sectors that it touches.
    surface: Int  # Raven's games feel only one floor at a time, which is this sector's.
    friction: Int  # Boom stores these two for a player.
    movefactor: Int
    flags2: Bits
    serial: Int  # So many mobjs were spawned before it.

    tracer: Int
    lastenemy: Int
    next_doll: Int  # A player's mobj and its voodoo dolls are chained by this.
    spawnpoint: Int  # This is the row of `World.spawns` that it came from.
    reactiontime: Int
    movecount: Int  # It takes so many more steps before it picks another direction.
    threshold: Byte  # It takes no other target for so many more actions.
    pursuecount: Byte  # It reviews its target after so many more actions.
    strafecount: Byte
    movedir: Byte
    lastlook: Byte  # If this is 1, its next search for the player fails.
    gear: Byte  # The higher this is, the weaker MBF's torque.


@struct
class BlockLink(Struct):
    """A mobj's place in the blockmap. It stands for the engine's bnext and bprev."""

    x: Long  # It was last linked here, which is nearly always where it is.
    y: Long
    stamp: Long  # A block's list runs from the highest stamp to the lowest.
    column: Int  # These give its block, or the last that it was in.
    row: Int
    bucket: Int
    seat: Byte
    touches_lines: Flag


@struct
class Bucket(Struct):
    """Some mobjs of the blocks that share a hash, laid out so that SIMD can test them at once."""

    x: Row16  # These are the low 32 bits.
    y: Row16
    radius: Row16
    mobj: Row16
    taken: Int  # This has a bit for each seat.
    next: Int
    padding: Annotated[int, ctypes.c_byte * 56]  # This makes every row one cache line.


@struct
class SectorNode(Struct):
    """Boom's msecnode_t: one mobj touches one sector. It is in a list for each of the two."""

    sector: Int
    mobj: Int
    next_sector: Int  # This leads on through the mobj's list, or through the free nodes.
    next_mobj: Int  # These two lead through the sector's list, which only a world with moving planes keeps.
    previous_mobj: Int
    visited: Flag
    stamp: Long  # This is `World.stamp` as it was when the two first touched.
