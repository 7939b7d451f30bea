"""Runs of the game, played in the installed dsda-doom."""

import json
import random
from pathlib import Path

import pytest
from commands import answer, command, write_scenario
from mobjsim.runners import simulate
from mobjsim.runners.engines.dsda import LEVELS, find_iwad
from mobjsim.runners.engines.maps import Strip, strip_map, wad_of
from mobjsim.sim import InputError
from real_dsda import DSDA

pytestmark = pytest.mark.skipif(not DSDA, reason="dsda-doom and freedoom are not installed")
FIGHT = (
    "game = true",
    "mobjs.imps = { kind = 'imp', x = 400, y = 100, angle = 180, count = 4 }",
    "mobjs.me = { kind = 'player', input = STEPS }",
    "mobjs.guards = { kind = 'zombieman', x = -500, count = 3 }",
    "mobjs.barrel = { kind = 'barrel', x = 200 }",
)


def write_fight(*lines, port="mbf21", seed=0, mobjs=FIGHT):
    chance = random.Random(seed)
    steps = [
        {"tics": 10, "forward": chance.choice([0, 25, 50]), "turn": 256 * chance.randint(-6, 6)}
        | {key: chance.random() < 0.5 for key in ("fire", "use")}
        for _ in range(70)
    ]
    text = "\n".join(mobjs).replace("STEPS", json.dumps(steps, separators=(", ", " = ")))
    write_scenario(*lines, port=port, tics=700, runner=text)


@pytest.mark.parametrize("game", ["freedoom1.wad", "freedoom2.wad"])
@pytest.mark.parametrize("lump", ["DEMO1", "DEMO2", "DEMO3", "DEMO4"])
def test_freedooms_demos(game, lump):
    Path("my.toml").write_text(f"map.wad = '{find_iwad([game])}'\nmobjs.me = {{ kind = 'player', input = '{lump}' }}")
    (run,) = answer("verify my.toml")["runs"]
    assert (run["same"], run["stand_ins"], run["tics"] > 300) == (True, [], True)


@pytest.mark.parametrize("port", LEVELS)
def test_a_fight_on_the_endless_floor(port):
    write_fight(*["seed = 99", "floor.surface = 'ice'"] * (port != "doom"), "options.fast_monsters = true", port=port)
    assert answer("verify my.toml")["same"]
    assert simulate("my.toml").filter([False] * 4 + [True] + [False] * 4)["damage_taken"][0].as_py() > 0


@pytest.mark.parametrize("port", LEVELS)
def test_random_input_on_a_map_of_freedoom(port):
    chosen = f"map = {{ wad = '{DSDA.iwad}', name = 'MAP{LEVELS[port]:02d}', skill = 4 }}"
    write_fight(chosen, port=port, seed=LEVELS[port], mobjs=FIGHT[:3:2])
    (run,) = answer("verify my.toml")["runs"]
    assert (run["same"], run["stand_ins"]) == (True, ["demo"])


def test_booms_compatibility_mode():
    chosen = f"map = {{ wad = '{DSDA.iwad}', name = 'MAP08', skill = 4 }}"
    write_fight(chosen, "options = { compatibility = true, weapon_recoil = true }", port="boom", mobjs=FIGHT[:3:2])
    assert answer("verify my.toml")["same"]
    command("demo my.toml")
    assert answer("play my.lmp")["demos"][0]["levels"][0]["map"] == "MAP08"


@pytest.mark.parametrize("monsters", ["true", "false"])
def test_the_scenarios_monsters_take_the_starts_turn_among_the_maps(monsters):
    Path("map.wad").write_bytes(wad_of(strip_map([Strip(2000)], 2000, [(0, 300, 3002), (0, 0, 1), (0, -300, 9)])))
    write_fight(f"map = {{ wad = 'map.wad', monsters = {monsters} }}", "options.player_helpers = 1")
    assert answer("verify my.toml")["same"]


def test_a_written_fight_is_the_same_fight():
    write_fight("seed = 5", "options.friend_distance = 300")
    command("demo my.toml")
    (level, *_) = answer("play my.lmp --file my-map.wad")["demos"][0]["levels"]
    row = next(row for row in simulate("my.toml").to_pylist() if row["mobj"] == "me")
    assert (level["tics"], level["kills"], level["total_kills"]) == (row["last_tic"], row["kills"], 7)


@pytest.mark.parametrize(
    ("port", "line", "key"),
    [("doom", "seed = 3", "seed"), ("boom", "random = 9", "random"), ("boom", "kinds.imp.speed = 20", "kinds")],
)
def test_what_a_demo_of_a_fight_cannot_hold_is_named(port, line, key):
    write_fight(line, port=port)
    with pytest.raises(InputError, match=f"cannot express {key}"):
        command("demo my.toml")
