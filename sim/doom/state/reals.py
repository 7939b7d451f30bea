"""The records of a port whose lengths are doubles. They are still scaled by 65536, which loses nothing."""

import ctypes
from typing import Annotated, Any

from ...jit.structs import Int, Table, struct
from .fleet import LANES_IN_A_TILE, Tile
from .mobjs import Mobj
from .script import Event, Spawn
from .world import World
from .xg import XgWorld

Double = Annotated[Any, ctypes.c_double]  # Any, so that kernels written for integers take it
Doubles = Annotated[Table[Double], ctypes.c_double * LANES_IN_A_TILE]


@struct
class RealMobj(Mobj):
    x: Double
    y: Double
    z: Double
    momx: Double
    momy: Double
    momz: Double
    linked_x: Double
    linked_y: Double
    tallied_x: Double
    tallied_y: Double
    tallied_z: Double
    top_z: Double
    take_off_z: Double
    longest_fall: Double
    perch: Int  # the thing that it is on


@struct
class RealTile(Tile):
    forward: Doubles  # the thrust itself, in map units
    side: Doubles
    friction: Doubles
    slowest: Doubles  # at or below which it stops
    push_x: Doubles
    push_y: Doubles
    gravity: Doubles
    first_x: Doubles  # positions count from the origin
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


REAL_RECORDS: dict[type, type] = {Mobj: RealMobj, Tile: RealTile, Spawn: RealSpawn, Event: RealEvent, World: XgWorld}
