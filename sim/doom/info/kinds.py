"""How a kind of mobj is written down, in map units and tics."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from ...batch.values import NONE
from ..state import flags as flag_bits
from ..state.flags import (
    MF_COUNTKILL,
    MF_DROPOFF,
    MF_FLOAT,
    MF_MISSILE,
    MF_NOBLOCKMAP,
    MF_NOGRAVITY,
    MF_PICKUP,
    MF_SHOOTABLE,
    MF_SOLID,
)
from ..state.info import Action

Timeline = tuple[
    tuple[int, Action | None], ...
]  # Each action comes so many tics after the start. None removes the mobj.
Cycle = tuple[tuple[Action, int], ...]  # Each action is followed by so many tics.

GROUPLESS = ""  # With this as its projectile group, a kind is hurt even by the missiles of its own kind.
BODY = MF_SOLID | MF_SHOOTABLE
FLOATER = MF_FLOAT | MF_NOGRAVITY
_FACT_OF_FLAG = {"COUNTKILL": "is_monster", "PUSHABLE": "is_pushable", "SLIDE": "slides", "SPAWNFLOAT": "spawns_aloft"}


@dataclass(frozen=True)
class KindFacts:
    """One kind. The fields that `MobjInfo` also has mean the same, and are explained there.

    Doom's kinds name the engine's own `states`. Those of the other games give only the timing that movement needs, in
    the fields from `idle` on, and states are made from that.
    """

    number: int | None  # A map's things give this as their type.
    radius: float
    height: float
    type: int = NONE  # This is its row of Doom's mobjinfo[].
    doom_height: float = 0
    flags: int = 0
    flags2: int = 0
    intflags: int = 0
    step_height: float = 24
    mass: int = 100
    health: int = 1000
    speed: float = 0
    fast_speed: float | None = None  # It has this speed with fast monsters.
    charge_speed: int = 20
    damage: int = 0
    pain_chance: int = 0
    reaction_time: int = 8
    melee_range: float = 64
    see_sound: int = 0
    death_sound: int = 0
    active_sound: int = 0
    blast_power: int = 128
    blast_dice: int = 1
    blast_reach: int = 128
    fragility: int = 0
    point_push: int = 0
    is_player: bool = False
    is_monster: bool = False
    is_aloof: bool = False
    is_pushable: bool = False
    slides: bool = False
    spawns_aloft: bool = False
    stays_weightless: bool = False
    gibs_hover: bool = False
    has_flat_blasts: bool = False
    ignores_monster_lines: bool = False
    never_retaliates: bool = False
    blames_killer: bool = False
    spares_shooter: bool = False
    carries_players: bool = False
    feels_wind: bool = False
    wades: bool = False
    infighting_group: int = 0  # In this and the next, 0 means no group.
    splash_group: int = 0
    projectile_group: str | None = None  # This names another kind or a patch's group, whose missiles do it no harm.
    drop: str | None = None
    states: Mapping[str, int] = field(default_factory=dict)  # The keys are those of `MobjInfo`, less "state".

    idle: tuple[int, ...] = ()  # These are the lengths of its idle states.
    walk: Cycle = ()
    pain: int = 0  # Its pain lasts so many tics.
    in_pain: Timeline = ()
    bleeding: Cycle = ()  # The first entry is not repeated.
    death: Timeline = ()
    gibbing: Timeline = ()

    @property
    def is_missile(self) -> bool:
        return bool(np.any(self.flags & MF_MISSILE))

    @property
    def can_walk(self) -> bool:
        return self.is_monster and bool(self.walk or self.states.get("see"))


def steps(*intervals: int) -> Cycle:
    return tuple((Action.Chase, tics) for tics in intervals)


def falls(tics: int) -> Timeline:
    return ((tics, Action.Fall),)


def vanishes(tics: int) -> Timeline:
    return ((tics, None),)


def blasts(tics: int) -> Timeline:
    return ((tics, Action.Explode),)


def body(number: int | None, radius: int, height: int, flags: int = 0, **facts: Any) -> KindFacts:
    return KindFacts(number, radius, height, flags=BODY | flags, **facts)


def player(radius: int, height: int, **facts: Any) -> KindFacts:
    flags = MF_DROPOFF | MF_PICKUP
    return body(
        1, radius, height, flags, health=100, pain_chance=255, reaction_time=0, is_player=True, slides=True, **facts
    )


def monster(number: int, radius: int, height: int, flags: int = 0, **facts: Any) -> KindFacts:
    return replace(body(number, radius, height, MF_COUNTKILL | flags, is_monster=True, idle=(10, 10), speed=8), **facts)


def missile(radius: int, height: int, **facts: Any) -> KindFacts:
    return KindFacts(None, radius, height, flags=MF_MISSILE | MF_NOBLOCKMAP | MF_NOGRAVITY | MF_DROPOFF, **facts)


def _plain_kind(entry: dict[str, Any], step_height: int) -> KindFacts:
    names = entry.get("flags", "").split()
    facts: dict[str, Any] = {fact: name in names for name, fact in _FACT_OF_FLAG.items()}
    flags = sum(getattr(flag_bits, f"MF_{name}") for name in names if name not in (*_FACT_OF_FLAG, "PASSMOBJ"))
    return KindFacts(
        **entry | {"flags": flags | MF_COUNTKILL * facts["is_monster"]},
        **facts,
        intflags=flag_bits.MIF_PASSMOBJ * ("PASSMOBJ" in names),
        step_height=KindFacts.step_height if "NOBLOOD" in names else step_height,
        death=((0, Action.UnknownDeath),),
    )


def plain_kinds(game: str, step_height: int = 24) -> dict[str, KindFacts]:
    """Reads the kinds of which only the size, mass, health and flags are known. A run in which one dies ends there."""
    entries = tomllib.loads(Path(__file__).with_name(f"{game}_things.toml").read_text("utf-8"))
    return {name: _plain_kind(entry, step_height) for name, entry in entries.items()}
