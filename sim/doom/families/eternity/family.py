"""The parts that Eternity replaces."""

from ....jit.compiler import usual
from ....jit.family import Family
from ...fast.simd_pack import pack_controls
from ...play.actions import run_other_action
from ...play.combat.missiles import vanishes_into_sky
from ...play.events import give_wings
from ...play.map.sides import intercept_vector, point_on_divline_side, point_on_line_side
from ...play.map.sight import sight_fraction
from ...play.map.try_move import is_at_wrong_height
from ...play.monsters.move import monster_move
from ...play.movement.friction import floor_friction, has_no_friction
from ...play.movement.xy_movement import xy_movement
from ...play.movement.z_movement import apply_gravity, apply_momz, land, move_vertically
from ...play.player.think import move_player
from ..common import COMMON_PARTS
from ..shared.actions import run_raven_or_strife_action
from ..shared.flight import ducks_or_climbs, take_off
from ..shared.parts import ZDOOM_CLIPPING
from ..shared.precise_sides import precise_divline_side, precise_line_side
from ..shared.thing_heights import move_vertically_among_things
from .movement import (
    apply_gravity_or_brake,
    apply_momz_and_wobble,
    catch_gust_and_move,
    step_from_near_floor,
    vanishes_on_touching_sky,
)
from .player import (
    friction_of_air_or_floor,
    has_no_friction_or_drag,
    land_and_stagger,
    pack_on_ground_or_in_air,
    steer_on_ground_or_in_air,
)

FAMILY = Family(
    "eternity",
    {
        **COMMON_PARTS,
        **ZDOOM_CLIPPING,
        move_player: steer_on_ground_or_in_air,
        pack_controls: pack_on_ground_or_in_air,
        give_wings: take_off,
        is_at_wrong_height: ducks_or_climbs,
        land: land_and_stagger,
        has_no_friction: has_no_friction_or_drag,
        floor_friction: friction_of_air_or_floor,
        point_on_line_side: precise_line_side,
        point_on_divline_side: precise_divline_side,
        sight_fraction: usual(intercept_vector),
        xy_movement: catch_gust_and_move,
        move_vertically: move_vertically_among_things,
        apply_momz: apply_momz_and_wobble,
        apply_gravity: apply_gravity_or_brake,
        monster_move: step_from_near_floor,
        vanishes_into_sky: vanishes_on_touching_sky,
        run_other_action: run_raven_or_strife_action,
    },
)
