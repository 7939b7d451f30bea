"""Goals by line and sector, starting in a sector, crowds over a tag, and what a map has by default."""

import pytest
from mobjsim.runners import simulate
from mobjsim.sim.errors import InputError
from support import RUNNER, Control, Strip, by_name, rows, scenario, write_map

PILLAR, IMP, BARREL = 30, 3001, 2035


@pytest.fixture
def wad(tmp_path):
    """Sectors 0 to 2 have the tags 1 to 3, and meet at lines 1 and 2, at x = 200 and 400."""
    return write_map(tmp_path, [Strip(1200), Strip(200), Strip(600)], depth=512)


@pytest.mark.parametrize("vector", [True, False])
@pytest.mark.parametrize("port", ["boom", "zdoom", "doomsday"])
def test_goals_by_line_and_sector_are_reached_when_the_trace_shows_it(wad, port, vector):
    settings = {"port": port, "tics": 70, "map": {"wad": wad}}
    xs = simulate(scenario(**settings), trace=True)["x"].to_pylist()
    first, second = (next(tic for tic, x in enumerate(xs) if x > edge) for edge in (200, 400))
    for key, values, tics in ("line", [1, 2, 0], [first, second, None]), ("sector", [0, 1, 2], [0, first, second]):
        found = simulate(scenario(**settings, sweep={f"goal.{key}": values}), vector=vector)
        assert found["goal_tic"].to_pylist() == tics
        assert set(found["ending"].to_pylist()) == {"tics"} and set(found["last_tic"].to_pylist()) == {70}


def test_a_mobj_starts_in_the_middle_of_a_sector(wad):
    found = rows(tics=0, map={"wad": wad}, mobjs={"it": {"kind": "imp"}}, sweep={"mobjs.it.sector": [1, 2]})
    assert [(row["x"], row["y"]) for row in found] == [(300, 0), (700, 0)]


def test_a_crowd_is_scattered_over_a_tag(wad):
    crowd = {"kind": "imp", "count": 20, "scatter": {"tag": 2}}
    found = rows(tics=0, map={"wad": wad}, mobjs={"imps": crowd})
    assert len(found) == 20 and all(220 <= row["x"] <= 380 for row in found)
    assert min(row["y"] for row in found) < -100 < 100 < max(row["y"] for row in found)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"goal": {"line": 99}}, "there is no line 99"),
        ({"goal": {"sector": 3}}, "there is no sector 3"),
        ({"goal": {"line": 1, "west": 5}}, "a goal is a box, a line, a sector or the exit"),
        ({"mobjs": {"it": {"kind": "imp", "sector": 1, "x": 4}}}, "sector gives the position already"),
        ({"mobjs": {"it": {"kind": "imp", "count": 2, "scatter": {"tag": 9}}}}, "no sector of the map has the tag 9"),
        ({"mobjs": {"it": {"kind": "imp", "count": 999, "scatter": {"tag": 2}}}}, "there is room for only"),
        ({"mobjs": {"it": {"kind": "imp", "god": True}}}, "only a player takes god"),
        ({"events": [{"op": "trigger", "line": 1}]}, "line 1 has no type"),
        ({"events": [{"op": "set_sector", "tag": 1}]}, "needs a floor, a ceiling or both"),
        ({"port": "heretic", "game": True}, "port heretic has no weapons and active monsters"),
    ],
)
def test_what_the_map_lacks_is_refused(wad, settings, message):
    with pytest.raises(InputError, match=message):
        rows(tics=1, map={"wad": wad}, **settings)


def test_a_map_has_its_scenery_but_no_monsters_and_no_more_rows(tmp_path):
    wad = write_map(tmp_path, [Strip(4000)], things=[(0, 0, 1), (100, 0, IMP), (300, 0, PILLAR)])

    def reach(**keys):
        found = by_name(map={"wad": wad, **keys})
        return list(found), found["runner"]["x"]

    assert reach()[0] == ["runner"] and 260 < reach()[1] <= 268
    assert reach(things=False)[1] > 1000
    assert reach(things=True)[0] == ["runner", "thing[1]", "thing[2]"]
    assert reach(things=True)[1] == reach(monsters=True)[1] <= 64
    assert reach(things=True, monsters=False) == (["runner", "thing[2]"], reach()[1])


def test_a_scenario_without_a_player_gets_none_in_its_way(tmp_path):
    wad = write_map(tmp_path, [Strip(4000)], things=[(0, 0, 1)])
    barrel = {"kind": "barrel", "x": -100, "y": 0, "momx": 20}
    assert by_name(map={"wad": wad}, mobjs={"barrel": barrel})["barrel"]["x"] > 100


def test_a_conveyor_can_be_retuned_by_its_tag(tmp_path):
    def carried(line, **keys):
        wad = write_map(tmp_path, [Strip(4000, controls=[Control(252, line)])])
        return by_name(map={"wad": wad, **keys}, mobjs={"it": RUNNER | {"input": []}})["it"]["x"]

    assert carried(64) == carried(16, conveyors={"1": {"x": 64}}) > carried(16) > 0
