"""The parts that Doom Legacy replaces."""

from ....jit.family import Family
from ...fast.simd_pack import pack_controls
from ...fast.simd_tics import displacement, whole_momentum
from ...play.combat.damage import a_fall, become_corpse, damage_corpse, knock_back
from ...play.combat.missiles import charge_at, vanishes_into_sky
from ...play.combat.radius_attack import feel_blast
from ...play.map.check_lines import check_line
from ...play.map.check_things import check_thing
from ...play.map.slide import is_fast_on_ice, slide_is_icy
from ...play.map.try_move import tallest_step
from ...play.monsters.move import monster_move
from ...play.monsters.new_chase_dir import do_new_chase_dir
from ...play.movement.floors import get_friction, gives_stored_friction
from ...play.movement.friction import floor_friction, has_no_friction, is_slipping_off_ledge
from ...play.movement.pushers import apply_pushers, feels_winds_and_currents, strength_of_point
from ...play.movement.xy_movement import xy_movement
from ...play.movement.z_movement import apply_gravity, move_vertically
from ...play.player.think import move_player
from ..common import COMMON_PARTS
from .damage import (
    charge_at_the_living,
    damage_fallen_corpse,
    die_standing,
    fall_and_shrink,
    feel_boxed_blast,
    knock_back_and_up,
)
from .friction import (
    friction_of_water_or_floor,
    has_no_friction_out_of_water,
    is_slipping_off_floor,
    lowest_friction_of_all,
    stores_at_any_floor,
)
from .monster_move import new_direction_or_back_pedal, step_with_momentum
from .player import pack_on_dry_land, run_wade_or_swim
from .pushers import feels_none_as_in_boom, inverse_square_of_raw_offset, push_and_lift
from .thing_heights import check_and_remember_line, check_thing_within_reach, move_vertically_unless_on_a_head
from .water import sink_or_fall, step_out_of_water
from .xy_movement import move_in_pieces_that_add_up, vanishes_under_open_sky

FAMILY = Family(
    "legacy",
    {
        **COMMON_PARTS,
        move_player: run_wade_or_swim,
        pack_controls: pack_on_dry_land,
        get_friction: lowest_friction_of_all,
        gives_stored_friction: stores_at_any_floor,
        slide_is_icy: is_fast_on_ice,
        has_no_friction: has_no_friction_out_of_water,
        is_slipping_off_ledge: is_slipping_off_floor,
        floor_friction: friction_of_water_or_floor,
        apply_gravity: sink_or_fall,
        tallest_step: step_out_of_water,
        xy_movement: move_in_pieces_that_add_up,
        displacement: whole_momentum,
        vanishes_into_sky: vanishes_under_open_sky,
        check_thing: check_thing_within_reach,
        check_line: check_and_remember_line,
        move_vertically: move_vertically_unless_on_a_head,
        monster_move: step_with_momentum,
        do_new_chase_dir: new_direction_or_back_pedal,
        feels_winds_and_currents: feels_none_as_in_boom,
        apply_pushers: push_and_lift,
        strength_of_point: inverse_square_of_raw_offset,
        knock_back: knock_back_and_up,
        feel_blast: feel_boxed_blast,
        become_corpse: die_standing,
        a_fall: fall_and_shrink,
        damage_corpse: damage_fallen_corpse,
        charge_at: charge_at_the_living,
    },
)
