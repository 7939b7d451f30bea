"""Doomsday's XS_Thinker. After all mobjs have had their turns, XG sectors fire their chains and blow their wind."""

from typing import Any

from ....batch.values import NEVER, NONE
from ....jit.compiler import inlined, kernel
from ....jit.primitives import span
from ...fixed import FRACUNIT
from ...observe.tallies import note_push
from ...play.hooks import disturb
from ...play.random import Pr, random_for
from ...state.flags import MIF_REMOVED, MIF_SCROLLING
from ...state.mobj import Mobj
from .xg_lines import accepts_chain, flip_line, start_line, take_line_turn
from .xg_records import CHAINS_OF_A_SECTOR, Chain, ChainKind, Who, XgWorld
from .xg_types import set_xg_type, who_is, xg_type_of

CONTACT = 0.0001 * FRACUNIT


@inlined
def _chain_of(world: XgWorld, sector: int, kind: int) -> Chain:
    return world.chains[xg_type_of(world, sector) * CHAINS_OF_A_SECTOR + kind]


@kernel
def _chain_due(world: XgWorld, sector: int, kind: int, turn: int) -> int:
    """Gives the first turn from this one in which the chain can fire. The turn at load has the time of tic 0."""
    if xg_type_of(world, sector) == NONE:
        return NEVER
    chain, state = _chain_of(world, sector, kind), world.xg_sectors[sector]
    due = max(max(state.due[kind], turn), chain.first_tic if chain.first_tic > 0 else NONE)
    return due if chain.line_type != NONE and state.counts[kind] != 0 and due <= chain.last_tic else NEVER


@kernel
def _fire(world: XgWorld, sector: int, kind: int, who: int) -> None:
    """XS_DoChain fires on an imaginary line. What follows is for the type that the sector then has."""
    chain, state, line = _chain_of(world, sector, kind), world.xg_sectors[sector], world.xg.imaginary_line
    if state.counts[kind] == 0 or not chain.first_tic <= world.tic <= chain.last_tic:
        return
    extra = random_for(world, sector, Pr.xg_pause) * (chain.most_pause - chain.least_pause) >> 8
    state.due[kind] = world.xg.turn + chain.least_pause + extra
    line.line, line.front, line.tag = NONE, sector, world.sector_defs[sector].tag
    line.is_active = chain.deactivators & who != 0
    if accepts_chain(world, line, chain.line_type):
        flip_line(world, line, chain.line_type)
        state.counts[kind] -= int(state.counts[kind] > 0)


@inlined
def _is_selected(world: XgWorld, mobj: Mobj, sector: int, kind: int) -> bool:
    if mobj.intflags & MIF_REMOVED or mobj.sector != sector or xg_type_of(world, sector) == NONE:
        return False
    return _chain_of(world, sector, kind).selects & who_is(world, mobj) != 0


@inlined
def _is_in_place(world: XgWorld, mobj: Mobj, kind: int) -> bool:
    sector = world.sectors[mobj.sector]
    if kind == ChainKind.FLOOR:
        return mobj.z <= sector.floor + CONTACT
    return kind != ChainKind.CEILING or mobj.z + mobj.height >= sector.ceiling - CONTACT


@kernel
def _take_sector_turn(world: XgWorld, sector: int) -> None:
    for kind in range(CHAINS_OF_A_SECTOR):
        if _chain_due(world, sector, kind, world.xg.turn) != world.xg.turn:
            continue
        if kind == ChainKind.TICKER:
            _fire(world, sector, kind, Who.ANY.value)
            continue
        for mobj in span(world.mobjs, 0, world.mobjs_used):
            if _is_selected(world, mobj, sector, kind) and _is_in_place(world, mobj, kind):
                _fire(world, sector, kind, who_is(world, mobj))
    state = world.xg_sectors[sector]
    state.blowing_type, state.blowing_x, state.blowing_y = state.sector_type, state.wind_x, state.wind_y


@kernel
def _sector_due(world: XgWorld, sector: int) -> int:
    """A chain that needs a mobj is not due without one, since only the exact path brings any in."""
    due = _chain_due(world, sector, ChainKind.TICKER.value, world.xg.turn + 1)
    for kind in range(ChainKind.TICKER.value):
        its_due = _chain_due(world, sector, kind, world.xg.turn + 1)
        for mobj in span(world.mobjs, 0, world.mobjs_used if its_due < due else 0):
            if _is_selected(world, mobj, sector, kind):
                due = its_due
    return due


@inlined
def _blowing_type(world: XgWorld, mobj: Mobj) -> int:
    """Gives the type of the mobj's sector, if that has a wind for such as the mobj."""
    index = world.xg_sectors[mobj.sector].blowing_type if len(world.xg_sectors) > 0 else NONE
    if index == NONE or world.sector_types[index].blows & who_is(world, mobj) == 0:
        return NONE
    return index if world.sector_types[index].wind_speed != 0 or world.sector_types[index].vertical_wind != 0 else NONE


@inlined
def xg_wind_on(world: XgWorld, mobj: Mobj) -> tuple[bool, Any, Any]:
    index = _blowing_type(world, mobj)
    if index == NONE:
        return False, 0.0, 0.0
    kind, sector, state = world.sector_types[index], world.sectors[mobj.sector], world.xg_sectors[mobj.sector]
    is_on_floor = kind.blows_on_floor and mobj.z <= sector.floor
    is_on_ceiling = kind.blows_on_ceiling and mobj.z + mobj.height >= sector.ceiling
    if is_on_floor or is_on_ceiling or not (kind.blows_on_floor or kind.blows_on_ceiling):
        return True, state.blowing_x, state.blowing_y
    return False, 0.0, 0.0


@inlined
def has_steady_wind(world: XgWorld, mobj: Mobj) -> bool:
    index = _blowing_type(world, mobj)
    if index == NONE:
        return True
    kind = world.sector_types[index]
    return kind.vertical_wind == 0 and not kind.blows_on_ceiling


@inlined
def _blow(world: XgWorld, mobj: Any) -> None:
    is_blown, wind_x, wind_y = xg_wind_on(world, mobj)
    if is_blown:
        disturb(world, mobj)
        mobj.momx, mobj.momy = mobj.momx + wind_x, mobj.momy + wind_y
        mobj.intflags |= MIF_SCROLLING
        mobj.momz += world.sector_types[_blowing_type(world, mobj)].vertical_wind * FRACUNIT
        note_push(world, mobj)
    elif world.xg.has_new_types:  # Its gravity may have changed.
        disturb(world, mobj)


@kernel
def _take_sector_turns(world: XgWorld) -> None:
    position = 0
    while position < world.xg.turn_count:  # A sector that gains a type joins the end.
        _take_sector_turn(world, world.xg_turns[position])
        position += 1
    for mobj in span(world.mobjs, 0, world.mobjs_used if world.xg.turn_count > 0 else 0):
        if not mobj.intflags & MIF_REMOVED:
            _blow(world, mobj)
    for sector in span(world.xg_turns, 0, world.xg.turn_count):
        world.xg.next_change = min(world.xg.next_change, _sector_due(world, sector))
    if world.xg.has_new_types:
        world.xg.next_change, world.xg.has_new_types = world.xg.turn + 1, False


@inlined
def run_xg(world: XgWorld) -> None:
    world.xg.turn = world.xg.lines_turn = world.tic
    world.xg.next_change = NEVER
    for line in world.xg_lines:
        world.xg.next_change = min(world.xg.next_change, take_line_turn(world, line))
    _take_sector_turns(world)


@inlined
def next_cue_or_xg_change(world: XgWorld) -> int:
    """An event may have brought a mobj into a sector."""
    world.xg.lines_turn = world.tic - 1
    has_just_had_event = world.last_event_tic == world.tic and len(world.xg_sectors) > 0
    return world.tic if has_just_had_event else min(world.next_cue, world.xg.next_change)


@inlined
def start_xg(world: XgWorld) -> None:
    world.xg.turn = world.xg.lines_turn = NONE
    world.xg.turn_count, world.xg.next_change = 0, 0 if len(world.xg_lines) > 0 else NEVER
    for position in range(len(world.xg_lines)):
        start_line(world, world.xg_lines[position], world.first_xg_lines[position])
    for sector in range(len(world.xg_sectors)):
        world.xg_sectors[sector].blowing_type = NONE
        set_xg_type(world, sector, world.sector_defs[sector].first_xg_type)
    _take_sector_turns(world)
