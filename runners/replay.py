"""Running reference cases, and giving their traces in the engine's raw numbers."""

from typing import Any

import numpy as np
import pyarrow as pa

from ..scenarios.cases import as_study
from ..scenarios.files import InputFiles
from ..sim.doom.api import FRACUNIT, FULL_TURN
from .execution.blocks import Job, trace_of

LENGTHS = ("x", "y", "z", "momx", "momy", "momz")
SCHEMA = pa.schema(
    {"case": pa.string()}
    | dict.fromkeys(("tic", "mobj", *LENGTHS), pa.int32())
    | {"angle": pa.uint32(), "health": pa.int32()}
)


def replay(case: dict[str, Any], files: InputFiles, *, vector: bool = True) -> pa.Table:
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
