"""The parts that the whole game replaces, besides those of a live map."""

from ....jit.family import Family
from ...fast.countdowns import (
    bring_counts_up_to_date,
    end_all_countdowns,
    end_due_countdowns,
    run_light_and_count_down,
    think_and_count_down,
    wake_or_end_countdown,
)
from ...fast.parts import WITHOUT_LANES
from ...fast.scheduler import finish_advancing
from ...play.actions import run_other_action
from ...play.combat.damage import note_bad_wound, note_death, player_pushes
from ...play.combat.game_blasts import blast_as_in_the_game
from ...play.combat.interrupted_tests import (
    check_lines_in_game,
    forget_lines_read,
    mark_line_read,
    move_test_to,
    resume_from_record,
)
from ...play.combat.missiles import shadow_spread
from ...play.combat.odd_things import bounce_or_rebound, check_odd_thing, land_and_set_off, move_or_bounce_vertically
from ...play.combat.radius_attack import radius_attack
from ...play.game import (
    count_death,
    finish_game_loading,
    keep_slots_of_game,
    spread_by_shadow,
    start_generator,
    weapon_pushes,
)
from ...play.hooks import disturb, thinkers_will_move, tic_begins
from ...play.map.blockmap_lines import begin_reading_lines, note_line_read
from ...play.map.check_lines import check_lines
from ...play.map.check_things import check_thing, resume_test
from ...play.map.position import note_link
from ...play.monsters.actions import run_game_action
from ...play.monsters.chase import attacks, help_friend
from ...play.monsters.friends import (
    attack_friends_attacker,
    dog_jumps,
    makes_room_or_backs_off,
    search_other_side,
    take_player_as_leader,
)
from ...play.monsters.look import follow_player, look_for_monsters
from ...play.monsters.new_chase_dir import may_jump, retreats_from
from ...play.monsters.ranges import begin_or_end_attack
from ...play.monsters.respawn import count_towards_respawn
from ...play.monsters.sides import bring_to_front, file_by_side, leave_side_and_let_go
from ...play.movement.friction import player_stops
from ...play.movement.xy_movement import meet_obstacle
from ...play.movement.z_movement import land, move_vertically
from ...play.player.game_think import (
    finish_players_tic,
    note_change_of_weapon,
    run_weapon_and_powers,
    start_running,
    stop_running,
    think_with_weapons,
)
from ...play.player.layers import call_weapon_action
from ...play.player.think import animate_player, change_weapon, finish_thinking, player_think
from ...play.player.weapon_actions import run_weapon_action
from ...play.setup_level import begin_loading, finish_loading
from ...play.spawn import forget_mobj, update_thinker
from ...play.thinkers import keep_other_slots
from ...play.tic import run_other_thinker, take_turn, update_specials, wait_for_respawn
from ...state.game import GameWorld
from ...state.world import World
from ..live.family import LIVE_PARTS

FAMILY = Family(
    "game",
    {
        **LIVE_PARTS,
        **WITHOUT_LANES,
        # These are the short cut for countdowns.
        take_turn: think_and_count_down,
        run_other_thinker: run_light_and_count_down,
        disturb: wake_or_end_countdown,
        tic_begins: end_due_countdowns,
        thinkers_will_move: end_all_countdowns,
        finish_advancing: bring_counts_up_to_date,
        # These concern the level.
        begin_loading: start_generator,
        finish_loading: finish_game_loading,
        update_specials: finish_players_tic,
        keep_other_slots: keep_slots_of_game,
        # These concern the player.
        player_think: think_with_weapons,
        animate_player: start_running,
        player_stops: stop_running,
        change_weapon: note_change_of_weapon,
        finish_thinking: run_weapon_and_powers,
        call_weapon_action: run_weapon_action,
        player_pushes: weapon_pushes,
        # These concern monsters.
        run_other_action: run_game_action,
        attacks: begin_or_end_attack,
        shadow_spread: spread_by_shadow,
        radius_attack: blast_as_in_the_game,
        note_death: count_death,
        wait_for_respawn: count_towards_respawn,
        # These are MBF's sides.
        update_thinker: file_by_side,
        forget_mobj: leave_side_and_let_go,
        note_bad_wound: bring_to_front,
        look_for_monsters: search_other_side,
        follow_player: take_player_as_leader,
        help_friend: attack_friends_attacker,
        retreats_from: makes_room_or_backs_off,
        may_jump: dog_jumps,
        # These are for the flags that only a patch sets.
        check_thing: check_odd_thing,
        resume_test: resume_from_record,
        check_lines: check_lines_in_game,
        note_link: move_test_to,
        begin_reading_lines: forget_lines_read,
        note_line_read: mark_line_read,
        meet_obstacle: bounce_or_rebound,
        move_vertically: move_or_bounce_vertically,
        land: land_and_set_off,
    },
    {World: GameWorld},
)
