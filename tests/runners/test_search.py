"""Exhaustive answers are checked against plain enumeration, and routes against the real engine."""

import itertools
import random
import re
from pathlib import Path

import numpy as np
import pytest
from commands import answer, command, write_scenario
from mapping import edited, saved
from mobjsim.runners import Batch, search
from mobjsim.runners.engines.maps import Control, Strip, strip_map
from mobjsim.runners.searching import exhaustive
from mobjsim.sim import InputError
from mobjsim.sim.doom.api import LINEDEF
from real_dsda import DSDA
from support import rows, scenario

BARREL, BONUS, BLUE_KEY = 2035, 2014, 5
WALK_OVER_LIFT, WALK_OVER_EXIT, BLUE_DOOR, SWITCH_LIFT = 88, 52, 26, 62


def player(*steps, **keys):
    return {
        "tics": sum(step["tics"] for step in steps),
        "mobjs": {"runner": {"kind": "player", "input": list(steps), **keys}},
    }


def tagged_map(strips, depth, things, line, tag):
    """Line n is the west side of strip n, which has the tag n + 1."""
    return {"wad": saved(edited(strip_map(strips, depth, things), "LINEDEFS", LINEDEF, line, tag=tag))}


def enumerated(settings, tics, sticks, buttons=()):
    """Every column after every tic of every sequence, by sequence and tic, on the exact path."""
    keys = sticks | dict.fromkeys(buttons, (0, 1))
    sequences = np.array(list(itertools.product(itertools.product(*keys.values()), repeat=tics)))
    batch = Batch(scenario(**settings), len(sequences), vector=False)
    batch.step(settings["tics"])
    first = batch.state(mobjs="runner")
    commands = np.moveaxis(sequences, 2, 0)[..., np.newaxis] * (np.array(batch.players) == "runner")
    later = batch.rollout(None, "runner", **dict(zip(keys, commands, strict=True)))
    return {name: np.hstack([first[name], later[name][:, :, 0]]) for name in first}


def assert_same_as_enumeration(settings, tics, sticks, chance, columns, buttons=()):
    table = enumerated(settings, tics, sticks, buttons)
    for column in columns:
        limit = chance.choice(table["x"].ravel().tolist())
        fits = (table["x"] >= limit) & ~np.isnan(table[column])
        way, sign = chance.choice([("least", 1), ("most", -1)])
        arguments = {way: column, "want": f"x>={limit!r}", "buttons": buttons, "method": "exhaustive", **sticks}
        (found,) = search(scenario(**settings), tics, **arguments)
        assert (found.proved, found.sequences, found.found) == (True, len(fits), fits.any())
        if found.found:
            best = sign * (sign * table[column])[fits].min()
            assert found.outcome[column] == best
            assert sum(step["tics"] for step in found.input) == np.nonzero(fits & (table[column] == best))[1].min()


@pytest.mark.parametrize("seed", range(8))
def test_exhaustive_answers_equal_plain_enumeration_among_things_and_specials(seed):
    chance = random.Random(seed)
    strips = [
        Strip(128, special=0x100 * (seed % 2), controls=[Control(223, 180)]),
        Strip(24, floor=chance.choice([-40, 0, 16]), threshold=WALK_OVER_LIFT),
        Strip(104, floor=chance.choice([0, 32]), threshold=chance.choice([0, WALK_OVER_EXIT])),
    ]
    things = [(chance.randint(0, 60), chance.randint(-50, 50), kind) for kind in (BONUS, BONUS, BARREL)]
    settings = {
        "port": chance.choice(["boom", "mbf21"]),
        "map": tagged_map(strips, 256, [(-60, 0, 1), *things], 1, 3),
        "goal": {"west": 8},
        **player({"tics": chance.randint(1, 4), "forward": 50}, momx=chance.randint(6, 16)),
    }
    sticks = {"forward": (0, 50), "side": (0,) if seed % 2 else (-50, 40), "turn": (0, chance.choice([-8192, 4096]))}
    columns = "y", "z", "health", "distance", "wall_hits", "goal_tic", "air_distance", "longest_fall", "exit_tic"
    assert_same_as_enumeration(settings, 4, sticks, chance, columns, ["use"] * (seed % 2))


@pytest.mark.parametrize("port", ["doom", "hexen", "zdoom", "doomsday", "lomm"])
def test_exhaustive_answers_equal_plain_enumeration_in_other_families(port):
    speed, turn = (1, 45) if port == "lomm" else (50, 8192)
    settings = {"port": port, **player({"tics": 20, "forward": speed})}
    sticks, buttons = {"forward": (0, speed), "turn": (0, turn), "side": (0,)}, ["jump"] * (port in ("hexen", "lomm"))
    assert_same_as_enumeration(settings, 4, sticks, random.Random(0), ("y", "top_z", "coast_distance"), buttons)


def test_exhaustive_answers_equal_plain_enumeration_where_lomms_players_collide():
    settings = {"port": "lomm", "options": {"players_collide": True}, **player({"tics": 2})}
    settings["mobjs"] |= {"other": {"kind": "player", "x": 1, "y": 0.1}}
    sticks = {"forward": (0, 1), "side": (0,), "turn": (0, 45)}
    assert_same_as_enumeration(settings, 5, sticks, random.Random(0), ("x", "y", "thing_hits", "distance"))


def test_exhaustive_answers_equal_plain_enumeration_in_the_game():
    settings = {"game": True, **player({"tics": 30})}
    settings["mobjs"] |= {"imp": {"kind": "imp", "x": 50, "angle": 180}}
    sticks = {"forward": (0, 50), "side": (0,), "turn": (0,)}
    assert_same_as_enumeration(settings, 5, sticks, random.Random(0), ("x", "health", "thing_hits"), ["fire"])


def test_states_that_differ_only_in_a_wanted_tally_are_not_merged():
    """In `lomm`, going out and back ends in the same state as standing still."""
    still = scenario(port="lomm", **player())
    (found,) = search(still, 5, most="distance", want=["y=0", "momy=0"], forward=0, side=(-1, 0, 1), turn=0)
    table = enumerated({"port": "lomm", **player()}, 5, {"side": (-1, 0, 1)})
    assert (
        found.proved
        and found.outcome["distance"] == table["distance"][(table["y"] == 0) & (table["momy"] == 0)].max() > 0
    )


def test_merging_covers_a_space_that_could_never_be_enumerated():
    """Keys do nothing in the air, so all sequences lead to one state."""
    (found,) = search(scenario(**player(z=3000)), 60, least="z", forward=range(-50, 51), side=0, turn=0)
    assert (found.proved, found.method, found.sequences) == (True, "exhaustive", 101**60)


def test_a_condition_tells_one_step_of_fixed_point_from_the_next():
    sticks = {"forward": (25, 50), "side": (-40, 0, 40), "turn": 0}
    x = rows(**player({"tics": 2, "forward": 25, "side": 40}, {"tics": 1, "forward": 50}))[0]["x"]
    assert search(scenario(**player()), 3, want=f"x={x!r}", **sticks)[0].outcome["x"] == x
    top = search(scenario(**player()), 3, most="x", **sticks)[0].outcome["x"]
    (missed,) = search(scenario(**player()), 3, want=f"x={top + 2**-16!r}", **sticks)
    assert (missed.found, missed.proved, missed.input, missed.nearest["outcome"]["x"]) == (False, True, None, top)


def test_sharing_the_sequences_among_workers_changes_nothing(monkeypatch):
    arguments = {"most": "y", "want": "x=3:4", "method": "exhaustive", "forward": (0, 50), "turn": (0, 4096)}
    (whole,) = search(scenario(**player()), 5, **arguments)
    monkeypatch.setattr(exhaustive, "TICS_WORTH_SHARING", 3000)
    for workers in 1, 3:
        (shared,) = search(scenario(**player()), 5, workers=workers, **arguments)
        assert (shared.input, shared.proved, shared.sequences) == (whole.input, True, 12**5)


def locked_exit():
    """The key is to the east. The exit is to the west, past a locked door and on top of a lift."""
    strips = [
        Strip(128, floor=96, ceiling=256),
        Strip(128, floor=96, ceiling=256, threshold=WALK_OVER_EXIT),
        Strip(128, floor=96, ceiling=256),
        Strip(256, ceiling=256, threshold=SWITCH_LIFT),
        Strip(16, ceiling=0),
        Strip(1024, ceiling=256, threshold=BLUE_DOOR),
    ]
    return {"port": "boom", "map": tagged_map(strips, 512, [(0, 0, 1), (780, 200, BLUE_KEY)], 3, 3)}


def test_a_route_fetches_the_key_and_is_then_made_shorter():
    level = scenario(**locked_exit(), **player())
    (first,), (short,) = (search(level, 3000, least="exit_tic", budget=4_000_000, first=one) for one in (True, False))
    assert (first.method, first.proved, first.outcome["ending"]) == ("guided", False, "exit")
    assert short.outcome["exit_tic"] < min(first.outcome["exit_tic"], 400)
    assert rows(**locked_exit(), **player(*short.input))[0]["exit_tic"] == short.outcome["exit_tic"]


def test_a_guided_answer_depends_on_the_seed_and_the_budget_and_not_on_the_workers():
    level, arguments = scenario(**locked_exit(), **player()), {"least": "exit_tic", "budget": 2_000_000}
    one, three, other = (
        search(level, 3000, workers=n, seed=seed, **arguments)[0] for n, seed in ((1, 0), (3, 0), (1, 1))
    )
    assert one.found and (one.input, one.sequences) == (three.input, three.sequences)
    assert one.input != other.input


def test_a_guided_search_gets_round_a_wall_in_lomm():
    wall = {"wall": {"shape": "box", "x": 2.5, "length": 1, "width": 12, "height": 9}}
    level = scenario(port="lomm", floor={}, solids=wall, goal={"west": 5, "south": -1, "north": 1}, **player())
    (found,) = search(level, 600, least="goal_tic", budget=500_000)
    assert found.found and found.outcome["goal_tic"] < 200


@pytest.mark.slow
@pytest.mark.skipif(not DSDA, reason="dsda-doom and freedoom are not installed")
def test_the_demo_of_a_route_through_freedoom_ends_its_level_in_dsda():
    write_scenario(f'map = {{ wad = "{DSDA.iwad}", name = "MAP01" }}', port="boom", tics=10)
    found = answer("search my.toml --tics 9000 --least exit_tic --first --budget 100000000 --demo route.lmp")
    Path("engine").mkdir()
    DSDA._play(Path("engine").absolute(), [], None, Path("route.lmp").read_bytes(), "-complevel", "9", "-levelstat")
    minutes, seconds = re.match(r"MAP01 - +(\d+):([\d.]+)", Path("engine/levelstat.txt").read_text()).groups()
    assert round((60 * int(minutes) + float(seconds)) * 35) == found["outcome"]["exit_tic"]


def test_the_demo_holds_the_scenarios_input_and_then_the_answer():
    write_scenario(tics=80)
    found = answer("search my.toml --tics 3 --most y --forward 0,50 --side -40:40:40 --turn 0,256 --demo best.lmp")
    assert (found["found"], found["proved"], found["sequences"], found["tics"]) == (True, True, 12**3, 83)
    (row,) = rows(**player({"tics": 70, "move": "run"}, {"tics": 10}, *found["input"]))
    assert found["outcome"].items() <= row.items()

    write_scenario(
        'map.wad = "best-map.wad"', "game = false", tics=80, runner='mobjs.me = { kind = "player", input = "best.lmp" }'
    )
    again = answer("search my.toml --tics 3 --most y --forward 0,50 --side -40:40:40 --turn 0,256 --demo again.lmp")
    assert (again["input"], again["outcome"]["momy"]) == (found["input"], row["momy"])
    assert Path("again.lmp").read_bytes() == Path("best.lmp").read_bytes()


def test_each_run_of_a_sweep_gets_its_own_answer():
    write_scenario("sweep.floor.length = [140, 160]", tics=0)
    further, nearer = (row["x"] for row in rows(tics=6, sweep={"floor.length": [140, 160]}))
    line = f"search my.toml --tics 6 --want x>{nearer!r} --forward 0,50 --side 0 --turn 0"
    found = answer(line)
    assert further > nearer and [one["found"] for one in found["answers"]] == [True, False]
    assert [one["case"] for one in found["answers"]] == [{"floor.length": 140}, {"floor.length": 160}]
    assert found["proved"] and "impossible" in command(line).stdout


@pytest.mark.ray
def test_ray_gives_the_same_answers():
    runs, arguments = scenario(**player(), sweep={"floor.length": [140, 150, 160]}), {"most": "y", "workers": 2}
    here, there = (search(runs, 3, runner=runner, **arguments) for runner in ("local", "ray"))
    assert [(one.run, one.input, one.outcome) for one in here] == [(one.run, one.input, one.outcome) for one in there]


def test_too_large_a_space_is_refused_unless_the_search_has_a_limit():
    with pytest.raises(InputError, match=r"covering 30 tics of 27 commands would take millions of years"):
        search(scenario(), 30, most="x", method="exhaustive")
    notes = []
    (found,) = search(scenario(), 30, most="x", method="exhaustive", budget=700_000, progress=notes.append)
    assert (found.found, found.proved, found.covered_tics) == (True, False, 4)
    assert any("millions of years" in note for note in notes) and "up to 4 tics" in found.caveats[-1]


@pytest.mark.parametrize("method", ["exhaustive", "guided"])
def test_ctrl_c_gives_the_best_so_far(method):
    calls = itertools.count()

    def interrupt(_text):
        if next(calls) == 4:
            raise KeyboardInterrupt

    runs = scenario(sweep={"floor.length": [140, 150]})
    (found,) = search(runs, 30, most="x", method=method, seconds=600, workers=1, progress=interrupt)
    assert (found.interrupted, found.found, found.proved) == (True, True, False)


def test_input_that_zdooms_frozen_player_would_lose_is_a_caveat():
    (found,) = search(scenario(port="zdoom", **player()), 2, want="x>0")
    assert not found.found and "starts frozen" in found.caveats[0]


def test_nothing_is_proved_if_a_sequence_meets_what_is_not_simulated():
    strips = [Strip(130), Strip(126, floor=8, threshold=WALK_OVER_LIFT)]
    level = {"port": "eternity", "map": tagged_map(strips, 256, [(0, 0, 1)], 1, 2)}
    (found,) = search(scenario(**level, **player()), 4, most="x", forward=(0, 50), side=0, turn=0)
    assert found.found and not found.proved and found.outcome["x"] <= 2
    assert any("not simulated" in caveat for caveat in found.caveats)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--tics 3", "say what to find"),
        ("--tics 0 --most x", "--tics should be"),
        ("--tics 3 --most ex", "--most: unknown numeric outcome"),
        ("--tics 3 --want x=far", "it should be such as"),
        ("--tics 3 --want goal_tic", r"no \[goal\]"),
        ("--tics 3 --most x --forward 500", "--forward: forward should be whole numbers"),
        ("--tics 3 --most x --turn left", "--turn should be"),
        ("--tics 3 --most x --side 0:9:0", "steps of 0 do not lead"),
        ("--tics 3 --most x --buttons jump", "--buttons: .*jump"),
        ("--tics 3 --most x --method best", "unknown method"),
        ("--tics 3 --most x --seconds 0", "--seconds should be"),
        ("--tics 3 --most x --mobj nobody", "--mobj: unknown mobj"),
        ("--tics 3 --most x --demo my.toml", "my.toml"),
        ("--tics 3 --most x --set mobjs.runner.count=2", "shares its input"),
    ],
)
def test_bad_arguments_are_explained(flags, message):
    write_scenario()
    with pytest.raises(InputError, match=message):
        command(f"search my.toml {flags}")
