"""The scenario format of the port `lomm`. Lengths are in metres, angles in degrees and times in tics."""

from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from ...batch.goal import Goal
from ...batch.values import MOST_MOBJS, MOST_TICS
from ...errors import listing
from ...schema import Section, check_crowd_layout
from .options import FASTEST, METRES, SPEED, ClassData, ClassName, Options, number, word
from .solids import FURTHEST, Solid

MOST_SOLIDS = 10_000
MOST_ENTRIES = 10_000  # Each is one player or a crowd.
# Each gait holds these keys.
GAITS = {
    "run": {"forward": 1},
    "walk": {"forward": 1, "walk": True},
    "crouch": {"forward": 1, "crouch": True},
    "crouch-walk": {"forward": 1, "crouch": True, "walk": True},
    "backpedal": {"forward": -1},
}
Tics = Annotated[int, Field(ge=0, le=MOST_TICS)]
Degrees = Annotated[float, Field(ge=-1e9, le=1e9)]


class Floor(Section):
    """An endless level floor."""

    z: float = number(0.0, -FURTHEST, FURTHEST, METRES, "Its height")

    @model_validator(mode="before")
    @classmethod
    def _has_only_a_height(cls, given: Any) -> Any:
        for key in sorted(given.keys() - {"z"}) if isinstance(given, dict) else ():
            raise ValueError(key, "port lomm has no friction or pushes. Its floor takes only z.")
        return given


class Map(Section):
    """A triangle mesh."""

    obj: str = Field(description="A Wavefront OBJ file, from the scenario's folder")
    up: Annotated[str, word("axis", "y", "z")] = Field(description="The file's axis that points up: y or z")
    scale: float = number(..., 1e-6, 1e6, "metres per unit", "The metres in one of the file's units")


class Step(Section):
    tics: Tics
    move: Annotated[str, word("move", *GAITS)] | None = Field(None, description=listing(GAITS, "or"))
    forward: float | None = number(None, -1, 1, "", "The forward key, or the back key if negative")
    side: float = number(0.0, -1, 1, "", "The right key, or the left key if negative")
    turn: float = number(0.0, -180, 180, "degrees per tic", "Anticlockwise")
    jump: bool = Field(False, description="Hold the jump key")


class Area(Section):
    """A rectangle round the crowd's position."""

    width: float = number(..., 0, FURTHEST, METRES, "From west to east")
    depth: float = number(..., 0, FURTHEST, METRES, "From south to north")


class PlayerEntry(Section):
    kind: Annotated[str, word("kind", "player")]
    player_class: ClassName | None = Field(None, alias="class")
    x: float = number(0.0, -FURTHEST, FURTHEST, METRES, "East of the origin")
    y: float = number(0.0, -FURTHEST, FURTHEST, METRES, "North of the origin")
    z: float | None = number(None, -FURTHEST, FURTHEST, METRES, "Of its feet. By default, the lowest place with room")
    angle: Degrees = Field(0.0, json_schema_extra={"unit": "degrees"})
    momx: float = number(0.0, -FASTEST, FASTEST, SPEED, "To the east")
    momy: float = number(0.0, -FASTEST, FASTEST, SPEED, "To the north")
    momz: float = number(0.0, -FASTEST, FASTEST, SPEED, "Upwards")
    health: float = number(100.0, -1e9, 1e9, "hit points", "At 0 or less it is dead")
    input: list[Step] = Field(default_factory=list)
    count: int | None = number(None, 1, MOST_MOBJS, "", "Makes a crowd, which is centred on x and y")
    spacing: float | None = number(None, 0, FURTHEST, METRES, "Between its members' centres. Four radii by default")
    columns: int | None = number(None, 1, MOST_MOBJS, "", "How many stand in each row. Enough for a square by default")
    scatter: Area | None = None

    @model_validator(mode="after")
    def _has_one_layout(self) -> Self:
        check_crowd_layout(self)
        return self


class Settings(Section):
    port: Any
    tics: Tics
    seed: Annotated[int, Field(ge=0, le=2**62)] = 0
    random: Annotated[int, Field(ge=0, le=255)] | None = None
    options: Options = Field(default_factory=lambda: Options.model_validate({}))
    classes: dict[ClassName, ClassData] = Field(default_factory=dict)
    floor: Floor | None = None
    map: Map | None = None
    solids: Annotated[dict[str, Solid], Field(max_length=MOST_SOLIDS)] = Field(default_factory=dict)
    mobjs: Annotated[dict[str, PlayerEntry], Field(max_length=MOST_ENTRIES)] = Field(default_factory=dict)
    goal: Goal | None = None
    sweep: None = None  # It is taken out before validation, and is here so that a misspelling of it is recognised.

    @model_validator(mode="after")
    def _has_mobjs(self) -> Self:
        if not self.mobjs:
            raise ValueError("mobjs", 'there are none. Add one, such as [mobjs.runner] with kind = "player".')
        if sum(solid.steps or 1 for solid in self.solids.values()) > MOST_SOLIDS:
            raise ValueError("solids", f"each step counts as a solid, and the limit is {MOST_SOLIDS:,}.")
        return self
