"""Whole demos against what dsda-doom did in every tic of them.

If the folder that MOBJSIM_REFERENCE names has a sibling called playthroughs, its cases replace the sample kept here.
"""

import functools
import os
from pathlib import Path

import numpy as np
import pyarrow.compute as pc
import pyarrow.parquet as pq
import pytest
from commands import answer, command
from mobjsim.runners import play
from mobjsim.runners.engines.dsda import find_iwad
from mobjsim.runners.replay import replay
from mobjsim.scenarios.cases import read_cases
from mobjsim.scenarios.files import InputFiles
from mobjsim.sim.doom.game import playthrough
from support import DATA

pytestmark = pytest.mark.skipif(not find_iwad(), reason="freedoom is not installed")
SAMPLE = DATA / "playthroughs"
ALL = Path(os.environ.get("MOBJSIM_REFERENCE") or DATA / "reference").absolute().parent / "playthroughs"
# The files of `movies` may not be passed on, so that group is played only where someone has fetched them.
GROUPS = [path.parent for path in sorted(ALL.glob("**/cases.jsonl")) or [SAMPLE / "cases.jsonl"]]
GROUPS = [group for group in GROUPS if group.name != "movies" or (group / "external").is_dir()]


@functools.cache
def cases(group=SAMPLE):
    return {case["id"]: case for case in read_cases(group / "cases.jsonl")}


@functools.cache
def recorded(group=SAMPLE, name="tics"):
    table = pq.read_table(group / f"{name}.parquet").combine_chunks()
    starts = [0, *np.flatnonzero(pc.not_equal(table["case"][1:], table["case"][:-1])) + 1]
    return {
        table["case"][start].as_py(): table[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)
    }


def first_difference(got, want):
    for name in want.column_names[1:]:
        if not got[name].equals(want[name]):
            pairs = zip(got.to_pylist(), want.to_pylist(), strict=False)
            return next((f"{ours}, recorded {theirs}" for ours, theirs in pairs if ours != theirs), want["case"][0])
    return None


def played(case, **more):
    files = {key: [SAMPLE / path for path in case[name]] for key, name in (("files", "wads"), ("deh", "deh"))}
    complevel = case["complevel"] if case["port"] == "doom" else None
    (demo,) = play(SAMPLE / case["demo"], iwad=case["iwad"], complevel=complevel, **files, **more)
    return demo


@pytest.mark.parametrize("vector", [True, False])
@pytest.mark.parametrize("group", GROUPS, ids=lambda group: group.name)
def test_every_playthrough_is_identical(group, vector):
    files, want = InputFiles(group), recorded(group)
    assert cases(group).keys() == want.keys()
    found = (first_difference(replay(case, files, vector=vector), want[name]) for name, case in cases(group).items())
    assert list(filter(None, found)) == []


def test_play_gives_the_recorded_levels():
    for name, case in cases().items():
        want = recorded(name="levels")[name].drop_columns(["case", "level"]).to_pylist()
        assert [vars(level) for level in played(case).levels] == want, name


def test_a_flag_acts_from_the_tic_at_which_the_recordings_of_its_two_values_differ():
    pairs = [(case, cases()[case["twin"]]) for case in cases().values() if case.get("twin", "") > case["id"]]
    assert len(pairs) >= 3
    for case, twin in pairs:
        rows = (recorded()[one["id"]].drop_columns("case").to_pylist() for one in (case, twin))
        first = next(ours for ours, theirs in zip(*rows, strict=False) if ours != theirs)
        flags = played(case, flags=True).flags
        assert flags[case["id"].split("/")[1]] == (first["level"], first["tic"])
        assert None in flags.values()


def test_a_level_that_outlasts_its_first_share_of_the_demo_is_played_whole(monkeypatch):
    monkeypatch.setattr(playthrough, "RECORDS_FOR_A_LEVEL", 7)
    for name in (name for name, case in cases().items() if {"pause", "intermission"} & set(case["features"])):
        assert first_difference(replay(cases()[name], InputFiles(SAMPLE)), recorded()[name]) is None


def test_the_command_writes_the_recordings_columns():
    name = next(iter(cases()))
    assert command(f"replay {SAMPLE / 'cases.jsonl'} --only {name} --out ours.parquet").exit_code == 0
    assert pq.read_table("ours.parquet").equals(recorded()[name])
    assert answer(f"replay {SAMPLE / 'cases.jsonl'} --only 'patches/*' --out ours.parquet")["left_out"] == {}
