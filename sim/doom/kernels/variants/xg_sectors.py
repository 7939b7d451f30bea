"""The turns of XG sectors, which fire their chains and then blow their wind. They follow those of all mobjs."""

from typing import Any

from ....batch.values import NEVER, NONE
from ....jit.compiler import inlined, kernel
from ....jit.primitives import clear, span
from ...fixed import FRACUNIT
from ...state import Mobj
from ...state.xg import CHAINS_OF_A_SECTOR, Chain, ChainKind, Who, XgWorld
from ..chance import Purpose, roll_for
from ..tally import note_push
from ..waking import stir
from .xg_lines import accepts_chain, flip, start_line, take_line_turn
from .xg_types import set_type, type_of, who_is

CONTACT = 0.0001 * FRACUNIT


@inlined
def _chain_of(world: XgWorld, sector: int, kind: int) -> Chain:
    return world.chains[type_of(world, sector) * CHAINS_OF_A_SECTOR + kind]


@kernel
def _chain_due(world: XgWorld, sector: int, kind: int, turn: int) -> int:
    """The first turn from this one in which it can fire. The turn at load has the time of the first tic."""
    if type_of(world, sector) == NONE:
        return NEVER
    chain, state = _chain_of(world, sector, kind), world.xg_sectors[sector]
    due = max(max(state.due[kind], turn), chain.first_tic if chain.first_tic > 0 else NONE)
    return due if chain.line_type != NONE and state.counts[kind] != 0 and due <= chain.last_tic else NEVER


@kernel
def _fire(world: XgWorld, sector: int, kind: int, who: int) -> None:
    """On an imaginary line of the sector's. What follows is for the type that the sector then has."""
    chain, state, line = _chain_of(world, sector, kind), world.xg_sectors[sector], world.imaginary_line
    if state.counts[kind] == 0 or not chain.first_tic <= world.tic <= chain.last_tic:
        return
    extra = roll_for(world, sector, Purpose.XG_PAUSE) * (chain.most_pause - chain.least_pause) >> 8
    state.due[kind] = world.xg_turn + chain.least_pause + extra
    line.line, line.front, line.tag = NONE, sector, world.sectors[sector].tag
    line.is_active = chain.deactivators & who != 0
    if accepts_chain(world, line, chain.line_type):
        flip(world, line, chain.line_type)
        state.counts[kind] -= int(state.counts[kind] > 0)


@inlined
def _is_selected(world: XgWorld, mobj: Mobj, sector: int, kind: int) -> bool:
    if mobj.is_removed or mobj.sector != sector or type_of(world, sector) == NONE:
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
        if _chain_due(world, sector, kind, world.xg_turn) != world.xg_turn:
            continue
        if kind == ChainKind.TICKER:
            _fire(world, sector, kind, Who.ANY.value)
            continue
        for mobj in span(world.mobjs, 0, world.mobj_count):
            if _is_selected(world, mobj, sector, kind) and _is_in_place(world, mobj, kind):
                _fire(world, sector, kind, who_is(world, mobj))
    state = world.xg_sectors[sector]
    state.blowing_type, state.blowing_x, state.blowing_y = state.sector_type, state.wind_x, state.wind_y


@kernel
def _sector_due(world: XgWorld, sector: int) -> int:
    """A chain that needs a mobj is not due without one, since only the exact path brings any in."""
    due = _chain_due(world, sector, ChainKind.TICKER.value, world.xg_turn + 1)
    for kind in range(ChainKind.TICKER.value):
        its_due = _chain_due(world, sector, kind, world.xg_turn + 1)
        for mobj in span(world.mobjs, 0, world.mobj_count if its_due < due else 0):
            if _is_selected(world, mobj, sector, kind):
                due = its_due
    return due


@inlined
def _blowing_type(world: XgWorld, mobj: Mobj) -> int:
    """That of the mobj's sector, if it has a wind for such as the mobj."""
    index = world.xg_sectors[mobj.sector].blowing_type if len(world.xg_sectors) > 0 else NONE
    if index == NONE or world.sector_types[index].blows & who_is(world, mobj) == 0:
        return NONE
    return index if world.sector_types[index].wind_speed != 0 or world.sector_types[index].vertical_wind != 0 else NONE


@inlined
def wind_on(world: XgWorld, mobj: Mobj) -> tuple[bool, Any, Any]:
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
    is_blown, wind_x, wind_y = wind_on(world, mobj)
    if is_blown:
        mobj.momx, mobj.momy, mobj.is_scrolled = mobj.momx + wind_x, mobj.momy + wind_y, True
        mobj.momz += world.sector_types[_blowing_type(world, mobj)].vertical_wind * FRACUNIT
        note_push(world, mobj)
    elif world.has_new_types:  # its gravity may have changed
        stir(world, mobj)


@kernel
def _take_sector_turns(world: XgWorld) -> None:
    position = 0
    while position < world.xg_turn_count:  # a sector that gains a type joins the end
        _take_sector_turn(world, world.xg_turns[position])
        position += 1
    for mobj in span(world.mobjs, 0, world.mobj_count if world.xg_turn_count > 0 else 0):
        if not mobj.is_removed:
            _blow(world, mobj)
    for sector in span(world.xg_turns, 0, world.xg_turn_count):
        world.next_change = min(world.next_change, _sector_due(world, sector))
    if world.has_new_types:
        world.next_change, world.has_new_types = world.xg_turn + 1, False


@inlined
def run_xg(world: XgWorld) -> None:
    world.xg_turn = world.xg_lines_turn = world.tic
    world.next_change, world.turn = NEVER, world.mobj_count
    for line in world.xg_lines:
        world.next_change = min(world.next_change, take_line_turn(world, line))
    _take_sector_turns(world)


@inlined
def next_cue_or_change(world: XgWorld) -> int:
    """An event may have brought a mobj into a sector."""
    world.xg_lines_turn = world.tic - 1
    has_just_had_event = world.last_event_tic == world.tic and len(world.xg_sectors) > 0
    return world.tic if has_just_had_event else min(world.next_cue, world.next_change)


@inlined
def start_xg(world: XgWorld) -> None:
    world.xg_turn = world.xg_lines_turn = NONE
    world.xg_turn_count, world.next_change = 0, 0 if len(world.xg_lines) > 0 else NEVER
    for position in range(len(world.xg_lines)):
        start_line(world, world.xg_lines[position], world.first_xg_lines[position])
    for sector in range(len(world.xg_sectors)):
        clear(world.xg_sectors[sector])
        world.xg_sectors[sector].blowing_type = NONE
        set_type(world, sector, world.sectors[sector].first_xg_type)
    _take_sector_turns(world)
