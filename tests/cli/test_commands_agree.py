"""Commands of one sort take the same flags, and give the same messages and exit statuses."""

from pathlib import Path

import pytest
import typer
from commands import answer, command, write_scenario
from mobjsim.runners.cli import app
from mobjsim.runners.engines.dsda import Dsda
from mobjsim.runners.engines.maps import Strip, strip_map, wad_of
from mobjsim.scenarios import load
from mobjsim.sim import InputError

SEARCHERS = ["solve my", "search my --tics 1"]
FIT = "fit my seen.csv"


@pytest.fixture(autouse=True)
def _project():
    write_scenario('sweep."floor.length" = [90, 120, 160]', tics=9)
    Path("seen.csv").write_text("tic,x\n0,0\n1,1\n2,3\n")


@pytest.mark.parametrize(
    ("flag", "names"),
    [
        ("--workers", "run play solve search fit diff"),
        ("--runner", "run play search"),
        ("--address", "run play search"),
        ("--iwad", "play verify"),
        *((flag, "solve search") for flag in ("--want", "--most", "--least", "--demo")),
    ],
)
def test_a_shared_flag_is_described_alike(flag, names):
    commands = typer.main.get_command(app).commands
    found = [next(one for one in commands[name].params if flag in one.opts) for name in names.split()]
    assert len({(one.help, one.metavar, one.default) for one in found}) == 1


def refusal(line):
    with pytest.raises(InputError) as caught:
        command(line)
    return str(caught.value)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("", "say what to find"),
        ("--most x --least y", "say what to find"),
        ("--most distanse", "--most: unknown numeric outcome 'distanse'. Did you mean 'distance'?"),
        ("--want x=far", "--want x=far: it should be such as"),
        ("--want goal_tic", "my.toml: it has no [goal]"),
        ("--most x --mobj runer", "--mobj: unknown mobj 'runer'"),
        ("--most x --set port=legacy --demo a.lmp", "demos cannot be written for port legacy"),
    ],
)
def test_solve_and_search_refuse_alike(flags, message):
    first, second = (refusal(f"{line} {flags}") for line in SEARCHERS)
    assert first == second
    assert first.startswith(message)


def test_too_few_workers_are_refused_alike():
    lines = ["run my", "play a.lmp", "diff my --ports boom,mbf", f"{FIT} --vary floor.length"]
    lines += [f"{line} --most x" for line in SEARCHERS]
    assert {refusal(f"{line} --workers 0") for line in lines} == {"--workers should be at least 1, not 0."}


def test_a_fault_in_vary_names_that_flag():
    messages = {refusal(f"{line} --vary floor.length=") for line in ("solve my --most x", FIT)}
    assert messages == {"--vary floor.length=: it should be KEY=VALUE, such as floor.length=160."}


@pytest.mark.parametrize("line", SEARCHERS)
def test_finding_nothing_writes_no_demo_and_is_no_error(line):
    found = answer(f"{line} --set goal.west=9000 --want goal_tic --demo a.lmp")
    assert "Nothing was found, so a.lmp was not written." in found["caveats"]
    assert not Path("a.lmp").exists()


def test_a_chosen_run_keeps_its_number_in_a_search():
    found = answer("search my --tics 1 --most x --run 2")
    assert (found["run"], found["case"]) == (2, {"floor.length": 160})


def test_a_caveat_has_one_label_in_every_command():
    write_scenario("floor.length = 90", "options.variable_friction = false", tics=9)
    for line in "run my", "show out/my", "view my", "demo my", "search my --tics 1 --most x":
        assert command(line).stderr.count("Caveat: floor.length will have no effect") == 1, line


@pytest.mark.skipif(not Dsda.find(), reason="dsda-doom and freedoom are not installed")
def test_verify_finds_an_iwad_by_its_name_and_takes_the_folder_of_one_run():
    command("run my --run 2")
    (run,) = answer("verify out/my-run-2 --run 2 --iwad freedoom2.wad")["runs"]
    assert (run["run"], run["same"]) == (2, True)


@pytest.mark.skipif(not Dsda.find(), reason="dsda-doom and freedoom are not installed")
def test_play_and_verify_miss_an_iwad_alike():
    (message,) = {refusal(f"{line} --iwad none.wad") for line in ("play a.lmp", "verify my --run 0")}
    assert message.startswith("the IWAD none.wad was not found. Give its path with --iwad")


def test_a_demo_names_an_angle_that_it_could_hold():
    message = refusal("demo my --run 0 --set mobjs.runner.angle=38.67")
    assert "multiples of 1.40625 degrees, such as 37.96875" in message
    assert answer("demo my --run 0 --set mobjs.runner.angle=37.96875")["caveats"] == []


def test_a_map_without_nodes_is_not_left_for_the_engine_to_refuse():
    lumps = strip_map([Strip(600), Strip(600)], 256, [(0, 0, 1)]) | dict.fromkeys(("SEGS", "SSECTORS", "NODES"), b"")
    Path("map.wad").write_bytes(wad_of(lumps))
    write_scenario('map = { wad = "map.wad", things = false }', tics=9)
    assert "my-map.wad has no nodes, and most engines need them." in answer("demo my")["caveats"][-1]
    assert refusal("verify my").startswith("MAP01 has no nodes, so dsda-doom cannot load it.")


def test_run_shows_that_the_level_was_ended():
    assert "exit_tic" in command("run doll-script --set port=mbf").stdout


def test_every_path_that_is_set_starts_from_the_current_folder():
    Path("maps").mkdir()
    Path("my.toml").rename("maps/my.toml")
    Path("map.wad").write_bytes(wad_of(strip_map([Strip(600)], 256, [(0, 0, 1)])))
    Path("weak.deh").write_text("Thing 1\nHit points = 7\n")
    Path("maps/my.toml").write_text('port = "mbf"\ntics = 1\nmobjs.me.kind = "player"')
    assert load("maps/my.toml", {"map.wad": "map.wad", "map.deh": "weak.deh"}).runs == 1


def test_a_demo_that_is_set_may_be_a_lump():
    command("demo my --run 0 --out my.lmp")
    lumps = strip_map([Strip(600)], 256, [(0, 0, 1)]) | {"DEMO1": Path("my.lmp").read_bytes()}
    Path("map.wad").write_bytes(wad_of(lumps))
    Path("lump.toml").write_text('game = false\nmap.wad = "map.wad"\nmobjs.me.kind = "player"')
    assert answer("run lump --set mobjs.me.input=DEMO1")["groups"][0]["distance"][0] > 0
