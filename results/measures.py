"""The mean of an outcome and its change, mostly as SQL, defined once so that tables and figures agree."""

from ..sim.model import CUT_SHORT

IS_CUT_SHORT = f"ending IN {CUT_SHORT!r}"  # The rows of format version 1 have no such column.

# Two doubles that differ by less than this differ only by rounding. The least step of an engine's angle is 8e-8
# degrees, and the cap is half a step of 16.16, so no change in fixed point is ever taken for rounding.
ABSOLUTE_ROUNDING, RELATIVE_ROUNDING, MOST_ROUNDING = 1e-9, 1e-11, 2**-17


def mean_of(outcome: str, value: str) -> str:
    """Angles are averaged as directions, so that 359 and 1 give 0. Directions that cancel have no mean."""
    if outcome != "angle":
        return f"avg({value}::DOUBLE)"
    north, east = (f"avg({function}(radians({value})))" for function in ("sin", "cos"))
    return f"""CASE WHEN min({value}) = max({value}) THEN min({value})
        WHEN abs({north}) + abs({east}) > {ABSOLUTE_ROUNDING}
        THEN round(degrees(atan2({north}, {east})) + 360, 9) % 360 END"""


def change_of(outcome: str, before: str, after: str, *, is_whole: bool = False) -> str:
    """Gives after minus before, or 0 if that is only rounding. An angle changes the shorter way round."""
    change = f"({after}::DOUBLE - {before}::DOUBLE)"
    if is_whole:
        return change
    if outcome == "angle":
        change = f"({change} - 360 * floor({change} / 360 + 0.5))"
    rounding = f"least({ABSOLUTE_ROUNDING} + {RELATIVE_ROUNDING} * abs({before}::DOUBLE), {MOST_ROUNDING})"
    return f"CASE WHEN {after} = {before} THEN 0 WHEN abs({change}) <= {rounding} THEN 0 ELSE {change} END"


def is_rounding(before: float, after: float) -> bool:
    """Says whether two values are equal but for rounding, by the rule of `change_of`."""
    return abs(after - before) <= min(ABSOLUTE_ROUNDING + RELATIVE_ROUNDING * abs(before), MOST_ROUNDING)
