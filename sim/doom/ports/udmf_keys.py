"""Every key of UDMF's blocks, by what it does to movement.

The lists come from the specifications of UDMF 1.1, GZDoom and dsda-doom 0.29.4, and from the parsers of ZDoom 2.8.1
and Eternity 4.06.00. A key that is in none of them is named to the user.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from .mapinfo_keys import words

# Every port reads these, or needs them only for specials, which are simulated or else end the run.
_BASIC = {
    "vertex": words("x y"),
    "linedef": words(
        "id moreids v1 v2 sidefront sideback special arg0 arg1 arg2 arg3 arg4 arg0str arg1str blocking blockmonsters "
        "twosided secret passuse playercross playeruse playeruseback monstercross monsteruse monstershoot impact "
        "playerpush monsterpush missilecross anycross polycross monsteractivate repeatspecial firstsideonly walking "
        "checkswitchrange locknumber blocksound health healthgroup damagespecial deathspecial midtex3dimpassible"
    ),
    "sidedef": words("sector texturetop texturebottom texturemiddle"),
    "sector": words(
        "id heightfloor heightceiling texturefloor textureceiling lightlevel special secret leakiness damagetype "
        "damageinterval damageterraineffect dropactors norespawn floorid ceilingid scrollfloormode scroll_floor_type "
        "thrustgroup thrustlocation"
    ),
    "thing": words(
        "id x y height angle type single coop dm ambush friend dormant special arg0 arg1 arg2 arg3 arg4 arg0str arg1str"
    ),
}
# These change only what is seen or heard, or what is counted.
_HARMLESS = {
    "vertex": words(""),
    "linedef": words(
        "dontpegtop dontpegbottom dontdraw mapped revealed alpha translucent transparent renderstyle tranmap "
        "zoneboundary clipmidtex wrapmidtex automapstyle noskywalls drawfullheight"
    ),
    "sidedef": words("nofakecontrast smoothlighting clipmidtex wrapmidtex nodecals"),
    "sector": words(
        "silent hidden soundsequence fadecolor desaturation fogdensity phasedlight ceilingterrain floor_reflect "
        "ceiling_reflect xscrollceiling yscrollceiling scrollceilingmode"
    ),
    "thing": words(
        "alpha translucent invisible renderstyle fillcolor scale scalex scaley pitch roll score countsecret nocount "
        "conversation floatbobphase friendlyseeblocks standing strifeally"
    ),
}
_EDITORS_OWN = r"comment|user_.*|lm_.*"
_HARMLESS_PATTERNS = {
    "vertex": "",
    "linedef": "",
    "sidedef": r"(offset|scale|light|skew|[xy]scroll|useowncolor|color|(no|flip|clamp)gradient|(upper|lower)color).*",
    "sector": r"([xy]panning|[xy]scale|rotation|light|alpha|renderstyle|color|sky|health|portal_|scroll_ceil_).*"
    r"|(floor|ceiling)glow.*|noskywalls",
    "thing": r"(skill|class)\d+|light_.*",
}
_PLANES = [f"{plane}plane_{term}" for plane in ("floor", "ceiling") for term in "abcd"]

# Each of these keys changes movement in some engine, unless it has the value that is given here.
MOVING: Mapping[str, Mapping[str, object]] = {
    "vertex": dict.fromkeys(("zfloor", "zceiling")),
    "linedef": dict.fromkeys(
        words(
            "blockplayers blocklandmonsters blockfloaters blockprojectiles blocksight blockeverything blockhitscan "
            "blockuse jumpover midtex3d portal lowerportal upperportal"
        ),
        0,
    ),
    "sidedef": {},
    "sector": {"gravity": 1, "friction": -1, "frictionfactor": None, "movefactor": None, "moreids": ""}
    | {"floorterrain": "", **dict.fromkeys(_PLANES)}
    | dict.fromkeys(
        words(
            "waterzone nofallingdamage noattack damageamount damagehazard damage_endgodmode damage_exitlevel "
            "hurtmonsters harminair xscrollfloor yscrollfloor scroll_floor_x scroll_floor_y xthrust ythrust "
            "portalfloor portalceiling attachfloor attachceiling"
        ),
        0,
    ),
    "thing": {"gravity": 1, "health": 1},
}


def is_known(kind: str, key: str) -> bool:
    is_listed = key in _BASIC[kind] or key in _HARMLESS[kind] or key in MOVING[kind]
    return is_listed or bool(re.fullmatch(f"{_EDITORS_OWN}|{_HARMLESS_PATTERNS[kind]}", key))


def keys_of(**kinds: str) -> frozenset[tuple[str, str]]:
    """Lists keys, each with its kind of block."""
    return frozenset((kind, key) for kind, text in kinds.items() for key in text.split())


@dataclass(frozen=True)
class UdmfKeys:
    """Which of the keys in `MOVING` one engine acts on, in one namespace. It ignores the rest."""

    simulated: frozenset[tuple[str, str]] = field(default_factory=frozenset)
    unsimulated: frozenset[tuple[str, str]] = field(default_factory=frozenset)

    def of(self, kind: str) -> set[str]:
        """Gives the simulated keys of one kind of block."""
        return {key for its_kind, key in self.simulated if its_kind == kind}


# These matter only to attacks and to specials. They count as simulated where neither of those is.
_OF_THE_GAME = keys_of(linedef="blockhitscan blockuse", sector="noattack")
_BLOCKING = keys_of(linedef="blockplayers blockfloaters blockprojectiles blocksight blockeverything")

_DSDA_ANYWHERE = keys_of(linedef="blockfloaters blockprojectiles blocksight", sector="moreids")
_DSDA_FRICTION = keys_of(sector="frictionfactor movefactor")
_MBF21_LINES = keys_of(linedef="blockplayers blocklandmonsters")
DSDA_KEYS = UdmfKeys(
    _OF_THE_GAME
    | _BLOCKING
    | _DSDA_ANYWHERE
    | _DSDA_FRICTION
    | _MBF21_LINES
    | keys_of(sector="gravity damageamount xscrollfloor yscrollfloor xthrust ythrust", thing="gravity health"),
    keys_of(linedef="jumpover midtex3d", sector="damagehazard"),
)


def _in_doom_namespace(simulated: frozenset[tuple[str, str]]) -> UdmfKeys:
    """dsda-doom reads its own keys in the namespace `doom` too, where the whole game runs without most of them."""
    return UdmfKeys(simulated, (DSDA_KEYS.simulated | DSDA_KEYS.unsimulated) - simulated - _MBF21_LINES)


BOOM_KEYS = _in_doom_namespace(_DSDA_ANYWHERE)
MBF_KEYS = _in_doom_namespace(_DSDA_ANYWHERE | _DSDA_FRICTION)
MBF21_KEYS = _in_doom_namespace(_DSDA_ANYWHERE | _DSDA_FRICTION | _MBF21_LINES)

ZDOOM_KEYS = UdmfKeys(
    keys_of(
        linedef="blockhitscan blockuse",
        sector="moreids gravity waterzone damageamount floorterrain nofallingdamage",
        thing="gravity health",
    )
    | _BLOCKING,
    keys_of(
        vertex="zfloor zceiling",
        linedef="jumpover midtex3d",
        sector=" ".join([*_PLANES, "damagehazard"]),
    ),
)
ETERNITY_KEYS = UdmfKeys(
    keys_of(
        linedef="blockplayers blocklandmonsters blockfloaters blockeverything",
        sector="friction damageamount damage_endgodmode scroll_floor_x scroll_floor_y",
        thing="health",
    ),
    keys_of(
        linedef="jumpover midtex3d portal lowerportal upperportal",
        sector="damage_exitlevel floorterrain portalfloor portalceiling attachfloor attachceiling",
    ),
)
