"""The short cuts change nothing where lines and sectors act."""

import numpy as np
import pytest
from mobjsim.runners.engines.maps import Control, Strip
from mobjsim.sim.doom.level.line_actions import CRUSHERS, END_OF_TYPES
from rooms import Watched, room

EXITS = (11, 51, 52, 124, 197, 198)
NEED_TEXTURES = (30, 96, 158, 176)
NUMBERED = [special for special in range(1, 270) if special not in EXITS + NEED_TEXTURES]
CONTROLS = (216, 223, 224, 225, 242, 247, 252)
SECTOR_TYPES = (0, 0, 0, 5, 9, 0x100, 0x200, 0x300, 0x2000)
THINGS = (14, 14, 2035, 2035, 2028, 2014, 2025, 2022, 2018, 5, 15, 49, 1)
STRIPS, WORLDS, TICS = 10, 24, 700


def random_type(chance):
    special = int(chance.choice(NUMBERED) if chance.random() < 0.7 else chance.integers(CRUSHERS, END_OF_TYPES))
    return special & ~0x80 if special >= 0x4000 and special >> 7 & 7 == 5 else special  # That goal needs textures.


def random_room(chance):
    strips = [
        Strip(
            int(chance.choice([48, 96, 400])),
            floor=int(chance.integers(0, 4)) * 8,
            ceiling=int(chance.choice([96, 128, 200])),
            special=int(chance.choice(SECTOR_TYPES)),
            controls=[
                Control(int(chance.choice(CONTROLS)), int(chance.integers(-40, 200)), 8, int(chance.integers(STRIPS)))
            ],
            threshold=random_type(chance),
        )
        for _ in range(STRIPS)
    ]
    reach = sum(strip.width for strip in strips) // 2 - 40
    things = [(int(chance.integers(-reach, reach)), int(chance.integers(-220, 220)), number) for number in THINGS * 2]
    tags = {line: int(chance.integers(1, STRIPS + 1)) for line in range(1, STRIPS)}
    return room(strips, [*things, (0, 0, 1)], tags)


def assert_same_with_short_cuts(lumps, chance, **settings):
    """Gives whether any plane moved."""
    quick, exact = (Watched(lumps, copies=WORLDS, vector=vector, **settings) for vector in (True, False))
    first, tic = exact.group.state["sectors"][["floor", "ceiling"]].copy(), 0
    while tic < TICS:
        tic += int(chance.choice([1, 3, 10, 40]))
        is_busy = chance.random(WORLDS) < 0.7
        commands = {
            "forward": chance.choice([-50, 25, 50, 50], WORLDS) * is_busy,
            "turn": chance.choice([0, 0, 0, 512, -1024], WORLDS) * is_busy,
            "use": chance.integers(2, size=WORLDS),
        }
        ours, theirs = (world.at(tic, **commands).batch.state() for world in (quick, exact))
        for name, column in theirs.items():
            assert np.array_equal(ours[name], column, equal_nan=True), f"{name} differs after tic {tic}"
        for table in "sectors", "line_states":
            assert (quick.group.state[table] == exact.group.state[table]).all(), f"{table} differ after tic {tic}"
    return (exact.group.state["sectors"][["floor", "ceiling"]] != first).any()


@pytest.mark.parametrize("port", ["doom", "boom", "mbf", "mbf21"])
@pytest.mark.parametrize("things", [None, True])
def test_random_input_in_random_rooms(port, things):
    chance = np.random.default_rng(len(port) + 10 * bool(things))
    mobjs = {"me": {"kind": "player"}, "imp": {"kind": "imp", "x": 0, "y": 120}}
    events = [{"tic": 300, "op": "chase", "mobj": "imp", "target": "me"}]
    moved = [
        assert_same_with_short_cuts(random_room(chance), chance, port=port, things=things, mobjs=mobjs, events=events)
        for _ in range(4)
    ]
    assert any(moved)
