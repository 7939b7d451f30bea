"""The events of a scenario: their units, their repeats, their missiles and their random numbers."""

import pytest
from support import by_name, rows

IMP = {"kind": "imp", "x": 200, "health": 5000}
STANDER = {"kind": "player"}


def test_a_far_target_is_aimed_at():
    mobjs = {"soul": {"kind": "lost_soul"}, "lure": {"kind": "candle", "x": 400_000, "y": 400_000}}
    soul = by_name(mobjs=mobjs, events=[{"op": "charge", "mobj": "soul", "target": "lure"}])["soul"]
    assert soul["angle"] == pytest.approx(45, abs=0.05)


def test_events_take_the_users_units():
    events = [
        {"op": "angle", "mobj": "imp", "value": 22.5},
        {"op": "z", "mobj": "imp", "value": 40.5},
        {"op": "health", "mobj": "imp", "value": 7},
        {"op": "mom", "mobj": "imp", "x": 1.5, "y": -2},
    ]
    imp = rows(tics=1, mobjs={"imp": IMP}, events=events)[0]
    assert [imp[name] for name in ("angle", "x", "y", "z", "health", "air_tics")] == [22.5, 201.5, -2, 40.5, 7, 1]


def test_events_repeat():
    walk = {"tic": 3, "every": 10, "op": "walk", "mobj": "imp", "direction": "north"}
    assert rows(mobjs={"imp": IMP}, events=[walk])[0]["y"] == 20 * 8
    assert [row["y"] for row in rows(mobjs={"imp": IMP}, events=[walk], sweep={"events.0.times": [0, 3]})] == [0, 24]


def test_each_missile_has_a_row():
    salvo = {"every": 30, "op": "missile", "mobj": "ball", "kind": "fireball", "from": "imp", "target": "runner"}
    found = rows(random=0, mobjs={"runner": STANDER, "imp": IMP}, events=[salvo], sweep={"tics": [30, 61]})
    assert [row["mobj"] for row in found] == [
        "runner",
        "imp",
        "ball[0]",
        "runner",
        "imp",
        "ball[0]",
        "ball[1]",
        "ball[2]",
    ]
    assert [row["health"] for row in found if row["mobj"] == "runner"] == [97, 94]
    assert [row["removed"] for row in found[-3:]] == [True, False, False]


def test_seeds_decide_random_calls_and_keep_runs_paired():
    shot = {"op": "missile", "mobj": "ball", "kind": "fireball", "from": "imp", "target": "runner"}
    sweep = {"floor.length": [100, 190], "repeats": 200}
    found = rows(tics=40, mobjs={"runner": STANDER, "imp": IMP}, events=[shot], sweep=sweep)
    healths = [row["health"] for row in found if row["mobj"] == "runner"]
    assert set(healths) == {100 - 3 * dice for dice in range(1, 9)}
    assert healths[:200] == healths[200:]
