"""The movement model of Legends of Might and Magic."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from pydantic import BaseModel

from ..batch.plan import BasePlan
from ..batch.stepping import stepped_tables
from ..errors import SettingError, listing
from ..jit import loader
from ..model import Column, Files, IdleSetting, Key, Listing, Model, PortFacts, Scene
from ..schema import validated
from .observe.columns import ROW_FORMAT
from .search.world import LommSearchWorld
from .setup.group import PROGRAM, LommGroup, LommWorlds, bytes_per_world
from .setup.options import CLASSES, METRES, Options
from .setup.relevance import Relevance
from .setup.settings import GAITS, Area, Floor, Map, PlayerEntry, Settings, Step
from .setup.solids import Solid
from .setup.template import WorldTemplate, build_template, has_coyote
from .watching import LommWatcher, scene_of

NAME = "lomm"
_OPTIONS = {field.alias or name: field for name, field in Options.model_fields.items()}
_UNITS = {
    name: str(field.json_schema_extra["unit"])
    for section in (Options, Floor, Map, Solid, PlayerEntry, Area, Step)
    for name, field in section.model_fields.items()
    if isinstance(field.json_schema_extra, dict)
} | {"tics": "tics"}


@dataclass(frozen=True)
class LommPlan(BasePlan):
    template: WorldTemplate
    count: int
    port = NAME
    ignored = ()

    @property
    def notes(self) -> list[str]:
        options = self.template.settings.options
        is_implied = "coyote" not in options.model_fields_set and has_coyote(options)
        return ["options.coyote is on, since options.coyote_time is given."] if is_implied else []

    @property
    def placeholders(self) -> list[str]:
        return Relevance(self.template).placeholders()

    @property
    def rows_per_world(self) -> int:
        return len(self.template.labels.names)

    @property
    def tics(self) -> int:
        return int(self.template.tables["setup"].largest("tics"))

    @property
    def program(self) -> loader.Program:
        return PROGRAM

    def bytes_per_world(self) -> int:
        return bytes_per_world(self.template)

    def _new_group(self, size: int, *, vector: bool) -> LommGroup:
        return LommGroup(self.template, size, vector=vector)

    def worlds(self, *, vector: bool, seeds: np.ndarray | None = None) -> LommWorlds:
        template = replace(self.template, tables=stepped_tables(self.template.tables, self.count, seeds))
        return LommWorlds(LommGroup(template, self.count, vector=vector), template.labels.names)

    def scene(self) -> Scene:
        return scene_of(self.template)

    def watcher(self) -> LommWatcher:
        return LommWatcher(self.template)

    def search_world(self, first_tic: int, *, is_guided: bool) -> LommSearchWorld:
        return LommSearchWorld(self.template, first_tic)


class LommModel:
    outcome_columns: Sequence[Column] = ROW_FORMAT.outcome_columns
    trace_columns: Sequence[Column] = ROW_FORMAT.trace_columns
    trigger_columns: Sequence[Column] = ()
    settings_type: type[BaseModel] = Settings

    def __init__(self, other: Model) -> None:
        """`other` is the model whose options a user may give to this one by mistake."""
        self._other = other

    def port_name(self, port: object) -> str | None:
        return NAME if str(port).lower() == NAME else None

    def complete(self, settings: dict[str, Any], files: Files, notes: list[str]) -> dict[str, Any]:
        return settings

    def validate(self, settings: Mapping[str, Any]) -> Settings:
        options = settings.get("options")
        for key in sorted(options.keys() - _OPTIONS.keys()) if isinstance(options, dict) else ():
            if ports := [port.name for port in self._other.describe_ports() if key in self._other.defaults(port.name)]:
                raise SettingError(f"options.{key}", f"port lomm has no option {key}. It is for {listing(ports)}.")
        return validated(Settings, settings)

    def idle_settings(self, settings: Settings, files: Files) -> Iterable[IdleSetting]:
        return Relevance(build_template(settings, files)).idle_settings()

    def can_vary(self, settings: Settings, key: Key) -> bool:
        match key:
            case ("map", "scale") | ("options", "players_collide") | ("mobjs", _, "count") | ("solids", _, "steps"):
                return False
        return True

    def plan(self, settings: Settings, worlds: int, files: Files, *, lenient: bool) -> LommPlan:
        return LommPlan(build_template(settings, files), worlds)

    def tic_rate(self, settings: Settings) -> float:
        return settings.options.frame_rate

    def unit_of(self, key: Key) -> str:
        return METRES if key[0] == "goal" or "points" in key[2:] else _UNITS.get(key[-1], "")

    def defaults(self, port: object) -> dict[str, Any]:
        return {name: field.default for name, field in _OPTIONS.items()}

    def flags(self, port: object) -> list[str]:
        return [name for name, field in _OPTIONS.items() if field.annotation is bool]

    def relevant_flags(self, settings: Settings, files: Files) -> list[str]:
        return self.flags(settings.port)

    def describe_ports(self) -> list[PortFacts]:
        return [PortFacts(NAME, (), "Legends of Might and Magic, from measurements of it")]

    def describe(self, port: object) -> list[Listing]:
        moves = [
            (name, tuple(key for key in keys if key != "forward"), keys["forward"]) for name, keys in GAITS.items()
        ]
        options = [(name, field.default, _UNITS.get(name, ""), field.description) for name, field in _OPTIONS.items()]
        return [
            Listing("Kinds", ("kind", "classes"), [("player", tuple(CLASSES))]),
            Listing("Moves", ("move", "keys", "forward"), moves),
            Listing("Options", ("option", "default", "unit", "meaning"), options),
        ]
