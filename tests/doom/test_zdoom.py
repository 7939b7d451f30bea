"""ZDoom's own options, its frozen start, Sector_SetFriction and TERRAIN."""

from pathlib import Path

import pytest
from mobjsim.runners.engines.maps import Strip, strip_map, wad_of
from mobjsim.sim import InputError
from mobjsim.sim.doom.formats.terrain import read_terrains
from support import RUNNER, rows, scenario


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
    assert [terrains.of(flat).get("FRICTION") for flat in ("FLAT1", "F_033", "A", "X")] == [1.7, None, None, None]
    assert read_terrains([("a.wad", first + b"floor FLAT1 ice terrain ice { }")]).of("FLAT1") == {}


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


@pytest.mark.parametrize(("frozen_tics", "wait", "is_lost"), [(8, 0, True), (8, 7, True), (8, 8, False), (0, 0, False)])
def test_input_that_zdooms_frozen_player_loses_is_pointed_out(frozen_tics, wait, is_lost):
    mobjs = {"me": {"kind": "player", "input": [{"tics": wait}, {"tics": 9, "move": "run"}]}}
    notes = scenario(options={"frozen_tics": frozen_tics}, mobjs=mobjs, sweep={"port": ["mbf21", "zdoom"]}).notes
    assert any("input in the first 8 tics is lost" in note for note in notes) == is_lost
