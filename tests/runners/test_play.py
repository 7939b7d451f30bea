"""`mobjsim play`, and what a demo's header gives to a scenario."""

from pathlib import Path

import pytest
from commands import answer, command
from mobjsim.runners import play, simulate
from mobjsim.runners.engines.dsda import find_iwad
from mobjsim.runners.engines.maps import Strip, strip_map, wad_of
from mobjsim.scenarios import from_dict
from mobjsim.sim import InputError
from support import cli

HEADER, RUN, USE, IDLE, END = bytes.fromhex("6d020101000000000001000000"), b"\x32\0\0\0", b"\0\0\0\2", bytes(4), b"\x80"
CORRIDOR = [Strip(600), Strip(400, threshold=52)]
LEAVE = RUN * 30 + (IDLE + USE) * 2 + IDLE * 10
NEEDS_FREEDOOM = pytest.mark.skipif(not find_iwad(), reason="freedoom is not installed")


@pytest.fixture(autouse=True)
def _game():
    for name in "MAP01", "MAP02":
        Path(f"{name}.wad").write_bytes(wad_of(strip_map(CORRIDOR, 512, [(0, 0, 1), (0, 200, 2), (50, 0, 2014)]), name))
    Path("demos/more").mkdir(parents=True)
    Path("demos/a.lmp").write_bytes(HEADER + LEAVE + RUN * 5 + END)
    Path("demos/more/b.LMP").write_bytes(HEADER + RUN * 3 + END)


GAME = "--iwad MAP01.wad --file MAP02.wad"


def scenario_of(content, wad="MAP01.wad", **settings):
    Path("my.lmp").write_bytes(content)
    return from_dict({"map": {"wad": wad}, "mobjs": {"me": {"kind": "player", "input": "my.lmp"}}} | settings)


def test_a_folder_is_played_in_order_and_a_bad_demo_stops_no_other():
    Path("demos/bad.lmp").write_bytes(HEADER + RUN)
    first, bad, last = answer(f"play demos {GAME}", status=2)["demos"]
    assert [(one["map"], one["ending"], one["items"]) for one in first["levels"]] == [
        ("MAP01", "exit", 1),
        ("MAP02", "demo end", 1),
    ]
    assert (first["levels"][1]["first_command"], last["levels"][0]["tics"]) == (44, 3)
    assert (bad["levels"], bad["problem"]) == ([], "the demo is cut off: it has no end marker.")
    text = command(f"play demos {GAME}").stdout
    assert "0:00.09" in text
    assert "a.lmp (doom, with MAP01.wad)" in text
    assert f"An exit is reached in 1 of 3 demos. No exit is reached in {bad['demo']} and {last['demo']}." in text


def test_a_missing_next_map_keeps_the_levels_before_it():
    (demo,) = play("demos/a.lmp", iwad="MAP01.wad")
    assert ([one.map for one in demo.levels], "goes on to MAP02" in demo.problem) == (["MAP01"], True)


def test_settings_replace_the_headers():
    assert answer(f"play demos/more {GAME} --set port=boom --set map.name=MAP02")["demos"][0]["port"] == "boom"
    assert "its header is for doom" in answer(f"play demos/more {GAME} --complevel 9", 2)["demos"][0]["problem"]


def test_dooms_complevel_leaves_a_later_demo_to_its_header():
    Path("demos/more/c.lmp").write_bytes(
        b"\xca\x1dBoom\xe6\0\2\1\1".ljust(77, b"\0") + b"\1".ljust(32, b"\0") + RUN + END
    )
    found = answer(f"play demos/more {GAME} --complevel 3")
    assert ([one["port"] for one in found["demos"]], found["caveats"]) == (["doom", "boom"], [])


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (f"demos {GAME} --set tics=3", "can be set here"),
        (f"demos {GAME} --set options.fast_monsters=true,false", "give one value"),
        (f"demos {GAME} --file none.wad", "there is no file none.wad"),
        (f"demos {GAME} --deh none.deh", "there is no file none.deh"),
        ("demos --iwad none.wad", "the IWAD none.wad was not found"),
        (f"empty {GAME}", "no .lmp file"),
    ],
)
def test_a_fault_that_all_demos_share_is_reported_once(line, message):
    Path("empty").mkdir()
    with pytest.raises(InputError, match=message):
        command(f"play {line}")


@pytest.mark.ray
def test_ray_gives_the_same_answer():
    Path("demos/bad.lmp").write_bytes(HEADER)
    here, on_ray = (cli(*f"play demos {GAME} --flags --json --runner {one}".split()) for one in ("local", "ray"))
    assert (on_ray.returncode, on_ray.stdout) == (2, here.stdout), on_ray.stderr


@NEEDS_FREEDOOM
def test_freedooms_demos_are_lumps_of_an_iwad_that_is_found():
    first, second = play(["DEMO1", "demo2"])
    assert (first.levels[0].tics, first.problem, second.problem) == (1415, None, None)
    assert first.levels[0].kills > 0
    assert play("DEMO1", vector=False) == [first]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (HEADER[:9] + bytes([1, 1, 0, 0]) + END, "it has 2 players"),
        (HEADER[:4] + b"\1" + HEADER[5:] + END, "it is a deathmatch"),
        (HEADER + END + b'-iwad "doom2.wad" -solo-net ', "recorded with -solo-net"),
        (HEADER + END + b"-coop_spawns", "recorded with -coop_spawns"),
        (HEADER + END + b"-complevel 5 ", "complevel 5"),
    ],
)
def test_a_demo_that_cannot_be_followed_needs_game_false(content, reason):
    with pytest.raises(InputError, match=f"{reason}.* With game = false"):
        scenario_of(content)
    assert simulate(scenario_of(content, game=False)).num_rows == 1


def test_the_second_player_runs_from_its_own_start():
    content = HEADER[:8] + bytes([1, 1, 1, 0, 0]) + (IDLE + RUN) * 5 + END
    (row,) = simulate(scenario_of(content, game=False)).to_pylist()
    assert (round(row["y"]), row["x"] > 10) == (200, True)


def test_the_header_says_whether_there_are_monsters():
    Path("demon.wad").write_bytes(wad_of(strip_map([Strip(2000)], 512, [(0, 0, 1), (200, 0, 3002)])))
    blocked, free = (
        simulate(scenario_of(HEADER[:7] + byte + HEADER[8:] + RUN * 39 + END, "demon.wad"))["x"][0].as_py()
        for byte in (b"\0", b"\1")
    )
    assert (blocked < 200, round(free, 2)) == (True, 492.34)


@pytest.mark.parametrize(("footer", "version"), [(b"", None), (b"-complevel 3 ", 1), (b"-complevel 4 ", 2)])
def test_the_footer_chooses_among_dooms_versions(footer, version):
    assert scenario_of(HEADER + RUN + END + footer)._study.settings().options.get("gameversion") == version


def test_dsdas_extended_format_is_read_unless_its_own_commands_are_used():
    prefix = b"\xff\x1dDSDA\xe6\2" + bytes(9)
    assert simulate(scenario_of(prefix + HEADER + (RUN + b"\0") * 9 + END)).equals(
        simulate(scenario_of(HEADER + RUN * 9 + END))
    )
    with pytest.raises(InputError, match="at tic 2 it has an extended command"):
        scenario_of(prefix + HEADER + (RUN + b"\0") * 2 + RUN + b"\1" + END)
