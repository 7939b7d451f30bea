"""Choosing the run that `view` shows, and the run that it is shown against."""

from pathlib import Path
from typing import Any

from ..results.caveats import Caveats
from ..results.figures.sharing import Shortener
from ..results.viewing.film import MOST_FRAMES, MOST_ROWS
from ..results.viewing.page import MOST_BYTES, page
from ..results.viewing.showing import Divergence, Showing, Side, showing
from ..scenarios.checked_scenario import CheckedScenario
from ..scenarios.normalise import Normaliser
from ..scenarios.overrides import parse_assignments
from ..sim.errors import InputError
from ..sim.model import spelt
from .common.traces import divergence_at, first_difference, state_fields, trace_of_study
from .sources import open_with_origin

MOST_KEYS_IN_A_TITLE = 3
Written = tuple[Showing, bytes, list[str]]  # The last item says what the file leaves out.


def _settings_text(values: dict[str, Any]) -> str:
    return ", ".join(f"{key} = {'unset' if value is None else spelt(value)}" for key, value in values.items())


class Viewer:
    def __init__(self, source: str, overrides: dict[str, Any], run: int | None, versus: list[str]) -> None:
        """Without `run`, it takes the first run of a sweep that `versus` would change."""
        changes = parse_assignments(versus, "--versus")
        study, origin = open_with_origin(source, overrides, run, lenient="port" in map(str.lower, changes))
        with study.blamed():
            changes = Normaliser(study.document).normalised(changes, ("sweep",))
        self.name, self.remarks = study.name, []
        sweep, self.run = (origin.sweep, origin.run) if origin else (study, _first_unlike(study, changes))
        if not origin and study.runs > 1:
            self.remarks.append(f"This is run {self.run} of {study.runs:,}. Choose another with --run or --set.")
        first = sweep.only(self.run)
        self._studies, self._labels = [first], [""]
        if changes:
            second = first.changed(changes, lenient="port" in changes)
            if second.runs > 1:
                raise InputError("--versus takes one value for each key, such as port=mbf.")
            if second.model is not first.model:
                raise InputError("--versus: these ports have different movement models, and cannot be shown together.")
            self._studies.append(second.only(0))
            self._labels = [
                _settings_text({key: one.value_of_setting(key) for key in changes}) for one in self._studies
            ]
        swept = {key: value for key, value in sweep.values_of(self.run).items() if key not in changes}
        which = f", run {self.run}" * (sweep.runs > 1)
        details = f": {_settings_text(swept)}" if 0 < len(swept) <= MOST_KEYS_IN_A_TITLE else ""
        self._title, self.places = f"{sweep.name}{which}{details}", [Path(source), *first.files.places()]

    def _divergence(self) -> Divergence | None:
        if len(self._studies) == 1:
            return None
        fields, (first, second) = state_fields(self._studies[0].model.trace_columns), self._studies
        if not (found := first_difference(trace_of_study(first), trace_of_study(second), fields)):
            return None
        return Divergence(found[1], divergence_at(found[1], list(map(trace_of_study, self._studies)), fields, 1).mobj)

    def _showing(self, tics: range | None, mobj: str | None, most_rows: float, most_frames: int) -> Showing:
        documents = [study.document for study in self._studies]
        files, caveats, sides = self._studies[0].files, Caveats(), []
        shortened = Shortener({"scenario": documents, "inputs": files.hashes(), "scenario_folder": "."}, files.folder)
        with self._studies[0].blamed():
            for study, label in zip(self._studies, self._labels, strict=True):
                plan = study.first_part().plan
                sides.append(Side(shortened(label), plan, plan.outcomes(vector=True)))
                caveats.add(Caveats(study.notes))
                caveats.add_rows(sides[-1].outcomes, study.model.outcome_columns)
            title, sentences = shortened([self._title, caveats.sentences()])
            return showing(title, sides, tics, mobj, self._divergence(), sentences, most_rows, most_frames)

    def page(self, tics: range | None, mobj: str | None) -> Written:
        """If the page comes out too large, the run is filmed again with fewer frames."""
        most_frames = MOST_FRAMES
        while True:
            shown = self._showing(tics, mobj, MOST_ROWS, most_frames)
            content, omissions = page(shown)
            if len(content) < MOST_BYTES or most_frames == 1:
                return shown, content, omissions
            most_frames = max(int(0.9 * max(len(film.tics) for film in shown.films) * MOST_BYTES / len(content)) - 3, 1)

    def animation(self, tics: range | None, mobj: str | None) -> Written:
        from ..results.figures import animation

        shown = self._showing(tics, mobj, MOST_ROWS, animation.MOST_FRAMES)
        return shown, *animation.animation(shown)


def _first_unlike(study: CheckedScenario, changes: dict[str, Any]) -> int:
    """Gives the first run in which a swept key does not have its new value already, looking at runs 0, 1, 2, 4 ..."""
    for run in 0, *(1 << power for power in range((study.runs - 1).bit_length())), study.runs - 1:
        values = study.values_of(run)
        if not changes or any(key not in values or values[key] != value for key, value in changes.items()):
            return run
    return 0
