"""Set-up grows no faster than the scenario, and refusals are short. Cost is counted in calls, and never timed."""

import cProfile
import pstats
from pathlib import Path

import numpy as np
import pytest
from mobjsim.runners import simulate
from mobjsim.scenarios import from_dict, load
from mobjsim.sim import InputError
from support import RUNNER, scenario

DOOM_HEADER = bytes.fromhex("6d020101000000000001000000")


def calls(document):
    """Counts the calls that it takes to check a scenario and to plan all of its runs."""
    with cProfile.Profile() as profile:
        checked = from_dict({"port": "mbf", "tics": 9, "mobjs": {"runner": RUNNER}} | document)._study
        assert sum(len(part.runs) for part in checked.parts(np.arange(checked.runs))) == checked.runs
    return sum(count for _, count, *_ in pstats.Stats(profile).stats.values())


def with_demo(tics):
    commands = np.random.default_rng(0).integers(0, 50, (tics, 4), np.uint8)
    Path(f"{tics}.lmp").write_bytes(DOOM_HEADER + commands.tobytes() + b"\x80")
    return {"mobjs": {"me": {"kind": "player", "input": f"{tics}.lmp"}}}


def with_events(count):
    mobjs = {"imps": {"kind": "imp", "count": count}}
    return {"mobjs": mobjs, "events": [{"op": "mom", "mobj": f"imps[{n}]", "x": n} for n in range(count)]}


def with_kinds(count):
    kinds = {f"kind{n}": {"like": "imp", "mass": n + 1} for n in range(count)}
    return {"kinds": kinds, "mobjs": {name: {"kind": name} for name in kinds}}


def with_tables(count):
    return {"sweep": {"floor": [{"length": n} for n in range(count)]}}


def test_a_long_demo_takes_no_more_calls_than_a_short_one():
    calls(with_demo(10))
    assert calls(with_demo(1_000_000)) < 1.2 * calls(with_demo(1000))


@pytest.mark.parametrize("document", [with_events, with_kinds, with_tables])
def test_set_up_is_linear(document):
    calls(document(1))
    assert calls(document(200)) < 4.1 * calls(document(50))


def test_each_run_shows_its_own_table():
    found = simulate(scenario(tics=1, **with_tables(3)))["floor"].to_pylist()
    assert found == ['{"length": 0}', '{"length": 1}', '{"length": 2}']


@pytest.mark.parametrize(
    ("settings", "wanted"),
    [
        ({"events": [{"op": "fly", "mobj": "runner"}] * 100_001}, "it has 100,001 items, and the limit is 100,000"),
        ({"tics": list(range(10_000))}, r"it should be an integer, not \[0, 1, 2, 3, 4, 5, \.\.\.\]"),
        ({"floor": {"surface": "x" * 100_000}}, "unknown surface 'x+...x+'. Use normal, ice or mud"),
        ({"mobjs": {"x" * 100_000: {"kind": "nobody"}}}, "x ... x+.kind: unknown kind 'nobody'"),
    ],
)
def test_refusals_are_short(settings, wanted):
    with pytest.raises(InputError, match=wanted) as refusal:
        scenario(**settings)
    assert len(str(refusal.value)) < 1100


@pytest.mark.parametrize(
    ("name", "wanted"), [("DEMO1.lmp", 'a demo, .* input = "DEMO1.lmp"'), ("a.WAD", 'a map file, .* map.wad = "a.WAD"')]
)
def test_a_demo_or_a_map_given_as_the_scenario_is_named_for_what_it_is(name, wanted):
    Path(name).write_bytes(DOOM_HEADER + b"\x80")
    with pytest.raises(InputError, match=wanted):
        load(name)
