"""The movement model of the Doom engine and its ports."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from pydantic import BaseModel

from ..errors import InputError, unknown
from ..model import Column, Difference, Files, IdleSetting, Key, Listing, Plan, PortFacts
from ..schema import validated
from .fixed import TICS_IN_A_SECOND
from .info.kinds import KindFacts
from .ports import hybrid
from .ports.options import OPTIONS
from .ports.port import Port
from .ports.registry import BY_ALIAS, COMPLEVELS, PORTS
from .setup.build_kinds import FLAG_KEYS
from .setup.build_template import build_template
from .setup.columns import OUTCOME_COLUMNS, TRACE_COLUMNS, TRIGGER_COLUMNS
from .setup.demo_settings import with_demos
from .setup.idle_settings import idle_settings
from .setup.lump_settings import with_lump_settings
from .setup.plan import DoomEnginePlan
from .setup.player_input import frozen_start_note, has_input_before
from .setup.relevant_flags import relevant_flags
from .setup.setting_units import unit_of_setting
from .setup.settings import EventEntry, Settings
from .state.flags import MF_MISSILE, MF_SPECIAL

_KIND_NUMBERS = ("radius", "height", "mass", "health", "speed", "damage", "pain_chance")
_KIND_FLAGS = FLAG_KEYS | {"missile": MF_MISSILE, "item": MF_SPECIAL}


def _port(alias: object) -> Port:
    return BY_ALIAS[str(alias).lower()]


def port_named(alias: str) -> Port:
    if alias.lower() not in BY_ALIAS:
        raise InputError(unknown("port", alias, PORTS))
    return _port(alias)


def _complevels_of(name: str) -> tuple[int, ...]:
    return tuple(level for level, port in COMPLEVELS.items() if port.name == name)


def _kind_row(name: str, facts: KindFacts) -> tuple[Any, ...]:
    flags = tuple(word for word, bit in _KIND_FLAGS.items() if facts.flags & bit)
    return name, facts.number or None, *(getattr(facts, field) for field in _KIND_NUMBERS), flags


def _repeats_missile(event: EventEntry) -> bool:
    return event.op == "missile" and event.every is not None


class DoomEngineModel:
    settings_type: type[BaseModel] = Settings
    outcome_columns: Sequence[Column] = OUTCOME_COLUMNS
    trace_columns: Sequence[Column] = TRACE_COLUMNS
    trigger_columns: Sequence[Column] = TRIGGER_COLUMNS

    def port_name(self, port: object) -> str | None:
        return _port(port).name if str(port).lower() in BY_ALIAS else None

    def complete(self, settings: dict[str, Any], files: Files, notes: list[str]) -> dict[str, Any]:
        """What a scenario leaves open comes from its demos, or failing that from its map's files."""
        return with_lump_settings(with_demos(settings, files, notes), files, notes)

    def validate(self, settings: Mapping[str, Any]) -> Settings:
        return validated(Settings, settings)

    def idle_settings(self, settings: Settings, files: Files) -> Iterator[IdleSetting]:
        return idle_settings(settings, _port(settings.port))

    def can_vary(self, settings: Settings, key: Key) -> bool:
        """Every number can vary, except those that decide which mobjs there are."""
        match key:
            case (
                ("port" | "game",)
                | ("options", "class" | "player_helpers")
                | ("map", "things" | "monsters" | "specials" | "skill")
                | ("mobjs", _, "count" | "sector")
                | ("mobjs", _, "scatter", "tag")
                | ("goal", "sector")
                | ("mobjs", _, "ammo", _)
                | ("kinds", _, "number")
            ):
                return False
            case ("tics",):
                return not any(map(_repeats_missile, settings.events))
            case ("events", index, "tic" | "every" | "times"):
                return not _repeats_missile(settings.events[int(index)])
        return True

    def plan(self, settings: Settings, worlds: int, files: Files, *, lenient: bool) -> Plan:
        template = build_template(settings, _port(settings.port), files, lenient=lenient)
        frozen_tics = template.tables["rules"].largest("frozen_tics")
        if any(has_input_before(frozen_tics, entry.input) for entry in settings.mobjs.values()):
            template.notes.append(frozen_start_note(template.port.name, frozen_tics))
        return DoomEnginePlan(template, worlds)

    def differences(self, first: Settings, second: Settings) -> list[Difference]:
        return hybrid.differences(_port(first.port), _port(second.port))

    def blend(self, first: Settings, second: Settings, switched: Collection[str], files: Files) -> Plan:
        port = hybrid.blend(_port(first.port), _port(second.port), switched)
        return DoomEnginePlan(build_template(first, port, files, lenient=True), 1)

    def unit_of(self, key: Key) -> str:
        return unit_of_setting(key)

    def tic_rate(self, settings: Settings) -> float:
        return TICS_IN_A_SECOND

    def defaults(self, port: object) -> dict[str, Any]:
        return _port(port).defaults()

    def flags(self, port: object) -> list[str]:
        return [name for name, binding in _port(port).options.items() if OPTIONS[name].is_switch and binding.has_effect]

    def relevant_flags(self, settings: Settings, files: Files) -> list[str]:
        """`gameversion` has a third value, but counts as a flag for its first two."""
        port = _port(settings.port)
        return relevant_flags(
            self.flags(settings.port) + ["gameversion"] * ("gameversion" in port.options), settings, port, files
        )

    def describe_ports(self) -> list[PortFacts]:
        return [PortFacts(name, _complevels_of(name), port.engine) for name, port in PORTS.items()]

    def describe(self, port: object) -> list[Listing]:
        chosen = _port(port)
        options = [(name, value, OPTIONS[name].about) for name, value in self.defaults(port).items()]
        kinds = [_kind_row(name, facts) for name, facts in chosen.kinds.items()]
        moves = [
            (name, *(tuple(of_class[name][axis] for of_class in chosen.moves) for axis in range(2)))
            for name in chosen.moves[0]
        ]
        return [
            Listing("Kinds", ("kind", "number", *_KIND_NUMBERS, "flags"), kinds),
            Listing("Roles", ("role", "kind"), list(chosen.roles.items())),
            Listing("Moves", ("move", "forward", "side"), moves),
            Listing("Options", ("option", "default", "meaning"), options),
        ]
