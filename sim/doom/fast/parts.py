"""The parts of the exact path that the short cuts replace, in every family."""

from ...jit.compiler import usual
from ..play.hooks import disturb, open_block, seat_changes, thinker_ends, thinkers_moved
from ..play.map.check_things import check_things
from ..play.map.sectors import sector_at
from ..play.map.slide_trace import trace_for_obstacle
from ..play.map.try_move import try_momentum_move
from ..play.setup_level import takes_place_of
from ..play.tic import next_thinker, take_players_turn, take_pushes, take_turn
from .cells import sector_by_block, sector_by_cell
from .free_space import check_things_unless_alone, forget_free_space
from .open_floor import push_as_remembered
from .open_moves import move_in_the_open, trace_within_block
from .scenery import copy_scenery_of_block, keep_place_of_scenery
from .scheduler import has_no_lanes, never_packs, never_strides, run_lanes, tries_packing, tries_stride
from .sleep import next_awake, skip_removed_thinker, skip_sleepers_afresh, think_unless_asleep, wake
from .turns import fetch_and_take_turn

SHORT_CUTS = {
    disturb: wake,
    next_thinker: next_awake,
    thinker_ends: skip_removed_thinker,
    thinkers_moved: skip_sleepers_afresh,
    take_players_turn: think_unless_asleep,
    take_turn: fetch_and_take_turn,
    take_pushes: push_as_remembered,
    try_momentum_move: move_in_the_open,
    check_things: check_things_unless_alone,
    seat_changes: forget_free_space,
    trace_for_obstacle: trace_within_block,
    sector_at: sector_by_cell,
    takes_place_of: keep_place_of_scenery,
    open_block: copy_scenery_of_block,
}

# In the whole game a player is never plain, and a timer that has stopped may count towards a respawn.
WITHOUT_LANES = {
    tries_packing: never_packs,
    tries_stride: never_strides,
    try_momentum_move: usual(try_momentum_move),
    check_things: usual(check_things),
    seat_changes: usual(seat_changes),
    run_lanes: has_no_lanes,
    sector_at: sector_by_block,
    take_players_turn: usual(take_players_turn),
}
