"""The short cuts for ZDoom, which has no cap on speed, and a table of sines that reaches 1."""

from ....batch.values import NEVER, NONE
from ....jit.compiler import inlined, usual
from ....jit.lanes import Lanes, Mask, load, maximum, where
from ....jit.primitives import fixed_mul
from ....jit.structs import Table
from ...fast.simd_pack import pack_controls, pack_effort
from ...fast.simd_tics import NO_BOOST, cosine_and_sine
from ...fixed import ANGLE_45, ANGLE_90, FRACUNIT, INT_MAX
from ...play.fixed_math import has_xy_momentum
from ...play.movement.xy_movement import MAXMOVE, SPLIT_SPEED
from ...play.player.think import Effort, full_effort
from ...state.caches import Tile
from ...state.flags import MF_MISSILE, MF_NOGRAVITY, MIF_ONMOBJ
from ...state.mobj import Mobj
from ...state.player import Player
from ...state.world import World
from ..shared.flight import stays_grounded
from ..shared.jumping import has_footing, wants_to_jump
from .z_movement import sector_gravity

FASTEST_LANE = 127 * FRACUNIT
LONGEST_DISTANCE = INT_MAX - 2 * FASTEST_LANE

inexact_cosine_and_sine, pack_controls_as_in_boom = usual(cosine_and_sine), usual(pack_controls)


@inlined
def slides_in_one_sub_step(world: World, mobj: Mobj) -> bool:
    return mobj.radius - FRACUNIT >= SPLIT_SPEED and not world.sectors[mobj.sector].has_conveyor


@inlined
def halt_fast_lanes(tile: Tile, is_live: Mask, momx: Lanes, momy: Lanes, distance: Lanes) -> tuple[Mask, Lanes, Lanes]:
    is_live = is_live & (maximum(abs(momx), abs(momy)) <= load(tile.fastest)) & (distance < LONGEST_DISTANCE)
    return is_live, where(is_live, momx, 0), where(is_live, momy, 0)


@inlined
def _exact_on_axis(value: Lanes, angle_of_sine: Lanes) -> Lanes:
    quarter = (angle_of_sine + ANGLE_45) >> 30
    return where((value & 0xFFFF) == 0, (quarter & 1) * quarter << 16, value)


@inlined
def cosine_and_sine_to_one(finepolar: Table[int], angle: Lanes) -> tuple[Lanes, Lanes]:
    """The low 16 bits do not tell 0 from 1, and ZDoom's table has both."""
    cosines, sines = inexact_cosine_and_sine(finepolar, angle)
    return _exact_on_axis(cosines, angle + ANGLE_90), _exact_on_axis(sines, angle)


@inlined
def _pack_player(world: World, player: Player, mobj: Mobj, tile: Tile, lane: int) -> int:
    """Says for how many tics its command stays as it is."""
    if not stays_grounded(player, mobj) or (player.is_jumping and (player.had_footing or has_footing(mobj))):
        return 0
    if world.rules.walls_can_be_run:
        tile.fastest[lane] = MAXMOVE
    if world.tic < player.thaw_tic:
        pack_effort(tile, lane, Effort(0, 0, 0, 0))
        return player.thaw_tic - world.tic
    if not has_footing(mobj):
        pack_effort(tile, lane, full_effort(player, fixed_mul(world.rules.base_move_factor, world.rules.air_control)))
        tile.boost_above[lane] = NO_BOOST
    elif wants_to_jump(world, player):
        return max(player.jump_tic - world.tic, 0)
    return NEVER


@inlined
def pack_in_still_air(world: World, mobj: Mobj, tile: Tile, lane: int) -> int:
    if mobj.intflags & MIF_ONMOBJ or world.sectors[mobj.sector].has_conveyor:
        return 0
    if mobj.flags & MF_MISSILE and not has_xy_momentum(mobj):
        return 0
    if mobj.z > mobj.floorz and not mobj.flags & MF_NOGRAVITY:
        tile.gravity[lane] = tile.first_gravity[lane] = sector_gravity(world, world.sector_defs[mobj.sector])
    tics = pack_controls_as_in_boom(world, mobj, tile, lane)
    is_sped_up = max(tile.friction[lane], world.rules.air_friction) > FRACUNIT
    tile.fastest[lane] = MAXMOVE if is_sped_up else FASTEST_LANE
    limit = NEVER if mobj.player == NONE else _pack_player(world, world.players[mobj.player], mobj, tile, lane)
    return min(tics, limit)
