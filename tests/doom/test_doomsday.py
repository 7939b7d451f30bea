"""Doomsday's movement and XG. No trace has been recorded: the figures are worked out from its formulas."""

import os
from pathlib import Path

import numpy as np
import pytest
from mobjsim.runners import Batch, simulate
from mobjsim.runners.engines.maps import Strip, strip_map, wad_of
from mobjsim.sim import InputError
from support import by_name, cli, rows, scenario, write_map

NINE_PLACES = {"abs": 6e-10, "rel": 0}
IDLE = {"it": {"kind": "player"}}
DRIFTING = {"it": {"kind": "player", "momx": 1}}
SETTER = {"class": "sector_type", "count": -1, "flags2": "when_act | any", "target_ref": "my", "sector_type": 2}
SLICK_THEN_STICKY = {"1": {"flags": "friction", "friction": 1}, "2": {"flags": "friction"}}
MELTING = """# Ice that melts ten seconds into the map.
Sector Type {
  ID = 5000; Flags = friction | windplayer;
  Friction = 0.97; Wind angle = 90; Wind speed = 0.05;
  Ticker chain = 6000; Ticker chain count = 1; Ticker chain start time = 10;
}
Sector Type { ID = 5001; Flags = friction; Friction = 0.8; }
Line Type {
  ID = 6000; Class = sector_type; Count = -1; Flags2 = when_act | any;
  Target Ref = my; Sector Type = 5001;
}
"""


def trace(**settings):
    swept = scenario(**{"port": "doomsday", "mobjs": IDLE} | settings)
    found = simulate(swept, trace=True)
    assert found.equals(simulate(swept, trace=True, vector=False))
    return found.to_pylist()


def on_type(definition, **settings):
    return trace(floor={"type": 1}, xg={"sector_types": {"1": definition}}, **settings)


def last_tic_in_motion(**settings):
    """The number of the tic whose friction stopped a mobj that drifts on a floor without any."""
    swept = scenario(**{"port": "doomsday", "mobjs": DRIFTING} | settings)
    (found,) = simulate(swept).to_pylist()
    assert [found] == simulate(swept, vector=False).to_pylist()
    return found["stop_tic"] and found["stop_tic"] - 1


@pytest.mark.parametrize(
    ("friction", "first", "at_35", "stop_tic", "end"),
    [
        (None, (1.562476158, 1.415994018), (427.353844115, 14.622242649), 92, (582.754031967, 0.222306413)),
        (0.97, (0.842843743, 0.817558455), (387.734134272, 17.867518085), 222, (981.317578518, 0.374348660)),
        (0.8, (1.562476158, 1.249980945), (242.196492940, 6.247369834), 57, (273.202856619, 0.104220209)),
    ],
)
def test_run_and_coast(friction, first, at_35, stop_tic, end):
    chosen = {"tics": 300, "mobjs": {"it": {"kind": "player", "input": [{"tics": 35, "move": "run"}]}}}
    found = on_type({"flags": "friction", "friction": friction} if friction else {}, **chosen)
    assert (found[1]["x"], found[1]["momx"]) == pytest.approx(first, **NINE_PLACES)
    assert (found[35]["x"], found[35]["momx"]) == pytest.approx(at_35, **NINE_PLACES)
    (row,) = rows(port="doomsday", floor={"friction": friction} if friction else {}, **chosen)
    assert (row["x"], row["y"]) == (found[-1]["x"], found[-1]["y"]) == pytest.approx(end, **NINE_PLACES)
    assert row["stop_tic"] == stop_tic


@pytest.mark.parametrize(
    ("speed", "wanted"),
    [
        (0.25, [0.25, 0.492500007, 0.742500007, 0.727725021, 115.007715633, 5.549771821]),
        (0.05, [0.050000001, 0.050000001, 0.100000001, 0.050000001, 1.750000026, 0.050000001]),
    ],
)
def test_wind(speed, wanted):
    found = on_type({"flags": "friction | windplayer", "friction": 0.97, "wind_speed": speed})
    assert [found[tic][name] for tic in (1, 2, 35) for name in ("x", "momx")] == pytest.approx(wanted, **NINE_PLACES)


def test_gravity():
    found = on_type({"flags": "gravity", "gravity": 0.5}, tics=7, mobjs={"it": {"kind": "imp", "z": 10}})
    wanted = [(10, -1), (9, -1.5), (7.5, -2), (5.5, -2.5), (3, -3), (0, -3.5), (0, 0)]
    assert [(row["z"], row["momz"]) for row in found[1:]] == wanted


@pytest.mark.parametrize(("friction", "share"), [(0.91, 0.9987227308), (0.97265625, 0.5000000714), (1.01, 0)])
@pytest.mark.parametrize(("z", "control"), [(0, 1), (100, 1 / 32)])
def test_slippery_floors_weaken_thrust_in_the_air_too(friction, share, z, control):
    mobjs = {"it": {"kind": "player", "z": z, "input": [{"tics": 1, "forward": 127}]}}
    moved = trace(tics=1, floor={"friction": friction}, mobjs=mobjs)[1]["x"]
    assert moved == pytest.approx(50 / 32 * 65535 / 65536 * share * control, abs=1e-9)


@pytest.mark.parametrize(
    ("flags", "blown"),
    [
        ("", set()),
        ("windplayer", {"player"}),
        ("windother", {"imp", "lost_soul", "fireball", "barrel"}),
        ("windmonster", {"imp"}),
        ("windmissile", {"fireball"}),
        ("windany | floorwind", {"player", "imp", "barrel"}),
    ],
)
def test_whom_wind_moves(flags, blown):
    heights = {"player": 0, "imp": 0, "barrel": 0, "lost_soul": 50, "fireball": 50}
    mobjs = {kind: {"kind": kind, "x": 200 * at, "z": z, "momx": 0} for at, (kind, z) in enumerate(heights.items())}
    found = on_type({"flags": flags, "wind_speed": 1, "wind_angle": 90}, tics=3, mobjs=mobjs)
    assert {row["kind"] for row in found if row["y"] > 0} == blown


def test_a_player_slides_along_a_wall_and_steps_on_to_a_low_thing(tmp_path):
    wad = write_map(tmp_path, [Strip(1000)], 200)
    mobjs = {"it": {"kind": "player", "angle": 45, "input": [{"tics": 200, "move": "run"}]}}
    assert [rows(port="doomsday", map={"wad": wad}, mobjs=mobjs)[0][axis] for axis in "xy"] == pytest.approx(
        [484, 84], abs=1
    )
    mobjs = {"it": mobjs["it"] | {"angle": 0}, "post": {"kind": "stalagmite", "x": 100}}
    climbing, blocked = rows(port="doomsday", mobjs=mobjs, sweep={"options.game-zclip": [True, False]})[::2]
    assert (climbing["top_z"], climbing["x"] > 1000, blocked["top_z"], blocked["x"] <= 68) == (16, True, 0, True)


def test_a_blast_reaches_as_far_up_as_sideways():
    mobjs = {"bomb": {"kind": "barrel"}, "beside": {"kind": "baron", "x": 88}, "above": {"kind": "cacodemon", "z": 200}}
    found = by_name(port="doomsday", mobjs=mobjs, events=[{"op": "damage", "mobj": "bomb", "amount": 50}])
    assert (found["beside"]["health"], found["above"]["health"]) == (1000 - int(128 * 63 / 127 + 1), 400)


def test_a_chaser_steps_by_its_own_diagonal():
    mobjs = {"it": {"kind": "imp"}, "bait": {"kind": "player", "x": 900, "y": 900}}
    found = trace(tics=1, mobjs=mobjs, events=[{"op": "walk", "mobj": "it", "direction": "north-west"}])
    assert (found[2]["x"], found[2]["y"]) == (-8 * 0.71716309, 8 * 0.71716309)


@pytest.mark.parametrize(
    ("chain", "wanted"),
    [
        ({"ticker_chain": 7, "ticker_chain_count": 1}, 0),  # at load
        ({"ticker_chain": 7, "ticker_chain_count": 1, "ticker_chain_start_time": 2}, 71),
        ({"ticker_chain": 7, "ticker_chain_count": 1, "ticker_chain_start_time": 0.1}, 5),
        ({"ticker_chain": 7}, None),  # its count is 0
        ({"ticker_chain": 7, "ticker_chain_count": -1, "ticker_chain_flags": "ticker_d"}, None),
        ({"floor_chain": 7, "floor_chain_count": 1, "floor_chain_flags": "player_a", "floor_chain_start_time": 1}, 36),
        ({"floor_chain": 7, "floor_chain_count": 1, "floor_chain_flags": "monster_a"}, None),
        ({"ceiling_chain": 7, "ceiling_chain_count": 1, "ceiling_chain_flags": "any_a"}, None),
    ],
)
def test_a_sectors_chain_is_felt_in_the_next_tic(chain, wanted):
    types = SLICK_THEN_STICKY | {"1": SLICK_THEN_STICKY["1"] | chain}
    assert last_tic_in_motion(floor={"type": 1}, xg={"sector_types": types, "line_types": {"7": SETTER}}) == wanted


def test_types_that_swap_each_other_do_so_every_tic():
    chain = {"ticker_chain_count": -1, "ticker_chain_min_interval": 5, "ticker_chain_max_interval": 5}
    types = {str(own): {"flags": "friction", "friction": own / 2, "ticker_chain": own, **chain} for own in (1, 2)}
    lines = {str(own): SETTER | {"sector_type": 3 - own} for own in (1, 2)}
    found = trace(tics=4, floor={"type": 1}, xg={"sector_types": types, "line_types": lines}, mobjs=DRIFTING)
    assert [row["momx"] for row in found] == [1, 1, 0.5, 0.5, 0.25]


def with_line(folder, line, x=-50, momx=1, **others):
    """Two slick sectors, with tags 1 and 2. The line between them, at x = 0, has type 7 and faces east."""
    wad = write_map(folder, [Strip(4000, special=1), Strip(4000, special=1, threshold=7)])
    lines = {"7": SETTER | {"target_ref": "all"} | line, **others}
    mobjs = {"it": {"kind": "player", "x": x + 0.5, "momx": momx}}
    return last_tic_in_motion(
        map={"wad": wad}, xg={"sector_types": SLICK_THEN_STICKY, "line_types": lines}, mobjs=mobjs
    )


def test_crossing_a_line_changes_friction_in_the_same_tic(tmp_path):
    assert with_line(tmp_path, {"flags": "player_cross"}, 50, -1) == 50
    assert with_line(tmp_path, {"flags": "player_cross"}) is None  # from behind
    assert with_line(tmp_path, {"flags": "any_cross", "flags2": "when_act any 2sided"}) == 49
    for refusal in (
        {"flags": "monster_cross"},
        {"count": 0},
        {"flags2": "when_act singleplayer hard"},
        {"target_ref": "my"},
    ):
        assert with_line(tmp_path, {"flags": "player_cross"} | refusal, 50, -1) is None


def test_lines_tick_time_out_chain_and_run_sequences(tmp_path):
    ticker = {"flags": "ticker", "ticker_tics": 20}
    assert with_line(tmp_path, ticker) == 21
    assert with_line(tmp_path, ticker | {"ticker_start_time": 2, "ticker_end_time": 3}) == 71
    assert with_line(tmp_path, ticker | {"flags2": "when_deact any", "time": 1}) == 21 + 36
    assert with_line(tmp_path, ticker | {"flags2": "when_deact any", "time": -1}) is None
    assert with_line(tmp_path, ticker | {"flags2": "when_deact any", "type": "flip"}) == 42
    everywhere = {"8": SETTER | {"target_ref": "tagged", "target_num": 1}}
    assert with_line(tmp_path, ticker | {"class": "none", "act_chain": 8}, **everywhere) == 21
    sequence = {"class": "chain_sequence", "time": -1, "line_type_0": 9, "fp1": 0.5, "line_type_1": 8, "fp2": 0.5}
    assert with_line(tmp_path, ticker | sequence, -500, **everywhere) == 21 + 17 + 18


def test_a_sector_mimics_another(tmp_path):
    wad = write_map(tmp_path, [Strip(4000, special=1), Strip(4000, special=2, threshold=7)])
    line = {"class": "mimic_sector", "flags": "ticker", "ticker_tics": 9, "mimic_ref": "my_floor", "target_ref": "all"}
    xg = {"sector_types": SLICK_THEN_STICKY, "line_types": {"7": SETTER | line}}
    assert last_tic_in_motion(map={"wad": wad}, xg=xg, mobjs={"it": DRIFTING["it"] | {"x": -500}}) == 10


def test_a_timer_leaves_the_rest_to_the_vector_tier():
    batch = Batch("melting-ice")
    batch.step(700)
    assert (batch._worlds.group.worlds["simd_tics"] > 0.8 * batch.state()["stop_tic"][:, 0]).all()
    assert (np.diff(batch.state()["distance"][:, 0]) > 0).all()


def melting(text=None, **settings):
    if text is not None:
        Path("ice.ded").write_bytes(text if isinstance(text, bytes) else text.encode())
    mobjs = {"it": {"kind": "player", "input": [{"tics": 400, "move": "run"}]}}
    return scenario(
        **{"port": "doomsday", "tics": 500, "mobjs": mobjs, "floor": {"type": 5000}, "xg": {"files": ["ice.ded"]}}
        | settings
    )


def test_definitions_as_modders_write_them():
    clean = simulate(melting(MELTING), trace=True)
    assert clean["momx"][351].as_py() > 27 > clean["momx"][352].as_py()
    Path("defs").mkdir()
    Path("defs/slush.ded").write_text(
        'Include "../ice.ded"; * SECTOR { id = 0x1389 friction = .8 flags = "stf_friction" ticker chain = 0 }'
    )
    old_style = """\ufeffHeader { Version = 5; }  #> Sector Type { ID = 5000 } <#
        Sound { ID = "drip"; Nested { a = "}" } }
        Sector { Comment = "Ice; " "# not a comment"; ID = 5000; Flags = "stf_friction stf_windplayer"; Light fn = "az"
          FRICTION = 0.97  Wind Angle = 90  Wind speed = 5e-2
          Ticker chain = 013560  Ticker chain count = 1  Ticker chain start time = 10 }
        Include "defs\\slush.ded";
        Line Type { ID = 6000; Class = "ltc_sector_type"; Count = -1; Flags2 = "ltf2_when_act ltf2_any";
          Ip0 = "lsref_my"; Ip2 = 5001; Act sound = "drip" }"""
    written = melting(old_style.replace("\n", "\r\n"))
    assert (simulate(written, trace=True).equals(clean), written.notes) == (True, [])


def test_a_lump_defines_types_and_a_scenario_can_sweep_them():
    lumps = strip_map([Strip(30_000, special=5000)], 8000, [(-14_000, 0, 1)]) | {"DD_DEFNS": MELTING.encode()}
    Path("map.wad").write_bytes(wad_of(lumps))
    sweep = {"xg.sector_types.5001.friction": [0.8, 0.5]}
    swept = simulate(melting(floor=None, xg={}, map={"wad": "map.wad"}, sweep=sweep))["distance"].to_pylist()
    assert swept[0] == pytest.approx(simulate(melting(MELTING))["distance"][0].as_py(), abs=0.01)
    assert swept[1] < swept[0]


def test_what_is_not_simulated_is_named_if_it_is_in_use():
    lift = "Line Type { ID = %d; Class = plane_move; Target Ref = my_floor; Move Flags = crush; Flags2 = key1 }\n"
    text = MELTING + lift % 6000 + (lift % 6001).replace("plane_move", "teleport") + "Map Info { Gravity = 0.5 }"
    assert melting(text).notes == [
        "ice.ded: the Gravity of a Map Info is not read, so a run ends at once. Give options.gravity.",
        "XG line type 6000: not simulated: flags2 key1 and the moving of planes. A run ends where that would matter.",
    ]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("\nSector Type { ID = 1; Fricton = 1 }", "ice.ded: line 2: Sector Type: fricton: unknown key .* 'friction'"),
        ("Sector Type { Friction = slick }", "friction: it should be a number"),
        ("Sector Type { Friction 1 }", "line 1: = should follow the label 'Friction 1'"),
        ("Sector Type { Friction = ; }", "a value should come before ';'"),
        ('Sector Type { Comment = "ice }', "a string has no closing quote"),
        ("Sector Type { ID = 1", "ends in the middle"),
        ('Include "none.ded"', "ice.ded: Include: there is no file"),
        (MELTING.encode("utf-16"), "Save it as UTF-8"),
        (MELTING + "Line Type { ID = 6000; Act chain = 6000 }", "line type 6000: its act_chain leads back to itself"),
    ],
)
def test_a_bad_definition_is_refused(text, wanted):
    with pytest.raises(InputError, match=wanted):
        melting(text)


def test_xg_is_doomsdays_alone():
    with pytest.raises(InputError, match=r"port mbf has no XG types. Only doomsday has that"):
        melting(MELTING, port="mbf")
    assert "reading of its source" in cli("list").stdout


def test_uncompiled_kernels_agree():
    arguments = "run", "melting-ice", "--set", "tics=120", "--set", "xg.sector_types.5000.ticker_chain_start_time=2"
    assert cli(*arguments, "--out", "plain", env=os.environ | {"NUMBA_DISABLE_JIT": "1"}).returncode == 0
    assert cli(*arguments, "--out", "compiled").returncode == 0
    plain, compiled = (cli("show", folder, "--json").stdout for folder in ("plain", "compiled"))
    assert plain == compiled != ""


@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_a_comment_stops_at_any_line_ending(ending):
    assert simulate(melting(MELTING.replace("\n", ending))).equals(simulate(melting(MELTING)))


def test_a_floor_whose_type_is_not_defined_is_named():
    assert melting("").notes == ["floor.type: no XG sector type has the ID 5000, so that floor is ordinary."]
