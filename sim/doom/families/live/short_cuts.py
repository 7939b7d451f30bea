"""What the short cuts must know of a world whose lines and sectors act."""

from ....jit.compiler import inlined, kernel, usual
from ...fast.eligibility import has_plain_player
from ...play.hooks import open_block
from ...play.specials.conveyors import conveyors_are_steady
from ...play.specials.sector_types import acts_on_players
from ...state.mobj import Mobj
from ...state.player import PW_INVISIBILITY, PW_INVULNERABILITY, PW_IRONFEET, Player
from ...state.specials import LiveWorld

has_plain_view = usual(has_plain_player)


@inlined
def has_plain_live_player(world: LiveWorld, player: Player, mobj: Mobj) -> bool:
    timers = player.powers[PW_INVULNERABILITY] | player.powers[PW_INVISIBILITY] | player.powers[PW_IRONFEET]
    if timers | mobj.reactiontime != 0:
        return False
    return has_plain_view(world, player, mobj) and not acts_on_players(world, world.sectors[mobj.sector])


@inlined
def next_cue_or_change_of_carry(world: LiveWorld) -> int:
    """Movers and lights need no care here, since they count as thinkers that are awake."""
    return world.next_cue if len(world.driven_conveyors) == 0 or conveyors_are_steady(world) else world.tic


@kernel
def copy_scenery_of_sector(world: LiveWorld, sector: int) -> None:
    for scenery in world.scenery:
        for place in range(scenery.sector_count):
            if scenery.sectors[place] == sector:
                open_block(world, scenery.block % world.level.columns, scenery.block // world.level.columns)
