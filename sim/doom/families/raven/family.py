"""The parts that Heretic and Hexen replace."""

from ....jit.family import Family
from ...fast.simd_pack import pack_controls
from ...fast.simd_tics import bob_in_flight
from ...play.actions import run_other_action
from ...play.combat.damage import after_armor, become_corpse
from ...play.events import give_wings
from ...play.map.check_things import check_thing
from ...play.map.position import feel_floor
from ...play.map.sight import has_line_of_sight
from ...play.map.try_move import climbs_blocker, is_at_wrong_height
from ...play.movement.friction import floor_friction
from ...play.movement.xy_movement import begin_move, meet_obstacle
from ...play.movement.z_movement import apply_momz, land, move_vertically
from ...play.player.think import move_player
from ..common import COMMON_PARTS
from ..shared.actions import run_raven_or_strife_action
from ..shared.blockmap_sight import sees_through_blocks
from ..shared.flight import ducks_or_climbs, take_off
from ..shared.one_floor import friction_underfoot, look_down_and_catch_gust
from .movement import apply_momz_and_bob, bob_lanes, land_and_break, remember_floor
from .player import after_natural_armor, pack_flight_or_jump, run_fly_or_jump
from .thing_heights import (
    become_corpse_and_stop_passing,
    check_thing_unless_passed,
    glance_off_things,
    move_vertically_unless_blocked,
    steps_on_to_thing,
)

FAMILY = Family(
    "raven",
    {
        **COMMON_PARTS,
        move_player: run_fly_or_jump,
        pack_controls: pack_flight_or_jump,
        give_wings: take_off,
        after_armor: after_natural_armor,
        begin_move: look_down_and_catch_gust,  # Only what is moving already feels the wind.
        floor_friction: friction_underfoot,
        feel_floor: remember_floor,
        apply_momz: apply_momz_and_bob,
        bob_in_flight: bob_lanes,
        is_at_wrong_height: ducks_or_climbs,
        land: land_and_break,
        check_thing: check_thing_unless_passed,
        climbs_blocker: steps_on_to_thing,
        meet_obstacle: glance_off_things,
        move_vertically: move_vertically_unless_blocked,
        has_line_of_sight: sees_through_blocks,
        become_corpse: become_corpse_and_stop_passing,
        run_other_action: run_raven_or_strife_action,
    },
)
