"""Which figures a folder gets: all that suit it, for the page, or the one that is asked for."""

import contextlib
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ...sim.errors import InputError, listing
from ..conditions import choose_rows
from ..names import as_known
from ..reading import Results
from .canvas import Chart, add_footer, styled
from .outcomes import Wanted, curves, heat_maps, pairs
from .paths import Outliner, paths
from .rows import Quantity, Rows
from .sharing import Shortener

MOST_GROUPS = 10
IN_CURVES, IN_HEAT_MAPS, IN_PAIRS = 4, 2, 3  # how many outcomes are shown unless some are named


@dataclass(frozen=True)
class Gallery:
    results: Results
    rows: Rows
    outline_of: Outliner
    shortened: Shortener
    where: str | None
    outcomes: Sequence[str]  # the outcomes that were asked for
    groups: Sequence[str]  # the mobjs that were asked for, and have rows

    @property
    def shown_groups(self) -> list[str]:
        return list(self.groups) or list(self.rows.groups)[:MOST_GROUPS]

    def omissions(self, groups: Sequence[str]) -> list[str]:
        """Says which of the folder's rows are left out of figures of these groups."""
        sentences = [f"Only the rows where {self.shortened(self.where)} are shown."] if self.where else []
        if count := self.rows.runs_cut_short:
            sentences.append(f"Runs that were cut short ({count:,}) have no outcomes here, and their paths stop early.")
        if others := [name for name in self.rows.groups if name not in groups]:
            names = (
                others if len(others) <= MOST_GROUPS else [*others[:MOST_GROUPS], f"{len(others) - MOST_GROUPS:,} more"]
            )
            sentences.append(f"It leaves out {listing(names)}. Choose mobjs with --mobj.")
        return sentences

    def _wanted(self, most: int, *, is_shared: bool = False) -> Wanted:
        """Unless they are named, outcomes that never vary are left out, and so are groups with no others."""
        wanted = {name: list(self.outcomes or self.rows.groups[name].varying[:most]) for name in self.shown_groups}
        if is_shared and not self.outcomes:
            shared = [name for name in self.rows.outcomes if any(name in names for names in wanted.values())][:most]
            wanted = dict.fromkeys(wanted, shared)
        return {group: names for group, names in wanted.items() if names}

    @property
    def _keys(self) -> list[Quantity]:
        """The swept keys that vary. The seed is among them only if no other key varies."""
        varying = [key for key in self.rows.keys.values() if key.count > 1]
        return [key for key in varying if key.name != "seed"] or varying

    def _curves(self, key: Quantity) -> Iterator[Chart]:
        if wanted := self._wanted(IN_CURVES):
            yield from curves(self.rows, key, wanted)

    def _heat_maps(self, keys: Sequence[Quantity]) -> Iterator[Chart]:
        if wanted := self._wanted(IN_HEAT_MAPS):
            yield from heat_maps(self.rows, list(keys), wanted)

    def _pairs(self, key: Quantity) -> Iterator[Chart]:
        if wanted := self._wanted(IN_PAIRS, is_shared=True):
            yield from pairs(self.rows, key, wanted)

    def paths(self) -> Iterator[Chart]:
        yield paths(self.results, self.rows, self.outline_of)

    def sections(self) -> dict[str, Iterator[Chart]]:
        """Figures are drawn only as they are taken."""
        ranges = sorted((key for key in self._keys if key.is_range), key=lambda key: -key.count)
        words = [key for key in self._keys if isinstance(key.low, str) or key.is_number]
        joined = itertools.chain.from_iterable
        return {
            "Curves": joined(map(self._curves, ranges or words[-1:])),
            "Heat maps": joined(map(self._heat_maps, itertools.combinations(ranges, 2))),
            "Pairs": joined(self._pairs(key) for key in self._keys if key.count == 2),
            "Paths": self.paths() if self.results.manifest["trace"] else iter(()),
        }

    def by(self, names: Sequence[str]) -> Iterator[Chart]:
        """Draws heat maps for two keys, pairs for an on/off key, and otherwise curves."""
        keys = [self.rows.keys[name] for name in as_known("swept key", names, self.rows.keys)]
        if len(keys) > 2:
            raise InputError(f"a figure has room for two keys, and not for {listing(names)}.")
        if len(keys) == 2:
            return self._heat_maps(keys)
        if keys:
            return (self._pairs if isinstance(keys[0].low, bool) else self._curves)(keys[0])
        return itertools.chain.from_iterable(self.sections().values())

    def first(self, charts: Iterator[Chart]) -> Chart:
        """Gives the first chart, to stand alone. All that qualifies it is written at its foot."""
        if not (chart := next(charts, None)):
            raise InputError(f"{self.results.path}: there is nothing to draw, since no outcome varies with such a key.")
        omissions = [*self.omissions(chart.groups), *chart.omissions]
        if others := [name for name in self.outcomes if chart.outcomes and name not in chart.outcomes]:
            omissions.append(f"It leaves out {listing(others)}, since a heat map is of one outcome.")
        caveats = [f"Caveat: {caveat}" for caveat in self.shortened(self.results.caveats)]
        add_footer(chart.figure, [" ".join([chart.remark, *omissions]).strip(), *caveats])
        return replace(chart, omissions=omissions)


@contextlib.contextmanager
def gallery(
    results: Results, outline_of: Outliner, where: str | None, outcomes: Sequence[str], groups: Sequence[str]
) -> Iterator[Gallery]:
    with results._connected() as (connection, schema), styled():
        manifest, shortened = results.manifest, Shortener(results.manifest, results.path)
        names = choose_rows(connection, schema, manifest["scenario"], where, groups)
        rows = Rows(connection, schema, manifest["swept_keys"], where, names, shortened)
        outcomes = as_known("outcome", outcomes, rows.outcomes)
        yield Gallery(
            results, rows, outline_of, shortened, where, outcomes, [one for one in names if one in rows.groups]
        )
