"""The parts that Doomsday replaces."""

from ....jit.family import Family
from ...fast.open_floor import suits_open_floor
from ...fast.scheduler import never_strides, next_outside_change, tries_stride
from ...fast.simd_pack import move_by_lane, pack_controls
from ...fast.simd_tics import run_tile
from ...play.combat.missiles import aim_missile
from ...play.combat.radius_attack import feel_blast, radius_attack
from ...play.fixed_math import as_length, point_to_angle, wrapped
from ...play.map.check_lines import check_line
from ...play.map.check_things import check_thing, check_things
from ...play.map.try_move import cross_special_lines
from ...play.monsters.move import step_vector
from ...play.movement.pushers import sector_push
from ...play.movement.xy_movement import xy_movement
from ...play.movement.z_movement import move_vertically
from ...play.player.think import move_player
from ...play.setup_level import finish_loading
from ...play.thinkers import keep_other_slots
from ...play.tic import update_specials
from ..common import COMMON_PARTS
from ..shared.touched_things import hurt_each_victim_once
from .missiles import aim_at_rough_speed, feel_cubic_blast
from .movement import (
    angle_of_truncated,
    as_double,
    check_thing_unless_player_is_clear,
    check_things_and_stand,
    keep_things_stood_on,
    move_in_exact_halves,
    move_to_target_height,
    step_in_doubles,
    unwrapped,
)
from .player import thrust_and_jump
from .records import REAL_RECORDS
from .simd import never_suits_open_floor, pack_in_doubles, run_tile_in_doubles, take_position
from .xg_lines import check_and_remember_special, cross_xg_lines
from .xg_sectors import next_cue_or_xg_change, run_xg, start_xg, xg_wind_on

FAMILY = Family(
    "doomsday",
    {
        **COMMON_PARTS,
        as_length: as_double,
        wrapped: unwrapped,
        point_to_angle: angle_of_truncated,
        move_player: thrust_and_jump,
        xy_movement: move_in_exact_halves,
        check_thing: check_thing_unless_player_is_clear,
        check_things: check_things_and_stand,
        keep_other_slots: keep_things_stood_on,
        move_vertically: move_to_target_height,
        step_vector: step_in_doubles,
        aim_missile: aim_at_rough_speed,
        radius_attack: hurt_each_victim_once,
        feel_blast: feel_cubic_blast,
        pack_controls: pack_in_doubles,
        move_by_lane: take_position,
        run_tile: run_tile_in_doubles,
        tries_stride: never_strides,
        suits_open_floor: never_suits_open_floor,
        check_line: check_and_remember_special,
        cross_special_lines: cross_xg_lines,
        sector_push: xg_wind_on,
        finish_loading: start_xg,
        update_specials: run_xg,
        next_outside_change: next_cue_or_xg_change,
    },
    REAL_RECORDS,
)
