"""Every port of the Doom engine, by name and by complevel."""

from .boom import BOOM, BOOM201
from .doom import DOOM, FINAL_DOOM, ULTIMATE_DOOM
from .doomsday import DOOMSDAY
from .eternity import ETERNITY, ETERNITY_HERETIC
from .game_options import with_game_options
from .legacy import LEGACY
from .mbf import DSDA_MBF, MBF, MBF21, PRBOOM
from .raven import HERETIC, HEXEN
from .strife import STRIFE
from .zdoom import ZDOOM

_GAMES = DOOM, HERETIC, HEXEN, STRIFE
_SOURCE_PORTS = BOOM201, BOOM, MBF, PRBOOM, MBF21, ETERNITY, ETERNITY_HERETIC, LEGACY, ZDOOM, DOOMSDAY

PORTS = {port.name: with_game_options(port) for port in (*_GAMES, *_SOURCE_PORTS)}
_BY_COMPLEVEL = {2: DOOM, 3: ULTIMATE_DOOM, 4: FINAL_DOOM, 8: BOOM201, 9: BOOM, 11: DSDA_MBF, 17: PRBOOM, 21: MBF21}
COMPLEVELS = {level: with_game_options(port) for level, port in _BY_COMPLEVEL.items()}
BY_ALIAS = PORTS | {str(level): port for level, port in COMPLEVELS.items()}
