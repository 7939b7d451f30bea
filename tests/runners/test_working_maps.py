"""What users see of a map whose lines act: endings, the table of triggers, dolls' scripts, and the choice of flags."""

from pathlib import Path

import pytest
from commands import answer, command
from mobjsim.results import open_results
from mobjsim.runners import Batch, run, simulate
from mobjsim.scenarios import load
from mobjsim.scenarios.loading import BUNDLED_FOLDER
from mobjsim.sim.doom.setup import trigger_log
from mobjsim.sim.errors import InputError
from support import RUNNER, Control, Strip, rows, scenario, write_map


def test_an_exit_ends_the_run_and_the_trace():
    chosen = load("doll-script", {"goal.exit": True, "tics": 1_000_000, "port": "mbf"})
    (row,) = simulate(chosen).to_pylist()
    assert (row["ending"], row["last_tic"], row["exit_tic"], row["goal_tic"]) == ("exit", 391, 391, 391)
    assert simulate(chosen, trace=True)["tic"].to_pylist() == list(range(392))


@pytest.mark.parametrize("vector", [True, False])
def test_a_dead_player_who_presses_use_ends_the_run(vector):
    me = {"kind": "player", "input": [{"tics": 300}, {"tics": 1, "use": True}]}
    chosen = scenario(tics=400, mobjs={"me": me}, events=[{"op": "damage", "mobj": "me", "amount": 150, "tic": 5}])
    (row,) = simulate(chosen, vector=vector).to_pylist()
    assert (row["ending"], row["last_tic"], row["health"]) == ("restart", 301, -50)


def test_a_teleport_reaches_its_own_line_and_none_that_it_jumps(tmp_path):
    strips = [Strip(1000), Strip(1000), Strip(1000, threshold=97, threshold_tag=1)]
    wad = write_map(tmp_path, strips, things=[(700, 0, 1), (-1000, 0, 14)])
    west = {"runner": RUNNER | {"angle": 180}}
    own, jumped = rows(tics=30, map={"wad": wad}, mobjs=west, sweep={"goal.line": [2, 1]})
    assert own["x"] == -1000 and own["goal_tic"] > 10 and jumped["goal_tic"] is None


def test_triggers_do_not_depend_on_how_they_are_read(tmp_path, monkeypatch):
    """A crowd is carried over a line again and again, which overruns the first rings."""
    strips = [
        Strip(400, controls=[Control(252, -256)]),
        Strip(400, threshold=97, threshold_tag=2, controls=[Control(252, -256)]),
    ]
    wad = write_map(tmp_path, strips, depth=256, things=[(200, 0, 14)])
    chosen = scenario(
        tics=3000, map={"wad": wad}, mobjs={"me": {"kind": "player", "sector": 1}}, sweep={"mobjs.me.angle": [0, 90]}
    )
    usual = run(chosen, "usual", trace=True, runner="local").triggers()
    monkeypatch.setattr(trigger_log, "FIRST_RING", 2)
    assert run(chosen, "small", trace=True, runner="local", vector=False).triggers().equals(usual)
    tics = usual.filter(usual["run"].to_numpy() == 0)["tic"].to_pylist()
    assert len(tics) > 50 and tics == sorted(set(tics)) and set(usual["acted"].to_pylist()) == {True}


def test_a_lost_file_of_triggers_is_noticed_and_made_again():
    command("run doll-script --trace --out out")
    before = answer("show out --triggers --mobj thing[0] --columns line,tic")
    assert before[:2] == [{"line": 6, "tic": 155}, {"line": 7, "tic": 391}]
    next(Path("out/triggers").iterdir()).unlink()
    with pytest.raises(InputError, match="unfinished"):
        open_results("out")
    command("run doll-script --trace --out out --resume")
    assert answer("show out --triggers --mobj thing[0] --columns line,tic") == before
    command("run doll-script --out out --overwrite")
    assert not list(Path("out/triggers").iterdir())
    with pytest.raises(InputError, match=r"it has no triggers\. Run it with --trace"):
        command("show out --triggers")


def test_a_program_can_press_use():
    batch = Batch(load("doll-script", {"events": [], "port": "mbf", "mobjs.player.angle": 180}), copies=2)
    batch.step(1, use=0)
    batch.step(500, use=[0, 1])
    assert batch.state()["last_tic"].tolist() == [[501], [392]]


def test_inspect_times_a_doll_from_the_door_that_holds_it():
    (report,) = answer(f"inspect '{BUNDLED_FOLDER / 'closet.wad'}' --ports boom,mbf21 --all --out map.svg")["maps"]
    (doll,) = report["dolls"]
    start, freed = doll["stages"]
    assert (doll["thing"], doll["sector"], start["crossings"], freed["door"]) == (0, 3, [], 4)
    door_tics = 56 // 2  # The door of the bundled scenario must first rise above the doll.
    assert [(one["line"], one["tic"] + door_tics) for one in freed["crossings"]] == [(6, 155), (7, 391)]
    assert report["places"][4] == {"sector": 4, "tag": 5, "type": 0, "x": -48, "y": 0, "floor": 0, "ceiling": 0}
    assert [line["line"] for line in report["lines"]][:3] == [1, 6, 7]


def test_a_displacement_conveyor_is_listed_and_waits_for_its_sector(tmp_path):
    wad = write_map(tmp_path, [Strip(2000, controls=[Control(247, 32, model=1)]), Strip(64)])
    (sector,) = answer(f"inspect '{wad}' --ports mbf")["maps"][0]["sectors"]
    assert sector["what"] == ["displacement conveyor line 7 (32, 0) that waits for sector 1 to move"]
    settings = {"map": {"wad": wad}, "mobjs": {"imp": {"kind": "imp", "x": -100, "y": 0}}}
    assert rows(**settings)[0]["distance"] == 0
    assert rows(**settings, events=[{"op": "set_sector", "tag": 2, "floor": 32}])[0]["x"] > -80


def flags_of(**settings):
    sweep = {"flags": "each"} | settings.pop("sweep", {})
    found = simulate(scenario(port="mbf21", tics=0, sweep=sweep, **settings)).column_names
    return {name.removeprefix("options.") for name in found if name.startswith("options.")}


def test_flags_about_specials_are_swept_only_where_they_can_matter(tmp_path):
    wad, usual = write_map(tmp_path, [Strip(1000), Strip(64, threshold=8, threshold_tag=2)]), flags_of()
    assert len(usual) == 16 and flags_of(map={"wad": wad, "specials": False}) == usual
    assert flags_of(map={"wad": wad}) - usual == {"comp_stairs", "comp_floors", "comp_model"}
    assert flags_of(map={"wad": wad}, sweep={"map.specials": [False, True]}) == flags_of(map={"wad": wad})
