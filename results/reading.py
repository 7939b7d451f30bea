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
from .caveats import Caveats
from .comparison import Comparison, compare
from .database import connected
from .manifest import read_manifest
from .selection import Selection, export, select
from .store import OUTCOMES, TRACE, Shard, Store, gaps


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

    def __init__(self, path: Path, store: Store | None = None) -> None:
        self._manifest = read_manifest(path)
        self._store = store or Store.at(self._manifest.store or path)
        self._outcome_shards = self._store.whole_shards(OUTCOMES)
        self.path, self.manifest = path, asdict(self._manifest)
        self.missing_runs = sum(map(len, gaps(self._outcome_shards, self._manifest.runs)))

    def __repr__(self) -> str:
        return f"<Results in {self.path}: {self._manifest.runs - self.missing_runs:,} of {self._manifest.runs:,} runs>"

    @functools.cached_property
    def caveats(self) -> list[str]:
        """Whatever qualifies these results, as sentences: the scenario's notes, and what the rows themselves show."""
        if self._manifest.caveats is not None and not self.missing_runs:
            return self._manifest.caveats
        caveats = Caveats(self._manifest.notes)
        for shard in self._outcome_shards:
            caveats.add_table(self._store.read(shard))
        unfinished = f"The folder is unfinished, and lacks {self.missing_runs:,} of its {self._manifest.runs:,} runs."
        return caveats.sentences() + [unfinished] * bool(self.missing_runs)

    def _shards(self, *, trace: bool) -> list[Shard]:
        if not self._outcome_shards:
            raise InputError(f"{self.path}: no run has finished yet.")
        if not trace:
            return self._outcome_shards
        finished = {shard.runs for shard in self._outcome_shards}
        shards = [shard for shard in self._store.whole_shards(TRACE) if shard.runs in finished]
        if {shard.runs for shard in shards} != finished:
            problem = "part of its trace is missing" if self._manifest.trace else "it has no trace. Run it with --trace"
            raise InputError(f"{self.path}: {problem}.")
        return shards

    @contextlib.contextmanager
    def _connected(
        self, *, trace: bool, runs: Sequence[int] | None = None, may_write: Path | None = None
    ) -> Iterator[tuple[Any, pa.Schema]]:
        """A connection with the rows as the table `stored`, and their schema. Only `runs` are sure to be there."""
        shards = [one for one in self._shards(trace=trace) if runs is None or any(run in one.runs for run in runs)]
        with connected(self._store, shards, may_write) as connection:
            yield connection, self._store.schema(shards[0])

    def outcomes(self) -> pa.Table:
        """A row for each run and mobj, all in memory."""
        return pa.concat_tables(self._store.read(shard) for shard in self._shards(trace=False))

    def trace(self) -> pa.Table:
        """A row for each run, tic and mobj, all in memory."""
        return pa.concat_tables(self._store.read(shard) for shard in self._shards(trace=True))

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
            Columns to group by. Each other column then holds its `statistic`: mean, min, max, sum or std.
            Where nulls leave a statistic with fewer values than `rows`, the column NAME_count says how many.
        columns
            Which to keep. All, by default.
        sort
            Columns to sort by. A leading minus puts the greatest first.
        limit
            The most rows to give.
        trace
            Read the trace, and not the outcomes.
        out
            A .csv or .parquet file to write, or to replace. Nothing is then returned.
        """
        selection = Selection(
            where, _listed(mobj), _listed(by), _listed(columns), statistic, _listed(sort), limit, trace
        )
        return select(self, selection) if out is None else export(self, selection, Path(out))

    def compare(
        self, by: str | Sequence[str] = (), *, baseline: Any = None, mobj: str | Sequence[str] = ()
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
        """
        return compare(self, _listed(by), None if baseline is None else str(baseline), _listed(mobj))


def open_results(path: str | os.PathLike[str], *, partial: bool = False) -> Results:
    """Opens a result folder.

    Raises
    ------
    InputError
        If it is not one, or if it is unfinished and `partial` is not given.
    """
    results = Results(Path(path))
    if not partial and (results.missing_runs or not results.manifest["complete"]):
        runs = results.manifest["runs"]
        raise InputError(
            f"{path}: it is unfinished: it holds {runs - results.missing_runs:,} of {runs:,} runs. "
            "Finish it with mobjsim run --resume, or give --partial to read what there is."
        )
    return results
