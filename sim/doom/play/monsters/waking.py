"""How a monster notices the player: Doom's P_NoiseAlert and A_Look."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel
from ....jit.primitives import i32, span
from ...state.flags import MF_AMBUSH, MF_FRIEND, MF_SHOOTABLE
from ...state.game import GameWorld
from ...state.mobj import Mobj
from ..map.sight import check_sight
from ..random import Pr, p_random
from ..spawn import info_of
from ..states import set_mobj_state
from .look import look_for_targets

FIRST_VARIED_SIGHT_SOUND, LAST_VARIED_SIGHT_SOUND = 36, 40  # These are sfx_posit1 and sfx_bgsit2.


@inlined
def _reach_sector(world: GameWorld, sector: int, count: int, noisy: Mobj) -> int:
    if world.scratch.sector_marks[sector] == world.scratch.validcount:
        return count
    world.scratch.sector_marks[sector], world.scratch.sectors[count] = world.scratch.validcount, sector
    world.sound_targets[sector] = noisy.index
    return count + 1


@kernel
def _spread_from(world: GameWorld, sector: int, count: int, noisy: Mobj, passes_blocks: bool) -> int:
    here = world.sectors[sector]
    for path in span(world.sound_paths, world.first_sound_paths[sector], world.first_sound_paths[sector + 1]):
        there = world.sectors[path.sector]
        is_open = i32(min(here.ceiling, there.ceiling) - max(here.floor, there.floor)) > 0
        if is_open & (passes_blocks | (not path.is_blocked)):
            count = _reach_sector(world, path.sector, count, noisy)
    return count


@kernel
def noise_alert(world: GameWorld, origin: Mobj, noisy: Mobj) -> None:
    """The noise first fills all that it can reach freely, and then goes on beyond one line that blocks sound."""
    world.scratch.validcount += 1
    reached, done, count = world.scratch.sectors, 0, _reach_sector(world, origin.sector, 0, noisy)
    for is_first_round in True, False:
        while done < count:
            count = _spread_from(world, reached[done], count, noisy, False)
            done += 1
        for position in range(done if is_first_round else 0):
            count = _spread_from(world, reached[position], count, noisy, True)


@inlined
def _hears(world: GameWorld, mobj: Mobj) -> bool:
    heard = world.sound_targets[mobj.sector]
    if heard == NONE or not world.mobjs[heard].flags & MF_SHOOTABLE:
        return False
    mobj.target = heard
    return not mobj.flags & MF_AMBUSH or check_sight(world, mobj, world.mobjs[heard])


@kernel
def a_look(world: GameWorld, mobj: Mobj) -> None:
    mobj.threshold = mobj.pursuecount = 0
    if mobj.flags & MF_FRIEND:
        wakes = look_for_targets(world, mobj, False) or _hears(world, mobj)
    else:
        wakes = _hears(world, mobj) or look_for_targets(world, mobj, False)
    if wakes:
        if FIRST_VARIED_SIGHT_SOUND <= info_of(world, mobj).seesound <= LAST_VARIED_SIGHT_SOUND:
            p_random(world, mobj, Pr.see)
        set_mobj_state(world, mobj, info_of(world, mobj).seestate)
