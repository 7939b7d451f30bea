"""The parts that dsda-doom replaces where its `map_format.zdoom` is set."""

from ....jit.family import Family
from ...fast.open_floor import suits_open_floor
from ...fast.simd_pack import pack_controls
from ...play.map.sides import point_on_divline_side, point_on_line_side, point_on_node_side
from ...play.map.slide_trace import crossed_lines
from ...play.monsters.move import monster_move
from ...play.movement.friction import may_stop
from ...play.movement.xy_movement import xy_movement
from ...play.movement.z_movement import apply_gravity, land
from ...play.player.think import move_player, player_in_special_sector
from ..common import COMMON_PARTS
from ..shared.precise_sides import precise_divline_side, precise_line_side, precise_node_side
from ..shared.traces import crossed_one_by_one
from .movement import (
    apply_own_gravity,
    drift_and_take_damage,
    has_plain_surroundings,
    land_under_own_gravity,
    pack_in_plain_surroundings,
    steer_with_air_control,
    step_down_at_once,
    stops_unless_pushed,
    take_pushes_and_move,
)

FAMILY = Family(
    "dsda",
    {
        **COMMON_PARTS,
        point_on_line_side: precise_line_side,
        point_on_node_side: precise_node_side,
        point_on_divline_side: precise_divline_side,
        crossed_lines: crossed_one_by_one,
        move_player: steer_with_air_control,
        player_in_special_sector: drift_and_take_damage,
        xy_movement: take_pushes_and_move,
        may_stop: stops_unless_pushed,
        apply_gravity: apply_own_gravity,
        land: land_under_own_gravity,
        monster_move: step_down_at_once,
        suits_open_floor: has_plain_surroundings,
        pack_controls: pack_in_plain_surroundings,
    },
)
