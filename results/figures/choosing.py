"""Which figures a folder gets: all that suit it, for the page, or the one that is asked for."""

import contextlib
import functools
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ...sim.errors import InputError, listing
from ..conditions import choose_rows
from ..findings import TIMES
from ..names import as_known
from ..reading import Results
from .canvas import Chart, add_footer, styled
from .courses import Courses, Planner, courses_of
from .density import density
from .outcomes import MOST_CURVES, Wanted, curves, heat_maps, pairs
from .paths import AGAINST_TIME, against_time, paths, side_views, suits_side_view
from .rows import Quantity, Rows
from .sharing import Shortener
from .times import shares_reached
from .triggers import Trigger

MOST_GROUPS = 10
LEAST_CROWD = 50  # The report has a density map of the groups that have so many members.
IN_CURVES, IN_HEAT_MAPS, IN_PAIRS = 4, 2, 3  # how many outcomes are shown unless some are named


@dataclass(frozen=True)
class Gallery:
    results: Results
    rows: Rows
    plan_of: Planner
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

    def _curves(self, key: Quantity, split: Quantity | None = None) -> Iterator[Chart]:
        wanted = {
            group: [name for name in names if name != key.name] for group, names in self._wanted(IN_CURVES).items()
        }
        if wanted := {group: names for group, names in wanted.items() if names}:
            yield from curves(self.rows, key, wanted, split)

    def _heat_maps(self, keys: Sequence[Quantity]) -> Iterator[Chart]:
        if wanted := self._wanted(IN_HEAT_MAPS):
            yield from heat_maps(self.rows, list(keys), wanted)

    def _pairs(self, key: Quantity) -> Iterator[Chart]:
        if wanted := self._wanted(IN_PAIRS, is_shared=True):
            yield from pairs(self.rows, key, wanted)

    @functools.cached_property
    def _courses(self) -> Courses:
        return courses_of(self.results, self.rows, self.plan_of, adds_dolls=not self.groups)

    @property
    def _has_courses(self) -> bool:
        return bool(self.results.manifest["trace"] or self.plan_of(self.rows.some_runs(1)[0]))

    def triggers(self) -> tuple[list[Trigger], int]:
        """Gives the lines that players and voodoo dolls set off, and the number of runs that those are from."""
        return (self._courses.triggers, self._courses.runs_for_triggers) if self._has_courses else ([], 0)

    def _one_key(self, names: Sequence[str]) -> Quantity | None:
        if len(names := as_known("swept key", names, self.rows.keys)) > 1:
            raise InputError(f"this figure has room for one key, and not for {listing(names)}.")
        return self.rows.keys[names[0]] if names else None

    def paths(self, by: Sequence[str] = ()) -> Iterator[Chart]:
        yield paths(self.rows, self._courses, self._one_key(by))

    def side_views(self, by: Sequence[str] = ()) -> Iterator[Chart]:
        yield side_views(self.rows, self._courses, self._one_key(by))

    @property
    def _crowds(self) -> list[str]:
        runs = self.rows.path_counts()[0]
        return [name for name in self.shown_groups if self.rows.groups[name].rows >= LEAST_CROWD * runs]

    def density(self, by: Sequence[str] = ()) -> Iterator[Chart]:
        yield density(
            self.rows, self.plan_of, list(self.groups) or self._crowds or self.shown_groups, self._one_key(by)
        )

    @property
    def _time_names(self) -> list[str]:
        return [name for name in self.outcomes or TIMES if name in self.rows.outcomes and name.endswith("_tic")]

    def _times(self, key: Quantity | None = None) -> Iterator[Chart]:
        yield from filter(None, (shares_reached(self.rows, name, self.shown_groups, key) for name in self._time_names))

    @property
    def _has_varied_times(self) -> bool:
        groups = [self.rows.groups[name] for name in self.shown_groups]
        spans = ((one.rows, *span) for one in groups for name, span in one.spans.items() if name in self._time_names)
        return any(count and (count < rows or low != high) for rows, low, high, count in spans)

    def _by_tic(self, by: Sequence[str]) -> Iterator[Chart]:
        if self.outcomes and all(name.endswith("_tic") for name in self.outcomes):
            yield from self._times(self._one_key(by))
        elif others := [name for name in self.outcomes if name not in AGAINST_TIME]:
            choices = f"{listing(AGAINST_TIME)}, or else times such as goal_tic"
            raise InputError(f"--by tic draws {choices}. It cannot draw {listing(others)}.")
        else:
            yield against_time(self.rows, self._courses, self._one_key(by), self.outcomes)

    def _pictures(self) -> Iterator[Chart]:
        """If there is neither a trace nor a way to run again, the outcomes still say where the mobjs ended."""
        if self.rows.outcomes["x"].count and (self._crowds or not self._has_courses):
            yield from self.density()
        if self._has_courses:
            yield from self.paths()
            named = [course for course in self._courses.all if course["is_named"]]
            if any(map(suits_side_view, named)):
                yield from self.side_views()
            if named and not self._crowds:
                yield against_time(
                    self.rows, self._courses, None, [name for name in self.outcomes if name in AGAINST_TIME]
                )

    def compared(self, name: str) -> Iterator[Chart]:
        """Draws the shares that reached a time, if any did, and otherwise what `by` draws for the key."""
        return itertools.chain(self._times(self.rows.keys[name]), self.by([name]))

    def sections(self) -> dict[str, Iterator[Chart]]:
        """Figures are drawn only as they are taken."""
        ranges = sorted((key for key in self._keys if key.is_range), key=lambda key: -key.count)
        words = [key for key in self._keys if isinstance(key.low, str) or key.is_number]
        joined = itertools.chain.from_iterable
        return {
            "Times": self._times() if self._has_varied_times else iter(()),
            "Pictures": self._pictures(),
            "Curves": joined(map(self._curves, ranges or words[-1:])),
            "Heat maps": joined(map(self._heat_maps, itertools.combinations(ranges, 2))),
            "Pairs": joined(self._pairs(key) for key in self._keys if key.count == 2),
        }

    def by(self, names: Sequence[str]) -> Iterator[Chart]:
        """Draws heat maps for two keys, pairs for an on/off key, and otherwise curves.

        An outcome may stand for a key. If it has few values and comes with a key, each of them gets a curve.
        """
        if "tic" in map(str.lower, names):
            return self._by_tic([name for name in names if name.lower() != "tic"])
        keys = list(map(self.rows.as_key, as_known("swept key or outcome", names, self.rows.possible_keys)))
        splits = [key for key in keys if key.name not in self.rows.keys and key.count <= MOST_CURVES]
        if len(keys) == 2 and splits:
            return self._curves(next(key for key in keys if key != splits[-1]), splits[-1])
        if len(keys) > 2:
            raise InputError(f"a figure has room for two keys, and not for {listing(names)}.")
        if len(keys) == 2:
            return self._heat_maps(keys)
        if keys:
            return (self._pairs if isinstance(keys[0].low, bool) and not splits else self._curves)(keys[0])
        sections = self.sections()
        return itertools.chain.from_iterable(sections[name] for name in ("Curves", "Heat maps", "Pairs", "Pictures"))

    def first(self, charts: Iterator[Chart]) -> Chart:
        """Gives the first chart, to stand alone. All that qualifies it is written at its foot."""
        if not (chart := next(charts, None)):
            raise InputError(f"{self.results.path}: there is nothing to draw, since no such outcome varies or occurs.")
        omissions = [*self.omissions(chart.groups), *chart.omissions]
        if others := [name for name in self.outcomes if chart.outcomes and name not in chart.outcomes]:
            omissions.append(f"It leaves out {listing(others)}, since this figure is of one outcome.")
        caveats = [f"Caveat: {caveat}" for caveat in self.shortened(self.results.caveats)]
        add_footer(chart.figure, [" ".join([chart.remark, *omissions]).strip(), *caveats])
        return replace(chart, omissions=omissions)


@contextlib.contextmanager
def gallery(
    results: Results,
    plan_of: Planner,
    where: str | None,
    outcomes: Sequence[str],
    groups: Sequence[str],
    *,
    is_by_tic: bool = False,
) -> Iterator[Gallery]:
    with results._connected() as (connection, schema), styled():
        manifest, shortened = results.manifest, Shortener(results.manifest, results.path)
        names = choose_rows(connection, schema, manifest["scenario"], where, groups)
        rows = Rows(connection, schema, manifest["swept_keys"], where, names, shortened)
        outcomes = as_known("outcome", outcomes, [*rows.outcomes, *["speed"] * is_by_tic])
        yield Gallery(results, rows, plan_of, shortened, where, outcomes, [one for one in names if one in rows.groups])
