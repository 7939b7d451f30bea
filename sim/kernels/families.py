"""The algorithms that each family of ports uses in place of Doom's."""

from ..jit.family import Family
from . import (
    actions,
    boarding,
    bumping,
    collision,
    cues,
    friction,
    gliding,
    horizontal,
    linking,
    players,
    sight,
    vertical,
    wounds,
)
from .variants import armour, blockmap_sight, falls, flight, footing, habits, jumping, passers, shields, stacking

_RAVEN = {
    players.obey_command: jumping.fly_or_jump_on_a_timer,
    boarding.board_controls: jumping.board_flight_or_timer,
    cues.give_wings: flight.take_off,
    gliding.bob_in_flight: flight.bob_lanes,
    horizontal.begin_move: footing.catch_wind,
    horizontal.meet_obstacle: shields.glance_off_things,
    friction.floor_friction: footing.friction_underfoot,
    linking.feel_floor: footing.remember_floor,
    bumping.stops: passers.stops_unless_passed,
    collision.climbs_blocker: passers.steps_on_to_thing,
    collision.is_at_wrong_height: flight.ducks_or_climbs,
    vertical.vertical_stage: passers.rise_unless_blocked,
    vertical.rise: flight.rise_and_bob,
    vertical.land: falls.land_and_break,
    sight.has_line_of_sight: blockmap_sight.sees_through_blocks,
    wounds.after_armour: armour.after_natural_armour,
    wounds.collapse: habits.collapse_and_stop_passing,
    actions.act_otherwise: habits.follow_habit,
}

_STRIFE = {
    players.obey_command: jumping.jump_when_view_is_still,
    boarding.board_controls: jumping.board_with_still_view,
    bumping.stops: stacking.stops_if_level,
    vertical.vertical_stage: stacking.rise_unless_weightless_and_still,
    vertical.rise: stacking.rise_among_things,
    vertical.land: falls.land_with_a_jolt,
    wounds.collapse: habits.collapse_flat,
    actions.act_otherwise: habits.follow_habit,
}

FAMILIES = {name: Family(name, parts) for name, parts in {"doom": {}, "raven": _RAVEN, "strife": _STRIFE}.items()}
