"""Running reference cases, and giving their traces in the engine's raw numbers."""

from typing import Any

import numpy as np
import pyarrow as pa

from ..scenarios.cases import PlaythroughCase, as_study
from ..scenarios.files import InputFiles
from ..sim.doom.api import CHECKSUM, FRACUNIT, FULL_TURN, Playthrough
from ..sim.errors import InputError
from ..sim.schema import validated
from .demos.games import GameFiles, settings_of
from .execution.blocks import Job, trace_of

LENGTHS = ("x", "y", "z", "momx", "momy", "momz")
SCHEMA = pa.schema(
    {"case": pa.string()}
    | dict.fromkeys(("tic", "mobj", *LENGTHS), pa.int32())
    | {"angle": pa.uint32(), "health": pa.int32()}
)
PLAYTHROUGH_SCHEMA = pa.schema(
    {"case": pa.string(), "level": pa.int32()}
    | {name: pa.from_numpy_dtype(CHECKSUM[name]) for name in CHECKSUM.names or ()}
)


def schema_of(case: dict[str, Any]) -> pa.Schema:
    """A playthrough is a case that names an IWAD and a demo. The others list their mobjs and commands."""
    return PLAYTHROUGH_SCHEMA if "iwad" in case else SCHEMA


def _replay_playthrough(case: dict[str, Any], files: InputFiles, *, vector: bool) -> pa.Table:
    try:
        given = validated(PlaythroughCase, case)
        loaded = GameFiles(given.iwad, tuple(given.wads), tuple(given.deh), given.complevel)
        settings = settings_of(given.demo or given.lump, loaded, files, [])
        game = Playthrough(settings, files, vector=vector, has_checksums=True)
        levels = [level.checksums for level in game.levels()]
    except InputError as error:
        raise InputError(f"{case['id']}: {error}") from None
    rows, numbers = np.concatenate(levels), np.repeat(np.arange(len(levels)), list(map(len, levels)))
    columns = [pa.repeat(case["id"], len(rows)), numbers, *(rows[name] for name in CHECKSUM.names or ())]
    return pa.table(columns, schema=PLAYTHROUGH_SCHEMA)


def replay(case: dict[str, Any], files: InputFiles, *, vector: bool = True) -> pa.Table:
    if schema_of(case) is PLAYTHROUGH_SCHEMA:
        return _replay_playthrough(case, files, vector=vector)
    study = as_study(case, files)
    with study.blamed():
        trace = pa.concat_tables(trace_of(Job(study, trace=True, vector=vector), range(1)))
    columns = {
        "case": pa.repeat(case["id"], trace.num_rows),
        **{name: trace[name] for name in ("tic", "mobj", "health")},
        **{name: trace[name].to_numpy() * FRACUNIT for name in LENGTHS},
        "angle": np.rint(trace["angle"].to_numpy() / 360 * FULL_TURN),
    }
    return pa.table({name: columns[name] for name in SCHEMA.names}).cast(SCHEMA)
