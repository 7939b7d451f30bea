from pathlib import Path

import matplotlib.image
import pytest
from commands import answer, command
from mobjsim.runners.engines.maps import Control, Strip, strip_map, wad_of
from mobjsim.sim import InputError
from support import rows, write_map

PORTS = "--ports doom,boom,mbf"
FRICTION, PUSHER = 0x100, 0x200


def inspected(folder, *strips, things=((0, 0, 1),), options=PORTS):
    write_map(folder, strips, 256, things)
    return answer(f"inspect map.wad {options}")["maps"][0]


def flags(found):
    return {(flag["flag"], *flag["sectors"]) for flag in found["flags"]}


def test_the_figures_are_those_of_a_run_on_the_map(tmp_path):
    strips = [Strip(9000, 40, special=FRICTION, controls=[Control(223, 150)])]
    (sector,) = inspected(tmp_path, *strips)["sectors"]
    assert (sector["sector"], sector["tag"], sector["what"]) == (0, 1, ["friction line 4 of length 150"])
    for port, effect in sector["ports"].items():
        runner = {"kind": "player", "x": -4400, "input": [{"tics": 400, "move": "run"}]}
        (row,) = rows(port=port, tics=900, map={"wad": "map.wad"}, mobjs={"runner": runner})
        assert (effect["top_speed"], effect["slide"]) == pytest.approx((row["top_speed"], row["coast_distance"]))
        assert effect["run_tics"] == pytest.approx(effect["width"] / row["top_speed"], abs=25)


def test_conveyors_winds_and_point_pushers(tmp_path):
    found = inspected(
        tmp_path,
        Strip(256, controls=[Control(252, -32)]),
        Strip(512, special=PUSHER, controls=[Control(224, 0, 64)]),
        Strip(512, special=PUSHER, controls=[Control(226, 100)]),
        things=[(0, 0, 1), (400, 0, 5001)],
    )
    conveyor, wind, pusher = (sector["ports"] for sector in found["sectors"])
    assert (round(conveyor["boom"]["drift"], 2), conveyor["boom"]["heading"], conveyor["doom"]["drift"]) == (1, 180, 0)
    carried = rows(
        port="boom", tics=400, floor={"conveyor": {"x": -32}}, goal={"east": -256}, mobjs={"me": {"kind": "player"}}
    )
    assert conveyor["boom"]["ride_tics"] == carried[0]["goal_tic"]
    assert (wind["mbf"]["heading"], wind["mbf"]["width"], round(wind["mbf"]["drift"], 2)) == (90, 256, 2.67)
    assert 0 == pusher["doom"]["drift"] < pusher["boom"]["drift"] < pusher["mbf"]["drift"]
    assert flags(found) == {("port-lacks-line",), ("ports-disagree", 2)}


def test_the_usual_mistakes_are_flagged_and_a_sound_sector_is_not(tmp_path):
    found = inspected(
        tmp_path,
        Strip(99, special=FRICTION, controls=[Control(223, 160)]),
        Strip(99, controls=[Control(223, 160)]),
        Strip(99, special=FRICTION),
        Strip(99, special=FRICTION, controls=[Control(223, 46)]),
        Strip(99, special=FRICTION, controls=[Control(223, 203), Control(225, 9)]),
        Strip(99, special=PUSHER, controls=[Control(226, 50)]),
        options="--ports boom,mbf",
    )
    assert flags(found) == {
        *(("line-without-bit", 1), ("bit-without-line", 2), ("reversed-controls", 3), ("reversed-controls", 4)),
        *(("line-without-bit", 4), ("pusher-without-thing", 5), ("ports-disagree", 3, 4)),
    }


def test_tags_that_miss_and_options(tmp_path):
    lumps = strip_map([Strip(99, special=FRICTION, controls=[Control(223, 160)])], 99, [(0, 0, 1)])
    Path("map.wad").write_bytes(wad_of(lumps | {"SECTORS": lumps["SECTORS"][:-2] + b"\7\0"}))
    assert flags(answer("inspect map.wad --ports mbf")["maps"][0]) == {
        ("tag-matches-nothing",),
        ("bit-without-line", 0),
    }
    Path("map.wad").write_bytes(wad_of(lumps))
    found = answer("inspect map.wad --ports mbf --set options.variable_friction=false")["maps"][0]
    assert round(found["sectors"][0]["ports"]["mbf"]["slide"]) == 161


def test_other_games_have_sector_types(tmp_path):
    found = inspected(tmp_path, Strip(99, special=15), Strip(99, special=22), options="--ports heretic")
    ice, current = (sector["ports"]["heretic"] for sector in found["sectors"])
    assert (ice["friction"], ice["move_factor"], current["heading"]) == (0xF900 / 65536, 512, pytest.approx(0, abs=0.1))


def test_doomsday_has_xg_types(tmp_path):
    Path("ice.ded").write_text('Sector Type { ID = 5000; Flags = "stf_friction"; Friction = 0.97; }')
    (sector,) = inspected(tmp_path, Strip(99, special=5000), options="ice.ded --ports doomsday")["sectors"]
    assert (sector["what"], sector["ports"]["doomsday"]["slide"] > 300) == (["XG type 5000"], True)


def test_every_map_is_covered_and_a_damaged_one_is_named(tmp_path):
    icy = strip_map([Strip(256, special=FRICTION, controls=[Control(223, 189)]), Strip(256)], 256, [(0, 0, 1)])
    for name, lumps in {"MAP01": icy, "MAP02": icy | {"VERTEXES": b""}, "E\x1b1": strip_map([Strip(99)], 99)}.items():
        Path(f"{name[-1]}{len(name)}.wad").write_bytes(wad_of(lumps, name))
    done = command(f"inspect 15.wad 25.wad 13.wad {PORTS} --out maps.png")
    assert (done.exit_code, "\x1b" in done.stdout, "Left out: 25.wad: MAP02" in done.stderr) == (0, False, True)
    assert "MAP01, sector 0, tag 1" in done.stdout and "has no friction sectors" in done.stdout
    picture = matplotlib.image.imread("maps.png")
    assert 0.04 < (picture[..., 1] - picture[..., 0] > 0.2).mean() < 0.1  # the icy half
    assert [one["map"] for one in answer(f"inspect 15.wad 13.wad {PORTS} --map map01")["maps"]] == ["MAP01"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("mop.wad", "Did you mean 'map.wad'"),
        ("map.wad --map MAP02", "unknown map"),
        ("map.wad --ports hexen", "port hexen cannot read"),
        ("map.wad --ports bom", "Did you mean 'boom'"),
        ("map.wad --set tics=5", "only options"),
        ("map.wad --set options.gravty=5", "Did you mean 'gravity'"),
    ],
)
def test_bad_input(tmp_path, options, message):
    write_map(tmp_path, [Strip(99)])
    with pytest.raises(InputError, match=message):
        command(f"inspect {options}")


def test_the_table_has_the_engines_constants():
    found = {(row["port"], row["length"]): row for row in answer("table --ports boom,mbf --lengths 1,100,203")}
    constants = {key: (row["friction"], row["move_factor"]) for key, row in found.items()}
    assert (constants["boom", 1], constants["boom", 203]) == ((0xD03D, -219), (0x100B7, -12))
    assert (constants["mbf", 1], constants["mbf", 100], constants["mbf", 203]) == (
        (0xD03D, 32),
        (0xE7FF, 255),
        (0x10000, 32),
    )
    assert found["mbf", 203]["slide"] is None
