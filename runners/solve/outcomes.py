"""The mobj whose outcomes a search judges."""

import itertools

import numpy as np

from ...results.caveats import Caveats
from ...results.tables import to_floats
from ...scenarios.checked_scenario import CheckedScenario
from ..common.names import known_name
from ..common.objective import Numbers
from ..execution.blocks import Job


class MobjOutcomes:
    """The one mobj whose outcomes are judged, in any runs of a study."""

    def __init__(self, study: CheckedScenario, name: str | None) -> None:
        self.study = study
        with study.blamed():
            part = study.first_part()
            self.columns = part.swept | part.plan.outcomes(vector=True).columns  # These are of the first run.
        names = list(self.columns["mobj"].choices or ())
        self.name = known_name("--mobj", "mobj", name, names) if name else names[0]
        self.caveats = Caveats(study.notes)  # Those of every run that is tried are added.
        self.runs_cut_short = 0

    def numbers(self, runs: np.ndarray, columns: list[str]) -> Numbers:
        """Gives these columns for `runs`, which are in rising order. A run without the mobj has only nulls.

        One that was cut short has only infinities, which meet no condition.
        """
        found, most = {name: np.full(len(runs), np.nan) for name in columns}, Job(self.study).most_runs
        batches = np.split(runs, range(most, len(runs), most))
        with self.study.blamed():
            for part in itertools.chain.from_iterable(map(self.study.parts, batches)):
                rows = part.plan.outcomes(vector=True)
                own = np.flatnonzero(np.equal(rows.columns["mobj"].choices or (), self.name)[rows.columns["mobj"].data])
                worlds, is_cut_short = rows.worlds[own], rows.is_cut_short[own]
                self.runs_cut_short += int(is_cut_short.sum())
                for name in columns:
                    values = part.swept[name].take(worlds) if name in part.swept else rows.columns[name].take(own)
                    found[name][np.searchsorted(runs, part.runs[worlds])] = np.where(
                        is_cut_short, np.inf, to_floats(values)
                    )
                self.caveats.add_rows(rows, self.study.model.outcome_columns)
        return found
