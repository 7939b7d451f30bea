"""What a sector's type does in play: Doom's P_PlayerInSpecialSector, and changes of type."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel
from ...level.records import Sector
from ...state.caches import Quiet
from ...state.mobj import Mobj
from ...state.player import PW_INVULNERABILITY, PW_IRONFEET, Player
from ...state.specials import (
    DAMAGE_INTERVAL,
    FIRST_SECTOR_BIT,
    KILLS_MONSTERS_BIT,
    KILLS_PLAYERS_BIT,
    SECRET_BIT,
    LiveWorld,
)
from ...state.world import Ending
from ..combat.damage import FATAL_DAMAGE, damage_mobj
from ..hooks import disturb_all
from ..player.armor import EXIT_SECTOR
from ..random import Pr, p_random
from .planes import open_sector

# A type's marks are set at load, and then go wherever the type is copied, even if it has lost its bits.
NO_MARKS, SECRET_MARK, FRICTION_MARK, PUSH_MARK = 0, 1, 2, 4

DAMAGE_BY_BITS = (0, 5, 10, 20)
LEAKING_DAMAGE = 20  # A floor that does this much can get through a suit.
LEAKS_BELOW = 5
EXITING_HEALTH = 10


@inlined
def exit_level(world: LiveWorld, is_secret: bool) -> None:
    """Doom's G_ExitLevel and G_SecretExitLevel. The tic is finished, and its last exit counts."""
    if world.ending < Ending.RESTART:
        world.ending = Ending.SECRET_EXIT.value if is_secret else Ending.EXIT.value


@inlined
def marks_of(sector: Sector) -> int:
    return SECRET_MARK * sector.is_secret + FRICTION_MARK * sector.has_friction_bit + PUSH_MARK * (not sector.is_calm)


@kernel
def set_sector_type(world: LiveWorld, index: int, special: int, marks: int) -> None:
    sector = world.sectors[index]
    if special == sector.special and marks == marks_of(sector):
        return
    open_sector(world, index)
    disturb_all(world)
    sector.special, sector.is_secret, sector.is_calm = special, marks & SECRET_MARK != 0, marks & PUSH_MARK == 0
    sector.has_friction_bit = marks & FRICTION_MARK != 0
    sector.has_friction = sector.has_friction_bit and world.live_sectors[index].can_have_friction
    sector.kills_monsters = world.live_info.has_deadly_sectors and special & KILLS_MONSTERS_BIT != 0
    if sector.kills_monsters:
        sector.quiet &= Quiet.STILL_FOR_PLAYERS.value | Quiet.PLAIN_FOR_PLAYERS.value


@inlined
def _damage_of(special: int) -> int:
    if special >= FIRST_SECTOR_BIT:
        return DAMAGE_BY_BITS[special >> 5 & 3]
    return 5 if special == 7 else 10 if special == 5 else 20 if special in (4, 16, EXIT_SECTOR) else 0


@inlined
def _is_deadly(world: LiveWorld, special: int) -> bool:
    return world.live_info.has_deadly_sectors and special & KILLS_PLAYERS_BIT != 0


@inlined
def acts_on_players(world: LiveWorld, sector: Sector) -> bool:
    return sector.is_secret or _damage_of(sector.special) > 0 or _is_deadly(world, sector.special)


@inlined
def _kill_player(world: LiveWorld, player: Player, mobj: Mobj, variant: int) -> None:
    if variant > 0 or player.powers[PW_IRONFEET] + player.powers[PW_INVULNERABILITY] == 0:
        damage_mobj(world, mobj, NONE, NONE, FATAL_DAMAGE)
    if variant >= 2:
        exit_level(world, variant == 3)


@inlined
def _hurt_player(world: LiveWorld, player: Player, mobj: Mobj, special: int) -> None:
    damage = _damage_of(special)
    if special == EXIT_SECTOR and world.rules.gods_can_be_telefragged:
        player.is_god = False
    is_exposed = player.powers[PW_IRONFEET] == 0 or special == EXIT_SECTOR
    if is_exposed or (damage == LEAKING_DAMAGE and p_random(world, mobj, Pr.slimehurt) < LEAKS_BELOW):
        if damage > 0 and world.tic % DAMAGE_INTERVAL == 0:
            damage_mobj(world, mobj, NONE, NONE, damage)
    if special == EXIT_SECTOR and player.health <= EXITING_HEALTH:
        exit_level(world, False)


@kernel
def feel_sector_type(world: LiveWorld, player: Player, mobj: Mobj) -> None:
    """Doom's P_PlayerInSpecialSector, for a player who is on the floor of the sector at its centre."""
    sector = world.sectors[mobj.sector]
    if _is_deadly(world, sector.special):
        _kill_player(world, player, mobj, sector.special >> 5 & 3)
    else:
        _hurt_player(world, player, mobj, sector.special)
    if sector.is_secret:
        player.secretcount += 1
        special = sector.special & ~SECRET_BIT
        sector.special, sector.is_secret = special if special >= FIRST_SECTOR_BIT else 0, False
