"""What items give: Doom's P_TouchSpecialThing. An item is known by the sprite of its present state."""

from ....jit.compiler import inlined, kernel
from ....jit.primitives import i32, quotient
from ...state.flags import MF_COUNTITEM, MF_DROPPED, MF_SHADOW
from ...state.game_info import (
    AM_CELL,
    AM_CLIP,
    AM_MISL,
    AM_SHELL,
    NUMAMMO,
    NUMWEAPONS,
    WP_BFG,
    WP_CHAINGUN,
    WP_CHAINSAW,
    WP_FIST,
    WP_MISSILE,
    WP_PISTOL,
    WP_PLASMA,
    WP_SHOTGUN,
    WP_SUPERSHOTGUN,
    WPF_AUTOSWITCHFROM,
    WPF_NOAUTOSWITCHTO,
)
from ...state.mobj import Mobj
from ...state.player import (
    IT_BLUECARD,
    IT_BLUESKULL,
    IT_REDCARD,
    IT_REDSKULL,
    IT_YELLOWCARD,
    IT_YELLOWSKULL,
    PW_ALLMAP,
    PW_INVISIBILITY,
    PW_INVULNERABILITY,
    PW_IRONFEET,
    PW_STRENGTH,
    Player,
)
from ...state.world import World
from ..hooks import disturb
from ..patch_limits import note_undefined
from ..spawn import remove_mobj

SPR_ARM1, SPR_ARM2 = 55, 56
SPR_BON1, SPR_BON2, SPR_BKEY, SPR_RKEY, SPR_YKEY, SPR_BSKU, SPR_RSKU, SPR_YSKU, SPR_STIM, SPR_MEDI = range(60, 70)
SPR_SOUL, SPR_PINV, SPR_PSTR, SPR_PINS, SPR_MEGA, SPR_SUIT, SPR_PMAP, SPR_PVIS = range(70, 78)
SPR_CLIP, SPR_AMMO, SPR_ROCK, SPR_BROK, SPR_CELL, SPR_CELP, SPR_SHEL, SPR_SBOX, SPR_BPAK = range(78, 87)
SPR_BFUG, SPR_MGUN, SPR_CSAW, SPR_LAUN, SPR_PLAS, SPR_SHOT, SPR_SGN2 = range(87, 94)

# These follow the order of the sprites. Each type of ammunition has a load and then a box.
KEYS = (IT_BLUECARD, IT_REDCARD, IT_YELLOWCARD, IT_BLUESKULL, IT_REDSKULL, IT_YELLOWSKULL)
AMMO_TYPES = (AM_CLIP, AM_MISL, AM_CELL, AM_SHELL)
WEAPONS = (WP_BFG, WP_CHAINGUN, WP_CHAINSAW, WP_MISSILE, WP_PLASMA, WP_SHOTGUN, WP_SUPERSHOTGUN)

LOADS_IN_A_BOX = 5
INVULNTICS, INVISTICS, IRONTICS = 1050, 2100, 2100


@inlined
def owns(player: Player, weapon: int) -> bool:
    return player.weaponowned >> weapon & 1 != 0


@inlined
def _switch_as_in_doom(player: Player, ammo: int) -> None:
    has_fist, has_pistol = player.readyweapon == WP_FIST, player.readyweapon == WP_PISTOL
    if ammo == AM_CLIP and has_fist:
        player.pendingweapon = WP_CHAINGUN if owns(player, WP_CHAINGUN) else WP_PISTOL
    elif ammo != AM_CLIP and (has_fist or (has_pistol and ammo != AM_MISL)):
        weapon = WP_SHOTGUN if ammo == AM_SHELL else WP_PLASMA if ammo == AM_CELL else WP_MISSILE
        if owns(player, weapon):
            player.pendingweapon = weapon


@inlined
def _switch_by_flags(world: World, player: Player, ammo: int, before: int) -> None:
    """MBF21's P_GiveAmmoAutoSwitch."""
    ready = world.weapons[player.readyweapon]
    if ready.flags & WPF_AUTOSWITCHFROM and ready.ammo != ammo:
        for weapon in range(player.readyweapon + 1, NUMWEAPONS):
            info = world.weapons[weapon]
            if owns(player, weapon) and not info.flags & WPF_NOAUTOSWITCHTO and info.ammo == ammo:
                if before < info.ammopershot <= player.ammo[ammo]:
                    player.pendingweapon = weapon


@kernel
def _give_ammo(world: World, player: Player, ammo: int, loads: int) -> bool:
    """Doom's P_GiveAmmo. No loads means half of one."""
    if ammo >= NUMAMMO or player.ammo[ammo] == player.maxammo[ammo]:
        return False
    amount = loads * world.game.clipammo[ammo] if loads else quotient(world.game.clipammo[ammo], 2)
    if world.game.skill == 1 or world.game.skill == 5:
        amount *= 2
    before = player.ammo[ammo]
    player.ammo[ammo] = min(i32(before + amount), player.maxammo[ammo])
    if world.rules.has_mbf21_weapons:
        _switch_by_flags(world, player, ammo, before)
    elif before == 0:
        _switch_as_in_doom(player, ammo)
    return True


@inlined
def _give_weapon(world: World, player: Player, weapon: int, is_dropped: bool) -> bool:
    """Doom's P_GiveWeapon. Only the weapons that zombies carry give less when dropped."""
    is_carried = weapon == WP_SHOTGUN or weapon == WP_SUPERSHOTGUN or weapon == WP_CHAINGUN
    gave_ammo = _give_ammo(world, player, world.weapons[weapon].ammo, 1 if is_dropped and is_carried else 2)
    if owns(player, weapon):
        return gave_ammo
    player.weaponowned |= 1 << weapon
    player.pendingweapon = weapon
    return True


@inlined
def _give_backpack(world: World, player: Player) -> None:
    for ammo in range(NUMAMMO):
        player.maxammo[ammo] *= 1 if player.backpack else 2
    player.backpack = True
    for ammo in range(NUMAMMO):
        _give_ammo(world, player, ammo, 1)


@kernel
def _heal(world: World, player: Player, amount: int, limit: int) -> None:
    player.health = world.mobjs[player.mobj].health = min(player.health + amount, limit)


@inlined
def _give_body(world: World, player: Player, amount: int) -> bool:
    """Doom's P_GiveBody."""
    if player.health >= world.game.max_health:
        return False
    _heal(world, player, amount, world.game.max_health)
    return True


@inlined
def _give_armor(player: Player, armor_class: int) -> bool:
    """Doom's P_GiveArmor."""
    if player.armorpoints >= 100 * armor_class:
        return False
    player.armortype, player.armorpoints = armor_class, 100 * armor_class
    return True


@inlined
def _give_health_or_armor(world: World, player: Player, sprite: int) -> bool:
    game, is_patchable = world.game, world.rules.bonuses_use_patched_classes
    if sprite == SPR_ARM1 or sprite == SPR_ARM2:
        return _give_armor(player, game.green_armor_class if sprite == SPR_ARM1 else game.blue_armor_class)
    if sprite == SPR_STIM or sprite == SPR_MEDI:
        return _give_body(world, player, 10 if sprite == SPR_STIM else 25)
    if sprite == SPR_BON1:
        _heal(world, player, 1, game.max_bonus_health)
    elif sprite == SPR_SOUL:
        _heal(world, player, game.soulsphere_health, game.max_soulsphere)
    elif sprite == SPR_BON2:
        player.armorpoints = min(player.armorpoints + 1, game.max_armor)
        if player.armortype == 0:
            player.armortype = game.green_armor_class if is_patchable else 1
    elif sprite == SPR_MEGA and game.is_commercial:
        _heal(world, player, game.megasphere_health - player.health, game.megasphere_health)
        _give_armor(player, game.blue_armor_class if is_patchable else 2)
    else:
        if sprite != SPR_MEGA:
            note_undefined(world)
        return False
    return True


@inlined
def _give_power(world: World, player: Player, sprite: int) -> bool:
    """Doom's P_GivePower. The light visor does nothing that affects play."""
    if sprite == SPR_PINV:
        player.powers[PW_INVULNERABILITY] = INVULNTICS
    elif sprite == SPR_PINS:
        player.powers[PW_INVISIBILITY] = INVISTICS
        world.mobjs[player.mobj].flags |= MF_SHADOW
    elif sprite == SPR_SUIT:
        player.powers[PW_IRONFEET] = IRONTICS
    elif sprite == SPR_PSTR:
        _give_body(world, player, 100)
        player.powers[PW_STRENGTH] = 1
        if player.readyweapon != WP_FIST:
            player.pendingweapon = WP_FIST
    elif sprite == SPR_PMAP:
        if player.powers[PW_ALLMAP]:
            return False
        player.powers[PW_ALLMAP] = 1
    return True


@inlined
def _give(world: World, player: Player, sprite: int, is_dropped: bool) -> bool:
    """Says whether the item is taken."""
    if SPR_BKEY <= sprite <= SPR_YSKU:
        player.cards |= KEYS[sprite - SPR_BKEY]
        return True
    if SPR_CLIP <= sprite <= SPR_SBOX:
        loads = LOADS_IN_A_BOX if (sprite - SPR_CLIP) & 1 else int(not (is_dropped and sprite == SPR_CLIP))
        return _give_ammo(world, player, AMMO_TYPES[(sprite - SPR_CLIP) >> 1], loads)
    if sprite == SPR_BPAK:
        _give_backpack(world, player)
        return True
    if SPR_BFUG <= sprite <= SPR_SGN2:
        return _give_weapon(world, player, WEAPONS[sprite - SPR_BFUG], is_dropped)
    if SPR_PINV <= sprite <= SPR_PVIS and sprite != SPR_MEGA:
        return _give_power(world, player, sprite)
    return _give_health_or_armor(world, player, sprite)


@kernel
def pick_up_item(world: World, item: Mobj, toucher: Mobj) -> None:
    """Doom's P_TouchSpecialThing. A sprite that is not that of any item stops the engine, and so ends the run."""
    player = world.players[toucher.player]
    disturb(world, item)
    disturb(world, world.mobjs[player.mobj])
    if _give(world, player, world.states[item.state].sprite, item.flags & MF_DROPPED != 0):
        player.itemcount += item.flags & MF_COUNTITEM != 0
        remove_mobj(world, item)


@inlined
def count_down_powers(world: World, player: Player) -> None:
    """This is the end of P_PlayerThink."""
    if player.powers[PW_INVISIBILITY] == 1:
        world.mobjs[player.mobj].flags &= ~MF_SHADOW
    for power in PW_INVULNERABILITY, PW_INVISIBILITY, PW_IRONFEET:
        player.powers[power] = max(player.powers[power] - 1, 0)
