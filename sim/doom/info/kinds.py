"""How a kind of mobj is written down, in map units and tics."""

from dataclasses import dataclass, replace
from typing import Any

from ..ports.rules import Action

Timeline = tuple[tuple[int, Action], ...]  # when each action happens, counted from death, explosion or pain
Cycle = tuple[tuple[Action, int], ...]  # each action, and the tics that follow it


@dataclass(frozen=True)
class KindFacts:
    """The fields that `records.Kind` shares with this have the same meaning."""

    number: int | None  # in a map's THINGS
    radius: float
    height: float
    step_height: float = 24
    mass: int = 100
    health: int = 1000
    speed: int = 0
    charge_speed: int = 20
    damage: int = 0
    pain_chance: int = 0
    blast_power: int = 0
    blast_dice: int = 1
    blast_reach: int = 128
    fragility: int = 0
    point_push: int = 0
    is_solid: bool = False
    is_shootable: bool = False
    is_item: bool = False
    is_missile: bool = False
    is_player: bool = False
    is_monster: bool = False
    counts_as_kill: bool = False
    is_passer: bool = False
    is_aloof: bool = False
    is_pushable: bool = False
    floats: bool = False
    is_weightless: bool = False
    drops_off: bool = False
    slides: bool = False
    hangs: bool = False
    spawns_aloft: bool = False
    stays_weightless: bool = False
    gibs_hover: bool = False
    has_flat_blasts: bool = False
    ignores_blasts: bool = False
    ignores_monster_lines: bool = False
    is_never_blamed: bool = False
    never_retaliates: bool = False
    blames_killer: bool = False
    spares_shooter: bool = False
    carries_players: bool = False
    feels_wind: bool = False
    wades: bool = False
    species: str | None = None  # if not its own
    drop: str | None = None
    idle: tuple[int, ...] = ()  # the lengths of its idle frames
    walk: Cycle = ()
    alert: int = 0  # tics before the first step, unless it comes out of pain
    pain: int = 0  # tics
    in_pain: Timeline = ()
    bleeding: Cycle = ()  # its first entry is not repeated
    death: Timeline = ()
    gibbing: Timeline | None = None


def steps(*intervals: int) -> Cycle:
    return tuple((Action.CHASE, tics) for tics in intervals)


def falls(tics: int) -> Timeline:
    return ((tics, Action.FALL),)


def vanishes(tics: int) -> Timeline:
    return ((tics, Action.VANISH),)


def blasts(tics: int) -> Timeline:
    return ((tics, Action.BLAST),)


def body(number: int | None, radius: int, height: int, **facts: Any) -> KindFacts:
    return KindFacts(number, radius, height, is_solid=True, is_shootable=True, **facts)


def player(radius: int, height: int, **facts: Any) -> KindFacts:
    return body(1, radius, height, health=100, pain_chance=255, is_player=True, drops_off=True, slides=True, **facts)


def monster(number: int, radius: int, height: int, **facts: Any) -> KindFacts:
    return replace(body(number, radius, height, is_monster=True, counts_as_kill=True, idle=(10, 10), speed=8), **facts)


def floater(number: int, radius: int, height: int, **facts: Any) -> KindFacts:
    return monster(number, radius, height, floats=True, is_weightless=True, **facts)


def missile(radius: int, height: int, **facts: Any) -> KindFacts:
    return KindFacts(None, radius, height, is_missile=True, is_weightless=True, drops_off=True, **facts)
