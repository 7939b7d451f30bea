"""`mobjsim list`."""

from typing import Annotated

import typer

from .options import Json
from .output import print_json, print_table


def command(
    port: Annotated[
        str | None, typer.Argument(metavar="PORT", help="Show this port's kinds, moves and options.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Show the bundled scenarios and the ports, or what one port has."""
    from ...scenarios import bundled
    from ...sim.model import Listing, spelt
    from ...sim.registry import MODELS, model_of

    if port is None:
        ports = [row for model in MODELS for row in model.describe_ports()]
        listings = [
            Listing("Scenarios", ("scenario", "shows"), list(bundled().items())),
            Listing("Ports", ("port", "complevel", "engine"), list(ports)),
        ]
    else:
        listings = model_of(port).describe(port)
    if as_json:
        print_json(
            {one.title.lower(): [dict(zip(one.header, row, strict=True)) for row in one.rows] for one in listings}
        )
        return
    for listing in listings:
        print_table(listing.header, ([*map(spelt, row)] for row in listing.rows), listing.title)
