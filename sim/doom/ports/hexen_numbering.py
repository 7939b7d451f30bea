"""The sector types and specials of Hexen's numbering, with ZDoom's additions, which dsda-doom and Eternity share."""

from .doom import DOOM_SECTORS, UNSIMULATED, hurts
from .loading import Effects
from .raven import HERETIC_SECTORS, HEXEN_SECTORS

# ZDoom gives each sector type of Doom and Heretic a number that is 64 higher.
DOOM_TYPES = {special + 64: effects for special, effects in DOOM_SECTORS.items()}
LAVA = {82: hurts(5), 83: hurts(8), 85: hurts(4), 104: hurts(5)}
HAZARDS = dict.fromkeys((105, 115, 116, 196), UNSIMULATED)  # These are Strife's hazards, and healing.
ZDOOM_ICE: Effects = {"friction": 0xF900, "move_factor": 617, "has_friction": True}
STRIFE_CURRENT = 118

# Hexen's currents keep their numbers, and Heretic's follow them.
HERETIC_CURRENTS = {special + 205: HERETIC_SECTORS[special] for special in range(20, 40)}
RAVEN_CURRENTS = {special: HEXEN_SECTORS[special] for special in range(201, 225)} | HERETIC_CURRENTS

# These types only change lights, skies or the automap, or mark a secret or the steps of stairs.
HARMLESS_TYPES = (0, 1, 2, 3, 4, 9, 21, 24, 26, 27, 65, 66, 67, 72, 76, 77, 81, 87, 195, 197, 198, 199, 200)

# The specials are those of GZDoom's actionspecials.h, and Eternity's 300.
# These act only at load, or on what is seen and heard.
IDLE_SPECIALS = (
    *(0, 1, 5, 9, 15, 16, 48, 50, 51, 52, 53, 56, 57, 58, 79, 98, *range(100, 104), *range(109, 119), 121, 140, 156),
    *(157, 159, 160, 161, 170, 171, 174, *range(180, 191), *range(208, 214), *range(218, 226), 227, 232, 233, 234),
    *(277, 278, 281, 282, 283, 300, 301),
)
# These move or change the sectors that have their tag, or with no tag the sector behind them.
PLANE_SPECIALS = (
    *(*range(10, 15), *range(20, 26), 28, 29, 30, *range(35, 39), *range(40, 48), 54, *range(60, 70), *range(94, 98)),
    *(99, 104, 105, 106, 138, 168, 169, 172, *range(192, 204), 205, 206, 207, 214, 216, 228, 230, 231, 235, 236),
    *(*range(238, 243), 245, 246, 247, 249, *range(251, 270), 274, 275, 276, 279, 280, 284),
)
# A script can use these after the level has loaded. The first change only lights, sounds and pictures.
HARMLESS_IN_SCRIPTS = (
    *(0, 15, 52, 53, 56, *range(109, 118), 140, 157, 159, 170, 171, 180, *range(185, 190), 212, 213, 221, 222, 224),
    *(232, 233, 234, 277, 278),
)
SURFACE_SPECIALS = (218, 219, 220, 223)  # These set the wind, friction, current or conveyor of the tagged sectors.
# Hexen's P_ExecuteLineSpecial has these, beside some that are idle.
HEXENS_SPECIALS = (
    *(2, 3, 4, 6, 7, 8, *range(10, 14), *range(20, 33), 35, 36, *range(40, 47), *range(60, 76), *range(80, 84)),
    *(*range(90, 97), 120, *range(129, 139)),
)
# Every other number up to 284 builds stairs, teleports, acts on things or runs a script, except these.
_UNUSED = (108, 122, 123, 124, 126, *range(141, 150), 152, 153, 155, *range(162, 168))
KNOWN_SPECIALS = frozenset(range(285)).difference(_UNUSED).union(IDLE_SPECIALS)
