"""Heretic, Hexen and Strife as scenarios use them."""

import struct
from pathlib import Path

import pytest
from mobjsim.runners import Batch, simulate
from mobjsim.runners.engines.maps import wad_of
from mobjsim.sim import InputError
from mobjsim.sim.doom.formats.wad import read_map
from support import DATA, GAMES, RUNNER, by_name, rink, rows, scenario

HEXEN_MAP = min(DATA.glob("reference/maps/*.hexen.wad"))
JUMPER = {"runner": {"kind": "player", "input": [{"tics": 1, "jump": True}]}}


def test_each_game_has_its_own_ice():
    found = {
        (row["port"], row["floor.surface"]): row
        for row in simulate("ice-across-games").to_pylist()
        if row["mobj"] == "runner"
    }
    assert found["heretic", "ice"]["top_speed"] == pytest.approx(50 / 32 / 4 / (1 - 0xF900 / 65536), abs=0.01)
    assert found["hexen", "ice"]["top_speed"] == pytest.approx(30, abs=0.01)  # the cap
    assert (found["strife", "ice"]["ignored"], found["strife", "ice"]["x"]) == (
        "floor.surface",
        found["doom", "normal"]["x"],
    )


def test_named_moves_follow_the_class():
    found = rows(port="hexen", tics=1, sweep={"options.class": ["fighter", 1, "Mage"]})
    assert [round(row["x"] * 32) for row in found] == [60, 50, 45]


def test_roles_pick_each_games_kinds():
    mobjs = {role: {"kind": role, "x": 200 * number} for number, role in enumerate(["light-monster", "charger"])}
    found = rows(mobjs=mobjs, kinds={"light-monster": {"health": 7}}, sweep={"port": ["doom", *GAMES]})
    assert [row["kind"] for row in found[::2]] == ["imp", "golem", "ettin", "acolyte"]
    assert [row["kind"] for row in found[1::2]] == ["lost_soul", "gargoyle", "dark_bishop", "sentinel"]
    assert {row["health"] for row in found[::2]} == {7}
    assert [row["ignored"] for row in found[::2]] == [None, None, "mobjs.charger.kind", "mobjs.charger.kind"]
    assert {row["z"] for row in found} == {0}


def test_jumps_peak_as_the_engines_do():
    found = rows(mobjs=JUMPER, sweep={"port": GAMES})
    assert [(row["top_z"], row["highest_ledge"]) for row in found] == [(0, 24), (45, 69), (36, 52)]


def test_strifes_air_friction_shortens_a_jump_and_its_air_thrust_lengthens_it():
    both, friction_only, thrust_only, neither = simulate("ledge-jump")["air_distance"].to_pylist()[3:]
    assert friction_only < min(both, neither) <= max(both, neither) < thrust_only


def test_flight_has_its_own_friction():
    found = simulate("flight").to_pylist()
    assert len({row["coast_distance"] for row in found if row["port"] == "heretic"}) == 1
    assert found[0]["coast_distance"] == pytest.approx(found[0]["top_speed"] * 0xEB00 / (65536 - 0xEB00), abs=1)


def test_a_batch_can_jump():
    batch = Batch(scenario(port="hexen"), copies=2)
    batch.step(9, jump=[0, 1])
    assert batch.state()["z"][:, 0].tolist() == [0, 45]
    with pytest.raises(InputError, match="no jumping"):
        Batch(scenario(port="heretic")).step(jump=1)


@pytest.mark.parametrize(
    ("settings", "wanted"),
    [
        (
            {"port": "heretic", "mobjs": JUMPER},
            "input.jump: port heretic has no jumping. Only hexen, strife, eternity,",
        ),
        (
            {"port": "strife", "events": [{"op": "fly", "mobj": "runner"}]},
            "has no flight. Only heretic, hexen, eternity,",
        ),
        ({"port": "strife", "floor": {"surface": "ice"}}, "has no ice. Only heretic, hexen, boom201"),
        ({"port": "hexen", "floor": {"surface": "mud"}}, "has no mud"),
        ({"port": "hexen", "mobjs": {"it": {"kind": "charger"}}}, "has no charger"),
        ({"port": "hexen", "map": {"wad": "rink.wad"}}, "is in Doom format, which port hexen cannot read"),
        ({"map": {"wad": str(HEXEN_MAP)}}, "is in Hexen format, which port mbf cannot read. It is for hexen."),
    ],
)
def test_what_a_game_lacks_is_refused(settings, wanted):
    Path("rink.wad").write_bytes(rink())
    with pytest.raises(InputError, match=wanted):
        scenario(**settings)


def test_a_hexen_maps_things_spawn_by_class_and_at_their_height():
    single, fighter, mage, all_skills = 0x100, 0x20, 0x80, 7
    things = [
        (0, 0, 1, 0),
        (100, 30, 114, single | fighter | all_skills),
        (200, 0, 104, single | mage | all_skills),
        (300, 0, 104, mage | all_skills),
    ]
    lump = b"".join(struct.pack("<7h6x", 0, x, 0, rise, 0, number, flags) for x, rise, number, flags in things)
    Path("mine.wad").write_bytes(wad_of(read_map("", HEXEN_MAP.read_bytes(), None).lumps | {"THINGS": lump}))
    chosen = {"port": "hexen", "tics": 0, "map": {"wad": "mine.wad", "things": True}, "mobjs": {"runner": RUNNER}}
    as_fighter, as_mage = (by_name(**chosen, options={"class": name}) for name in ("fighter", "mage"))
    assert (list(as_fighter), list(as_mage)) == (["runner", "thing[1]"], ["runner", "thing[2]"])
    (on_floor,) = rows(**chosen | {"map": {"wad": "mine.wad"}, "mobjs": {"it": {"kind": "pot", "x": 100, "y": 0}}})
    assert as_fighter["thing[1]"]["z"] == on_floor["z"] + 30


def test_a_mage_tops_out_at_the_speed_of_a_real_one():
    [row] = rows(
        port="hexen",
        tics=200,
        options={"class": "mage"},
        mobjs={"me": RUNNER | {"input": [{"tics": 200, "move": "run"}]}},
    )
    assert row["top_speed"] == pytest.approx(15, abs=0.001)
