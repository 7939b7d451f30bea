"""XG lines: the events that flip them, and what their classes then do to sectors."""

from ....batch.values import NEVER, NONE
from ....jit.compiler import inlined, kernel, usual
from ....jit.primitives import copy, single
from ....jit.structs import Table
from ...fixed import TICS_IN_A_SECOND
from ...state import Mobj
from ...state.xg import STEPS_OF_A_SEQUENCE, LineClass, LineType, Reference, XgLine, XgWorld
from ..chance import Purpose, roll_for
from ..collision import note_crossings, passes_line
from ..sides import is_behind_line
from .xg_types import set_type, type_of, who_is

note_crossings_as_usual, passes_line_as_usual = usual(note_crossings), usual(passes_line)


@kernel
def _is_meant(world: XgWorld, line: XgLine, reference: int, number: int, sector: int) -> bool:
    if reference == Reference.TAGGED or reference == Reference.LINE_TAGGED:
        tag = number if reference == Reference.TAGGED else line.tag
        return tag != 0 and world.sectors[sector].tag == tag
    if reference == Reference.ACT_TAGGED:
        return type_of(world, sector) != NONE and world.sector_types[type_of(world, sector)].act_tag == number
    if reference == Reference.MY or reference == Reference.INDEX:
        return sector == (line.front if reference == Reference.MY else number)
    return reference == Reference.ALL


@inlined
def _mimic(world: XgWorld, line: XgLine, kind: LineType, sector: int) -> None:
    for model in range(len(world.xg_sectors)):
        if _is_meant(world, line, kind.model, kind.model_number, model):
            if model != sector:
                set_type(world, sector, type_of(world, model))
                ours, theirs = world.xg_sectors[sector], world.xg_sectors[model]
                ours.wind_x, ours.wind_y = theirs.wind_x, theirs.wind_y
                for chain in range(len(ours.counts)):
                    ours.counts[chain], ours.due[chain] = theirs.counts[chain], theirs.due[chain]
            return


@inlined
def _wait_for_step(world: XgWorld, line: XgLine, index: int, step: int) -> None:
    chance = single(single(2 * roll_for(world, line.line, Purpose.XG_JITTER) / 255) - 1)
    stretch = single(1 + single(single(chance * world.line_types[index].jitter) / 100))
    line.step, line.wait = step, single(world.sequences[index * STEPS_OF_A_SEQUENCE + step].wait * stretch)


@kernel
def _run_class(world: XgWorld, line: XgLine, index: int) -> None:
    kind = world.line_types[index]
    if kind.line_class == LineClass.CHAIN_SEQUENCE:
        _wait_for_step(world, line, index, 0)
        return
    for sector in range(len(world.xg_sectors)):
        if kind.line_class == LineClass.NOTHING or not _is_meant(world, line, kind.target, kind.target_number, sector):
            continue
        if kind.line_class == LineClass.SECTOR_TYPE:
            set_type(world, sector, kind.sector_type)
        else:
            _mimic(world, line, kind, sector)


@inlined
def _is_locked(kind: LineType, line: XgLine) -> bool:
    return kind.is_locked_when_active if line.is_active else kind.is_locked_when_inactive


@kernel
def accepts_chain(world: XgWorld, line: XgLine, index: int) -> bool:
    return index != NONE and world.line_types[index].count != 0 and not _is_locked(world.line_types[index], line)


@inlined
def _chained(world: XgWorld, index: int, is_activating: bool) -> int:
    return world.line_types[index].act_chain if is_activating else world.line_types[index].deact_chain


@kernel
def flip(world: XgWorld, line: XgLine, index: int) -> None:
    """As a line of this type. The types that it chains to act first, the furthest before all."""
    is_activating, depth, link = not line.is_active, 0, index
    while accepts_chain(world, line, _chained(world, link, is_activating)):
        link, depth = _chained(world, link, is_activating), depth + 1
    line.is_active, line.flipped = is_activating, world.xg_lines_turn
    for links in range(depth, -1, -1):
        link = index
        for _ in range(links):
            link = _chained(world, link, is_activating)
        if world.line_types[link].acts_on_activation if is_activating else world.line_types[link].acts_on_deactivation:
            _run_class(world, line, link)


@kernel
def _send_event(world: XgWorld, line: XgLine) -> None:
    if line.count != 0 and not _is_locked(world.line_types[line.line_type], line):
        line.count -= int(line.count > 0)
        flip(world, line, line.line_type)


@inlined
def cross_lines(world: XgWorld, mobj: Mobj, lines: Table[int], x: int, y: int) -> None:
    """The last that was found comes first."""
    note_crossings_as_usual(world, mobj, lines, x, y)
    for position in range(len(lines) - 1, -1, -1):
        crossed = world.level.lines[lines[position]]
        was_behind = is_behind_line(world, crossed, mobj.x, mobj.y)
        if crossed.special == 0 or was_behind == is_behind_line(world, crossed, x, y):
            continue
        for line in world.xg_lines:
            kind = world.line_types[line.line_type]
            crossers = kind.crossers_deactivate if line.is_active else kind.crossers_activate
            is_from_live_side = kind.is_two_sided or not was_behind
            if line.line == lines[position] and crossers & who_is(world, mobj) and is_from_live_side:
                _send_event(world, line)


@inlined
def passes_and_remembers_special(world: XgWorld, mobj: Mobj, index: int, x: int, y: int) -> bool:
    if world.level.lines[index].special != 0:
        world.scratch.probe.special_line = index
    return passes_line_as_usual(world, mobj, index, x, y)


@kernel
def bump_line(world: XgWorld, mobj: Mobj) -> None:
    """Follows a refused move."""
    for line in world.xg_lines:
        kind = world.line_types[line.line_type]
        bumpers = kind.bumpers_deactivate if line.is_active else kind.bumpers_activate
        if line.line == world.scratch.probe.special_line and bumpers & who_is(world, mobj):
            _send_event(world, line)


@inlined
def _run_sequence(world: XgWorld, line: XgLine, kind: LineType) -> None:
    first = line.line_type * STEPS_OF_A_SEQUENCE
    line.wait = single(line.wait - single(1 / TICS_IN_A_SECOND))
    if line.wait >= 0:
        return
    if not (0 <= line.step < STEPS_OF_A_SEQUENCE and world.sequences[first + line.step].is_given):
        if kind.ends_inactive:
            flip(world, line, line.line_type)
        return
    copy(world.imaginary_line, line)
    world.imaginary_line.is_active = False
    if accepts_chain(world, world.imaginary_line, world.sequences[first + line.step].line_type):
        flip(world, world.imaginary_line, world.sequences[first + line.step].line_type)
    line.step += 1
    if line.step < STEPS_OF_A_SEQUENCE and world.sequences[first + line.step].is_given:
        _wait_for_step(world, line, line.line_type, line.step)
    elif kind.loops:
        _wait_for_step(world, line, line.line_type, 0)


@inlined
def _ticker_due(line: XgLine, kind: LineType, turn: int) -> int:
    due = max(max(line.ticked + kind.ticker_tics + 1, kind.first_tic), turn)
    return due if (kind.ticker_activates or kind.ticker_deactivates) and due <= kind.last_tic else NEVER


@inlined
def _time_out_due(line: XgLine, kind: LineType) -> int:
    times_out = kind.times_out_when_active if line.is_active else kind.times_out_when_inactive
    return line.flipped + kind.lifetime + 1 if times_out and kind.lifetime != NONE else NEVER


@inlined
def take_line_turn(world: XgWorld, line: XgLine) -> int:
    """Says when it may next do anything unprompted."""
    kind = world.line_types[line.line_type]
    if _ticker_due(line, kind, world.tic) == world.tic:
        line.ticked = world.tic
        if kind.ticker_deactivates if line.is_active else kind.ticker_activates:
            _send_event(world, line)
    if line.is_active and kind.line_class == LineClass.CHAIN_SEQUENCE:
        _run_sequence(world, line, kind)
    if _time_out_due(line, kind) <= world.tic:
        flip(world, line, line.line_type)
    if line.is_active and kind.line_class == LineClass.CHAIN_SEQUENCE:
        return world.tic + 1
    return min(_ticker_due(line, kind, world.tic + 1), _time_out_due(line, kind))


@inlined
def start_line(world: XgWorld, line: XgLine, first: XgLine) -> None:
    copy(line, first)
    kind, drawn = world.line_types[line.line_type], world.level.lines[line.line]
    line.front, line.tag, line.count, line.is_active = drawn.front, drawn.tag, kind.count, kind.starts_active
    line.flipped = line.ticked = line.step = NONE
