"""The parts that are replaced where lines and sectors act."""

from ....jit.family import Family
from ...fast.eligibility import has_plain_player
from ...fast.scheduler import next_outside_change
from ...play.events import change_world
from ...play.map.check_lines import check_lines
from ...play.map.try_move import cross_special_lines
from ...play.monsters.move import use_touched_lines
from ...play.monsters.new_chase_dir import ceiling_threat, is_on_lift
from ...play.player.armor import INVENTORY_PARTS
from ...play.player.think import player_in_special_sector, player_uses
from ...play.setup_level import spawn_specials
from ...play.specials.conveyors import update_carries
from ...play.specials.hazards import is_on_live_lift, threat_of_live_ceilings
from ...play.specials.planes import open_sector
from ...play.specials.sector_types import feel_sector_type
from ...play.specials.spechit import check_lines_with_overflow
from ...play.specials.thinkers import change_live_world, run_sector_thinker, spawn_sector_thinkers
from ...play.specials.triggers import cross_touched_lines, use_blocking_lines, use_lines
from ...play.tic import drive_conveyors, run_other_thinker
from ...state.specials import LiveWorld
from ...state.world import World
from ..common import COMMON_PARTS
from .short_cuts import copy_scenery_of_sector, has_plain_live_player, next_cue_or_change_of_carry

LIVE_PARTS = {
    **COMMON_PARTS,
    **INVENTORY_PARTS,
    spawn_specials: spawn_sector_thinkers,
    run_other_thinker: run_sector_thinker,
    drive_conveyors: update_carries,
    change_world: change_live_world,
    check_lines: check_lines_with_overflow,
    cross_special_lines: cross_touched_lines,
    use_touched_lines: use_blocking_lines,
    player_uses: use_lines,
    player_in_special_sector: feel_sector_type,
    is_on_lift: is_on_live_lift,
    ceiling_threat: threat_of_live_ceilings,
    has_plain_player: has_plain_live_player,
    next_outside_change: next_cue_or_change_of_carry,
    open_sector: copy_scenery_of_sector,
}

FAMILY = Family("live", LIVE_PARTS, {World: LiveWorld})
