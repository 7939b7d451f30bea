"""Maps whose keys, specials and definitions move the player, for the engines and for mobjsim alike."""

import json
import zlib

from support import DATA
from udmf_maps import udmf_wad

# These are summaries of the player's path in dsda-doom 0.29.4 (for mbf21) and in ViZDoom 1.3.3 (for zdoom).
ENGINE_PATHS = json.loads((DATA / "editors" / "engine-paths.json").read_text("utf-8"))
FRICTION, PUSH = 0x800, 0x1000
TAGGED = {"id": 1}
STEPS = [
    {"tics": 20},
    {"tics": 40, "forward": 50},
    {"tics": 1, "turn": 10240},
    {"tics": 70, "forward": 50, "side": 24},
    {"tics": 40},
]
JUMPING = [{"tics": 20}, {"tics": 1, "jump": True}, {"tics": 12, "forward": 50}]
LEDGE = {"heightfloor": 400, "width": 700}
BELT = {"special": 223, "arg0": 1, "arg2": 2, "arg3": 192, "arg4": 120}
USES_MAPINFO = {"DSDAPREF": "use_mapinfo\n"}


def control(special, *arguments, **keys):
    return {"special": special, **{f"arg{index}": value for index, value in enumerate(arguments)}, **keys}


def definition(keys):
    return f'map MAP01 "Test" {{ {keys} }}\n'


# Each case has its rooms, and may have control lines, things and further lumps.
IN_BOTH = {
    "plain": {},
    "friction line": {"rooms": [TAGGED | {"special": FRICTION}], "controls": [control(219, 1, 160)]},
    "friction by length": {"rooms": [TAGGED | {"special": FRICTION}], "controls": [control(219, 1, dx=70)]},
    "friction without its bit": {"rooms": [TAGGED], "controls": [control(219, 1, 160)]},
    "moreids": {"rooms": [{"id": 9, "moreids": "7 1", "special": FRICTION}], "controls": [control(219, 1, 160)]},
    "type 79": {"rooms": [{"special": 79}]},
    "conveyor": {"rooms": [TAGGED], "controls": [BELT]},
    "slow conveyor": {"rooms": [TAGGED], "controls": [control(223, 1, 0, 1, 131, 128)]},
    "conveyor along a line": {"rooms": [TAGGED], "controls": [control(223, 1, 4, 1, dx=40, dy=-24)]},
    "copied conveyor": {"rooms": [{"width": 640}, {"door": control(58, 1, 4)}, TAGGED], "controls": [BELT]},
    "copy of its own conveyor": {"rooms": [{"width": 640}, TAGGED | {"door": control(58, 1, 4)}], "controls": [BELT]},
    "wind": {"rooms": [TAGGED | {"special": PUSH}], "controls": [control(218, 1, 50, 40)]},
    "current": {"rooms": [TAGGED | {"special": PUSH}], "controls": [control(220, 1, 0, 0, 1, dx=-9, dy=30)]},
    "point pusher": {
        "rooms": [TAGGED | {"special": PUSH}],
        "controls": [control(227, 1, 0, 200)],
        "things": [{"type": 5001, "x": 100, "y": 60}],
    },
    "Heretic's wind": {"rooms": [{"special": 44}]},
    "Hexen's current": {"rooms": [{"special": 217}]},
    "Heretic's current": {"rooms": [{"special": 236}]},
    "Strife's current": {"rooms": [{"special": 118, "id": 134}]},
    "flowing lava": {"rooms": [{"special": 84}]},
    "gravity key": {"rooms": [LEDGE, {"gravity": 0.3}]},
    "gravity line": {"rooms": [LEDGE, TAGGED], "controls": [control(190, 1, 0, dx=37)]},
    "blockplayers": {"rooms": [{"width": 700}, {"door": {"blockplayers": True}}]},
    "blockeverything": {"rooms": [{"width": 700}, {"door": {"blockeverything": True}}]},
    "pillar": {"rooms": [{"heightfloor": 40, "width": 600}, {}], "things": [{"type": 2028, "x": 120, "y": 0}]},
    "short pillar": {"rooms": [{"heightfloor": 40, "width": 600}, {}], "things": [{"type": 31, "x": 120, "y": 0}]},
}
IN_DSDA = {
    "frictionfactor": {"rooms": [{"frictionfactor": 0.97}]},
    "both factors": {"rooms": [{"frictionfactor": 0.8, "movefactor": 0.01}]},
    "movefactor": {"rooms": [{"movefactor": 0.02}]},
    "scroll keys": {"rooms": [{"xscrollfloor": 2.0, "yscrollfloor": -0.3, "scrollfloormode": 4}]},
    "scroll keys for others": {"rooms": [{"xscrollfloor": 2.0, "scrollfloormode": 11}]},
    "thrust on the ground": {
        "rooms": [LEDGE, {"xthrust": 0.1, "ythrust": -0.2, "thrustgroup": 2, "thrustlocation": 1}]
    },
    "thrust in the air": {"rooms": [LEDGE, {"xthrust": -0.1, "thrustgroup": 16, "thrustlocation": 2}]},
    "MAPINFO": {"rooms": [LEDGE, {}], "MAPINFO": definition("gravity = 300 aircontrol = 0.25"), **USES_MAPINFO},
    "MAPINFO that is not asked for": {"rooms": [LEDGE, {}], "MAPINFO": definition("gravity = 300")},
    "allowjump": {"rooms": [LEDGE, {}], "MAPINFO": definition("allowjump"), **USES_MAPINFO},
}
IN_ZDOOM = {
    "keys of later engines": {"rooms": [{"xscrollfloor": 2.0, "scrollfloormode": 15, "friction": 0.97}]},
    "MAPINFO": {"rooms": [LEDGE, {}], "MAPINFO": definition("gravity = 300 aircontrol = 0.25")},
    "old MAPINFO": {"rooms": [LEDGE, {}], "MAPINFO": 'defaultmap\ngravity 300\nmap MAP01 "Test"\nsky1 SKY1 0\n'},
    "ZMAPINFO": {"rooms": [LEDGE, {}], "ZMAPINFO": definition("gravity = 500"), "MAPINFO": definition("gravity = 9")},
    "compat_ravenscroll": {"rooms": [{"special": 236}], "MAPINFO": definition("compat_ravenscroll")},
    "nojump": {"MAPINFO": definition("nojump"), "steps": JUMPING},
    "low jump": {"MAPINFO": definition("gravity = 1100"), "steps": JUMPING},
}
CASES = {"mbf21": IN_BOTH | IN_DSDA, "zdoom": IN_BOTH | IN_ZDOOM}


def wad_and_steps(port, name):
    case = dict(CASES[port][name])
    steps = case.pop("steps", STEPS)
    return udmf_wad("dsda" if port == "mbf21" else "zdoom", **case), steps


def summary(path):
    """Gives the last raw x, y and z of a path, and a checksum of those of every tic."""
    return [*map(int, path[-1]), zlib.crc32(path.astype("<i4").tobytes())]
