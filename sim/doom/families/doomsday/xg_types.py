"""A sector's XG type: Doomsday's XS_Friction, XS_Gravity and XS_SetSectorType."""

import math

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel
from ....jit.primitives import single
from ...fixed import ANGLE_MASK, FRACUNIT
from ...observe.tallies import code_of
from ...observe.unknowns import end_run, has_unknowns, meet_where_they_stand
from ...play.fixed_math import point_to_angle
from ...state.flags import MF_COUNTKILL, MF_MISSILE
from ...state.mobj import Mobj
from ...state.tally import Cause
from .xg_records import CHAINS_OF_A_SECTOR, Who, XgWorld


@inlined
def xg_type_of(world: XgWorld, sector: int) -> int:
    return world.xg_sectors[sector].sector_type if len(world.xg_sectors) > 0 else NONE


@inlined
def xg_friction(world: XgWorld, sector: int) -> float:
    index = xg_type_of(world, sector)
    if index != NONE and world.sector_types[index].has_friction:
        return world.sector_types[index].friction
    own = world.sectors[sector]
    return world.sector_defs[sector].real_friction if own.has_friction else world.rules.base_friction / FRACUNIT


@inlined
def xg_gravity(world: XgWorld, sector: int) -> float:
    index, percentage = xg_type_of(world, sector), world.rules.gravity_percentage
    if index != NONE and world.sector_types[index].has_gravity:
        return world.sector_types[index].gravity * (1.0 if percentage == NONE else percentage / 100) * FRACUNIT
    return (world.rules.level_gravity if percentage == NONE else percentage / 100) * FRACUNIT


@inlined
def who_is(world: XgWorld, mobj: Mobj) -> int:
    if mobj.player != NONE:
        return Who.PLAYER.value
    is_kill = mobj.flags & MF_COUNTKILL != 0
    return (
        Who.OTHER.value | (Who.MONSTER.value if is_kill else 0) | (Who.MISSILE.value if mobj.flags & MF_MISSILE else 0)
    )


@kernel
def _degrees_of_tagged_line(world: XgWorld, sector: int, tag: int) -> float:
    for line in world.level.lines:
        if line.tag == tag and (line.front == sector or line.back == sector):
            return single(single(single(point_to_angle(world, line.dx, line.dy)) / single(ANGLE_MASK)) * 360)
    return 0.0


@kernel
def forget_xg_sector(world: XgWorld, sector: int) -> None:
    """XG would move this sector's planes, which is not simulated."""
    if has_unknowns(world) and world.unknown_sectors[sector] == 0:
        world.unknown_sectors[sector] = code_of(Cause.XG_TYPE, 0)
        meet_where_they_stand(world)


@inlined
def end_run_for_xg(world: XgWorld) -> None:
    if has_unknowns(world):
        end_run(world, code_of(Cause.XG_TYPE, 0))


@kernel
def set_xg_type(world: XgWorld, sector: int, index: int) -> None:
    """Discards all that the sector's old type had counted and timed."""
    state = world.xg_sectors[sector]
    state.sector_type, world.xg.has_new_types = index, True
    if index == NONE:
        return
    for chain in range(CHAINS_OF_A_SECTOR):
        state.counts[chain], state.due[chain] = world.chains[index * CHAINS_OF_A_SECTOR + chain].count, NONE
    kind = world.sector_types[index]
    if kind.moves_planes:
        forget_xg_sector(world, sector)
    if kind.ends_run:
        end_run_for_xg(world)
    degrees = _degrees_of_tagged_line(world, sector, kind.act_tag) if kind.wind_follows_line else kind.wind_angle
    angle = single(math.pi * degrees / 180)
    state.wind_x = single(single(math.cos(angle)) * kind.wind_speed) * FRACUNIT
    state.wind_y = single(single(math.sin(angle)) * kind.wind_speed) * FRACUNIT
    if not state.has_turns:
        state.has_turns, world.xg_turns[world.xg.turn_count] = True, sector
        world.xg.turn_count += 1
