"""Setting off a line that is not on the map: MBF's A_LineEffect, and UMAPINFO's boss actions."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel
from ....jit.primitives import i32
from ...level.line_actions import REVERSED_STAIRS
from ...state.game import GameWorld
from ...state.info import S_NULL, State
from ...state.mobj import Mobj
from ...state.specials import Effect, LineType, Trigger
from ..patch_limits import note_undefined
from ..spawn import info_of
from ..specials.actions import act, type_of
from ..specials.movers import Activation
from ..specials.triggers import lacks_tag
from .bosses import has_living_player, is_last_of_its_kind

MANUAL_DOOR_OPEN = 31  # Of the numbered doors that act on the sector behind them, a boss can open only this one.


@inlined
def _is_teleport(kind: LineType) -> bool:
    return Effect.TELEPORT <= kind.effect <= Effect.LINE_TELEPORT


@kernel
def _set_off_copy(world: GameWorld, kind: LineType, tag: int, user: int) -> bool:
    """The engine copies the map's first line, and gives the copy the type and the tag."""
    line = 0 if len(world.level.lines) > 0 else NONE
    return not lacks_tag(world, kind, tag) and act(world, kind, Activation(line, tag, user, 0))


@inlined
def _is_about_to_vanish(world: GameWorld, mobj: Mobj, state: State) -> bool:
    return mobj.tics == 0 and state.nextstate == S_NULL


@kernel
def a_line_effect(world: GameWorld, mobj: Mobj, state: State) -> None:
    """The engine makes the mobj a player for the moment, but of that player it sets only the health.

    A line that is spent changes the state itself, and after that the mobj is never made a monster again.
    """
    special = world.line_effects[state.args[0]]
    kind = type_of(world, special)
    is_reached = kind.trigger == Trigger.USE or (kind.trigger == Trigger.CROSS and kind.is_generalised)
    if (special == 0 and not _is_about_to_vanish(world, mobj, state)) or (
        is_reached and (kind.keys or _is_teleport(kind))
    ):
        note_undefined(world)
        return
    user = world.players[0].mobj if kind.is_manual and len(world.players) > 0 else NONE
    if is_reached and _set_off_copy(world, kind, i32(state.misc2 << 16) >> 16, user):
        is_reversed = kind.effect == Effect.STAIRS and kind.is_generalised and not kind.is_manual
        world.line_effects[state.args[0]] = (special ^ REVERSED_STAIRS * is_reversed) * kind.is_repeatable


@inlined
def _obeys_bosses(kind: LineType, special: int) -> bool:
    is_barred = kind.is_manual and not kind.is_generalised and special != MANUAL_DOOR_OPEN
    return kind.trigger != Trigger.SHOOT and not is_barred and not _is_teleport(kind)


@kernel
def run_boss_actions(world: GameWorld, mobj: Mobj) -> None:
    """This takes the place of A_BossDeath on a map for which UMAPINFO gives boss actions."""
    has_fallen = False
    for action in world.boss_actions:
        if action.thing == info_of(world, mobj).number:
            has_fallen = has_fallen or (has_living_player(world) and is_last_of_its_kind(world, mobj))
            kind = type_of(world, action.special)
            if has_fallen and _obeys_bosses(kind, action.special):
                _set_off_copy(world, kind, action.tag, NONE)
