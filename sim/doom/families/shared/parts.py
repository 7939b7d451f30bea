"""The parts that Eternity took from ZDoom."""

from ...play.combat.damage import become_corpse
from ...play.map.check_things import check_things
from ...play.map.sight import has_line_of_sight
from ...play.map.slide_trace import crossed_lines, is_obstacle
from ...play.map.try_move import judge_heights
from ...play.monsters.move import adjust_height
from .blockmap_sight import blocks_of_sight, sees_through_blocks
from .flight import become_corpse_and_stop_flying
from .thing_heights import (
    adjust_height_unless_occupied,
    check_things_with_height,
    is_obstacle_or_crowded,
    judge_heights_among_things,
)
from .traces import crossed_one_by_one, sight_round_corners

ZDOOM_CLIPPING = {
    check_things: check_things_with_height,
    judge_heights: judge_heights_among_things,
    is_obstacle: is_obstacle_or_crowded,
    crossed_lines: crossed_one_by_one,
    adjust_height: adjust_height_unless_occupied,
    become_corpse: become_corpse_and_stop_flying,
    has_line_of_sight: sees_through_blocks,
    blocks_of_sight: sight_round_corners,
}
