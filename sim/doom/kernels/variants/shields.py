"""Moves that a thing turns aside: a missile by a shield, and a slide by anything."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel
from ....jit.primitives import i32
from ...fixed import ANGLE_45, FRACUNIT
from ...state import Mobj, World
from ..arithmetic import bearing_to, polar
from ..chance import Purpose, roll
from ..horizontal import rebound
from .passers import slide_along_thing

SHIELD_ARC = 45  # either side, in 256ths of a turn


@kernel
def _is_deflected(world: World, missile: Mobj, bearer: Mobj) -> bool:
    angle = bearing_to(world, bearer, missile)
    if abs(i32(angle - bearer.angle)) >> 24 > SHIELD_ARC:
        return False
    missile.angle = angle + (ANGLE_45 if roll(world, missile, Purpose.DEFLECTION) < 128 else -ANGLE_45)
    missile.momx, missile.momy = polar(world, world.kinds[missile.kind].speed * FRACUNIT >> 1, missile.angle)
    missile.target = bearer.index
    return True


@inlined
def glance_off_things(world: World, mobj: Mobj, dx: int, dy: int) -> bool:
    blocker = world.scratch.probe.blocker
    if blocker != NONE and mobj.slides and world.rules.players_climb_things:
        slide_along_thing(world, mobj, dx, dy)
        return True
    if blocker != NONE and mobj.is_missile and world.mobjs[blocker].is_shielded:
        if _is_deflected(world, mobj, world.mobjs[blocker]):
            return False
    rebound(world, mobj)
    return not mobj.is_removed
