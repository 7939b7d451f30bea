"""How `diff` and `verify` show where two sides diverge."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ...sim.errors import some_of
from .output import print_table, printable

if TYPE_CHECKING:
    from ..common.traces import Divergence

CONTEXT = 2  # tics on each side
DECIMALS = 5  # enough to tell any two 16.16 numbers apart


def settings_text(values: dict[str, Any]) -> str:
    from ...scenarios.axes import as_text

    return ", ".join(as_text(value) if key == "port" else f"{key} = {as_text(value)}" for key, value in values.items())


def _figures(values: list[Any]) -> list[str | None]:
    """Formats the sides' values, with more decimals if the usual ones would hide a difference."""
    rounded = [
        None if value is None else f"{value:.{DECIMALS}f}" if isinstance(value, float) else str(value)
        for value in values
    ]
    return rounded if len(set(rounded)) == len(set(values)) else [None if one is None else repr(one) for one in values]


def divergence_as_json(divergence: "Divergence", labels: Sequence[str]) -> dict[str, Any]:
    around = [
        {"tic": tic, "side": label, **state}
        for label, states in zip(labels, divergence.around, strict=True)
        for tic, state in states.items()
    ]
    found = {"tic": divergence.tic, "mobj": divergence.mobj, "field": divergence.fields[0], "fields": divergence.fields}
    return found | {"other_mobjs": divergence.other_mobjs, "around": sorted(around, key=lambda row: row["tic"])}


def print_divergence(divergence: "Divergence", labels: Sequence[str]) -> None:
    from ..common.traces import PRESENCE

    what = (
        f"whether {divergence.mobj} exists"
        if divergence.fields == [PRESENCE]
        else f"{some_of(divergence.fields)} of {divergence.mobj}"
    )
    also = f" In that tic they also differ on {some_of(divergence.other_mobjs)}." if divergence.other_mobjs else ""
    print(printable(f"{' and '.join(labels)} diverge at tic {divergence.tic}, on {what}.{also}\n"))
    fields = list(next(state for states in divergence.around for state in states.values()))
    rows = []
    for tic in sorted({tic for states in divergence.around for tic in states}):
        columns = [_figures([states.get(tic, {}).get(name) for states in divergence.around]) for name in fields]
        mark = "<" * (tic == divergence.tic)
        rows += [[tic, label, *figures, mark] for label, *figures in zip(labels, *columns, strict=True)]
    print_table(["tic", "side", *fields, ""], rows)
