"""The scenario format of the Doom engine's ports. Lengths are in map units, angles in degrees and times in tics."""

import re
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, field_validator, model_validator

from ...batch.goal import Goal
from ...batch.values import MOST_MOBJS
from ...errors import brief, listing, unknown
from ...schema import Section, check_crowd_layout, one_of
from ..fixed import FRACUNIT
from ..ports.options import LARGEST_FRACTION, OPTIONS
from .maps import MAP_LIMIT, LineLength, Map, Vector
from .player_input import Input, Tics, Weapon
from .xg.settings import Xg

MOST_EVENTS = 100_000
ENDLESS_LIMIT = 1_000_000_000
_NUMBER_OR_SWITCH = re.compile(r"[-+]?\d+(\.\d+)?|true|false")

# These are the keys that each op needs, and those that it may also have.
EVENT_KEYS = {
    "angle": ({"mobj", "value"}, set()),
    "z": ({"mobj", "value"}, set()),
    "health": ({"mobj", "value"}, set()),
    "mom": ({"mobj"}, {"x", "y", "z"}),
    "damage": ({"mobj", "amount"}, {"from"}),
    "missile": ({"mobj", "kind", "from", "target"}, set()),
    "charge": ({"mobj", "target"}, set()),
    "walk": ({"mobj", "direction"}, set()),
    "chase": ({"mobj", "target"}, set()),
    "fly": ({"mobj"}, set()),
    "option": ({"name", "value"}, set()),
    "sector_friction": ({"tag", "amount"}, set()),
    "trigger": ({"line"}, set()),
    "set_sector": ({"tag"}, {"floor", "ceiling"}),
}
KEYS = ("blue_card", "yellow_card", "red_card", "blue_skull", "yellow_skull", "red_skull")  # These are card_t.
INVENTORY_KEYS = ("weapons", "ammo", "armor", "keys", "god")
DIRECTIONS = ("east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east")


def _friction(value: float) -> float:
    if value > LARGEST_FRACTION and value != int(value):
        raise ValueError(f"it should be a fraction up to {LARGEST_FRACTION}, or a whole number such as 0xe800.")
    return value


def _direction(given: Any) -> Any:
    return DIRECTIONS.index(one_of("direction", DIRECTIONS)(given)) if isinstance(given, str) else given


Position = Annotated[float, Field(ge=-ENDLESS_LIMIT, le=ENDLESS_LIMIT)]
Length = Annotated[float, Field(ge=-MAP_LIMIT, le=MAP_LIMIT)]
Degrees = Annotated[float, Field(ge=-1e9, le=1e9)]
Health = Annotated[int, Field(ge=-1_000_000_000, le=1_000_000_000)]
Amount = Annotated[int, Field(ge=0, le=1_000_000)]
Index = Annotated[int, Field(ge=0, lt=2**31)]
Tag = Annotated[int, Field(ge=-(2**31), lt=2**31)]
Name = Annotated[str, BeforeValidator(lambda name: name.lower() if isinstance(name, str) else name)]


def option_value(name: str, given: Any) -> float:
    """Raises ValueError for an option that no port has, or a value that it cannot take."""
    if name not in OPTIONS:
        raise ValueError(unknown("option", name, OPTIONS))
    option = OPTIONS[name]
    value = option.words.get(str(given).lower(), given)
    is_in_range = isinstance(value, int | float) and (option.low <= value <= option.high or value in option.further)
    if not is_in_range or (option.is_whole and value != int(value)):
        number = "a whole number" if option.is_whole else "a number"
        wanted = "true or false" if option.is_switch else f"{number} from {option.low} to {option.high}"
        words = [*(["true", "false"] if option.is_switch else []), *map(repr, option.words)]
        wanted = listing(words, "or") if option.words else wanted
        advice = " Write it without quotes." if isinstance(given, str) and _NUMBER_OR_SWITCH.fullmatch(given) else ""
        raise ValueError(f"it should be {wanted}, not {brief(given)}.{advice}")
    if option.further and isinstance(value, bool):
        return value
    return int(value) if option.is_whole else float(value)


class Floor(Section):
    length: LineLength | None = None
    surface: Annotated[str, BeforeValidator(one_of("surface", ("normal", "ice", "mud")))] | None = None
    friction: Annotated[float, Field(ge=0, le=LARGEST_FRACTION * FRACUNIT), AfterValidator(_friction)] | None = None
    move_factor: Annotated[int, Field(ge=-FRACUNIT, le=FRACUNIT)] | None = None
    type: Annotated[int, Field(ge=0, le=0xFFFF)] | None = None
    conveyor: Vector | None = None
    wind: Vector | None = None
    current: Vector | None = None

    @model_validator(mode="after")
    def _has_one_surface(self) -> Self:
        given = [key for key in ("length", "surface", "friction") if getattr(self, key) is not None]
        if len(given) > 1:
            raise ValueError(f"it has {listing(given)}. Give only one of them.")
        return self


class KindChanges(Section):
    like: Name | None = None
    number: Annotated[int, Field(ge=1, le=MAP_LIMIT)] | None = None
    radius: Annotated[float, Field(ge=1, le=1024)] | None = None
    height: Annotated[float, Field(ge=1, le=4096)] | None = None
    mass: Annotated[int, Field(ge=1, le=2**31 - 1)] | None = None
    health: Annotated[Health, Field(ge=1)] | None = None
    speed: Annotated[int, Field(ge=0, le=1024)] | None = None
    damage: Annotated[int, Field(ge=0, le=100_000)] | None = None
    pain_chance: Annotated[int, Field(ge=0, le=256)] | None = None
    is_solid: bool | None = Field(None, alias="solid")
    is_shootable: bool | None = Field(None, alias="shootable")
    floats: bool | None = Field(None, alias="float")
    is_weightless: bool | None = Field(None, alias="no_gravity")
    drops_off: bool | None = Field(None, alias="dropoff")


class Area(Section):
    """A rectangle round the crowd's position, or all the sectors that have a tag."""

    width: Annotated[int, Field(ge=0, le=10_000_000)] | None = None
    depth: Annotated[int, Field(ge=0, le=10_000_000)] | None = None
    tag: Tag | None = None

    @model_validator(mode="after")
    def _is_of_one_sort(self) -> Self:
        for key in "width", "depth":
            if self.tag is None and getattr(self, key) is None:
                raise ValueError(key, "it is missing. Give width and depth, or a tag.")
            if self.tag is not None and getattr(self, key) is not None:
                raise ValueError(key, "give either width and depth or a tag, not both.")
        return self


class MapGoal(Goal):
    """A box, or one of three goals that only a map has. Lines and sectors are given by their indices."""

    line: Index | None = None
    sector: Index | None = None
    exit: bool | None = None

    @property
    def is_box(self) -> bool:
        return self.line is None and self.sector is None and self.exit is None

    @model_validator(mode="after")
    def _is_of_one_sort(self) -> Self:
        given = [key for key in type(self).model_fields if key in self.model_fields_set]
        if not self.is_box and len(given) > 1:
            raise ValueError(
                given[-1], f"a goal is a box, a line, a sector or the exit, and this has {listing(given)}."
            )
        return self


class Ammo(Section):
    """The fields are in the order of the engine's ammotype_t. What is left out is as a new player has it."""

    bullets: Amount | None = None
    shells: Amount | None = None
    cells: Amount | None = None
    rockets: Amount | None = None


class MobjEntry(Section):
    kind: Name
    sector: Index | None = None  # It starts in the middle of this sector.
    x: Position | None = None
    y: Position | None = None
    z: Length | None = None
    angle: Degrees | None = None
    momx: Length | None = None
    momy: Length | None = None
    momz: Length | None = None
    health: Health | None = None
    input: Input = Field(default_factory=list)
    weapons: list[Weapon] | None = None  # It has these beside the fist and the pistol, and holds the first.
    ammo: Ammo | None = None
    armor: Amount | None = None  # Above 100 points it is blue armour.
    keys: list[Annotated[str, BeforeValidator(one_of("key", KEYS))]] | None = None
    god: bool | None = None
    count: Annotated[int, Field(ge=1, le=MOST_MOBJS)] | None = None
    spacing: Annotated[Length, Field(gt=0)] | None = None
    columns: Annotated[int, Field(ge=1, le=MOST_MOBJS)] | None = None
    scatter: Area | None = None

    @model_validator(mode="after")
    def _has_one_layout(self) -> Self:
        check_crowd_layout(self)
        has_tag = self.scatter is not None and self.scatter.tag is not None
        for key in "x", "y", "sector":
            if getattr(self, key) is not None and (has_tag or (key != "sector" and self.sector is not None)):
                raise ValueError(key, f"{'scatter.tag' if has_tag else 'sector'} gives the position already.")
        return self


class EventEntry(Section):
    tic: Tics = 0
    every: Annotated[Tics, Field(ge=1)] | None = None
    times: Tics | None = None
    op: Annotated[str, BeforeValidator(one_of("op", EVENT_KEYS))]
    mobj: str | None = None
    source: str | None = Field(None, alias="from")
    target: str | None = None
    tag: Tag | None = None
    line: Index | None = None
    floor: Length | None = None
    ceiling: Length | None = None
    kind: Name | None = None
    name: Name | None = None
    value: Any = None
    amount: Annotated[Health, Field(ge=0)] | None = None
    direction: (
        Annotated[int, Field(ge=0, le=7), BeforeValidator(_direction, json_schema_input_type=int | str)] | None
    ) = None
    x: Length | None = None
    y: Length | None = None
    z: Length | None = None

    @model_validator(mode="after")
    def _suits_its_op(self) -> Self:
        needed, optional = EVENT_KEYS[self.op]
        given = {"from" if key == "source" else key for key in self.model_fields_set} - {"tic", "every", "times", "op"}
        for key in sorted(given - needed - optional):
            raise ValueError(key, f"op {self.op!r} has no such key. It takes {listing(sorted(needed | optional))}.")
        for key in sorted(needed - given):
            raise ValueError(key, f"it is missing, and op {self.op!r} needs it.")
        if self.op == "set_sector" and self.floor is None and self.ceiling is None:
            raise ValueError("op", "set_sector needs a floor, a ceiling or both.")
        if self.times is not None and self.every is None:
            raise ValueError("times", "give every too: the tics from one time to the next.")
        if "value" in needed:
            try:
                self.value = option_value(self.name, self.value) if self.name else self._checked_value()
            except ValueError as error:
                raise ValueError("name" if self.name and self.name not in OPTIONS else "value", *error.args) from None
        return self

    def _checked_value(self) -> float:
        limit = MAP_LIMIT if self.op == "z" else ENDLESS_LIMIT
        is_number = isinstance(self.value, int | float) and abs(self.value) <= limit
        if not is_number or (self.op == "health" and self.value != int(self.value)):
            number = "a whole number" if self.op == "health" else "a number"
            raise ValueError(f"it should be {number} from -{limit} to {limit}, not {brief(self.value)}.")
        return int(self.value) if self.op == "health" else float(self.value)


class Settings(Section):
    port: Any
    tics: Tics
    game: bool | None = None
    seed: Annotated[int, Field(ge=0, le=2**62)] = 0
    random: Annotated[int, Field(ge=0, le=255)] | None = None
    options: dict[str, Any] = Field(default_factory=dict)
    floor: Floor | None = None
    map: Map | None = None
    xg: Xg | None = None
    goal: MapGoal | None = None
    kinds: dict[Name, KindChanges] = Field(default_factory=dict)
    mobjs: dict[str, MobjEntry] = Field(default_factory=dict)
    events: Annotated[list[EventEntry], Field(max_length=MOST_EVENTS)] = Field(default_factory=list)
    sweep: None = None  # The sweep is taken out before validation. This lets a misspelling of it be recognised.

    @property
    def has_monsters(self) -> bool:
        """Says whether the map's own monsters spawn."""
        if not self.map or self.map.things is False:
            return False
        return bool(self.map.things or self.game) if self.map.monsters is None else self.map.monsters

    @field_validator("options")
    @classmethod
    def _check_options(cls, options: dict[str, Any]) -> dict[str, Any]:
        checked = {}
        for name, value in options.items():
            try:
                checked[name] = option_value(name, value)
            except ValueError as error:
                raise ValueError(name, *error.args) from None
        return checked

    @model_validator(mode="after")
    def _has_one_level_and_mobjs(self) -> Self:
        if self.floor and self.map:
            raise ValueError("floor", "a scenario has either [floor] or [map], not both. On a map, use map.lengths.")
        if not self.mobjs and not (self.map and (self.map.things or self.game)):
            raise ValueError("mobjs", 'there are none. Add one, such as [mobjs.runner] with kind = "player".')
        return self
