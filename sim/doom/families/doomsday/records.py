"""Doomsday's records, whose lengths are doubles. They are still scaled by 65536, which loses nothing."""

import ctypes
from typing import Annotated, Any

from ....jit.structs import Long, Table, struct
from ...state.caches import LANES_IN_A_TILE, Tile
from ...state.mobj import Mobj
from ...state.script import Event, Spawn
from ...state.tally import Tally
from ...state.world import World
from .xg_records import XgWorld

Double = Annotated[Any, ctypes.c_double]  # It is typed as Any, so that kernels written for integers take it.
Doubles = Annotated[Table[Double], ctypes.c_double * LANES_IN_A_TILE]


@struct
class RealMobj(Mobj):
    x: Double
    y: Double
    z: Double
    momx: Double
    momy: Double
    momz: Double
    onmobj: Long  # It stands on this thing.


@struct
class RealTally(Tally):
    x: Double
    y: Double
    z: Double
    top_z: Double
    take_off_z: Double
    longest_fall: Double


@struct
class RealTile(Tile):
    forward: Doubles  # These two are the thrust itself, in map units.
    side: Doubles
    friction: Doubles
    slowest: Doubles  # The mobj stops at or below this speed.
    push_x: Doubles
    push_y: Doubles
    gravity: Doubles
    first_x: Doubles  # Positions count from the origin.
    first_y: Doubles
    first_z: Doubles
    first_momx: Doubles
    first_momy: Doubles
    first_momz: Doubles
    x: Doubles
    y: Doubles
    z: Doubles
    momx: Doubles
    momy: Doubles
    momz: Doubles
    top_z: Doubles


@struct
class RealSpawn(Spawn):
    x: Double
    y: Double
    z: Double
    momx: Double
    momy: Double
    momz: Double


@struct
class RealEvent(Event):
    z: Double
    momx: Double
    momy: Double
    momz: Double


REAL_RECORDS: dict[type, type] = {
    Mobj: RealMobj,
    Tally: RealTally,
    Tile: RealTile,
    Spawn: RealSpawn,
    Event: RealEvent,
    World: XgWorld,
}
