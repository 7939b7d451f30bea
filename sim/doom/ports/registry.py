"""Every port of the Doom engine, by name and by complevel."""

from .doom_ports import BOOM, BOOM201, BOOM_LINEAGE, DOOM, MBF, MBF21, PRBOOM
from .game_ports import OTHER_GAMES
from .later_ports import LATER_PORTS

PORTS = {port.name: port for port in (DOOM, *OTHER_GAMES, *BOOM_LINEAGE, *LATER_PORTS)}

_ULTIMATE = DOOM.child(DOOM.name, "The Ultimate Doom, or Final Doom", {"souls_bounce_off_floors": True})
COMPLEVELS = {
    2: DOOM,
    3: _ULTIMATE,
    4: _ULTIMATE,
    8: BOOM201,
    9: BOOM,
    11: MBF.child(MBF.name, "MBF, as in dsda-doom at complevel 11", {"ice_steps_are_half_undone": True}),
    17: PRBOOM,
    21: MBF21,
}


BY_ALIAS = PORTS | {str(level): port for level, port in COMPLEVELS.items()}
