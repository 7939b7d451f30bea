"""Doomsday's XG lines (p_xgline.cpp): the events that flip them, and what their classes then do to sectors."""

from ....batch.values import NEVER, NONE
from ....jit.compiler import inlined, kernel, usual
from ....jit.primitives import copy, single, span
from ...fixed import TICS_IN_A_SECOND
from ...observe.unknowns import has_unknowns
from ...play.map.check_lines import check_line
from ...play.map.sides import point_on_line_side
from ...play.map.try_move import cross_special_lines
from ...play.random import Pr, random_for
from ...state.mobj import Mobj
from .xg_records import STEPS_OF_A_SEQUENCE, LineClass, LineType, Reference, XgLine, XgWorld
from .xg_types import end_run_for_xg, forget_xg_sector, set_xg_type, who_is, xg_type_of

cross_lines_as_in_doom, check_line_as_in_doom = usual(cross_special_lines), usual(check_line)


@kernel
def _is_meant(world: XgWorld, line: XgLine, reference: int, number: int, sector: int) -> bool:
    if reference == Reference.TAGGED or reference == Reference.LINE_TAGGED:
        tag = number if reference == Reference.TAGGED else line.tag
        return tag != 0 and world.sector_defs[sector].tag == tag
    if reference == Reference.ACT_TAGGED:
        return xg_type_of(world, sector) != NONE and world.sector_types[xg_type_of(world, sector)].act_tag == number
    if reference == Reference.MY or reference == Reference.INDEX:
        return sector == (line.front if reference == Reference.MY else number)
    return reference == Reference.ALL


@inlined
def _has_other_heights(world: XgWorld, sector: int, model: int) -> bool:
    ours, theirs = world.sectors[sector], world.sectors[model]
    is_unknown = has_unknowns(world) and world.unknown_sectors[model] != 0
    return is_unknown or ours.floor != theirs.floor or ours.ceiling != theirs.ceiling


@inlined
def _mimic(world: XgWorld, line: XgLine, line_type: LineType, sector: int) -> None:
    for model in range(len(world.xg_sectors)):
        if _is_meant(world, line, line_type.model, line_type.model_number, model):
            if model != sector:
                if _has_other_heights(world, sector, model):
                    forget_xg_sector(world, sector)
                set_xg_type(world, sector, xg_type_of(world, model))
                ours, theirs = world.xg_sectors[sector], world.xg_sectors[model]
                ours.wind_x, ours.wind_y = theirs.wind_x, theirs.wind_y
                for chain in range(len(ours.counts)):
                    ours.counts[chain], ours.due[chain] = theirs.counts[chain], theirs.due[chain]
            return


@inlined
def _wait_for_step(world: XgWorld, line: XgLine, index: int, step: int) -> None:
    chance = single(single(2 * random_for(world, line.line, Pr.xg_jitter) / 255) - 1)
    stretch = single(1 + single(single(chance * world.line_types[index].jitter) / 100))
    line.step, line.wait = step, single(world.sequences[index * STEPS_OF_A_SEQUENCE + step].wait * stretch)


@kernel
def _run_class(world: XgWorld, line: XgLine, index: int) -> None:
    line_type = world.line_types[index]
    if line_type.line_class == LineClass.CHAIN_SEQUENCE:
        _wait_for_step(world, line, index, 0)
        return
    for sector in range(len(world.xg_sectors)):
        if line_type.line_class == LineClass.NOTHING or not _is_meant(
            world, line, line_type.target, line_type.target_number, sector
        ):
            continue
        if line_type.line_class == LineClass.SECTOR_TYPE:
            set_xg_type(world, sector, line_type.sector_type)
        elif line_type.line_class == LineClass.PLANE_MOVE:
            forget_xg_sector(world, sector)
        else:
            _mimic(world, line, line_type, sector)


@inlined
def _is_locked(line_type: LineType, line: XgLine) -> bool:
    return line_type.is_locked_when_active if line.is_active else line_type.is_locked_when_inactive


@kernel
def accepts_chain(world: XgWorld, line: XgLine, index: int) -> bool:
    return index != NONE and world.line_types[index].count != 0 and not _is_locked(world.line_types[index], line)


@inlined
def _chained(world: XgWorld, index: int, is_activating: bool) -> int:
    return world.line_types[index].act_chain if is_activating else world.line_types[index].deact_chain


@kernel
def flip_line(world: XgWorld, line: XgLine, index: int) -> None:
    """Doomsday's XL_ActivateLine, as a line of this type. Its chained types act first, from the furthest."""
    is_activating, depth, link = not line.is_active, 0, index
    while accepts_chain(world, line, _chained(world, link, is_activating)):
        link, depth = _chained(world, link, is_activating), depth + 1
    line.is_active, line.flipped = is_activating, world.xg.lines_turn
    for links in range(depth, -1, -1):
        link = index
        for _ in range(links):
            link = _chained(world, link, is_activating)
        if world.line_types[link].ends_run:
            end_run_for_xg(world)
        if world.line_types[link].acts_on_activation if is_activating else world.line_types[link].acts_on_deactivation:
            _run_class(world, line, link)


@kernel
def _send_event(world: XgWorld, line: XgLine) -> None:
    if line.count != 0 and not _is_locked(world.line_types[line.line_type], line):
        line.count -= int(line.count > 0)
        flip_line(world, line, line.line_type)


@inlined
def cross_xg_lines(world: XgWorld, mobj: Mobj, old_x: int, old_y: int) -> None:
    """Doomsday's XL_CrossLine. The line that was found last comes first."""
    cross_lines_as_in_doom(world, mobj, old_x, old_y)
    lines = span(world.scratch.spechit, 0, world.scratch.probe.numspechit)
    for position in range(len(lines) - 1, -1, -1):
        crossed = world.level.lines[lines[position]]
        was_behind = point_on_line_side(world, crossed, old_x, old_y)
        if was_behind == point_on_line_side(world, crossed, mobj.x, mobj.y):
            continue
        for line in world.xg_lines:
            line_type = world.line_types[line.line_type]
            crossers = line_type.crossers_deactivate if line.is_active else line_type.crossers_activate
            is_from_live_side = line_type.is_two_sided or not was_behind
            if line.line == lines[position] and crossers & who_is(world, mobj) and is_from_live_side:
                _send_event(world, line)


@inlined
def check_and_remember_special(world: XgWorld, mobj: Mobj, index: int, x: int, y: int) -> bool:
    if world.level.lines[index].special != 0:
        world.scratch.probe.specialline = index
    return check_line_as_in_doom(world, mobj, index, x, y)


@kernel
def bump_xg_line(world: XgWorld, mobj: Mobj) -> None:
    """Doomsday's XL_HitLine, which follows a refused move."""
    for line in world.xg_lines:
        line_type = world.line_types[line.line_type]
        bumpers = line_type.bumpers_deactivate if line.is_active else line_type.bumpers_activate
        if line.line == world.scratch.probe.specialline and bumpers & who_is(world, mobj):
            _send_event(world, line)


@inlined
def _run_sequence(world: XgWorld, line: XgLine, line_type: LineType) -> None:
    first = line.line_type * STEPS_OF_A_SEQUENCE
    line.wait = single(line.wait - single(1 / TICS_IN_A_SECOND))
    if line.wait >= 0:
        return
    if not (0 <= line.step < STEPS_OF_A_SEQUENCE and world.sequences[first + line.step].is_given):
        if line_type.ends_inactive:
            flip_line(world, line, line.line_type)
        return
    copy(world.xg.imaginary_line, line)
    world.xg.imaginary_line.is_active = False
    if accepts_chain(world, world.xg.imaginary_line, world.sequences[first + line.step].line_type):
        flip_line(world, world.xg.imaginary_line, world.sequences[first + line.step].line_type)
    line.step += 1
    if line.step < STEPS_OF_A_SEQUENCE and world.sequences[first + line.step].is_given:
        _wait_for_step(world, line, line.line_type, line.step)
    elif line_type.loops:
        _wait_for_step(world, line, line.line_type, 0)


@inlined
def _ticker_due(line: XgLine, line_type: LineType, turn: int) -> int:
    due = max(max(line.ticked + line_type.ticker_tics + 1, line_type.first_tic), turn)
    return due if (line_type.ticker_activates or line_type.ticker_deactivates) and due <= line_type.last_tic else NEVER


@inlined
def _time_out_due(line: XgLine, line_type: LineType) -> int:
    times_out = line_type.times_out_when_active if line.is_active else line_type.times_out_when_inactive
    return line.flipped + line_type.lifetime + 1 if times_out and line_type.lifetime != NONE else NEVER


@inlined
def take_line_turn(world: XgWorld, line: XgLine) -> int:
    """Doomsday's XL_Thinker. Gives the tic in which the line may next do anything by itself."""
    line_type = world.line_types[line.line_type]
    if _ticker_due(line, line_type, world.tic) == world.tic:
        line.ticked = world.tic
        if line_type.ticker_deactivates if line.is_active else line_type.ticker_activates:
            _send_event(world, line)
    if line.is_active and line_type.line_class == LineClass.CHAIN_SEQUENCE:
        _run_sequence(world, line, line_type)
    if _time_out_due(line, line_type) <= world.tic:
        flip_line(world, line, line.line_type)
    if line.is_active and line_type.line_class == LineClass.CHAIN_SEQUENCE:
        return world.tic + 1
    return min(_ticker_due(line, line_type, world.tic + 1), _time_out_due(line, line_type))


@inlined
def start_line(world: XgWorld, line: XgLine, first: XgLine) -> None:
    copy(line, first)
    line_type, drawn = world.line_types[line.line_type], world.level.lines[line.line]
    line.front, line.tag, line.count, line.is_active = drawn.front, drawn.tag, line_type.count, line_type.starts_active
    line.flipped = line.ticked = line.step = NONE
