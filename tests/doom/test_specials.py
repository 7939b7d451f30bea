"""What lines and sectors do. The tics and heights follow from the engine's rules, by hand."""

import struct

import numpy as np
import pytest
from mapping import edited, saved
from mobjsim.runners.engines.maps import Control, Strip
from mobjsim.sim.doom.formats.binary_maps import LINEDEF, SECTOR, SIDEDEF
from mobjsim.sim.doom.level.line_actions import line_types
from mobjsim.sim.doom.state.specials import Effect, Trigger
from mobjsim.sim.doom.state.world import Ending
from mobjsim.sim.errors import InputError
from rooms import Watched, first_control, room

GAME_PORTS = ["doom", "boom", "mbf", "prboom", "mbf21"]
HALL = Strip(256, ceiling=128)
WEST = 180


def between_halls(*specials, things=(), **middle):
    """Gives a room whose middle strip has a control line of each type, and the first of those lines."""
    strips = [HALL, Strip(128, controls=[Control(special, 64) for special in specials], **middle), HALL]
    return room(strips, things), first_control(strips)


def player(x, **others):
    return {"me": {"kind": "player", "x": x, "y": 0, **others}}


def test_every_numbered_type_that_can_be_set_off_has_an_action():
    types = line_types(has_boom_types=True, has_walk_over_crushers=True)
    act_at_load = {48, 85, *range(213, 219), *range(223, 227), 242, *range(245, 256), 260, 261}
    assert set(np.flatnonzero(types["effect"][:273]).tolist()) == set(range(1, 270)) - act_at_load
    assert (types["trigger"][types["effect"] != Effect.NONE] != Trigger.NONE).all()
    assert types["effect"][0x2F80:].all() and not types["effect"][270:0x2F80].any()


@pytest.mark.parametrize("port", GAME_PORTS)
def test_a_door_arrives_a_tic_after_it_reaches_its_top_and_then_waits(port):
    lumps, line = between_halls(63, ceiling=0)
    world = Watched(lumps, [(0, line)], port=port)
    assert [world.at(tic).ceilings()[1] for tic in (1, 62, 213, 214, 300)] == [2, 124, 124, 122, 0]


def test_a_lift_carries_a_player_down_and_up():
    lumps, line = between_halls(62, floor=64, ceiling=128)
    world = Watched(lumps, [(10, line)], mobjs=player(0))
    assert [world.at(10 + tic).column("z")[0] for tic in (1, 16, 122, 123, 200)] == [60, 0, 0, 4, 64]


def test_a_closing_door_turns_back_from_a_player():
    lumps, line = between_halls(63, ceiling=128)
    world = Watched(lumps, [(0, line)], mobjs=player(0))
    assert min(world.at(tic).ceilings()[1] for tic in range(1, 250)) == 56


def test_a_crusher_slows_and_hurts_in_every_fourth_tic():
    lumps, line = between_halls(73, ceiling=64)
    world = Watched(lumps, [(0, line)], mobjs=player(0))
    assert (world.at(9).ceilings()[1], world.column("health")) == (55, [90])
    assert (world.at(17).ceilings()[1], world.column("health")) == (54, [70])


def test_a_stopped_crusher_goes_on_from_where_it_was():
    lumps, line = between_halls(73, 74, ceiling=128)
    world = Watched(lumps, [(0, line), (10, line + 1), (50, line)])
    assert [world.at(tic).ceilings()[1] for tic in (10, 50, 55)] == [118, 118, 113]


@pytest.mark.parametrize(("comp_floors", "floor"), [(False, 16), (True, 24)])
def test_comp_floors_lets_a_floor_pass_its_ceiling(comp_floors, floor):
    lumps, line = between_halls(92, ceiling=16)
    assert Watched(lumps, [(0, line)], options={"comp_floors": comp_floors}).at(50).floors()[1] == floor


@pytest.mark.parametrize(("comp_model", "floor"), [(False, -1000), (True, -500)])
def test_comp_model_finds_no_floor_below_minus_500(comp_model, floor):
    strips = [Strip(256, floor=-1000), Strip(128, controls=[Control(83, 64)])]
    world = Watched(room(strips), [(0, first_control(strips))], options={"comp_model": comp_model})
    assert world.at(1100).floors()[1] == floor


@pytest.mark.parametrize(("comp_zerotags", "floor"), [(False, 0), (True, 24)])
def test_comp_zerotags_lets_a_line_act_on_untagged_sectors(comp_zerotags, floor):
    lumps, line = between_halls(92)
    lumps = edited(edited(lumps, "LINEDEFS", LINEDEF, line, tag=0), "SECTORS", SECTOR, 2, tag=0)
    assert Watched(lumps, [(0, line)], options={"comp_zerotags": comp_zerotags}).at(50).floors() == [0, 0, floor]


@pytest.mark.parametrize(("port", "floor"), [("doom", 24), ("boom", 48)])
def test_only_doom_spends_a_line_that_found_its_sector_busy(port, floor):
    lumps, line = between_halls(92, 58)
    assert Watched(lumps, [(0, line), (5, line + 1), (50, line + 1)], port=port).at(100).floors()[1] == floor


@pytest.mark.parametrize(("port", "floor"), [("doom", 0), ("boom", 512)])
def test_doom_lacks_booms_types(port, floor):
    lumps, line = between_halls(147)
    assert Watched(lumps, [(0, line)], port=port).at(600).floors()[1] == floor


def test_stairs_follow_front_sides_until_the_flat_changes():
    strips = [HALL, Strip(32), Strip(32), Strip(32, controls=[Control(7, 64)]), HALL]
    lumps = edited(room(strips), "SECTORS", SECTOR, 0, floor_flat=b"OTHER")
    assert Watched(lumps, [(0, first_control(strips))]).at(200).floors() == [0, 24, 16, 8, 0]


def test_generalised_stairs_go_up_and_down_in_turn():
    stairs = 0x3000 | 0x100 | 2 << 6 | 3 << 3 | 3  # They are SR, fast and upwards, with steps of 16.
    strips = [HALL, Strip(32), Strip(32, controls=[Control(stairs, 64)]), HALL]
    lumps, line = edited(room(strips), "SECTORS", SECTOR, 0, floor_flat=b"OTHER"), first_control(strips)
    world = Watched(lumps, [(0, line), (6, line), (50, line)])  # The second finds the first step done, but locked.
    assert (world.at(50).floors(), world.at(100).floors()) == ([0, 32, 16, 0], [0, -16, 0, 0])


def test_an_elevator_moves_both_planes():
    strips = [Strip(256, floor=64), Strip(128, ceiling=100, controls=[Control(228, 64)])]
    world = Watched(room(strips), [(0, first_control(strips))]).at(50)
    assert (world.floors()[1], world.ceilings()[1]) == (64, 164)


@pytest.mark.parametrize(("port", "ceiling"), [("prboom", 128), ("mbf21", 118)])
def test_generalised_crushers_are_walked_over_only_in_mbf21(port, ceiling):
    lumps, line = between_halls(0x2F81, ceiling=128)
    assert Watched(lumps, [(0, line)], port=port).at(10).ceilings()[1] == ceiling


def door_to_the_west(special, things=()):
    return room([HALL, Strip(32, ceiling=0), Strip(256, ceiling=128, threshold=special)], things)


def test_use_opens_a_door_and_a_second_press_shuts_it():
    world = Watched(door_to_the_west(1), mobjs=player(60, angle=WEST))
    assert world.at(1).at(21, use=True).ceilings()[1] == 40
    assert world.at(22, use=False).at(32, use=True).ceilings()[1] == 22


@pytest.mark.parametrize(("things", "ceiling"), [((), 0), (((90, 0, 5),), 20), (((90, 0, 13),), 0)])
def test_a_locked_door_needs_its_own_key(things, ceiling):
    world = Watched(door_to_the_west(26, things), mobjs=player(140, angle=WEST))
    assert world.at(40, forward=25).at(50, use=True).ceilings()[1] == ceiling


@pytest.mark.parametrize(("port", "floor"), [("boom201", 24), ("boom", 0)])
def test_only_boom_201_has_switches_that_work_from_behind(port, floor):
    lumps = room([HALL, Strip(256, threshold=161)], tags={1: 2})
    assert Watched(lumps, port=port, mobjs=player(-40)).at(1).at(50, use=True).floors()[1] == floor


def test_a_chasing_monster_opens_a_door():
    mobjs = player(-200) | {"imp": {"kind": "imp", "x": 60, "y": 0}}
    chase = {"op": "chase", "mobj": "imp", "target": "me"}
    world = Watched(door_to_the_west(1), mobjs=mobjs, events=[chase])
    assert max(world.at(tic).ceilings()[1] for tic in range(50, 600, 50)) == 124


def teleporter(special):
    return room([HALL, HALL, Strip(256, ceiling=128, threshold=special)], [(-300, 100, 14)], tags={2: 1})


def test_a_teleport_stops_and_freezes_the_player_and_is_no_distance():
    world = Watched(teleporter(97), mobjs=player(130, angle=WEST, momx=-8))
    assert world.at(1).at(19, forward=50).column("x") == [-300]
    assert world.column("distance") == [8]
    assert world.at(20, forward=50).column("x")[0] > -300


def test_a_teleporter_does_not_work_from_behind():
    assert Watched(teleporter(97), mobjs=player(126, momx=8)).at(50).column("x")[0] > 128


def test_a_silent_teleport_keeps_the_speed():
    world = Watched(teleporter(208), mobjs=player(130, angle=WEST, momx=-8)).at(1)
    assert (world.column("x"), world.column("y")) == ([-300], [100])
    assert np.hypot(*world.column("momx"), *world.column("momy")) == pytest.approx(7.25, abs=0.001)


def test_a_player_telefrags_and_a_monster_is_kept_out():
    occupier = {"other": {"kind": "imp", "x": -300, "y": 100}}
    assert Watched(teleporter(97), mobjs=player(130, momx=-8) | occupier).at(1).column("health") == [100, -9940]
    imp = {"imp": {"kind": "imp", "x": 130, "y": 0, "momx": -8}}
    assert Watched(teleporter(97), mobjs=imp | occupier).at(1).column("x") == [122, -300]


@pytest.mark.parametrize(("special", "runs_on"), [(247, False), (216, True)])
def test_a_conveyor_follows_its_control_sector_a_tic_late(special, runs_on):
    strips = [Strip(128, controls=[Control(92, 64)]), Strip(8192, controls=[Control(special, 8, model=0)])]
    world = Watched(room(strips), [(0, first_control(strips))], mobjs=player(0))
    assert (world.at(1).column("momx"), world.at(2).column("momx")) == ([0], [8 * 192 / 65536])
    assert (world.at(300).column("momx")[0] > 0) == runs_on


def test_a_change_of_type_switches_ice_on():
    strips = [Strip(128, special=0x100), Strip(4096, controls=[Control(154, 64, model=0), Control(223, 189)])]
    slides = [
        Watched(room(strips), triggers, mobjs=player(0, momx=10)).at(500).column("x")[0]
        for triggers in ([], [(0, first_control(strips))])
    ]
    assert slides[0] < 110 and slides[1] > 300


def test_a_change_of_type_switches_wind_on():
    strips = [Strip(128, special=0x200), Strip(4096, controls=[Control(154, 64, model=0), Control(224, 200)])]
    world = Watched(room(strips), [(50, first_control(strips))], mobjs=player(0))
    assert world.at(50).column("x") == [0] and world.at(60).column("x")[0] > 0


def test_a_timed_door_closes_after_thirty_seconds():
    world = Watched(between_halls(ceiling=128, special=10)[0])
    assert [world.at(tic).ceilings()[1] for tic in (1050, 1051, 1200)] == [128, 126, 0]


@pytest.mark.parametrize(("things", "health"), [((), 70), (((0, 0, 2025),), 90)])
def test_a_suit_keeps_out_a_damaging_floor_once_it_is_picked_up(things, health):
    world = Watched(between_halls(62, special=5, things=things)[0], mobjs=player(0, momx=1))
    assert world.at(70).column("health") == [health]


@pytest.mark.parametrize(("special", "ending"), [(11, Ending.EXIT), (51, Ending.SECRET_EXIT)])
def test_an_exit_ends_the_run_after_its_tic(special, ending):
    lumps, line = between_halls(special)
    assert Watched(lumps, [(5, line)]).at(50).group.worlds[["tic", "ending"]].tolist() == [(6, ending)]


@pytest.mark.parametrize(("comp_zombie", "ending"), [(True, Ending.EXIT), (False, Ending.NONE)])
def test_comp_zombie_lets_a_dead_player_exit(comp_zombie, ending):
    lumps, line = between_halls(52)
    death = {"op": "damage", "mobj": "me", "amount": 200}
    world = Watched(lumps, [(5, line)], events=[death], options={"comp_zombie": comp_zombie})
    assert world.at(50).group.worlds["ending"][0] == ending


@pytest.mark.parametrize(("port", "health"), [("doom", 1), ("boom", 100)])
def test_in_doom_the_sector_that_ends_a_level_ends_god_mode(port, health):
    world = Watched(between_halls(special=11)[0], port=port, mobjs=player(0, god=True)).at(200)
    assert (world.column("health"), world.group.worlds["ending"][0] == Ending.EXIT) == ([health], health == 1)


def test_a_player_keeps_the_health_that_its_kind_was_given():
    assert Watched(between_halls(62)[0], kinds={"player": {"health": 300}}).at(1).column("health") == [300]


def test_set_sector_moves_what_stands_in_it():
    event = {"tic": 5, "op": "set_sector", "tag": 2, "floor": 40}
    world = Watched(between_halls(ceiling=128)[0], events=[event], mobjs=player(0)).at(6)
    assert (world.column("z"), world.ceilings()[1]) == ([40], 128)


def test_more_movers_than_the_pool_first_has_room_for():
    strips = [Strip(256), *[Strip(16)] * 39, Strip(16, controls=[Control(7, 64)])]
    assert Watched(room(strips), [(0, first_control(strips))]).at(1400).floors() == list(range(328, 0, -8))


def texture_file(content):
    return saved(
        struct.pack("<4sii", b"PWAD", 1, 12) + struct.pack("<ii8s", 28, len(content), b"TEXTURE1") + content, "t.wad"
    )


def by_shortest_texture(port, *files):
    lumps, line = between_halls(96)
    lumps = edited(lumps, "SIDEDEFS", SIDEDEF, 1, textures=(b"-", b"TALL", b"-"))
    return Watched(lumps, [(0, line)], port=port, files=files).at(200)


def textures(**heights):
    offsets = [4 + 4 * len(heights) + 22 * place for place in range(len(heights))]
    entries = [struct.pack("<8s4xhh6x", name.encode(), 64, height) for name, height in heights.items()]
    return texture_file(struct.pack(f"<{len(heights) + 1}i", len(heights), *offsets) + b"".join(entries))


@pytest.mark.parametrize(("port", "floor"), [("doom", 64), ("boom", 96)])
def test_only_doom_counts_a_bare_side_as_texture_0(port, floor):
    assert by_shortest_texture(port, textures(FIRST=64, TALL=96)).floors()[1] == floor


@pytest.mark.parametrize(("tic", "floor"), [(34, 40), (35, 72)])
def test_a_switch_has_its_partners_height_until_its_button_runs_out(tic, floor):
    strips = [HALL, Strip(128, controls=[Control(96, 64)], threshold=138), HALL]
    lumps = edited(room(strips), "SIDEDEFS", SIDEDEF, 1, textures=(b"-", b"SW1COMP", b"-"))
    files = [textures(FIRST=64, SW1COMP=72, SW2COMP=40)]
    assert Watched(lumps, [(0, 1), (tic, first_control(strips))], files=files).at(200).floors()[1] == floor


def test_a_run_ends_if_it_needs_the_heights_of_textures_that_were_not_loaded():
    assert by_shortest_texture("boom").group.worlds[["tic", "ending"]].tolist() == [(1, Ending.UNSIMULATED)]


@pytest.mark.parametrize("content", [b"", b"\xff\xff\xff\xff", struct.pack("<2i", 1, 4), struct.pack("<2i", 1, -4)])
def test_a_damaged_list_of_textures_is_refused(content):
    with pytest.raises(InputError, match="TEXTURE1: it is cut off or damaged"):
        by_shortest_texture("boom", texture_file(content))
