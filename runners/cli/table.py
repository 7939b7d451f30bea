"""`mobjsim table`."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from .options import Json, PortOptions, names_in, only_options, overrides_in, ports_named
from .output import print_json, print_table, say_caveats, slide_text

if TYPE_CHECKING:
    from ..inspect.friction_table import LineEffect


def _line_figures(effect: "LineEffect") -> tuple[str, ...]:
    return f"{effect.friction:#x}", str(effect.move_factor), f"{effect.top_speed:.2f}", slide_text(effect.slide)


def _by_ports(columns: "Iterable[list[LineEffect]]") -> dict[str, tuple[tuple[str, ...], ...]]:
    """Ports whose figures are all the same go together."""
    ports = defaultdict(list)
    for effects in columns:
        ports[tuple(map(_line_figures, effects))].append(effects[0].port)
    return {", ".join(names): figures for figures, names in ports.items()}


def command(
    lengths: Annotated[str, typer.Option(metavar="A,B|FROM:TO", help="The lengths of the friction line.")] = "1:255",
    ports: Annotated[
        list[str] | None, typer.Option(metavar="A,B", help="Only these ports. [default: all with friction lines]")
    ] = None,
    assignments: PortOptions = None,
    markdown: Annotated[
        bool, typer.Option("--markdown", help="Print a column for each port, as the manual has.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Show the friction, move factor, top speed and slide for each friction line length in each port."""
    from ...sim.errors import InputError, choices
    from ..inspect.friction_table import line_effects, ports_with_friction_lines

    able = ports_with_friction_lines()
    names = names_in(ports) or able
    if unable := [port.name for port in ports_named(names) if port.name not in able]:
        raise InputError(f"--ports: {unable[0]} has no friction lines. {choices(able)}")
    if markdown and as_json:
        raise InputError("give either --markdown or --json, not both.")
    overrides = overrides_in([f"floor.length={lengths}"]) | only_options(assignments)
    columns = [line_effects(name, overrides, lenient=len(names) > 1) for name in names]
    for first, *_ in columns:
        if first.ignored:
            say_caveats([f"Port {first.port} ignores {first.ignored}."])
    if as_json:
        print_json([asdict(effect) for effects in columns for effect in effects])
    elif markdown:
        groups = _by_ports(columns)
        print(f"| Length | {' | '.join(groups)} |", f"|{'---|' * (len(groups) + 1)}", sep="\n")
        for effect, *figures in zip(columns[0], *groups.values(), strict=True):
            print(f"| {effect.length} | {' | '.join(map(', '.join, figures))} |")
    else:
        rows = [
            [effects[0].length, group, *figures[0]]
            for effects in zip(*columns, strict=True)
            for group, figures in _by_ports([effect] for effect in effects).items()
        ]
        print_table(["length", "ports", "friction", "move_factor", "top_speed", "slide"], rows)
