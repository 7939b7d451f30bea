"""`mobjsim verify` gives the engine the user's own files, and says "same" only of what the engine played."""

import shutil
import struct
from pathlib import Path

import pytest
from commands import answer, command, write_scenario
from mapping import as_udmf, zip_of
from mobjsim.runners.engines import dsda
from mobjsim.runners.engines.export_map import Placing, with_things
from mobjsim.runners.engines.maps import Strip, strip_map, wad_of
from mobjsim.runners.engines.vizdoom import Vizdoom
from mobjsim.sim.doom.api import MAP_THING, read_map
from numpy import zeros
from real_dsda import DSDA

pytestmark = pytest.mark.skipif(not DSDA, reason="dsda-doom and freedoom are not installed")
NEEDS_VIZDOOM = pytest.mark.skipif(not Vizdoom.find(), reason="vizdoom is not installed")
DATA = Path(__file__).absolute().parents[1] / "data" / "verdicts"
HEADER, RUN, END = bytes.fromhex("6d020101000000000001000000"), bytes([50, 0, 0, 0]), b"\x80"
PAUSE = bytes([50, 0, 0, 0x81])
ROOM = strip_map([Strip(4000)], 900, [(0, 0, 1), (0, 300, 2)])


@pytest.fixture
def given(monkeypatch):
    """Records the contents of the files on the command line of each start of dsda-doom."""
    starts, real = [], dsda.measured

    def measured(words, folder, environment):
        paths = [folder / word for word in map(str, words[3:])]
        starts.append([path.read_bytes() for path in paths if path.is_file()])
        return real(words, folder, environment)

    monkeypatch.setattr(dsda, "measured", measured)
    return starts


def demo_scenario(demo, *lines, wad=None):
    Path("map.wad").write_bytes(wad or wad_of(ROOM))
    Path("mine.lmp").write_bytes(demo)
    Path("my.toml").write_text(
        "\n".join(['map.wad = "map.wad"', 'mobjs.me = { kind = "player", input = "mine.lmp" }', *lines])
    )


def only_run(line="verify my.toml", status=0):
    (run,) = answer(line, status)["runs"]
    return run


def test_freedooms_first_demo_is_the_same_only_in_the_game():
    Path("my.toml").write_text(f"map.wad = '{DSDA.iwad}'\nmobjs.me = {{ kind = 'player', input = 'DEMO1' }}")
    run = only_run()
    assert (run["tics"], run["stand_ins"], run["own_files"]) == (1415, [], [str(DSDA.iwad)])
    assert only_run("verify my.toml --set game=false", status=1)["tic"] > 100


def test_the_engine_keeps_the_things_that_the_run_lacks(given):
    found = answer(f"verify {DATA / 'pillar.toml'} --set map.things=false", status=1)
    assert found["runs"][0]["tic"] == 19
    assert given[0][0] == (DATA / "pillar.wad").read_bytes()
    assert "The engine has the map's things, which this run does not have. See map.things." in found["caveats"]


def test_a_map_with_its_scenery_agrees_unchanged_at_any_starting_angle():
    run = only_run(f"verify {DATA / 'pillar.toml'} --set map.things=true --set mobjs.me.angle=2.8125")
    assert (run["same"], run["stand_ins"]) == (True, ["demo"])


def test_a_moved_start_keeps_the_maps_other_things():
    run = only_run(f"verify {DATA / 'pillar.toml'} --set map.things=false --set mobjs.me.x=-8", status=1)
    assert (run["field"], run["stand_ins"]) == ("x", ["map", "demo"])


@NEEDS_VIZDOOM
@pytest.mark.parametrize("more", ["", "--set mobjs.me.y=8"])
def test_vizdoom_reads_the_mapinfo(more):
    shutil.copy(DATA / "mapinfo-gravity.wad", "low gravity.wad")
    jumper = "mobjs.me = { kind = 'player', input = [{ tics = 20 }, { tics = 1, jump = true }] }"
    write_scenario('map.wad = "low gravity.wad"', port="zdoom", tics=40, runner=jumper)
    around = only_run(f"verify my.toml --set options.gravity=1.0 {more}", status=1)["around"]
    assert {row["side"]: row["z"] for row in around if row["tic"] == 22} == {"mobjsim": 15, "vizdoom": 15.5}


def test_a_demo_is_played_as_it_is_and_its_last_tic_is_checked_too(given):
    demo = HEADER + RUN * 9 + PAUSE + RUN * 3 + PAUSE + RUN * 20 + END + b"a footer"
    demo_scenario(demo)
    run = only_run()
    assert (run["tics"], run["stand_ins"]) == (30, [])
    assert given[0] == [wad_of(ROOM), demo]
    assert only_run("verify my.toml --set tics=90")["tics"] == 90
    demo_scenario(HEADER + RUN * 19 + END, wad=(DATA / "pillar.wad").read_bytes())
    assert only_run("verify my.toml --set map.things=false", status=1)["tic"] == 19


def test_the_recorder_is_followed_among_several_players():
    demo_scenario(HEADER[:8] + bytes([1, 1, 1, 0, 0]) + (bytes(4) + RUN) * 20 + END, "game = false")
    assert only_run("verify my.toml")["stand_ins"] == []
    run = only_run("verify my.toml --set port=boom", status=2)
    assert (run["same"], "only one player" in run["problem"]) == (None, True)


def test_a_lone_map_is_played_in_the_place_that_the_demo_names():
    demo_scenario(HEADER[:3] + b"\7" + HEADER[4:] + RUN * 20 + END)
    assert only_run()["stand_ins"] == ["map"]


def test_a_renamed_map_would_lose_its_mapinfo():
    Path("map.pk3").write_bytes(zip_of({"mine.wad": wad_of(ROOM, "ARENA"), "umapinfo.txt": b"map MAP02 {}"}))
    Path("map.wad").write_bytes(wad_of(ROOM, "ARENA"))
    write_scenario('map.wad = "map.wad"')
    assert only_run()["same"]
    assert "UMAPINFO" in only_run("verify my.toml --set map.wad=map.pk3", status=2)["problem"]


def test_a_wider_player_stops_where_it_does_in_the_engine():
    Path("map.wad").write_bytes(wad_of(strip_map([Strip(900)], 900, [(0, 0, 1)])))
    Path("wide.deh").write_text(f"Patch File for DeHackEd v3.0\n\nThing 1\nWidth = {24 << 16}\n")
    for settings in 'map.wad = ["map.wad", "wide.deh"]', 'map.wad = "map.wad"\nmap.deh = "wide.deh"':
        write_scenario(settings)
        assert only_run()["stand_ins"] == ["demo"]


def test_a_maps_monsters_wake_only_if_the_run_has_them():
    Path("map.wad").write_bytes(wad_of(strip_map([Strip(900)], 900, [(0, 0, 1), (-200, 0, 3001)])))
    write_scenario('map.wad = "map.wad"', tics=350, runner="mobjs.me.kind = 'player'")
    assert any("-nomonsters" in one for one in answer("verify my.toml")["caveats"])
    assert only_run("verify my.toml --set map.things=true", status=1)["stand_ins"] == ["demo"]


@pytest.mark.parametrize(
    ("lines", "key"),
    [
        ("mobjs.imp = { kind = 'imp', y = 900 }", "mobjs.imp"),
        ("mobjs.shot = { kind = 'fireball', y = 100, z = 32 }", "mobjs.shot"),
        ("events = [{ op = 'damage', mobj = 'runner', amount = 1 }]", "events"),
        ("kinds.player.mass = 500", "kinds"),
        ("options.gravity = 2", "options.gravity"),
    ],
)
def test_agreement_with_a_stand_in_that_lacks_something_is_not_called_same(lines, key):
    write_scenario(lines, tics=30)
    found, done = answer("verify my.toml", status=2), command("verify my.toml")
    assert (found["same"], found["runs"][0]["same"], key in found["runs"][0]["problem"]) == (False, None, True)
    assert "unconfirmed" in done.stdout
    assert "are the same" not in done.stdout


def test_what_stays_out_of_reach_or_changes_nothing_is_only_a_caveat():
    found = answer("verify ice-and-mud --sample 2 --set mobjs.runner.z=0")
    assert found["same"]
    assert any("not given mobjs.imp" in one for one in found["caveats"])


def test_things_are_changed_in_place_in_both_formats():
    things = zeros(2, MAP_THING)
    things[["x", "y", "angle", "type"]] = [(8, 9, 90, 1), (5, 6, 0, 2035)]
    placing = Placing({0: things[0]}, things[1:], frozenset({1}))
    assert with_things(ROOM, placing)["THINGS"] == struct.pack("<10h", 8, 9, 90, 1, 7, 5, 6, 0, 2035, 7)
    lumps = as_udmf(ROOM)
    lumps["TEXTMAP"] = b'// thing { }\ncomment = "thing { }";\n' + lumps["TEXTMAP"]
    textmap = read_map("", wad_of(with_things(lumps, placing)), None).lumps["TEXTMAP"]
    assert textmap.startswith(b'// thing { }\ncomment = "thing { }";\n')
    assert [line.partition(b"; height")[0] for line in textmap.splitlines() if line.startswith(b"thing")] == [
        b"thing { x = 8.0; y = 9.0",
        b"thing { x = 5.0; y = 6.0",
    ]
