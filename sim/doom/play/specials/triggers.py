"""What sets lines off: Doom's P_CrossSpecialLine, P_UseSpecialLine, P_ShootSpecialLine and P_UseLines."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel
from ...fixed import FRACUNIT
from ...info.doom import MT
from ...observe.tallies import note_trigger
from ...state.flags import MF_NOCLIP, MF_TELEPORT
from ...state.mobj import Mobj
from ...state.player import Player
from ...state.specials import REVERSED_STAIRS, Effect, LineType, LiveWorld, Trigger
from ..fixed_math import cosine, sine
from ..map.intercepts import path_traverse
from ..map.sectors import line_opening, special_of
from ..map.sides import point_on_line_side
from ..random import Pr, p_random
from .actions import act, type_of
from .movers import Activation
from .switches import press_switch

USERANGE = 64 * FRACUNIT
PLAIN_MISSILES = tuple(kind.value for kind in (MT.ROCKET, MT.PLASMA, MT.BFG, MT.TROOPSHOT, MT.HEADSHOT, MT.BRUISERSHOT))
KEEPS_TRYING_BELOW = 230


@inlined
def lacks_tag(world: LiveWorld, kind: LineType, tag: int) -> bool:
    """This is the opposite of Boom's P_CheckTag."""
    return tag == 0 and kind.needs_tag and (kind.is_generalised or not world.rules.zero_tags_work)


@inlined
def _accepts(world: LiveWorld, kind: LineType, mobj: Mobj, line: int) -> bool:
    if mobj.player != NONE:
        return kind.for_players
    return kind.for_others and not (kind.heeds_secret_flag and world.live_lines[line].is_secret)


@inlined
def _is_always_pressed(world: LiveWorld, kind: LineType) -> bool:
    is_spent_anyway = (
        kind.trigger == Trigger.SHOOT and kind.effect != Effect.NONE and world.rules.failed_triggers_are_spent
    )
    return kind.is_always_pressed or is_spent_anyway


@inlined
def _wear_out(world: LiveWorld, kind: LineType, line: int, has_acted: bool) -> None:
    """Spends a line that works only once. Generalised stairs go the other way next time."""
    state = world.line_states[world.level.lines[line].state]
    fails_too = world.rules.failed_triggers_are_spent and kind.trigger != Trigger.USE and kind.effect != Effect.NONE
    if not kind.is_repeatable and (has_acted or fails_too):
        state.special = 0
    elif has_acted and kind.effect == Effect.STAIRS and kind.is_generalised and not kind.is_manual:
        state.special ^= REVERSED_STAIRS


@kernel
def _set_off(world: LiveWorld, mobj: Mobj, line: int, side: int, how: int) -> bool:
    """Says whether the line is one that this mobj can set off in this way, whether or not it then acts."""
    kind, tag = type_of(world, special_of(world, world.level.lines[line])), world.level.lines[line].tag
    is_two_faced = world.rules.lines_are_used_from_behind and not (kind.is_generalised and kind.is_manual)
    is_reached = kind.trigger == how and (how != Trigger.USE or side == 0 or is_two_faced)
    fires = is_reached and _accepts(world, kind, mobj, line) and not lacks_tag(world, kind, tag)
    has_acted = fires and act(world, kind, Activation(line, tag, mobj.index, side))
    if fires and how != Trigger.CROSS and not kind.is_manual and (has_acted or _is_always_pressed(world, kind)):
        press_switch(world, line, kind.is_repeatable)
    if kind.trigger == how and kind.effect != Effect.NONE:
        note_trigger(world, mobj, line, how, has_acted)
    if fires:
        _wear_out(world, kind, line, has_acted)
    return fires


@inlined
def cross_special_line(world: LiveWorld, mobj: Mobj, line: int, side: int) -> None:
    """`side` is the one that the mobj came from."""
    if mobj.player != NONE or mobj.type not in PLAIN_MISSILES:
        _set_off(world, mobj, line, int(side), Trigger.CROSS.value)


@inlined
def use_special_line(world: LiveWorld, mobj: Mobj, line: int, side: int) -> bool:
    """Says whether the line is one that this mobj can use."""
    return _set_off(world, mobj, line, int(side), Trigger.USE.value)


@inlined
def shoot_special_line(world: LiveWorld, mobj: Mobj, line: int) -> None:
    _set_off(world, mobj, line, 0, Trigger.SHOOT.value)


@kernel
def act_on_tag(world: LiveWorld, mobj: Mobj, special: int, tag: int) -> bool:
    """Does what a line of this type and tag would, whoever the mobj is, and says whether that succeeded.

    As in the engine, the map's first line stands in wherever the action needs a line.
    """
    kind = type_of(world, special)
    line = 0 if len(world.level.lines) > 0 else NONE
    return not lacks_tag(world, kind, tag) and act(world, kind, Activation(line, tag, mobj.index, 0))


@kernel
def trigger_line(world: LiveWorld, line: int) -> None:
    """Sets a line off in its own way, as the first player would from its front. It needs no player to be there."""
    kind, tag = type_of(world, special_of(world, world.level.lines[line])), world.level.lines[line].tag
    if kind.effect == Effect.NONE:
        return
    if len(world.players) > 0:
        _set_off(world, world.mobjs[world.players[0].mobj], line, 0, kind.trigger)
    elif not lacks_tag(world, kind, tag):
        _wear_out(world, kind, line, act(world, kind, Activation(line, tag, NONE, 0)))


@kernel
def cross_touched_lines(world: LiveWorld, mobj: Mobj, old_x: int, old_y: int) -> None:
    """This is the end of P_TryMove. The list is read backwards, and a teleport empties it."""
    probe = world.scratch.probe
    while probe.numspechit > 0 and not mobj.flags & (MF_NOCLIP | MF_TELEPORT):
        probe.numspechit -= 1
        index = world.scratch.spechit[probe.numspechit]
        side = point_on_line_side(world, world.level.lines[index], old_x, old_y)
        if side != point_on_line_side(world, world.level.lines[index], mobj.x, mobj.y):
            cross_special_line(world, mobj, index, side)


@kernel
def use_blocking_lines(world: LiveWorld, mobj: Mobj) -> bool:
    """This is the part of P_Move in which a blocked monster opens doors. Says whether its step counts as made."""
    probe, listed = world.scratch.probe, world.scratch.spechit
    has_used = has_used_blocker = False
    while probe.numspechit > 0:
        probe.numspechit -= 1
        if use_special_line(world, mobj, listed[probe.numspechit], 0):
            has_used = True
            has_used_blocker |= listed[probe.numspechit] == probe.blockline
    if not has_used or world.rules.monsters_stick_to_doors:
        return has_used
    if not world.rules.monsters_heed_blocking_line:
        return p_random(world, mobj, Pr.trywalk) & 3 != 0
    return (p_random(world, mobj, Pr.opendoor) < KEEPS_TRYING_BELOW) == has_used_blocker


@inlined
def _passes_use(world: LiveWorld, index: int) -> bool:
    is_void = world.level.lines[index].has_reserved_flag and world.rules.reserved_flag_voids_others
    return world.live_lines[index].passes_use and not is_void


@kernel
def use_lines(world: LiveWorld, player: Player) -> None:
    """Doom's P_UseLines. Any line that has a type ends the trace, whether or not it can be used."""
    mobj = world.mobjs[player.mobj]
    end_x = mobj.x + (USERANGE >> 16) * cosine(world, mobj.angle)
    end_y = mobj.y + (USERANGE >> 16) * sine(world, mobj.angle)
    for intercept in path_traverse(world, mobj.x, mobj.y, end_x, end_y, False):
        index = intercept.line
        line = world.level.lines[index]
        if special_of(world, line) != 0:
            use_special_line(world, mobj, index, point_on_line_side(world, line, mobj.x, mobj.y))
            if not _passes_use(world, index):
                return
        elif line.back == NONE:
            return
        else:
            floor, ceiling = line_opening(world, line)
            if ceiling <= floor:
                return
