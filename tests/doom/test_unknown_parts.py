"""A run ends where something that its port cannot simulate would first matter, and not before."""

import pytest
from mobjsim.runners import simulate
from support import RUNNER, Control, Strip, scenario, write_map

CLOSE_DOOR, TELEPORT, MANUAL_DOOR, STAIRS, DISPLACEMENT = 3, 97, 1, 8, 247
STILL_PORTS = ["heretic", "zdoom", "doomsday"]


def run(wad, *, trace=False, map=(), **settings):
    chosen = scenario(**{"port": "zdoom", "tics": 100, "map": {"wad": wad, **dict(map)}} | settings)
    found = simulate(chosen, trace=trace).to_pylist()
    assert found == simulate(chosen, trace=trace, vector=False).to_pylist()
    return found if trace else found[0]


def hall(tmp_path, *strips, things=((0, 0, 1),)):
    """The first of `strips` begins at x = 200, and has the index 1 and the tag 2."""
    width = sum(strip.width for strip in strips)
    return write_map(tmp_path, [Strip(width + 400), *strips], depth=512, things=things)


def is_cut_short(row, cause):
    assert (row["ending"], row["unsimulated"]) == ("unsimulated", cause)
    return all(row[name] is None for name in ("x", "momx", "distance", "top_speed", "health", "fell", "wall_hits"))


@pytest.mark.parametrize("port", STILL_PORTS)
def test_a_run_is_exact_until_it_touches_a_sector_that_would_have_moved(tmp_path, port):
    wad = hall(tmp_path, Strip(400, threshold=CLOSE_DOOR, threshold_tag=3), Strip(64), Strip(2000))
    row, trace = run(wad, port=port, goal={"west": 300}), run(wad, port=port, trace=True)
    still = run(wad, port=port, trace=True, map={"specials": False})
    assert is_cut_short(row, "line type 3")
    assert trace == still[: row["last_tic"] + 1]
    assert trace[-1]["x"] <= 600 - 16 < still[len(trace)]["x"]
    assert row["goal_tic"] == next(one["tic"] for one in trace if one["x"] >= 300)


def test_a_run_that_never_touches_it_is_untouched(tmp_path):
    wad = hall(tmp_path, Strip(2000, threshold=CLOSE_DOOR, threshold_tag=3), Strip(64))
    row, still = run(wad), run(wad, map={"specials": False})
    assert (row["ending"], row["last_tic"], row["unsimulated"]) == ("tics", 100, "line type 3")
    assert row | {"unsimulated": None} == still


@pytest.mark.parametrize("port", STILL_PORTS)
def test_a_teleport_ends_the_run_and_a_goal_beyond_it_is_not_reached(tmp_path, port):
    wad = hall(tmp_path, Strip(2000, threshold=TELEPORT, threshold_tag=1))
    runner = RUNNER | {"x": 400, "angle": 180}
    row = run(wad, port=port, mobjs={"runner": runner}, goal={"east": 200})
    assert is_cut_short(row, "line type 97") and row["goal_tic"] is None
    assert run(wad, port=port)["ending"] == "tics"  # It does nothing from behind.


@pytest.mark.parametrize("port", STILL_PORTS)
def test_a_door_is_known_until_it_is_used(tmp_path, port):
    wad = hall(tmp_path, Strip(16, ceiling=0), Strip(2000, threshold=MANUAL_DOOR))

    def push(use):
        steps = [{"tics": 40, "move": "run"}, {"tics": 10}, {"tics": 5, "use": use}, {"tics": 20, "move": "run"}]
        return run(wad, port=port, mobjs={"me": {"kind": "player", "x": 300, "angle": 180, "input": steps}})

    assert push(False)["ending"] == "tics"
    assert is_cut_short(row := push(True), "line type 1") and row["last_tic"] >= 55


def test_a_mobj_in_the_sector_ends_the_run_as_soon_as_the_line_is_crossed(tmp_path):
    wad = hall(tmp_path, Strip(2000, threshold=CLOSE_DOOR, threshold_tag=3), Strip(200))
    row = run(wad, mobjs={"runner": RUNNER, "imp": {"kind": "imp", "sector": 2}})
    assert row["last_tic"] == run(wad, goal={"line": 1})["goal_tic"] - 1


def test_later_steps_of_stairs_and_driven_conveyors_become_unknown_too(tmp_path):
    stairs = hall(tmp_path, Strip(400, threshold=STAIRS, threshold_tag=4), Strip(64), Strip(3000))
    assert run(stairs, mobjs={"runner": RUNNER | {"input": [{"tics": 36, "move": "run"}]}})["ending"] == "unsimulated"
    belt = Strip(2000, controls=[Control(DISPLACEMENT, 64, model=3)])
    wad = hall(tmp_path, Strip(400, threshold=CLOSE_DOOR, threshold_tag=4), belt, Strip(64))
    assert is_cut_short(run(wad), "line type 3")


def test_a_timed_door_is_known_until_it_would_close(tmp_path):
    wad = hall(tmp_path, Strip(400, special=10))
    row = run(wad, tics=2000, mobjs={"me": {"kind": "player", "sector": 1}})
    assert is_cut_short(row, "sector type 10") and row["last_tic"] == 1050


@pytest.mark.parametrize(
    ("strip", "cause"), [(Strip(400, threshold=340), "slope"), (Strip(400, controls=[Control(281, 64)]), "3D floor")]
)
def test_slopes_and_3d_floors_end_only_the_runs_that_meet_them(tmp_path, strip, cause):
    wad = hall(tmp_path, strip)
    assert is_cut_short(run(wad), cause)
    assert run(wad, mobjs={"runner": RUNNER | {"angle": 180}})["ending"] == "tics"
    assert run(wad, mobjs={"me": {"kind": "player", "sector": 1}})["last_tic"] == 0
    assert run(wad, map={"specials": False})["ending"] == "tics"


@pytest.mark.parametrize("port", STILL_PORTS)
def test_a_thing_of_unknown_size_ends_only_the_runs_that_come_near(tmp_path, port):
    wad = hall(tmp_path, Strip(3000), things=[(0, 0, 1), (600, 10, 7777)])
    assert is_cut_short(run(wad, port=port), "thing type 7777")
    assert run(wad, port=port, mobjs={"runner": RUNNER | {"y": -100}})["ending"] == "tics"
    assert run(wad, port=port, map={"things": False})["ending"] == "tics"
    assert run(wad, port="mbf")["ending"] == "tics"  # Its engine leaves the thing out too.


@pytest.mark.parametrize(
    ("port", "special", "ends"),
    [
        *(("heretic", special, special == 105) for special in (105, 109, 124)),
        *(("strife", special, special in (145, 184)) for special in (145, 150, 184, 186, 201)),
        ("eternity-heretic", 105, True),
        ("legacy", 272, True),
    ],
)
def test_each_game_has_its_own_line_types(tmp_path, port, special, ends):
    """The line is crossed from behind, and has the tag of the sector beyond it."""
    wad = hall(tmp_path, Strip(2000, threshold=special, threshold_tag=2))
    assert run(wad, port=port)["unsimulated"] == (f"line type {special}" if ends else None)


@pytest.mark.parametrize(("special", "ceiling"), [(97, 128), (46, 0)])
def test_heretics_missiles_set_off_teleporters_and_gun_lines(tmp_path, special, ceiling):
    wad = hall(tmp_path, Strip(2000, ceiling=ceiling, threshold=special, threshold_tag=2))
    place = {"x": 605, "angle": 180} if special == 97 else {}
    row = run(wad, port="heretic", mobjs={"missile": {"kind": "fireball", "z": 20} | place})
    assert is_cut_short(row, f"line type {special}")


def test_zdooms_missiles_set_off_gun_lines(tmp_path):
    wad = hall(tmp_path, Strip(2000, ceiling=0, threshold=46, threshold_tag=2))
    rocket = {"rocket": {"kind": "rocket", "z": 20}}
    assert is_cut_short(run(wad, mobjs=rocket), "line type 46")
    assert run(wad, mobjs=rocket, port="doomsday")["ending"] == run(wad)["ending"] == "tics"
