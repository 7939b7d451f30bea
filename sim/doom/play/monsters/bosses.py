"""What the deaths of bosses set off, and the boss brain."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel
from ....jit.primitives import i32, quotient, span
from ...fixed import FRACUNIT
from ...info.doom import MT, state_number
from ...state.flags import MF2_E1M8BOSS, MF2_E4M6BOSS, MF2_E4M8BOSS, MF2_MAP07BOSS1, MF2_MAP07BOSS2, MIF_REMOVED
from ...state.game import GameWorld
from ...state.mobj import Mobj
from ..combat.damage import a_fall
from ..combat.missiles import spawn_missile
from ..fixed_math import wrapped
from ..random import Pr, p_random, p_sub_random
from ..spawn import info_of, remove_mobj, spawn_mobj_at
from ..specials.sector_types import exit_level
from ..specials.teleports import teleport_move
from ..specials.triggers import act_on_tag
from ..states import set_mobj_state
from .look import look_for_targets
from .sides import file_by_side, take_side_of

# These line types do what the bosses' deaths do.
OPEN_DOOR, RAISE_BY_TEXTURE, LOWER_TO_LOWEST, OPEN_DOOR_FAST = 2, 30, 38, 109
BOSS_TAG = 666

S_BRAINEXPLODE1 = state_number("BRAINEXPLODE1")
CUBE_ODDS = (50, 90, 120, 130, 160, 162, 172, 192, 222, 246, 256)  # Each kind is for the random numbers below its own.
CUBE_KINDS = tuple(
    MT[name].value
    for name in ("TROOP", "SERGEANT", "SHADOWS", "PAIN", "HEAD", "VILE", "UNDEAD", "BABY", "FATSO", "KNIGHT", "BRUISER")
)


@kernel
def is_last_of_its_kind(world: GameWorld, mobj: Mobj) -> bool:
    for other in span(world.mobjs, 0, world.mobjs_used):
        if (
            other.type == mobj.type
            and other.health > 0
            and other.index != mobj.index
            and not other.intflags & MIF_REMOVED
        ):
            return False
    return True


@inlined
def has_living_player(world: GameWorld) -> bool:
    for player in world.players:
        if player.health > 0:
            return True
    return False


@inlined
def _is_boss_of_map(world: GameWorld, mobj: Mobj) -> bool:
    episode, number = world.game.episode, world.game.map
    if world.game.is_commercial:
        return number == 7 and mobj.flags2 & (MF2_MAP07BOSS1 | MF2_MAP07BOSS2) != 0
    if episode == 4 and number == 6:
        return mobj.flags2 & MF2_E4M6BOSS != 0
    if number != 8 or episode > 4:
        return number == 8
    if world.rules.any_boss_ends_episode and episode < 4:
        return episode == 1 or not mobj.flags2 & MF2_E1M8BOSS
    return mobj.flags2 & (MF2_E4M8BOSS if episode == 4 else MF2_E1M8BOSS << max(episode - 1, 0)) != 0


@kernel
def a_boss_death(world: GameWorld, mobj: Mobj) -> None:
    """Doom's A_BossDeath."""
    if not (_is_boss_of_map(world, mobj) and has_living_player(world) and is_last_of_its_kind(world, mobj)):
        return
    episode = world.game.episode
    if world.game.is_commercial and not mobj.flags2 & MF2_MAP07BOSS1:
        act_on_tag(world, mobj, RAISE_BY_TEXTURE, BOSS_TAG + 1)
    elif world.game.is_commercial or episode == 1 or episode == 4:
        act_on_tag(world, mobj, OPEN_DOOR_FAST if world.game.map == 6 else LOWER_TO_LOWEST, BOSS_TAG)
    else:
        exit_level(world, False)


@inlined
def a_keen_die(world: GameWorld, mobj: Mobj) -> None:
    a_fall(world, mobj)
    if is_last_of_its_kind(world, mobj):
        act_on_tag(world, mobj, OPEN_DOOR, BOSS_TAG)


@inlined
def find_spawn_spots(world: GameWorld) -> None:
    """Boom's P_SpawnBrainTargets."""
    state = world.game_state
    for mobj in span(world.mobjs, 0, world.mobjs_used if world.game.is_commercial else 0):
        if mobj.type == MT.BOSSTARGET and state.spawn_spot_count < len(world.spawn_spots):
            world.spawn_spots[state.spawn_spot_count] = mobj.index
            state.spawn_spot_count += 1


@inlined
def a_brain_awake(world: GameWorld) -> None:
    if world.rules.brain_restarts_on_waking:
        world.game_state.brain_turn = world.game_state.brain_toggle = 0


@kernel
def a_brain_spit(world: GameWorld, mobj: Mobj) -> None:
    state = world.game_state
    if state.spawn_spot_count == 0:
        return
    state.brain_toggle ^= 1
    if world.game.skill <= 2 and state.brain_toggle == 0:
        return
    spot = world.mobjs[world.spawn_spots[state.brain_turn]]
    state.brain_turn = (state.brain_turn + 1) % state.spawn_spot_count
    cube = spawn_missile(world, mobj, spot, MT.SPAWNSHOT.value, NONE)
    actions = quotient(quotient(i32(spot.y - mobj.y), cube.momy), world.states[cube.state].tics)
    cube.target, cube.reactiontime = spot.index, i32(actions << 16) >> 16
    take_side_of(cube, mobj)
    file_by_side(world, cube)


@kernel
def a_spawn_fly(world: GameWorld, cube: Mobj) -> None:
    cube.reactiontime = i32((cube.reactiontime - 1) << 16) >> 16
    if cube.reactiontime != 0 or cube.target == NONE:
        return
    spot, choice = world.mobjs[cube.target], 0
    spawn_mobj_at(world, MT.SPAWNFIRE.value, spot.x, spot.y, spot.z)
    number = p_random(world, cube, Pr.spawnfly)
    while number >= CUBE_ODDS[choice]:
        choice += 1
    monster = spawn_mobj_at(world, CUBE_KINDS[choice], spot.x, spot.y, spot.z)
    take_side_of(monster, cube)
    file_by_side(world, monster)
    if look_for_targets(world, monster, True):
        set_mobj_state(world, monster, info_of(world, monster).seestate)
    teleport_move(world, monster, monster.x, monster.y, True)
    remove_mobj(world, cube)


@kernel
def _burst(world: GameWorld, mobj: Mobj, dx: int, dy: int, call: Pr) -> None:
    z = 128 + 2 * FRACUNIT * p_random(world, mobj, call)
    rocket = spawn_mobj_at(world, MT.ROCKET.value, wrapped(world, mobj.x + dx), wrapped(world, mobj.y + dy), z)
    rocket.momz = 512 * p_random(world, mobj, call)
    set_mobj_state(world, rocket, S_BRAINEXPLODE1)
    rocket.tics = max(rocket.tics - (p_random(world, mobj, call) & 7), 1)


@inlined
def a_brain_scream(world: GameWorld, mobj: Mobj) -> None:
    for units in range(-196, 320, 8):
        _burst(world, mobj, units * FRACUNIT, -320 * FRACUNIT, Pr.brainscream)


@inlined
def a_brain_explode(world: GameWorld, mobj: Mobj) -> None:
    _burst(world, mobj, 2048 * p_sub_random(world, mobj, Pr.brainexp), 0, Pr.brainexp)
