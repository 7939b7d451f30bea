"""Every port of the Doom engine, by name and by complevel."""

from .doom_ports import BOOM, BOOM201, DOOM, MBF, MBF21, PRBOOM
from .game_ports import HERETIC, HEXEN, STRIFE
from .later_ports import DOOMSDAY, ETERNITY, ETERNITY_HERETIC, LEGACY, ZDOOM

_GAMES = DOOM, HERETIC, HEXEN, STRIFE
_SOURCE_PORTS = BOOM201, BOOM, MBF, PRBOOM, MBF21, ETERNITY, ETERNITY_HERETIC, LEGACY, ZDOOM, DOOMSDAY
PORTS = {port.name: port for port in (*_GAMES, *_SOURCE_PORTS)}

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
