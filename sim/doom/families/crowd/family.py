"""The parts that defer a crowd's moves. That short cut knows only Doom's own movement."""

from ....jit.family import Family
from ...fast import deferred_moves, periods
from ...fast.clear_paths import take_turn_or_defer
from ...fast.fetching import fetch_by_records, fetch_by_slot, fetch_for_deferred_moves, fetch_with_cache
from ...fast.scheduler import run_tics
from ...play.hooks import disturb, locate, open_block, seat_changes, thinkers_will_move, tic_begins
from ...play.map.blockmap_things import open_part_of_block
from ...play.tic import next_turn, take_turn
from ..common import COMMON_PARTS

FAMILY = Family(
    "crowd",
    {
        **COMMON_PARTS,
        run_tics: periods.run_tic_or_period,
        tic_begins: periods.give_due_turns,
        next_turn: periods.next_turn_with_its_stamps,
        take_turn: take_turn_or_defer,
        fetch_by_slot: fetch_with_cache,
        fetch_by_records: fetch_for_deferred_moves,
        locate: deferred_moves.catch_up_if_deferred,
        disturb: deferred_moves.catch_up_and_wake,
        open_block: deferred_moves.open_whole_block,
        open_part_of_block: deferred_moves.open_block_for_box,
        seat_changes: deferred_moves.catch_up_around_seat,
        thinkers_will_move: periods.end_period,
    },
)
