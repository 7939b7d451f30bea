"""Winds and currents that reach a flying player too, and point pushers that always fall off evenly."""

from ....batch.values import NONE
from ....jit.compiler import inlined
from ...level.records import PointPusher
from ...state import Mobj, World
from ..lifetime import is_sentient


@inlined
def feels_flows_aloft(world: World, mobj: Mobj) -> bool:
    return mobj.player != NONE and world.rules.allow_pushers


@inlined
def feels_points_alive_or_playing(world: World, mobj: Mobj) -> bool:
    if not (world.rules.allow_pushers and world.rules.point_pushers_move_monsters):
        return world.rules.allow_pushers and mobj.player != NONE
    return (mobj.is_shootable or is_sentient(world, mobj)) and not mobj.is_flying


@inlined
def linear_strength(world: World, pusher: PointPusher, dx: int, dy: int, linear: int) -> int:
    return linear
