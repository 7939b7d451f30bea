"""Choosing a port and its options, and what happens when a port lacks what a scenario asks for."""

from pathlib import Path

import pytest
from mobjsim.runners import simulate
from mobjsim.sim import InputError
from mobjsim.sim.doom.ports.registry import PORTS as RECORDS
from support import DATA, GAMES, PORTS, rink, rows, scenario

HEXEN_MAP = min(DATA.glob("reference/maps/*.hexen.wad"))
JUMPER = {"runner": {"kind": "player", "input": [{"tics": 1, "jump": True}]}}


def test_an_option_can_change_in_mid_run():
    switch = {"tic": 70, "op": "option", "name": "variable_friction", "value": False}
    (thawed,), (icy,) = rows(floor={"surface": "ice"}, events=[switch]), rows(tics=70, floor={"surface": "ice"})
    assert thawed["coast_distance"] == pytest.approx(icy["momx"] * 32 / 3, abs=0.7)


@pytest.mark.parametrize("port", PORTS)
def test_every_option_can_be_given_swept_and_changed(port):
    defaults = scenario(port=port)._study.defaults[port]
    changes = [{"tic": 5, "op": "option", "name": name, "value": value} for name, value in defaults.items()]
    sweep = {f"options.{name}": [value] for name, value in defaults.items()}
    (plain,), (given,) = rows(port=port), rows(port=port, options=defaults, events=changes, sweep=sweep)
    assert defaults.keys() == RECORDS[port].options.keys()
    assert plain.items() <= given.items()


def test_complevels_name_ports():
    assert [row["port"] for row in rows(sweep={"port": [2, 8, 9, 11, 17, "21"]})] == PORTS
    assert scenario(port=3)._study.defaults["doom"]["gameversion"] == 1
    assert scenario(port=11)._study.defaults["mbf"]["partial_ice_step"] is True


def test_a_port_in_a_sweep_ignores_what_it_lacks():
    swept = scenario(
        floor={"length": 160}, options={"monster_friction": False}, sweep={"port": ["doom", "boom", "mbf"]}
    )
    found = simulate(swept)
    assert found["ignored"].to_pylist() == ["options.monster_friction, floor.length", "options.monster_friction", None]
    assert found["x"][0].as_py() == rows(port="doom")[0]["x"]
    assert sum(" ignores " in note for note in swept.notes) == 2


def test_roles_pick_each_games_kinds():
    mobjs = {role: {"kind": role, "x": 200 * number} for number, role in enumerate(["light-monster", "charger"])}
    found = rows(mobjs=mobjs, kinds={"light-monster": {"health": 7}}, sweep={"port": ["doom", *GAMES]})
    assert [row["kind"] for row in found[::2]] == ["imp", "golem", "ettin", "acolyte"]
    assert [row["kind"] for row in found[1::2]] == ["lost_soul", "gargoyle", "dark_bishop", "sentinel"]
    assert {row["health"] for row in found[::2]} == {7}
    assert [row["ignored"] for row in found[::2]] == [None, None, "mobjs.charger.kind", "mobjs.charger.kind"]
    assert {row["z"] for row in found} == {0}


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


def test_the_bundled_scenario_shows_each_ports_default():
    chasers = [row for row in simulate("monster-friction").to_pylist() if row["mobj"] == "chaser"]
    found = {(row["port"], row["options.monster_friction"]): row["x"] for row in chasers}
    defaults = {port: [on for on in (False, True) if found[port, on] == found[port, None]] for port, _ in found}
    assert defaults == {port: [port not in ("eternity-heretic", "zdoom")] for port in defaults}
    assert len(defaults) == 7
