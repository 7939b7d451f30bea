"""Doing what a type of line says, whatever set it off: the engine's EV_ functions."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel
from ....jit.primitives import span
from ....jit.structs import Table
from ...state.player import IT_YELLOWSKULL
from ...state.specials import BLUE, LOWER_TO_LOWEST_FLOOR, RED, YELLOW, Effect, Keys, Lift, LineType, LiveWorld
from ..map.sectors import sectors_with_tag
from .ceilings import start_ceiling, stop_ceilings, wake_ceilings
from .doors import start_door, use_manual_door
from .floors import start_donut, start_elevator, start_floor
from .lifts import start_lift, stop_lifts, wake_lifts
from .lights import switch_lights
from .movers import Activation, change_floor_at_once, front_of, is_busy
from .sector_types import exit_level
from .stairs import build_stairs
from .teleports import teleport


@inlined
def type_of(world: LiveWorld, special: int) -> LineType:
    return world.line_types[special if 0 <= special < len(world.line_types) else 0]


@inlined
def _player_of(world: LiveWorld, activation: Activation) -> int:
    return NONE if activation.mobj == NONE else world.mobjs[activation.mobj].player


@inlined
def _has_keys(world: LiveWorld, kind: LineType, player: int) -> bool:
    """Boom's P_CanUnlockGenDoor, and Doom's tests of keys."""
    cards = 0 if player == NONE else world.players[player].cards
    if kind.key_rule == Keys.ANY:
        return kind.keys == 0 or cards & kind.keys != 0
    if kind.key_rule == Keys.ALL:
        return cards == kind.keys
    has_yellow = cards & YELLOW != (IT_YELLOWSKULL if world.rules.three_key_doors_misread_yellow else 0)
    return cards & RED != 0 and cards & BLUE != 0 and has_yellow


@kernel
def _targets(world: LiveWorld, kind: LineType, activation: Activation) -> Table[int]:
    if not kind.is_manual:
        return sectors_with_tag(world, activation.tag)
    back = NONE if activation.line == NONE else world.level.lines[activation.line].back
    place = 0 if back == NONE else world.live_sectors[back].place_by_tag
    return span(world.level.sectors_by_tag, place, place + (back != NONE))


@inlined
def _start_in_sector(world: LiveWorld, sector: int, kind: LineType, activation: Activation) -> bool:
    effect, front = kind.effect, front_of(world, activation)
    if effect == Effect.CHANGE:
        change_floor_at_once(world, sector, kind, front)
        return True
    if effect == Effect.DOOR and kind.is_manual and not kind.is_generalised:
        return use_manual_door(world, sector, kind, activation, _player_of(world, activation) != NONE)
    if is_busy(world, sector, effect == Effect.FLOOR or effect == Effect.LIFT or effect == Effect.DONUT):
        return False
    if effect == Effect.DONUT:
        return start_donut(world, sector, kind)
    if effect == Effect.DOOR:
        start_door(world, sector, kind, activation)
    elif effect == Effect.LIFT:
        start_lift(world, sector, kind, activation)
    elif effect == Effect.FLOOR:
        start_floor(world, sector, kind, front)
    elif effect != Effect.ELEVATOR:
        start_ceiling(world, sector, kind, front)
    elif is_busy(world, sector, True):
        return False
    else:
        start_elevator(world, sector, kind, front)
    return True


@kernel
def _start_in_targets(world: LiveWorld, kind: LineType, activation: Activation) -> bool:
    has_acted = False
    for sector in _targets(world, kind, activation):
        has_acted |= _start_in_sector(world, sector, kind, activation)
    return has_acted


@inlined
def _move_planes(world: LiveWorld, kind: LineType, activation: Activation) -> bool:
    has_acted = False
    if kind.effect == Effect.CRUSHER:
        has_acted = wake_ceilings(world, activation.tag)
    elif kind.effect == Effect.LIFT and (kind.kind == Lift.PERPETUAL or kind.kind == Lift.TOGGLE):
        wake_lifts(world, activation.tag)
        has_acted = kind.kind == Lift.TOGGLE
    has_acted |= _start_in_targets(world, kind, activation)
    if kind.effect == Effect.CEILING_AND_FLOOR or (kind.effect == Effect.CEILING_OR_FLOOR and not has_acted):
        has_acted |= _start_in_targets(world, type_of(world, LOWER_TO_LOWEST_FLOOR), activation)
    return has_acted


@kernel
def act(world: LiveWorld, kind: LineType, activation: Activation) -> bool:
    """Says whether the action succeeded."""
    effect, player = kind.effect, _player_of(world, activation)
    if effect == Effect.NONE or not _has_keys(world, kind, player):
        return False
    if effect == Effect.STAIRS:
        return build_stairs(world, _targets(world, kind, activation), kind)
    if effect <= Effect.CEILING_OR_FLOOR:
        return _move_planes(world, kind, activation)
    if effect == Effect.STOP_CEILINGS:
        return stop_ceilings(world, activation.tag)
    if Effect.TELEPORT <= effect <= Effect.LINE_TELEPORT:
        return teleport(world, kind, activation)
    if effect == Effect.STOP_LIFTS:
        stop_lifts(world, activation.tag)
    elif effect <= Effect.STROBE:
        switch_lights(world, kind, activation.tag)
    elif player != NONE and world.players[player].health <= 0 and not world.rules.dead_players_exit:
        return False
    else:
        exit_level(world, effect == Effect.SECRET_EXIT)
    return True
