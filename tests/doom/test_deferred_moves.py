"""A crowd whose moves are deferred gives the rows of the exact path, and reaches the same state."""

import random

import pytest
from mobjsim.runners import Batch, simulate
from mobjsim.scenarios import from_dict
from mobjsim.sim.doom.setup import build_template
from mobjsim.sim.doom.setup.group import WorldGroup

MONSTERS = ["imp", "demon", "lost_soul", "cacodemon", "zombieman", "zombieman", "arachnotron"]
TOUGH = {"health": 1_000_000}


@pytest.fixture
def _any_crowd_counts(monkeypatch):
    monkeypatch.setattr(build_template, "_can_defer_moves", lambda *_: True)


def random_event(chance, number, crowds):
    victims, anyone = chance.choice(crowds), chance.choice(["hero", "other", f"{chance.choice(crowds)}[3]"])
    monsters, speed = chance.choice(crowds[:-1]), chance.choice([0.3, 4, 16, 35])
    momentum = {axis: chance.choice([0, chance.uniform(-speed, speed)]) for axis in "xy"}
    event = chance.choice(
        [
            {"op": "damage", "mobj": victims, "from": anyone, "amount": chance.choice([5, 19, 60, 150])},
            {"op": "mom", "mobj": victims, **momentum, "z": chance.choice([0, 0, 0.1, -0.1, 3])},
            {"op": "mom", "mobj": "hero", **momentum, "z": chance.choice([0, 12])},
            {"op": "z", "mobj": victims, "value": chance.choice([1, 40, 300])},
            {"op": "charge", "mobj": "souls", "target": anyone},
            {"op": "charge", "mobj": "souls", "target": "hero"},
            {"op": "chase", "mobj": f"{monsters}[{chance.randrange(10)}]", "target": anyone},
            {"op": "chase", "mobj": monsters, "target": anyone},
            {"op": "missile", "mobj": f"shot{number}", "kind": "rocket", "from": "hero", "target": anyone},
        ]
    )
    return event | {"tic": chance.randrange(150), "every": chance.choice([37, 90, 200])}


def brawl(seed):
    chance = random.Random(seed)
    side = chance.choice([2500, 3500, 6000])
    field = {"scatter": {"width": side, "depth": side}}
    steps = [{"tics": chance.randint(30, 200), "forward": 50, "turn": chance.randint(-300, 300)} for _ in range(3)]
    mobjs = {
        "hero": {"kind": "player", "x": chance.choice([0, 3000]), "input": steps[: chance.randrange(4)]},
        "other": {"kind": "player", "y": -side, **TOUGH},
        "souls": {"kind": "lost_soul", "count": 60, "momy": 1, **field, **TOUGH},
    }
    mobjs["hero"] |= chance.choice([{}, TOUGH])
    for number, kinds in enumerate([MONSTERS, MONSTERS, [*MONSTERS, "barrel", "barrel", "barrel", "candle"]]):
        momentum = {"momx": chance.uniform(-9, 9), "momy": chance.uniform(-9, 9)}
        mobjs[f"crowd{number}"] = {"kind": chance.choice(kinds), "count": 50, **field, **momentum}
        mobjs[f"crowd{number}"] |= chance.choice([{}, TOUGH])
    crowds = list(mobjs)[2:]
    aim = {"y": chance.choice([0, 6000, -9000]), "z": chance.choice([0, 30]), "angle": chance.choice([90, 270, 33])}
    mobjs["balls"] = {"kind": chance.choice(["fireball", "rocket"]), "count": 20, "spacing": 90, **aim}
    return from_dict(
        {
            "port": chance.choice(["doom", "boom", "mbf", "prboom", "mbf21"]),
            "seed": seed,
            "tics": chance.randint(100, 500),
            "options": {"base_friction": chance.choice([0.90625, 0.97, 0.995, 1, 1.002])},
            "kinds": {"zombieman": {"radius": chance.choice([2, 20])}},  # What it drops may be wider than itself.
            "mobjs": mobjs,
            "events": [random_event(chance, number, crowds) for number in range(chance.randint(1, 6))],
        }
    )


def group_after(scenario, tics, *, vector):
    group = WorldGroup(scenario._study.first_part().plan.template, 1, vector=vector)
    group.start(0, 1)
    group.advance(tics)
    return group


def exact_rows(scenario):
    """The hash covers each mobj's place in its block's list, which the rows seldom show."""
    quick, exact = (group_after(scenario, 1000, vector=vector) for vector in (True, False))
    assert quick.template.port.family == "crowd"
    assert quick.hashes().tolist() == exact.hashes().tolist()
    rows = simulate(scenario)
    assert rows.equals(simulate(scenario, vector=False))
    return {row["mobj"]: row for row in rows.to_pylist()}


def beside_a_crowd(tics, mobjs, events=(), **others):
    """The chaser keeps the crowd from taking strides."""
    crowd = {"kind": "lost_soul", "count": 625, "spacing": 100, "y": -2500, "z": 8, "momx": 0.5}
    mobjs = mobjs | {"crowd": crowd, "chaser": {"kind": "demon", "x": -4000, "y": -2500}}
    events = [{"op": "chase", "mobj": "chaser", "target": "crowd[0]"}, *events]
    return from_dict({"port": "mbf", "tics": tics, "mobjs": mobjs, "events": events, **others})


@pytest.mark.usefixtures("_any_crowd_counts")
@pytest.mark.parametrize("seed", range(60))
def test_a_brawl_has_the_rows_and_the_state_of_the_exact_path(seed):
    exact_rows(brawl(seed))


@pytest.mark.usefixtures("_any_crowd_counts")
def test_a_batch_may_stop_in_the_middle_of_every_path():
    quick, exact = Batch(brawl(0)), Batch(brawl(0), vector=False)
    for tics in 20, 9, 1, 33, 14:
        quick.step(tics), exact.step(tics)
        assert all((column == exact.state()[name]).all() for name, column in quick.state(["x", "y", "z"]).items())


def test_a_missile_far_from_the_crowd_hits_one_that_has_flown_out_to_it():
    mobjs = {
        "scout": {"kind": "lost_soul", "x": 1000, "y": 2000, "z": 8, "momx": 30, **TOUGH},
        "ball": {"kind": "fireball", "x": 9000, "y": 2000, "z": 8, "angle": 180},
    }
    assert exact_rows(beside_a_crowd(260, mobjs))["scout"]["health"] < TOUGH["health"]


def test_a_floater_rises_towards_a_player_who_has_been_thrown_up():
    mobjs = {"soul": {"kind": "lost_soul", "x": 1500, "z": 28}, "hero": {"kind": "player"}}
    events = [
        {"op": "damage", "mobj": "soul", "from": "hero", "amount": 0},
        {"op": "mom", "mobj": "hero", "z": 60, "tic": 50},
    ]
    assert exact_rows(beside_a_crowd(90, mobjs, events))["soul"]["z"] > 100


def test_a_monster_that_walks_into_a_wide_one_without_finding_it_stops_it():
    """The engine's search for things allows for a radius of only 32."""
    mobjs = {"wide": {"kind": "blimp", "x": 110, "z": 8, "momx": -0.1}, "demon": {"kind": "demon", "x": -400}}
    mobjs["lure"] = {"kind": "imp", "x": 3000}
    events = [{"op": "chase", "mobj": "demon", "target": "lure"}]
    kinds = {"blimp": {"like": "cacodemon", "radius": 200}}
    assert exact_rows(beside_a_crowd(100, mobjs, events, kinds=kinds))["wide"]["thing_hits"] == 1


def test_an_item_that_is_dropped_in_a_path_is_met():
    mobjs = {
        "drifter": {"kind": "lost_soul", "x": 64, "y": 64, "z": 8},
        "lure": {"kind": "candle", "x": 9000, "y": 64},
        "man": {"kind": "zombieman", "x": 80, "y": 94, "health": 1},
        "ball": {"kind": "fireball", "x": 80, "y": 500, "z": 8, "angle": 270},
    }
    events = [{"op": "charge", "mobj": "drifter", "target": "lure"}, {"op": "mom", "mobj": "drifter", "x": 0.1}]
    rows = exact_rows(beside_a_crowd(100, mobjs, events, kinds={"zombieman": {"radius": 2}}))
    assert rows["man"]["health"] <= 0 and rows["drifter"]["thing_hits"] == 1


def test_a_blast_that_drops_more_items_than_a_turn_has_stamps():
    """The candle has the next turn, and must go ahead of the last items in its block's list."""
    men = {"kind": "zombieman", "count": 36, "spacing": 44, "health": 1}
    mobjs = {"barrel": {"kind": "barrel"}, "candle": {"kind": "candle", "x": 60, "y": 60}, "men": men}
    events = [
        {"op": "damage", "mobj": "barrel", "amount": 50, "tic": 30},
        {"op": "mom", "mobj": "candle", "x": 3, "tic": 30},
    ]
    deaths = [
        sum(row["health"] <= 0 for row in exact_rows(beside_a_crowd(tics, mobjs, events)).values())
        for tics in range(40, 48)
    ]
    assert (deaths[0], deaths[-1]) == (1, 37)


def test_missiles_fly_on_while_the_list_of_thinkers_is_closed_up():
    mobjs = {
        "gunner": {"kind": "imp"},
        "post": {"kind": "cyberdemon", "x": 2500, **TOUGH},
        "lure": {"kind": "candle", "y": 99},
    }
    shots = {"op": "missile", "from": "gunner", "every": 1, "times": 50}
    events = [
        {"mobj": "hits", "kind": "fireball", "target": "post", **shots},
        {"mobj": "misses", "kind": "rocket", "target": "lure", **shots},
    ]
    rows = exact_rows(beside_a_crowd(400, mobjs, events))
    assert rows["hits[49]"]["removed"] and rows["misses[49]"]["y"] > 6000


@pytest.mark.parametrize(
    "crowd", [{"kind": "imp", "momx": 2}, {"kind": "lost_soul", "z": 9, "momx": 2}], ids=["sliding", "flying"]
)
def test_most_moves_are_deferred(crowd):
    mobjs = {"crowd": {"count": 625, "spacing": 400, **crowd}, "chaser": {"kind": "demon", "y": -9000}}
    events = [{"op": "chase", "mobj": "chaser", "target": "crowd[0]"}]  # This keeps the crowd from taking strides.
    scenario = from_dict({"port": "mbf", "floor": {"friction": 1}, "tics": 99, "mobjs": mobjs, "events": events})
    scratch = group_after(scenario, 99, vector=True)._shares[0].tables[0]
    assert scratch["deferred_turns"][0] > 0.75 * 625 * 99


@pytest.mark.parametrize(
    ("changes", "family"),
    [
        ({}, "crowd"),
        ({"mobjs": {"imps": {"kind": "imp", "count": 400}}}, "doom"),
        ({"events": [{"op": "chase", "mobj": "imps", "target": "imps[0]"}]}, "doom"),
        ({"floor": {"conveyor": {"x": 32}}}, "doom"),
        ({"port": "heretic", "mobjs": {"imps": {"kind": "light-monster", "count": 600}}}, "raven"),
    ],
)
def test_only_a_crowd_that_can_gain_waits_for_the_family_to_compile(changes, family):
    scenario = from_dict({"port": "mbf", "tics": 9, "mobjs": {"imps": {"kind": "imp", "count": 600}}} | changes)
    assert [program.name for program in scenario._study.programs] == [family]
