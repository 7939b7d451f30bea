"""What the whole game adds to loading a level, and to damage and death."""

from ...batch.values import NONE
from ...jit.compiler import inlined, kernel
from ...jit.primitives import span
from ..fixed import ANGLE_MASK, MAXRADIUS
from ..state.flags import MF_COUNTKILL, MF_SHADOW
from ..state.game import ENEMIES, FRIENDS, GameWorld
from ..state.game_info import WPF_NOTHRUST
from ..state.mobj import Mobj
from .monsters.bosses import find_spawn_spots
from .monsters.sides import leave_side
from .player.layers import bring_up_weapon, drop_weapon, ready_weapon
from .random import Pr, p_sub_random
from .thinkers import keep_slot


@inlined
def start_generator(world: GameWorld) -> None:
    """Boom's M_ClearRandom, unless the level goes on from another."""
    world.random_calls, world.clock_offset = world.game.first_random_calls, world.game.first_demo_clock
    seed = 2 * world.setup.seed + 1
    for call in range(0 if world.game.continues else len(world.random_seeds)):
        seed = world.random_seeds[call] = seed * 69069 & ANGLE_MASK
    for side in ENEMIES, FRIENDS:
        world.side_lists.first[side] = world.side_lists.last[side] = NONE


@inlined
def finish_game_loading(world: GameWorld) -> None:
    """This is the rest of P_SpawnPlayer, and Boom's P_SpawnBrainTargets."""
    find_spawn_spots(world)
    if world.game.interrupts_tests:  # Such a test can find things in any block that the engine reads.
        world.widest = max(world.widest, MAXRADIUS)
    for player in world.players:
        doll = world.mobjs[player.mobj].next_doll
        while doll != NONE:
            world.mobjs[doll].health, doll = player.health, world.mobjs[doll].next_doll
        bring_up_weapon(world, player)


@inlined
def spread_by_shadow(world: GameWorld, mobj: Mobj, target: Mobj, call: Pr) -> int:
    return p_sub_random(world, mobj, call) if target.flags & MF_SHADOW else 0


@inlined
def weapon_pushes(world: GameWorld, source: Mobj) -> bool:
    """Nothing that a player does pushes while the chainsaw is ready."""
    return not ready_weapon(world, world.players[source.player]).flags & WPF_NOTHRUST


@kernel
def count_death(world: GameWorld, victim: Mobj, source: int) -> None:
    """This is the middle of P_KillMobj. The first player is credited with any kill that was not another player's."""
    if not world.rules.corpses_stay_listed:
        leave_side(world, victim)
    if victim.flags & MF_COUNTKILL and len(world.players) > 0:
        world.players[0 if source == NONE else max(world.mobjs[source].player, 0)].killcount += 1
    if victim.player != NONE:
        drop_weapon(world, world.players[victim.player])


@inlined
def keep_slots_of_game(world: GameWorld) -> None:
    for index in span(world.spawn_spots, 0, world.game_state.spawn_spot_count):
        keep_slot(world, index)
    for index in world.sound_targets:
        keep_slot(world, index)
