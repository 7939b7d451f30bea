"""Which figures a folder gets: all that suit it, for the page, or the one that is asked for."""

import contextlib
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ...sim.errors import InputError, listing
from ..conditions import choose_rows
from ..names import check_names
from ..reading import Results
from .canvas import Chart, styled
from .outcomes import Wanted, curves, heat_maps, pairs
from .paths import Outliner, paths
from .rows import Quantity, Rows

MOST_GROUPS = 10
IN_CURVES, IN_HEAT_MAPS, IN_PAIRS = 4, 2, 3  # how many outcomes are shown unless some are named


@dataclass(frozen=True)
class Gallery:
    results: Results
    rows: Rows
    outline_of: Outliner
    outcomes: Sequence[str]  # that were asked for
    groups: Sequence[str]

    def _wanted(self, most: int, *, is_shared: bool = False) -> Wanted:
        """Unless they are named, outcomes that never vary are left out, and so are groups with no others."""
        groups = self.groups or list(self.rows.groups)[:MOST_GROUPS]
        wanted = {name: list(self.outcomes or self.rows.groups[name].varying[:most]) for name in groups}
        if is_shared and not self.outcomes:
            shared = [name for name in self.rows.outcomes if any(name in names for names in wanted.values())][:most]
            wanted = dict.fromkeys(wanted, shared)
        return {group: names for group, names in wanted.items() if names}

    @property
    def _keys(self) -> list[Quantity]:
        """The swept keys that are worth an axis. The seed is only if nothing else is."""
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
        yield from paths(self.results, self.rows, list(self.groups or self.rows.groups), self.outline_of)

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
        """A heat map for two keys, pairs for an on/off key, and otherwise curves."""
        check_names("swept key", names, self.rows.keys)
        keys = [self.rows.keys[name] for name in dict.fromkeys(names)]
        if len(keys) > 2:
            raise InputError(f"a figure has room for two keys, and not for {listing(names)}.")
        if len(keys) == 2:
            return self._heat_maps(keys)
        if keys:
            return (self._pairs if isinstance(keys[0].low, bool) else self._curves)(keys[0])
        return itertools.chain.from_iterable(self.sections().values())


@contextlib.contextmanager
def gallery(
    results: Results, outline_of: Outliner, where: str | None, outcomes: Sequence[str], groups: Sequence[str]
) -> Iterator[Gallery]:
    with results._connected(trace=False) as (connection, schema), styled():
        choose_rows(connection, schema, results.manifest["scenario"], where, ())
        rows = Rows(connection, schema, results.manifest["swept_keys"], where)
        check_names("outcome", outcomes, rows.outcomes)
        check_names("mobj", groups, rows.groups)
        yield Gallery(results, rows, outline_of, outcomes, groups)
