"""The parts that ZDoom replaces."""

from ....jit.family import Family
from ...fast.open_floor import suits_open_floor
from ...fast.simd_pack import pack_controls
from ...fast.simd_tics import cosine_and_sine, displacement, limit_lanes, whole_momentum
from ...play.combat.damage import knock_back
from ...play.combat.missiles import aim_missile, vanishes_into_sky
from ...play.combat.radius_attack import feel_blast, radius_attack
from ...play.events import give_wings
from ...play.fixed_math import division_overflows, point_to_angle
from ...play.map.blockmap_lines import touched_lines
from ...play.map.check_lines import check_line
from ...play.map.path_traverse import blocks_of_trace
from ...play.map.sides import intercept_vector, point_on_divline_side, point_on_line_side, point_on_node_side
from ...play.map.sight import sight_fraction
from ...play.map.slide import along_oblique_wall, slide_is_icy
from ...play.monsters.move import monster_move
from ...play.movement.floors import get_friction
from ...play.movement.friction import has_no_friction, is_slipping_off_ledge
from ...play.movement.pushers import feels_point_pushers, feels_winds_and_currents, is_carried, strength_of_point
from ...play.movement.xy_movement import xy_movement
from ...play.movement.z_movement import apply_gravity, apply_momz, land, move_vertically
from ...play.player.think import move_player, player_in_special_sector, turn_of
from ...play.setup_level import finish_loading, take_own_gravity
from ...play.spawn import forget_mobj
from ..common import COMMON_PARTS
from ..shared.blockmap_sight import side_in_sight
from ..shared.parts import ZDOOM_CLIPPING
from ..shared.thing_heights import land_on_thing
from ..shared.touched_things import hurt_each_victim_once, rank_of_block, search_margin
from ..shared.traces import trace_round_corners
from .damage import (
    aim_in_three_dimensions,
    clear_references,
    feel_round_blast,
    knock_back_within_limit,
    vanishes_at_any_sky,
)
from .friction import (
    friction_of_air_water_or_terrain,
    has_no_friction_in_open_air,
    is_fast_on_any_ice,
    is_slipping_off_drop,
)
from .geometry import (
    angle_near_or_far,
    clear_divline_side,
    clear_line_side,
    clear_side_in_sight,
    is_clearly_behind,
    overflows_later,
    project_on_to_wall,
    rank_of_first_shared_block,
    real_intercept_vector,
    scan_past_walls,
    touched_row_by_row,
    whole_margin,
)
from .monster_move import step_from_footing
from .player import (
    feel_sector_and_terrain,
    freeze_players,
    move_player_once_thawed,
    spring_into_flight,
    turn_once_thawed,
)
from .pushers import feels_points_alive_or_playing, feels_winds_aloft, is_carried_in_its_move, linear_strength
from .simd import cosine_and_sine_to_one, halt_fast_lanes, pack_in_still_air, slides_in_one_sub_step
from .xy_movement import move_in_sub_steps
from .z_movement import (
    apply_momz_and_gravity,
    has_felt_gravity,
    land_and_end_jump,
    land_hard,
    move_vertically_and_check_water,
    take_gravity_or_weight,
)

FAMILY = Family(
    "zdoom",
    {
        **COMMON_PARTS,
        **ZDOOM_CLIPPING,
        division_overflows: overflows_later,
        point_to_angle: angle_near_or_far,
        point_on_line_side: clear_line_side,
        point_on_node_side: is_clearly_behind,
        point_on_divline_side: clear_divline_side,
        side_in_sight: clear_side_in_sight,
        intercept_vector: real_intercept_vector,
        sight_fraction: real_intercept_vector,
        along_oblique_wall: project_on_to_wall,
        touched_lines: touched_row_by_row,
        blocks_of_trace: trace_round_corners,
        search_margin: whole_margin,
        rank_of_block: rank_of_first_shared_block,
        check_line: scan_past_walls,
        finish_loading: freeze_players,
        turn_of: turn_once_thawed,
        move_player: move_player_once_thawed,
        player_in_special_sector: feel_sector_and_terrain,
        take_own_gravity: take_gravity_or_weight,
        give_wings: spring_into_flight,
        get_friction: friction_of_air_water_or_terrain,
        slide_is_icy: is_fast_on_any_ice,
        has_no_friction: has_no_friction_in_open_air,
        is_slipping_off_ledge: is_slipping_off_drop,
        xy_movement: move_in_sub_steps,
        is_carried: is_carried_in_its_move,
        feels_winds_and_currents: feels_winds_aloft,
        feels_point_pushers: feels_points_alive_or_playing,
        strength_of_point: linear_strength,
        move_vertically: move_vertically_and_check_water,
        apply_momz: apply_momz_and_gravity,
        apply_gravity: has_felt_gravity,
        land: land_and_end_jump,
        land_on_thing: land_hard,
        monster_move: step_from_footing,
        forget_mobj: clear_references,
        knock_back: knock_back_within_limit,
        aim_missile: aim_in_three_dimensions,
        radius_attack: hurt_each_victim_once,
        feel_blast: feel_round_blast,
        vanishes_into_sky: vanishes_at_any_sky,
        pack_controls: pack_in_still_air,
        suits_open_floor: slides_in_one_sub_step,
        limit_lanes: halt_fast_lanes,
        cosine_and_sine: cosine_and_sine_to_one,
        displacement: whole_momentum,
    },
)
