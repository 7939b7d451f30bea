"""A player who starts frozen, has a share of its thrust in the air, swims, and must land before it jumps again."""

from ....batch.values import NEVER, NONE
from ....jit.compiler import inlined, usual
from ....jit.primitives import mul
from ...fixed import FRACUNIT
from ...state import Mobj, Player, Tile, World
from ..arithmetic import FINE_SHIFT, has_horizontal_momentum
from ..attacks import damage
from ..blocks import touched_lines
from ..boarding import board_controls, board_effort
from ..collision import begin_probe, passes_line
from ..gliding import NO_BOOST
from ..horizontal import TOP_SPEED
from ..players import Effort, exert, full_effort
from ..surfaces import grip, look_up_surface
from ..tally import mark_position
from ..view import swing_view
from .buoyancy import gravity_in
from .falls import CRUSHING_DAMAGE
from .flight import LAND, set_flying
from .gentle_flight import stays_grounded
from .jumping import JUMP_DELAY, has_footing, wants_to_jump
from .share_lanes import FASTEST_LANE, is_in_still_air
from .touching import FIRST, next_touched

SWIMMING_JUMP, FLYING_JUMP, FASTEST_CLIMB = 4 * FRACUNIT, 3 * FRACUNIT, 6 * FRACUNIT

board_as_usual = usual(board_controls)


@inlined
def _stomp(world: World, body: Mobj) -> None:
    index, rank = next_touched(world, body, body.x, body.y, body.radius, FIRST)
    while index != NONE:
        other = world.mobjs[index]
        if world.kinds[other.kind].is_monster and other.z <= body.z + body.height and body.z <= other.z + other.height:
            damage(world, other, CRUSHING_DAMAGE, body.index, body.index)
        index, rank = next_touched(world, body, body.x, body.y, body.radius, rank)


@inlined
def _stand_on_whole_box(world: World, body: Mobj) -> None:
    probe = begin_probe(world, body, body.x, body.y)
    for index in touched_lines(world, body.x, body.y, body.radius):
        passes_line(world, body, index, body.x, body.y)
    if body.z == body.floorz:
        body.z = probe.floor
    body.floorz, body.ceilingz, body.dropoffz = probe.floor, probe.ceiling, probe.drop
    mark_position(body)


@inlined
def freeze_players(world: World) -> None:
    for player in world.players:
        body = world.mobjs[player.mobj]
        _stand_on_whole_box(world, body)
        _stomp(world, body)
        player.thaw_tic = world.rules.frozen_tics
        if world.rules.players_start_askew:
            body.angle += 1 << FINE_SHIFT


@inlined
def turn_once_thawed(world: World, player: Player) -> int:
    return player.turn << 16 if world.tic >= player.thaw_tic else 0


@inlined
def _jump(world: World, player: Player, mobj: Mobj) -> None:
    is_ready = not player.is_jumping and world.tic >= player.jump_tic
    if mobj.is_underwater:
        mobj.momz = SWIMMING_JUMP
    elif mobj.is_flying:
        mobj.momz = FLYING_JUMP
    elif world.rules.jumping_is_allowed and has_footing(mobj) and is_ready:
        mobj.momz += world.rules.jump_speed
        mobj.is_on_thing, player.is_jumping, player.jump_tic = False, True, world.tic + JUMP_DELAY


@inlined
def _climb_or_dive(player: Player, mobj: Mobj) -> None:
    if player.fly == LAND:
        set_flying(mobj, False)
    elif player.has_wings or mobj.is_underwater:
        mobj.momz = min(max(2 * player.fly * FRACUNIT, -FASTEST_CLIMB), FASTEST_CLIMB)
        if not mobj.is_underwater:
            set_flying(mobj, True)


@inlined
def obey_once_thawed(world: World, player: Player, mobj: Mobj) -> None:
    if player.is_jumping and player.had_footing and world.tic >= player.jump_tic:
        player.is_jumping = False
    mobj.is_restless |= player.jump != 0 or player.fly != 0 or player.is_jumping or mobj.is_flying
    if world.tic < player.thaw_tic:
        return
    player.had_footing = has_footing(mobj)
    friction, move_factor = look_up_surface(world, mobj)
    move_factor = grip(world, mobj, friction, move_factor)
    share = FRACUNIT if has_footing(mobj) or mobj.is_flying or mobj.is_underwater else world.rules.air_control
    if world.setup.needs_view:
        swing_view(world, player, friction, move_factor, share)
    exert(world, mobj, full_effort(player, mul(move_factor, share)))
    if player.jump:
        _jump(world, player, mobj)
    if player.fly != 0:
        _climb_or_dive(player, mobj)


@inlined
def _board_player(world: World, player: Player, mobj: Mobj, tile: Tile, lane: int) -> int:
    """Says for how many tics its command stays as it is."""
    if not stays_grounded(player, mobj) or (player.is_jumping and (player.had_footing or has_footing(mobj))):
        return 0
    if world.rules.walls_can_be_run:
        tile.fastest[lane] = TOP_SPEED
    if world.tic < player.thaw_tic:
        board_effort(tile, lane, Effort(0, 0, 0, 0))
        return player.thaw_tic - world.tic
    if not has_footing(mobj):
        board_effort(tile, lane, full_effort(player, mul(world.rules.base_move_factor, world.rules.air_control)))
        tile.boost_above[lane] = NO_BOOST
    elif wants_to_jump(world, player):
        return max(player.jump_tic - world.tic, 0)
    return NEVER


@inlined
def board_in_still_air(world: World, mobj: Mobj, tile: Tile, lane: int) -> int:
    if mobj.is_on_thing or not is_in_still_air(world, mobj) or (mobj.is_missile and not has_horizontal_momentum(mobj)):
        return 0
    if mobj.z > mobj.floorz and not mobj.is_weightless:
        tile.gravity[lane] = tile.first_gravity[lane] = gravity_in(world, world.sectors[mobj.sector])
    tics = board_as_usual(world, mobj, tile, lane)
    is_sped_up = max(tile.friction[lane], world.rules.air_friction) > FRACUNIT
    tile.fastest[lane] = TOP_SPEED if is_sped_up else FASTEST_LANE
    limit = NEVER if mobj.player == NONE else _board_player(world, world.players[mobj.player], mobj, tile, lane)
    return min(tics, limit)
