"""What the short cuts know that they can handle."""

from ...batch.values import NONE
from ...jit.compiler import inlined, part
from ..fixed import INT_MAX
from ..state.caches import Quiet
from ..state.flags import (
    MF2_BOSS,
    MF2_DMGIGNORED,
    MF2_E1M8BOSS,
    MF2_E2M8BOSS,
    MF2_E3M8BOSS,
    MF2_E4M6BOSS,
    MF2_E4M8BOSS,
    MF2_FORCERADIUSDMG,
    MF2_FULLVOLSOUNDS,
    MF2_HIGHERMPROB,
    MF2_LONGMELEE,
    MF2_MAP07BOSS1,
    MF2_MAP07BOSS2,
    MF2_NORADIUSDMG,
    MF2_NOTHRESHOLD,
    MF2_RANGEHALF,
    MF2_SHORTMRANGE,
    MF_AMBUSH,
    MF_CORPSE,
    MF_COUNTITEM,
    MF_COUNTKILL,
    MF_DROPOFF,
    MF_DROPPED,
    MF_FLOAT,
    MF_FRIEND,
    MF_INFLOAT,
    MF_JUSTHIT,
    MF_MISSILE,
    MF_NOBLOCKMAP,
    MF_NOBLOOD,
    MF_NOGRAVITY,
    MF_NOSECTOR,
    MF_NOTDMATCH,
    MF_PICKUP,
    MF_SHADOW,
    MF_SHOOTABLE,
    MF_SKULLFLY,
    MF_SLIDE,
    MF_SOLID,
    MF_SPAWNCEILING,
    MF_SPECIAL,
    MF_TRANSLATION1,
    MF_TRANSLATION2,
    MF_TRANSLUCENT,
    MIF_ARMED,
    MIF_CHASES,
    MIF_FALLEN,
    MIF_PASSMOBJ,
    MIF_REFLECTIVE,
    MIF_SCROLLING,
)
from ..state.mobj import Mobj
from ..state.player import BT_USE, Player
from ..state.world import World

# These flags change nothing about how a mobj moves while it touches nothing, or change it in a way that all know.
KNOWN_FLAGS = (
    (MF_SPECIAL | MF_SOLID | MF_SHOOTABLE | MF_NOSECTOR | MF_AMBUSH | MF_JUSTHIT | MF_SPAWNCEILING | MF_NOGRAVITY)
    | (MF_DROPOFF | MF_PICKUP | MF_SLIDE | MF_FLOAT | MF_DROPPED | MF_SHADOW | MF_NOBLOOD | MF_CORPSE | MF_INFLOAT)
    | (MF_COUNTKILL | MF_COUNTITEM | MF_NOTDMATCH | MF_TRANSLATION1 | MF_TRANSLATION2 | MF_FRIEND | MF_TRANSLUCENT)
)
KNOWN_FLAGS2 = (
    (MF2_SHORTMRANGE | MF2_DMGIGNORED | MF2_NORADIUSDMG | MF2_FORCERADIUSDMG | MF2_HIGHERMPROB | MF2_RANGEHALF)
    | (MF2_NOTHRESHOLD | MF2_LONGMELEE | MF2_BOSS | MF2_MAP07BOSS1 | MF2_MAP07BOSS2 | MF2_E1M8BOSS | MF2_E2M8BOSS)
    | (MF2_E3M8BOSS | MF2_E4M6BOSS | MF2_E4M8BOSS | MF2_FULLVOLSOUNDS)
)
KNOWN_INTFLAGS = MIF_ARMED | MIF_SCROLLING | MIF_CHASES | MIF_PASSMOBJ | MIF_REFLECTIVE | MIF_FALLEN
FLYING_FLAGS = MF_NOBLOCKMAP | MF_MISSILE | MF_SKULLFLY


@inlined
def has_only_flags(mobj: Mobj, flags: int, intflags: int) -> bool:
    """The two arguments are allowed besides the flags that every short cut knows."""
    strange = mobj.flags & ~(KNOWN_FLAGS | flags) | mobj.flags2 & ~KNOWN_FLAGS2
    return strange | mobj.intflags & ~(KNOWN_INTFLAGS | intflags) == 0


@inlined
def is_still_for(world: World, mobj: Mobj, sector: int) -> bool:
    return (
        world.sectors[sector].quiet & (Quiet.STILL.value if mobj.player == NONE else Quiet.STILL_FOR_PLAYERS.value) != 0
    )


@inlined
def is_in_plain_sector(world: World, mobj: Mobj) -> bool:
    wanted = Quiet.PLAIN.value if mobj.player == NONE else Quiet.PLAIN_FOR_PLAYERS.value
    return world.sectors[mobj.sector].quiet & wanted != 0


@inlined
def has_open_heights(world: World, mobj: Mobj) -> bool:
    """Says whether the mobj is between its sector's floor and ceiling, and has its three heights from those alone.

    The engine's differences of heights wrap, so a room must also be less than 32768 units high.
    """
    sector = world.sectors[mobj.sector]
    if not (mobj.floorz == mobj.dropoffz == sector.floor and mobj.ceilingz == sector.ceiling):
        return False
    return sector.floor <= mobj.z <= sector.ceiling - mobj.height and sector.ceiling - sector.floor <= INT_MAX


@inlined
def is_tallied(world: World, mobj: Mobj) -> bool:
    """Says whether nothing has happened to the mobj that its next turn would add to its tally."""
    if mobj.label == NONE:
        return True
    tally = world.tallies[mobj.label]
    has_marks = tally.is_driven or tally.is_held_by_wall or tally.is_held_by_thing
    is_in_air_as_tallied = (mobj.z > mobj.floorz) == (tally.air_since <= world.tic)
    return tally.x == mobj.x and tally.y == mobj.y and tally.z == mobj.z and is_in_air_as_tallied and not has_marks


@part
def has_plain_player(world: World, player: Player, mobj: Mobj) -> bool:
    """Says whether the player's thinking does nothing but turn, thrust, jump and fly."""
    return not (player.is_dead or world.setup.needs_view or player.usedown != (player.buttons & BT_USE != 0))
