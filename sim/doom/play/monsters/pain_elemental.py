"""Spitting a lost soul: Doom's A_PainShootSkull."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel
from ....jit.primitives import quotient, span
from ...fixed import ANGLE_90, FRACUNIT
from ...info.doom import MT
from ...level.records import Line
from ...state.flags import MIF_REMOVED
from ...state.game import GameWorld
from ...state.mobj import Mobj
from ..combat.damage import FATAL_DAMAGE, a_fall, damage_mobj
from ..fixed_math import polar, wrapped
from ..map.blockmap_lines import bundles_at, column_of, row_of
from ..map.sides import point_on_line_side
from ..map.try_move import try_move
from ..spawn import info_of, spawn_mobj_at
from .attacks import a_skull_attack
from .sides import file_by_side, take_side_of

MOST_SOULS = 20


@inlined
def _soul_count(world: GameWorld) -> int:
    count = 0
    for mobj in span(world.mobjs, 0, world.mobjs_used):
        count += mobj.type == MT.SKULL and not mobj.intflags & MIF_REMOVED
    return count


@kernel
def _is_between(world: GameWorld, line: Line, mobj: Mobj, x: int, y: int) -> bool:
    """Boom's PIT_CrossLine."""
    if line.is_two_sided and not (line.is_impassable or line.blocks_monsters):
        return False
    if (
        min(mobj.x, x) > line.right
        or max(mobj.x, x) < line.left
        or min(mobj.y, y) > line.top
        or max(mobj.y, y) < line.bottom
    ):
        return False
    return point_on_line_side(world, line, mobj.x, mobj.y) != point_on_line_side(world, line, x, y)


@inlined
def _has_wall_between(world: GameWorld, mobj: Mobj, x: int, y: int) -> bool:
    """Boom's Check_Sides."""
    level = world.level
    last_row = min(row_of(world, max(mobj.y, y)), level.rows - 1)
    for column in range(
        max(column_of(world, min(mobj.x, x)), 0), min(column_of(world, max(mobj.x, x)) + 1, level.columns)
    ):
        for row in range(max(row_of(world, min(mobj.y, y)), 0), last_row + 1):
            for bundle in bundles_at(level, column, row):
                for index in bundle.line:
                    if index != NONE and _is_between(world, level.lines[index], mobj, x, y):
                        return True
    return False


@kernel
def shoot_skull(world: GameWorld, mobj: Mobj, angle: int) -> None:
    if world.rules.souls_are_limited and _soul_count(world) > MOST_SOULS:
        return
    radii = info_of(world, mobj).radius + world.mobjinfo[MT.SKULL.value].radius
    dx, dy = polar(world, 4 * FRACUNIT + quotient(3 * radii, 2), angle)
    x, y, is_careful = wrapped(world, mobj.x + dx), wrapped(world, mobj.y + dy), not world.rules.souls_pass_walls
    if is_careful and _has_wall_between(world, mobj, x, y):
        return
    soul = spawn_mobj_at(world, MT.SKULL.value, x, y, mobj.z + 8 * FRACUNIT)
    has_room = not is_careful or soul.floorz <= soul.z <= soul.ceilingz - soul.height
    if has_room:
        take_side_of(soul, mobj)
        file_by_side(world, soul)
    if not (has_room and try_move(world, soul, 0, 0, True)):
        damage_mobj(world, soul, mobj.index, mobj.index, FATAL_DAMAGE)
        return
    soul.target = mobj.target
    if soul.target != NONE:
        a_skull_attack(world, soul)


@inlined
def a_pain_die(world: GameWorld, mobj: Mobj) -> None:
    a_fall(world, mobj)
    for quarters in range(1, 4):
        shoot_skull(world, mobj, mobj.angle + quarters * ANGLE_90)
