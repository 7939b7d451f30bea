"""`[goal]`: a box whose reaching is timed."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from ..schema import Section

UNBOUNDED = 1e13
Edge = Annotated[float, Field(ge=-UNBOUNDED, le=UNBOUNDED)]


class Goal(Section):
    """Its edges belong to it. A side that is left out is open."""

    west: Edge = -UNBOUNDED
    east: Edge = UNBOUNDED
    south: Edge = -UNBOUNDED
    north: Edge = UNBOUNDED
    low: Edge = -UNBOUNDED
    high: Edge = UNBOUNDED

    @property
    def edges(self) -> tuple[float, ...]:
        return self.west, self.east, self.south, self.north, self.low, self.high

    @model_validator(mode="after")
    def _is_not_inside_out(self) -> Self:
        for least, most in ("west", "east"), ("south", "north"), ("low", "high"):
            if getattr(self, least) > getattr(self, most):
                raise ValueError(least, f"it should not be greater than {most}.")
        return self
