"""The options that only matter in the whole game. Other ports descend from the game ports, but do not get these."""

from .options import sets
from .port import Port

_IN_EVERY_GAME = {"fast_monsters": sets("fast_monsters"), "respawn_monsters": sets("respawn_monsters")}
_INSURANCE = {"demo_insurance": sets("demo_insurance")}
_FROM_MBF = {
    "comp_vile": sets("viles_raise_ghosts"),
    "comp_pain": sets("souls_are_limited"),
    "comp_skull": sets("souls_pass_walls"),
    "player_helpers": sets("helper_dogs"),
    "friend_distance": sets("friend_distance"),
}
_FROM_PRBOOM = _FROM_MBF | {"comp_respawn": sets("strays_respawn_at_origin")}
_ONLY_PRBOOM = {"comp_666": sets("any_boss_ends_episode"), "comp_maxhealth": sets("max_health_limits_bonuses")}
GAME_OPTIONS = {
    "doom": _IN_EVERY_GAME,
    "boom201": _IN_EVERY_GAME | _INSURANCE,
    "boom": _IN_EVERY_GAME | _INSURANCE,
    "mbf": _IN_EVERY_GAME | _INSURANCE | _FROM_MBF,
    "prboom": _IN_EVERY_GAME | _INSURANCE | _FROM_PRBOOM | _ONLY_PRBOOM,
    "mbf21": _IN_EVERY_GAME | _FROM_PRBOOM | {"comp_friendlyspawn": sets("spawned_things_inherit_side")},
}


def with_game_options(port: Port) -> Port:
    return port.child(port.name, port.engine, {}, GAME_OPTIONS[port.name]) if port.name in GAME_OPTIONS else port
