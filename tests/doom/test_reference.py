"""The kernels against traces recorded from the real engines.

MOBJSIM_REFERENCE names a folder with a fuller set of cases, to use in place of the sample kept here.
"""

import functools
import json
import os
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
import pytest
from mobjsim.runners.replay import LENGTHS, replay
from mobjsim.scenarios.cases import as_study, read_cases
from mobjsim.scenarios.files import InputFiles
from support import DATA, GAMES, LATER_PORTS, PORTS, cli

REFERENCE = Path(os.environ.get("MOBJSIM_REFERENCE") or DATA / "reference").absolute()
ORDER = [("tic", "ascending"), ("mobj", "ascending")]


@functools.cache
def cases(port):
    return {case["id"]: case for case in read_cases(REFERENCE / port / "cases.jsonl")}


@functools.cache
def files(port):
    return InputFiles(REFERENCE / port)


def by_case(table):
    table = table.sort_by([("case", "ascending"), *ORDER])
    names, starts = np.unique(table["case"].to_numpy().astype(str), return_index=True)
    return {name: table[start:end] for name, start, end in zip(names, starts, [*starts[1:], None], strict=True)}


@functools.cache
def recorded(port):
    return by_case(pq.read_table(REFERENCE / port / "traces.parquet"))


def first_difference(got, want):
    if got.equals(want):
        return None
    pairs = zip(got.to_pylist(), want.to_pylist(), strict=False)
    return next((f"{ours}, recorded {theirs}" for ours, theirs in pairs if ours != theirs), "the lengths differ")


@pytest.mark.parametrize("vector", [True, False])
@pytest.mark.parametrize("port", PORTS + GAMES + LATER_PORTS)
def test_every_case_is_identical(port, vector):
    assert cases(port).keys() == recorded(port).keys()
    traces = {name: replay(case, files(port), vector=vector).sort_by(ORDER) for name, case in cases(port).items()}
    assert list(filter(None, (first_difference(trace, recorded(port)[name]) for name, trace in traces.items()))) == []


@pytest.mark.parametrize("port", PORTS + GAMES + LATER_PORTS)
def test_long_glides_arrive_at_the_recorded_states(port):
    """A trace stops the SIMD loop after every tic. Here it runs freely between a few of them."""
    for name, case in cases(port).items():
        worlds = next(as_study(case, files(port)).parts(np.arange(1))).plan.worlds(vector=True)
        want, tic = recorded(port)[name], 0
        for stop in case["tics"] // 5, case["tics"] // 2, case["tics"]:
            worlds.step(stop - tic)
            tic, got = stop, worlds.outcomes().columns
            ids = np.array(got["mobj"].choices, int)[got["mobj"].data]
            present = [row for row in np.argsort(ids) if not got["removed"].data[row]]
            state = want.filter(want["tic"].to_numpy() == tic)
            for field in LENGTHS:
                assert (got[field].data[present] * 65536).tolist() == state[field].to_pylist(), (name, tic, field)


def test_old_sector_types_act_as_their_line_lengths():
    twins = {"type18": "length189", "type19": "length67"}
    chosen = [name for name in cases("boom201") if name.removeprefix("old-types/")[:6] in twins]
    assert len(chosen) == 4
    for name in chosen:
        old_type = name.removeprefix("old-types/")[:6]
        got = replay(cases("boom201")[name] | {"options": {"old_sector_types": 1}}, files("boom201")).sort_by(ORDER)
        assert got.drop_columns("case").equals(
            recorded("boom201")[name.replace(old_type, twins[old_type])].drop_columns("case")
        )


@pytest.mark.parametrize("port", ["mbf", "hexen", "strife", "eternity", "legacy", "zdoom"])
def test_uncompiled_kernels_agree(port):
    chosen = next(name for name in cases(port) if name.startswith("combat/"))
    arguments = "replay", REFERENCE / port / "cases.jsonl", "--only", chosen, "--out", "plain.parquet"
    assert cli(*arguments, env=os.environ | {"NUMBA_DISABLE_JIT": "1"}).returncode == 0
    assert first_difference(by_case(pq.read_table("plain.parquet"))[chosen], recorded(port)[chosen]) is None


def test_a_case_that_cannot_run_is_named_and_left_out():
    good = next(iter(cases("doom").values()))
    good = good | {"map": str(REFERENCE / "doom" / good["map"])}
    bad = [good | {"id": "bad/port", "port": "quake"}, good | {"id": "bad/map", "map": "none.wad"}, {"id": "bad/empty"}]
    Path("cases.jsonl").write_text("\n".join(map(json.dumps, [*bad, good])))
    done = cli("replay", "cases.jsonl", "--out", "traces.parquet")
    assert done.returncode == 1
    assert all(case["id"] in done.stderr for case in bad)
    assert list(by_case(pq.read_table("traces.parquet"))) == [good["id"]]
