"""All that code outside `sim` may use of the Doom model, beyond the interface in `sim.model`.

Scenarios, results and the general runners treat every model alike. Only work that is about Doom's own ports, maps or
demos comes here.
"""

from .fixed import FRACUNIT, FULL_TURN, binary_angle
from .formats.lmp import COMMAND, FORMATS, Demo, demo_bytes, format_for, read_demo
from .level.outlines import outline_of, rim_of
from .model import port_named
from .ports.options import OPTIONS
from .ports.port import Port
from .ports.registry import COMPLEVELS, PORTS
from .setup.maps import Map, contents_of
from .setup.player_input import DemoInput, Step, steps_of
from .setup.settings import Settings

__all__ = [
    "COMMAND",
    "COMPLEVELS",
    "FORMATS",
    "FRACUNIT",
    "FULL_TURN",
    "OPTIONS",
    "PORTS",
    "Demo",
    "DemoInput",
    "Map",
    "Port",
    "Settings",
    "Step",
    "binary_angle",
    "contents_of",
    "demo_bytes",
    "format_for",
    "outline_of",
    "port_named",
    "read_demo",
    "rim_of",
    "steps_of",
]
