"""Leaving the ground, landing, and what a landing costs."""

from ...jit.compiler import inlined, kernel
from ...jit.hashing import mixed, seeded
from ..state import ROUNDING, Player
from .ground import Ground


@inlined
def leave_ground(player: Player) -> None:
    if player.is_on_ground:
        player.is_on_ground, player.take_off_z, player.peak_z = False, player.z, player.z


@kernel
def _draw_body_part(player: Player) -> int:
    """The draw depends on the landing's number and not on its tic, so drops from different heights stay paired."""
    setup = player.setup
    word = mixed(mixed(seeded(setup.seed), player.hard_landings), player.label)
    chance = setup.pinned_random / 256 if setup.pinned_random >= 0 else word / 2**32
    part = 0
    while part < len(player.body_parts) - 1 and chance >= player.body_parts[part].odds:
        part += 1
    return part


@kernel
def _hurt(player: Player, height: float) -> None:
    rules, part = player.rules, _draw_body_part(player)
    share = 1.0 if height >= rules.plateau_fall else (height - rules.safe_fall) / (rules.plateau_fall - rules.safe_fall)
    damage = rules.plateau_damage * share**rules.damage_exponent * player.body_parts[part].multiplier
    if height >= rules.fatal_fall - ROUNDING:
        damage = max(damage, player.health)
    player.health, player.fall_damage = player.health - damage, player.fall_damage + damage
    player.hard_landings += 1
    if damage > 0:
        player.body_part = part


@kernel
def land(player: Player, ground: Ground) -> None:
    rules = player.rules
    peak = player.fall_energy / rules.gravity if rules.judges_falls_by_speed else player.peak_z
    if peak - player.z > rules.safe_fall + ROUNDING and player.health > 0:
        _hurt(player, peak - player.z)
    player.longest_fall = max(player.longest_fall, player.take_off_z - player.z)
    player.is_on_ground, player.is_sliding, player.momz = True, False, 0.0
    player.slope_x, player.slope_y = ground.slope_x, ground.slope_y
