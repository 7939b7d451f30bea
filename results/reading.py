"""A result folder, opened for reading."""

import contextlib
import functools
import os
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import pyarrow as pa

from ..sim.errors import InputError
from .caveats import Caveats, with_caveats
from .comparison import Comparison, compare
from .database import connected
from .manifest import FORMAT_VERSION, read_manifest
from .ownership import check_none_foreign
from .selection import Selection, export, select
from .shards import OUTCOMES, TRACE, TRIGGERS, Inventory, Shard, gaps
from .store import Store

# The files of format version 1 do not say which of their columns qualify a result.
VERSION_1_CAVEATS = {
    "unsimulated": "Some runs set off specials that are not simulated ({}). See the column unsimulated."
}


def _listed(names: str | Sequence[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


class Results:
    """The rows of a sweep. Make one with `open_results`, or by running a scenario.

    Attributes
    ----------
    path : pathlib.Path
        The folder.
    manifest : dict
        What its manifest.json holds.
    missing_runs : int
        How many runs have no rows yet.
    """

    def __init__(self, path: Path, store: Store | None = None, *, partial: bool = False) -> None:
        self._manifest, self._is_partial = read_manifest(path), partial
        self._store = store or Store.at(self._manifest.store or path)
        self._inventory, runs = Inventory(self._store.shards(), self._manifest), self._manifest.run_numbers
        check_none_foreign(self._store, self._inventory)
        self.path, self.manifest = path, asdict(self._manifest)
        self.manifest["store"] = self._manifest.store and self._store.location
        self.missing_runs = sum(map(len, gaps(self._inventory.outcomes, runs)))
        self._runs_without_trace = sum(map(len, gaps(self._inventory.finished, runs))) - self.missing_runs
        if not partial:
            self._check_whole()

    def __repr__(self) -> str:
        return f"<Results in {self.path}: {self._manifest.runs - self.missing_runs:,} of {self._manifest.runs:,} runs>"

    @functools.cached_property
    def caveats(self) -> list[str]:
        """Whatever qualifies these results, as sentences: the scenario's notes, and what the rows themselves show."""
        found, lacks = self._manifest.caveats, []
        if found is None or self.missing_runs:
            caveats = Caveats(self._manifest.notes)
            for shard in self._inventory.outcomes:
                caveats.add_table(self._store.read(shard), {} if shard.identity else VERSION_1_CAVEATS)
            found = caveats.sentences()
        if self.missing_runs:
            lacks.append(f"The folder is unfinished, and lacks {self._share(self.missing_runs)}.")
        if self._runs_without_trace:
            lacks.append(f"Part of the trace is missing, for {self._share(self._runs_without_trace)}.")
        return [*found, *lacks]

    def _share(self, runs: int) -> str:
        return f"{runs:,} of its {self._manifest.runs:,} runs"

    def _check_whole(self) -> None:
        """A folder of format version 1 cannot be finished any more, so its outcomes open without its trace."""
        runs, is_current = self._manifest.runs, self._manifest.format_version == FORMAT_VERSION
        remedy = "Finish it with mobjsim run --resume" if is_current else "Run it again with --overwrite"
        if self.missing_runs or not self._manifest.complete:
            problem = f"it is unfinished: it holds {runs - self.missing_runs:,} of {runs:,} runs"
        elif self._runs_without_trace and is_current:
            problem = f"it is unfinished: part of the trace is missing, for {self._share(self._runs_without_trace)}"
        else:
            return
        raise InputError(f"{self.path}: {problem}. {remedy}, or give --partial to read what there is.")

    def _shards(self, part: str) -> list[Shard]:
        if not self._inventory.outcomes:
            raise InputError(f"{self.path}: no run has finished yet.")
        if part == OUTCOMES:
            return self._inventory.outcomes
        if not self._manifest.trace:
            raise InputError(f"{self.path}: it has no {part}. Run it with --trace.")
        if part not in self._manifest.parts_in_pieces:
            raise InputError(
                f"{self.path}: it has no triggers. Only a Doom-engine map has those, and only in format version 2."
            )
        if self._runs_without_trace and not (self._is_partial and self._inventory.traces):
            raise InputError(f"{self.path}: part of the trace is missing, for {self._share(self._runs_without_trace)}.")
        return [piece for pieces in self._inventory.traces.values() for piece in pieces if piece.part == part]

    def _table(self, part: str) -> pa.Table:
        return with_caveats(pa.concat_tables(map(self._store.read, self._shards(part))), self.caveats)

    @contextlib.contextmanager
    def _connected(
        self, part: str = OUTCOMES, *, runs: Sequence[int] | None = None, may_write: Path | None = None
    ) -> Iterator[tuple[Any, pa.Schema]]:
        """Gives a connection with the rows as the table `stored`, and their schema. `runs` picks the files to read."""
        shards = [one for one in self._shards(part) if runs is None or any(run in one.runs for run in runs)]
        schema = self._store.schema(shards[0])
        with connected(self._store, shards, may_write) as connection:
            yield connection, schema

    def outcomes(self) -> pa.Table:
        """Gives a row for each run and mobj, all in memory. The metadata has the `caveats`, as a JSON list."""
        return self._table(OUTCOMES)

    def trace(self) -> pa.Table:
        """Gives a row for each run, tic and mobj, all in memory. The metadata has the `caveats`, as a JSON list."""
        return self._table(TRACE)

    def triggers(self) -> pa.Table:
        """Gives a row for each time that a special line was crossed, used or shot. It comes with the trace."""
        return self._table(TRIGGERS)

    def select(
        self,
        where: str | None = None,
        *,
        mobj: str | Sequence[str] = (),
        by: str | Sequence[str] = (),
        columns: str | Sequence[str] = (),
        statistic: str = "mean",
        sort: str | Sequence[str] = (),
        limit: int | None = None,
        trace: bool = False,
        triggers: bool = False,
        intervals: bool = False,
        out: str | os.PathLike[str] | None = None,
    ) -> pa.Table | None:
        """Filters, groups and sorts the rows, however many there are.

        The table's metadata has the folder's `caveats`, as a JSON list.

        Parameters
        ----------
        where
            An SQL condition, such as "floor.length > 100 and kind = 'imp'".
        mobj
            The mobjs, crowds or members of crowds to keep. All, by default.
        by
            Columns to group by. Each other column then holds its `statistic`: mean, min, max, sum, std, count, share,
            median, or a percentile such as p90. With several, as in "median,p90", a column is NAME_STATISTIC.
            Where nulls leave a statistic with fewer values than `rows`, the column NAME_count says how many.
        columns
            Which to keep. All, by default.
        sort
            Columns to sort by. A leading minus puts the greatest first.
        limit
            The most rows to give.
        trace
            Read the trace, and not the outcomes.
        triggers
            Read the table of triggers, and not the outcomes.
        intervals
            Add NAME_low and NAME_high, the 95 % interval of each statistic over the seeds.
        out
            A .csv or .parquet file to write, or to replace. Nothing is then returned.
        """
        selection = Selection(
            where,
            _listed(mobj),
            _listed(by),
            _listed(columns),
            statistic,
            _listed(sort),
            limit,
            trace,
            triggers,
            intervals,
        )
        return select(self, selection) if out is None else export(self, selection, Path(out))

    def compare(
        self,
        by: str | Sequence[str] = (),
        *,
        baseline: Any = None,
        mobj: str | Sequence[str] = (),
        columns: str | Sequence[str] = (),
    ) -> Comparison:
        """Pairs the runs that differ only in one key, and measures what changed.

        Parameters
        ----------
        by
            Swept keys, or patterns such as "options.*". Every key but the seed, by default.
        baseline
            The value that the others are compared with. The sweep's first, by default.
        mobj
            The mobjs, crowds or members of crowds to pair. All, by default.
        columns
            The outcomes to compare. All, by default.
        """
        return compare(self, _listed(by), None if baseline is None else str(baseline), _listed(mobj), _listed(columns))


def open_results(path: str | os.PathLike[str], *, partial: bool = False) -> Results:
    """Opens a result folder.

    Raises
    ------
    InputError
        If it is not one, if it has another scenario's files, or if it lacks some and `partial` is not given.
        A damaged file raises it later, when its rows are read.
    """
    return Results(Path(path), partial=partial)
