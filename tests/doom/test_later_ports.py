"""Eternity, Legacy and ZDoom as scenarios use them, and voodoo dolls."""

from pathlib import Path

import pytest
from mobjsim.runners import simulate
from mobjsim.runners.engines.maps import Control, Strip, strip_map, wad_of
from mobjsim.sim import InputError
from mobjsim.sim.doom.formats.terrain import read_terrains
from support import RUNNER, by_name, rows, scenario, write_map

JUMPER = {"runner": {"kind": "player", "input": [{"tics": 10}, {"tics": 1, "jump": True}]}}
CHASE = {
    "mobjs": {"imp": {"kind": "light-monster"}, "bait": {"kind": "player", "x": 5000}},
    "events": [{"op": "chase", "mobj": "imp", "target": "bait"}],
    "floor": {"surface": "ice"},
}


def chased(port, *values):
    found = rows(port=port, **CHASE, sweep={"options.monster_friction": list(values)})
    return [row["x"] for row in found if row["mobj"] == "imp"]


def test_legacys_monster_friction_goes_by_number_by_name_and_by_truth():
    by_number = chased("legacy", 0, 1, 2, 3, 20)
    assert chased("legacy", "None", "MBF", "Momentum", "Heretic", "Normal") == by_number
    assert chased("legacy", False, True) == [by_number[0], by_number[2]]
    assert chased("legacy", True, 1, 3) == [by_number[2], by_number[1], by_number[0]]
    assert len(set(by_number)) == 3


def test_legacys_further_settings_are_refused_elsewhere():
    assert chased("mbf", 0, 1) == chased("mbf", False, True)
    with pytest.raises(InputError, match=r"port mbf has no monster_friction of 2, 3 or 20. Only legacy has that"):
        chased("mbf", "momentum")


def test_the_bundled_scenario_shows_each_ports_default():
    chasers = [row for row in simulate("monster-friction").to_pylist() if row["mobj"] == "chaser"]
    found = {(row["port"], row["options.monster_friction"]): row["x"] for row in chasers}
    defaults = {port: [on for on in (False, True) if found[port, on] == found[port, None]] for port, _ in found}
    assert defaults == {port: [port not in ("eternity-heretic", "zdoom")] for port in defaults}
    assert len(defaults) == 7


def test_each_of_legacys_models_has_its_own_floors():
    found = {(row["options.friction_model"], row["mobj"]): row for row in simulate("legacy-models").to_pylist()}
    speed = {key: round(row["top_speed"], 1) for key, row in found.items()}
    assert speed["doom", "on_ice"] == speed["doom", "in_mud"] == speed["mbf", "in_water"] == 16.6
    assert speed["legacy", "in_water"] == pytest.approx(50 * 2017 / (65536 - 0xE10A), abs=0.1)
    assert speed["boom", "on_ice"] == 30  # full thrust
    assert found["mbf", "crosser"]["x"] == found["prboom", "crosser"]["x"] > found["legacy", "crosser"]["x"] > -1000


def test_every_port_runs_on_ice_and_in_mud():
    victims = [row for row in simulate("every-port").to_pylist() if row["mobj"] == "victim"]
    slides = {(row["port"], row["floor.surface"]): row["distance"] for row in victims}
    unmoved = {port for port, _ in slides if slides[port, "ice"] == slides[port, "mud"]}
    assert (len(slides), unmoved) == (28, {"doom", "strife", "boom201", "boom"})


def test_jumps_peak_as_the_engines_do():
    ports = ["eternity", "legacy", "zdoom", "doomsday"]
    found = rows(mobjs=JUMPER, options={"comp_aircontrol": False, "player-jump": True}, sweep={"port": ports})
    assert [row["top_z"] for row in found] == [36, 21, 36, 45]


@pytest.mark.parametrize(
    ("port", "cure"), [("eternity", "comp_aircontrol is false"), ("doomsday", "player-jump is true")]
)
def test_a_jump_that_is_off_by_default_is_pointed_out(port, cure):
    assert scenario(port=port, mobjs=JUMPER).notes == [f"In {port} the jump key does nothing unless options.{cure}."]


def test_zdooms_own_names_take_its_own_units():
    def leap(**options):
        mobjs = {"runner": {"kind": "player", "z": 500, "input": RUNNER["input"]}}
        return [(row["x"], row["air_tics"]) for row in rows(port="zdoom", mobjs=mobjs, options=options)]

    assert leap(sv_gravity=400, sv_aircontrol=0.25) == leap(gravity=0.5, aircontrol=0.25) != leap()


def test_friction_set_in_play_can_be_swept():
    events = [{"tic": 70, "op": "sector_friction", "tag": 0, "amount": 100}]
    found = rows(port="zdoom", tics=900, events=events, sweep={"events.0.amount": [50, 100, 160]})
    slides = [row["coast_distance"] for row in found]
    assert slides[0] < slides[1] == rows(port="zdoom")[0]["coast_distance"] < slides[2]
    with pytest.raises(InputError, match="no sector has the tag 7"):
        scenario(port="zdoom", events=[events[0] | {"tag": 7}])


def test_terrain_as_modders_write_it():
    first = b'\xef\xbb\xbfsplash Water { smallclass A } // floor X Y\r\nTERRAIN "Ice"{splash Water Friction 1.7 }\r\n'
    second = b"ifhexen floor F_033 Ice endif /* floor A Ice */ floor flat1 ice terrain ice modify { liquid }"
    terrains = read_terrains([("a.wad", first), ("b.wad", second)])
    assert [terrains.friction_of(flat) for flat in ("FLAT1", "F_033", "A", "X")] == [1.7, None, None, None]
    assert read_terrains([("a.wad", first + b"floor FLAT1 ice terrain ice { }")]).friction_of("FLAT1") is None


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (b"terrain a { friction slick }", "a number, not 'SLICK'"),
        (b"terrain a {", "ends in the middle"),
        (b"ice", "'ice'"),
    ],
)
def test_a_damaged_terrain_lump_is_refused(text, wanted):
    Path("map.wad").write_bytes(wad_of(strip_map([Strip(512)], 512, [(0, 0, 1)]) | {"TERRAIN": text}))
    with pytest.raises(InputError, match=f"map.wad: lump TERRAIN: .*{wanted}"):
        scenario(port="zdoom", map={"wad": "map.wad"})


def with_doll(folder, carry, **settings):
    strips = [Strip(2000, controls=[Control(252, 0, carry)]), Strip(2000)]
    wad = write_map(folder, strips, 8000, [(-1000, 0, 1), (1000, 0, 1)])
    return by_name(map={"wad": wad, "things": True}, **settings)


@pytest.mark.parametrize(
    ("port", "options", "keeps_going"),
    [("boom", {}, True), ("mbf", {}, False), ("mbf21", {}, True), ("mbf21", {"comp_voodooscroller": True}, False)],
)
def test_the_players_keys_keep_a_slow_doll_from_being_stopped(tmp_path, port, options, keeps_going):
    runner = {"kind": "player", "input": [{"tics": 200, "forward": 1}]}
    doll = with_doll(tmp_path, 20, port=port, options=options, mobjs={"runner": runner})["thing[0]"]
    assert doll["x"] == -1000
    assert doll["top_speed"] == pytest.approx(20 / 32 if keeps_going else 20 * 192 / 65536, abs=0.01)


def test_what_hurts_a_doll_hurts_the_player(tmp_path):
    found = with_doll(tmp_path, 64, events=[{"op": "damage", "mobj": "thing[0]", "amount": 30}], mobjs={})
    assert (found["player"]["health"], found["thing[0]"]["health"], found["player"]["distance"]) == (70, 70, 0)
    assert found["thing[0]"]["top_speed"] == pytest.approx(2, abs=0.01)


@pytest.mark.parametrize("frozen_tics", [0, 8, 20])
def test_zdooms_player_moves_once_it_is_no_longer_frozen(frozen_tics):
    mobjs = {"me": {"kind": "player", "input": [{"tics": 99, "move": "run"}]}}
    sweep = {"tics": [frozen_tics, frozen_tics + 1]}
    found = rows(port="zdoom", options={"frozen_tics": frozen_tics}, mobjs=mobjs, sweep=sweep)
    assert [row["x"] for row in found] == [0, 50 / 32]


def test_zdooms_name_for_monster_friction_acts_as_that_does():
    def walked(name):
        mobjs, events = {"imp": {"kind": "imp"}}, [{"op": "walk", "mobj": "imp", "direction": "east"}]
        sweep = {f"options.{name}": [False, True]}
        return [
            row["x"] for row in rows(port="zdoom", floor={"surface": "mud"}, mobjs=mobjs, events=events, sweep=sweep)
        ]

    off, on = walked("compat_mbfmonstermove")
    assert off != on and [off, on] == walked("monster_friction")
