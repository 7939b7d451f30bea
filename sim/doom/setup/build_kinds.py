"""A plan's kinds: the port's own, with a scenario's changes."""

import operator
from collections.abc import Mapping
from dataclasses import fields, replace
from types import SimpleNamespace
from typing import Any

import numpy as np

from ...batch.swept_table import SweptTable, given_or
from ...batch.values import NONE, Value, stored_as
from ...errors import SettingError, nearest, unknown
from ...jit.structs import fields_of
from ..fixed import FRACUNIT
from ..formats.things import HELPER
from ..info.kinds import BODY, GROUPLESS, KindFacts, body, falls
from ..info.tables import UNPATCHED, GameTables
from ..ports.port import Port
from ..state.flags import (
    MF2_RIP,
    MF_BOUNCES,
    MF_DROPOFF,
    MF_FLOAT,
    MF_FRIEND,
    MF_MISSILE,
    MF_NOBLOCKMAP,
    MF_NOGRAVITY,
    MF_NOSECTOR,
    MF_SHOOTABLE,
    MF_SOLID,
    MF_TOUCHY,
)
from ..state.info import MobjInfo
from .build_states import StateBuilder, active_states, passive_states
from .port_features import PortFeatures
from .settings import KindChanges, Settings

PLAIN_BLOCK = body(None, 20, 56, death=falls(0))
ROLES = ("light-monster", "heavy-monster", "floater", "charger")
STAND_IN = "floater"  # A port that lacks a role has this one play it.

# A scenario's `[kinds]` has a key for each of these flags.
FLAG_KEYS = {
    "solid": MF_SOLID,
    "shootable": MF_SHOOTABLE,
    "float": MF_FLOAT,
    "no_gravity": MF_NOGRAVITY,
    "dropoff": MF_DROPOFF,
}

MBF_FLAGS = MF_TOUCHY | MF_BOUNCES | MF_FRIEND  # Before MBF, P_SpawnMobj drops these.

_COPIED = [
    fact.name for fact in fields(KindFacts) if fact.name in fields_of(MobjInfo).keys() - {"number", "projectile_group"}
]
_RENAMED = {
    "spawnhealth": "health",
    "painchance": "pain_chance",
    "reactiontime": "reaction_time",
    "seesound": "see_sound",
    "deathsound": "death_sound",
    "activesound": "active_sound",
}
_NUMBERS = [*_COPIED, *_RENAMED.values(), "type", "melee_range"]
_NUMBERS_OF = operator.attrgetter(*_NUMBERS)


def _changed_flags(flags: Value, changes: Mapping[str, Value]) -> Value:
    """A kind that is made solid or shootable is also put where others can find it, unless it is a missile."""
    for key, bit in FLAG_KEYS.items():
        if key in changes:
            hiding = (MF_NOBLOCKMAP | MF_NOSECTOR) * bool(bit & BODY) * (flags & MF_MISSILE == 0)
            flags = np.where(changes[key], flags & ~hiding | bit, flags & ~bit)
    return flags


def _changed(name: str, changes: KindChanges, port: Port) -> KindFacts:
    if changes.like and changes.like not in port.kinds:
        raise SettingError(f"kinds.{name}.like", unknown("kind", changes.like, port.kinds))
    base = replace(port.kinds[changes.like], number=None) if changes.like else port.kinds.get(name, PLAIN_BLOCK)
    aliases = {key: field.alias or key for key, field in KindChanges.model_fields.items()}
    given = {aliases[key]: value for key, value in vars(changes).items() if value is not None and key != "like"}
    numbers = {key: value for key, value in given.items() if key not in FLAG_KEYS}
    if "height" in numbers:
        numbers["doom_height"] = 0
    return replace(base, flags=_changed_flags(base.flags, given), **numbers)


def cast_roles(settings: Settings, features: PortFeatures) -> None:
    """Replaces each role's name in the settings by the port's own kind."""

    def cast(key: str, name: str) -> str:
        if name not in ROLES:
            return name
        has_role = features.has(key, name, lambda port: name in port.roles)
        return features.port.roles[name if has_role else STAND_IN]

    for name, entry in settings.mobjs.items():
        entry.kind = cast(f"mobjs.{name}.kind", entry.kind)
    for name, changes in settings.kinds.items():
        changes.like = changes.like and cast(f"kinds.{name}.like", changes.like)
    settings.kinds = {cast(f"kinds.{name}", name): changes for name, changes in settings.kinds.items()}


class KindBuilder:
    """Gives each kind a row of `World.mobjinfo` when it is first used, so that a sweep over kinds copies only those."""

    def __init__(
        self, port: Port, changes: dict[str, KindChanges], game: GameTables = UNPATCHED, *, whole: bool = False
    ) -> None:
        """With `whole`, every kind of the engine has the row that `MT` gives it, for kernels that spawn by name."""
        self.facts = {**port.kinds, **{name: _changed(name, change, port) for name, change in changes.items()}}
        self._nameable, self._game = set(self.facts), game
        self.facts = {**game.kinds, **self.facts} if whole else self.facts
        self.rows = {name: row for row, name in enumerate(game.kinds)} if whole else {}
        self._own_names = [name for name, change in changes.items() if name not in port.kinds and not change.number]
        self._port, self._changed = port, changes.keys()

    def use(self, key: str, name: str) -> int:
        if name not in self.facts:
            raise SettingError(key, unknown("kind", name, [*sorted(self._nameable), *ROLES]))
        if name not in self.rows:
            self.rows[name] = len(self.rows)
            if drop := self.facts[name].drop:
                self.use(key, drop)
        return self.rows[name]

    def by_number(self) -> dict[int, str]:
        helper = {HELPER: self._game.helper} if self._game.helper in self.facts else {}
        return {facts.number: name for name, facts in self.facts.items() if facts.number is not None} | helper

    def _numbers(self, facts: Any) -> dict[str, Value]:
        """`facts` is one kind, or has an array over many kinds in place of each number."""
        return {
            **{fact: getattr(facts, fact) for fact in _COPIED},
            **{field: getattr(facts, fact) for field, fact in _RENAMED.items()},
            **{
                length: getattr(facts, length) * FRACUNIT
                for length in ("radius", "height", "doom_height", "step_height")
            },
            "number": facts.type,
            "flags": np.int64(facts.flags) & ~(0 if self._port.rules.get("has_mbf_actions") else MBF_FLAGS),
            "meleerange": facts.melee_range * FRACUNIT,
            "speed": facts.speed * np.where(np.int64(facts.flags) & MF_MISSILE, FRACUNIT, 1),
            "gibhealth": self._port.gib_health(np.int64(facts.health)),
        }

    def _links(self, name: str, groups: dict[str, int]) -> dict[str, int]:
        facts = self.facts[name]
        group = groups.setdefault(given_or(facts.projectile_group, name), len(groups))
        return {"projectile_group": group, "droppeditem": self.rows[facts.drop] if facts.drop else NONE}

    def _put_numbers(self, infos: SweptTable) -> None:
        """All kinds are converted together, except any that a sweep varies."""
        numbers = [_NUMBERS_OF(self.facts[name]) for name in self.rows]
        swept = [row for name, row in self.rows.items() if name in self._changed and any(map(np.ndim, numbers[row]))]
        for row in swept:
            numbers[row] = _NUMBERS_OF(PLAIN_BLOCK)
        columns = np.array(numbers, np.float64).reshape(-1, len(_NUMBERS)).T
        for field, column in self._numbers(SimpleNamespace(**dict(zip(_NUMBERS, columns, strict=True)))).items():
            infos.template[field] = stored_as(column, infos.template.dtype[field])
        names = list(self.rows)
        for row in swept:
            infos.put(row, **self._numbers(self.facts[names[row]]))

    def tables(self, *, is_game: bool) -> dict[str, SweptTable]:
        """Gives `mobjinfo`, for the kinds in use, and `states`."""
        for name in self._own_names:
            if name not in self.rows:  # This is most likely a misspelling of the kind that was to be changed.
                raise SettingError(f"kinds.{name}", f"no mobj has this kind. {nearest(name, self._port.kinds)}".strip())
        rules, groups = self._port.rules, {GROUPLESS: NONE}
        has_actions = (bool(rules.get(rule)) for rule in ("has_mbf_actions", "has_mbf21_actions"))
        states = StateBuilder(active_states(self._game) if is_game else passive_states(self._game, *has_actions))
        rows = [
            self._links(name, groups) | states.of_kind(self.facts[name], is_exact=is_game and name not in self._changed)
            for name in self.rows
        ]
        self._put_numbers(infos := SweptTable.of(MobjInfo, rows))
        flags, flags2 = infos.template["flags"], infos.template["flags2"]
        for row in () if is_game else np.flatnonzero(flags & (MF_TOUCHY | MF_BOUNCES) | flags2 & MF2_RIP).tolist():
            infos.put(row, **states.needing_game())
        return {"mobjinfo": infos, "states": states.table()}
