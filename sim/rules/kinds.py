"""How a kind of mobj is written down, in map units and tics."""

from dataclasses import dataclass

from .records import Action

# When, counted from death or explosion, each action happens.
Timeline = tuple[tuple[int, Action], ...]


@dataclass(frozen=True)
class KindFacts:
    """The fields that `records.Kind` shares with this have the same meaning."""

    number: int | None  # in a map's THINGS
    radius: float
    height: float
    mass: int = 100
    health: int = 1000
    speed: int = 0
    damage: int = 0
    pain_chance: int = 0
    blast_power: int = 0
    point_push: int = 0
    is_solid: bool = False
    is_shootable: bool = False
    is_item: bool = False
    is_missile: bool = False
    is_player: bool = False
    floats: bool = False
    is_weightless: bool = False
    drops_off: bool = False
    hangs: bool = False
    stays_weightless: bool = False
    ignores_blasts: bool = False
    is_never_blamed: bool = False
    species: str | None = None  # if not its own
    drop: str | None = None
    idle: tuple[int, ...] = ()  # the lengths of its idle frames
    steps: tuple[int, ...] = ()  # the tics after each step of its walking cycle
    alert: int = 0  # tics before the first step, unless it comes out of pain
    pain: int = 0  # tics
    death: Timeline = ()
    gibbing: Timeline | None = None


def falls(tics: int) -> Timeline:
    return ((tics, Action.FALL),)


def vanishes(tics: int) -> Timeline:
    return ((tics, Action.VANISH),)


def blasts(tics: int) -> Timeline:
    return ((tics, Action.BLAST),)
