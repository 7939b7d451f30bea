"""The height of the player's eye: Doom's P_CalcHeight.

It decides whether Boom's wind reaches a player in deep water, and its bob decides how soon a weapon is lowered. So only
worlds with `Setup.needs_view` keep all of it.
In Strife, the eye's height and speed also decide when a player can jump.
"""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel
from ....jit.primitives import fixed_mul, i32, quotient
from ...fixed import ANGLE_90, FRACUNIT, ORIG_FRICTION, ORIG_FRICTION_FACTOR
from ...state.flags import MIF_DOLL, MIF_FLY
from ...state.mobj import Mobj
from ...state.player import Player
from ...state.world import World
from ..fixed_math import ANGLETOFINESHIFT, polar, sine

VIEWHEIGHT = 41 * FRACUNIT
DEAD_VIEWHEIGHT = 6 * FRACUNIT
HEADROOM = 4 * FRACUNIT
MAXBOB = 16 * FRACUNIT
FLYING_BOB = FRACUNIT // 2
BOB_TICS = 20
RECOVERY = FRACUNIT // 4
HARD_LANDING = 8  # A landing is hard after so many tics of gravity.


@inlined
def has_view(world: World, mobj: Mobj) -> bool:
    return world.setup.needs_view and mobj.player != NONE and not mobj.intflags & MIF_DOLL


@kernel
def thrust_bob(world: World, player: Player, friction: int, move_factor: int, control: int) -> None:
    """MBF's P_Bob. Ice does not weaken it. `control` is the fraction of its thrust that the player has."""
    factor = fixed_mul(move_factor if friction < ORIG_FRICTION else ORIG_FRICTION_FACTOR, control)
    angle = world.mobjs[player.mobj].angle
    forward_x, forward_y = polar(world, player.forward * factor, angle)
    side_x, side_y = polar(world, player.side * factor, angle - ANGLE_90)
    player.bob_momx += forward_x + side_x
    player.bob_momy += forward_y + side_y


@kernel
def damp_bob(player: Player, friction: int) -> None:
    player.bob_momx, player.bob_momy = fixed_mul(player.bob_momx, friction), fixed_mul(player.bob_momy, friction)


@kernel
def limit_bob_to_slide(player: Player, mobj: Mobj) -> None:
    if abs(player.bob_momx) > abs(mobj.momx):
        player.bob_momx = mobj.momx
    if abs(player.bob_momy) > abs(mobj.momy):
        player.bob_momy = mobj.momy


@kernel
def smooth_step_up(player: Player, mobj: Mobj) -> None:
    """The eye lags behind a body that a step lifts."""
    if mobj.z < mobj.floorz:
        player.viewheight -= mobj.floorz - mobj.z
        player.deltaviewheight = (VIEWHEIGHT - player.viewheight) >> 3


@kernel
def squat_after_landing(player: Player, mobj: Mobj, gravity: int) -> None:
    if mobj.momz < -HARD_LANDING * gravity:
        player.deltaviewheight = mobj.momz >> 3


@kernel
def recover_viewheight(player: Player) -> None:
    player.viewheight += player.deltaviewheight
    if player.viewheight > VIEWHEIGHT:
        player.viewheight, player.deltaviewheight = VIEWHEIGHT, 0
    if player.viewheight < VIEWHEIGHT // 2:
        player.viewheight, player.deltaviewheight = VIEWHEIGHT // 2, max(player.deltaviewheight, 1)
    if player.deltaviewheight != 0:
        player.deltaviewheight = 1 if player.deltaviewheight == -RECOVERY else player.deltaviewheight + RECOVERY


@kernel
def bob_of(world: World, player: Player, mobj: Mobj) -> int:
    """Gives the engine's player->bob."""
    rules = world.rules
    if not rules.view_bobs:
        return 0
    if mobj.intflags & MIF_FLY and not player.onground:
        return FLYING_BOB
    momx, momy = (player.bob_momx, player.bob_momy) if rules.view_has_own_momentum else (mobj.momx, mobj.momy)
    is_damped = rules.ice_damps_view_bob and mobj.friction > ORIG_FRICTION
    return min(i32(fixed_mul(momx, momx) + fixed_mul(momy, momy)) >> 2, MAXBOB >> 2 if is_damped else MAXBOB)


@kernel
def calc_height(world: World, player: Player, mobj: Mobj) -> None:
    bobs = player.onground or world.rules.view_bobs_in_air
    if player.is_dead:
        player.viewheight, player.deltaviewheight = max(player.viewheight - FRACUNIT, DEAD_VIEWHEIGHT), 0
    elif bobs:
        recover_viewheight(player)
    phase = sine(world, quotient(world.tic * world.rules.bob_cycle, BOB_TICS) << ANGLETOFINESHIFT)
    player.bob = bob_of(world, player, mobj)
    height = player.viewheight + fixed_mul(player.bob >> 1, phase) if bobs else VIEWHEIGHT
    player.viewz = min(mobj.z + height, mobj.ceilingz - HEADROOM)
