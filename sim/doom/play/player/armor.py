"""The part of Doom's P_DamageMobj that concerns a player who has a record of health, armour and powers."""

from ....jit.compiler import inlined, kernel
from ....jit.primitives import quotient
from ...state.mobj import Mobj
from ...state.player import PW_INVULNERABILITY
from ...state.world import World
from ..combat.damage import damage_on_skill, hurt_player
from ..hooks import disturb
from ..map.check_things import touch_special_thing
from .items import count_down_powers, pick_up_item
from .think import finish_thinking

EXIT_SECTOR = 11  # No one dies in a sector of this type.
BEYOND_INVULNERABILITY = 1000


@inlined
def halve_on_easiest_skill(world: World, damage: int) -> int:
    return damage >> 1 if world.game.skill == 1 else damage


@kernel
def hurt_armored_player(world: World, victim: Mobj, source: int, damage: int) -> bool:
    """A voodoo doll has its own health, but the armour and the record's health are those of the one player."""
    player = world.players[victim.player]
    if world.sectors[victim.sector].special == EXIT_SECTOR:
        damage = min(damage, victim.health - 1)
    is_immortal = player.is_god and not world.rules.gods_can_be_telefragged
    if (player.is_god or player.powers[PW_INVULNERABILITY] > 0) and (damage < BEYOND_INVULNERABILITY or is_immortal):
        return False
    disturb(world, world.mobjs[player.mobj])
    if player.armortype != 0:
        saved = quotient(damage, 3 if player.armortype == 1 else 2)
        if player.armorpoints <= saved:
            saved, player.armortype = player.armorpoints, 0
        player.armorpoints -= saved
        damage -= saved
    player.health, player.attacker = max(player.health - damage, 0), source
    player.damage_taken += damage
    victim.health -= damage
    return True


# The families that give a player an inventory replace these parts.
INVENTORY_PARTS = {
    touch_special_thing: pick_up_item,
    damage_on_skill: halve_on_easiest_skill,
    hurt_player: hurt_armored_player,
    finish_thinking: count_down_powers,
}
