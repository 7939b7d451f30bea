"""All that code outside `sim` may use of the Doom model, beyond the interface in `sim.model`.

Scenarios, results and the general runners treat every model alike. Only work that is about Doom's own ports, maps or
demos comes here.
"""

from .fixed import FRACUNIT, FULL_TURN, binary_angle
from .formats.binary_maps import HEXEN_THING, LINEDEF, NO_SIDE, SECTOR, SIDEDEF, THING, VERTEX
from .formats.lmp import COMMAND, FORMATS, Demo, demo_bytes, format_for, header_bytes, read_demo, with_idle_tics
from .formats.load_order import read_files
from .formats.lumps import MapLumps
from .formats.nodes import NODE, SEG, SUBSECTOR, SUBSECTOR_BIT
from .formats.things import HEXEN_CLASS_SHIFT, HEXEN_SINGLE_PLAYER, PLAYER_START
from .formats.things import THING as MAP_THING
from .formats.wad import read_map
from .game.playthrough import LoadedMaps, PlayedLevel, Playthrough, prepare_game
from .level.blockmap_builder import BLOCK
from .level.control_lines import FRICTION_BIT
from .model import port_named
from .ports.options import OPTIONS
from .ports.port import Port
from .ports.registry import COMPLEVELS, PORTS
from .ports.rules import GRAVITY_SCALE
from .queries import (
    FRICTION_LINE,
    ThingNumbers,
    floor_as_sector,
    friction_of_lines,
    has_doom_format,
    has_friction_lines,
    thing_numbers,
    things_of_map,
)
from .setup.maps import USUAL_SKILL, Map, contents_of
from .setup.player_input import DemoInput, Step, buttons_of_step, steps_of
from .setup.settings import Floor, MobjEntry, Settings
from .state.checksum import CHECKSUM
from .state.player import BT_ATTACK, BT_USE
from .survey.dolls import Doll, DollSurvey
from .survey.lints import ControlLines, Flag
from .survey.places import Place, SpecialLine, places_of, special_lines
from .survey.port_sectors import PortSectors, better_game, read_as, reference_among
from .survey.sector_effects import ALL_TICS, RUNNER, Effect, sector_effects

__all__ = [
    "ALL_TICS",
    "BLOCK",
    "BT_ATTACK",
    "BT_USE",
    "CHECKSUM",
    "COMMAND",
    "COMPLEVELS",
    "FORMATS",
    "FRACUNIT",
    "FRICTION_BIT",
    "FRICTION_LINE",
    "FULL_TURN",
    "GRAVITY_SCALE",
    "HEXEN_CLASS_SHIFT",
    "HEXEN_SINGLE_PLAYER",
    "HEXEN_THING",
    "LINEDEF",
    "MAP_THING",
    "NODE",
    "NO_SIDE",
    "OPTIONS",
    "PLAYER_START",
    "PORTS",
    "RUNNER",
    "SECTOR",
    "SEG",
    "SIDEDEF",
    "SUBSECTOR",
    "SUBSECTOR_BIT",
    "THING",
    "USUAL_SKILL",
    "VERTEX",
    "ControlLines",
    "Demo",
    "DemoInput",
    "Doll",
    "DollSurvey",
    "Effect",
    "Flag",
    "Floor",
    "LoadedMaps",
    "Map",
    "MapLumps",
    "MobjEntry",
    "Place",
    "PlayedLevel",
    "Playthrough",
    "Port",
    "PortSectors",
    "Settings",
    "SpecialLine",
    "Step",
    "ThingNumbers",
    "better_game",
    "binary_angle",
    "buttons_of_step",
    "contents_of",
    "demo_bytes",
    "floor_as_sector",
    "format_for",
    "friction_of_lines",
    "has_doom_format",
    "has_friction_lines",
    "header_bytes",
    "places_of",
    "port_named",
    "prepare_game",
    "read_as",
    "read_demo",
    "read_files",
    "read_map",
    "reference_among",
    "sector_effects",
    "special_lines",
    "steps_of",
    "thing_numbers",
    "things_of_map",
    "with_idle_tics",
]
