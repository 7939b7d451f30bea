"""The kinds of Heretic and Hexen."""

from dataclasses import replace

from ..state.flags import MF_DROPOFF, MF_SOLID, MIF_PASSMOBJ
from ..state.info import Action
from .kinds import FLOATER, KindFacts, blasts, body, falls, missile, monster, plain_kinds, player, steps, vanishes

# fmt: off
_PLAYER = player(16, 56, intflags=MIF_PASSMOBJ, feels_wind=True, wades=True, death=falls(0),
                 gibbing=(*falls(0), (5, Action.SkullPop)))
_WADER = monster(0, 0, 0, intflags=MIF_PASSMOBJ, wades=True)
_FLYER = monster(0, 0, 0, FLOATER, intflags=MIF_PASSMOBJ, is_aloof=True)
_PUSHABLE = body(0, 0, 0, MF_DROPOFF, intflags=MIF_PASSMOBJ, is_pushable=True, slides=True)

HERETIC_KINDS = {
    "player": _PLAYER,
    "golem": replace(_WADER, number=68, radius=22, height=62, mass=75, health=80, speed=12, pain_chance=128,
                     walk=steps(4), pain=8, death=falls(20)),
    "undead_warrior": replace(_WADER, number=64, radius=24, height=78, mass=150, health=200, speed=12,
                              pain_chance=100, walk=steps(4), pain=6, death=falls(18)),
    "sabreclaw": replace(_WADER, number=90, radius=20, height=64, mass=75, health=150, speed=14, pain_chance=32,
                         walk=steps(3), pain=6, death=falls(17)),
    "weredragon": replace(_WADER, number=70, radius=32, height=74, mass=200, health=220, speed=14, pain_chance=100,
                          walk=steps(3), pain=6, death=falls(30), gibbing=falls(27)),
    "disciple": replace(_FLYER, number=15, radius=16, height=68, health=180, speed=12, pain_chance=64,
                        walk=steps(3, 4), pain=6, death=falls(24)),
    "gargoyle": replace(_FLYER, number=66, radius=16, height=36, mass=50, health=40, speed=10, charge_speed=12,
                        pain_chance=200, spawns_aloft=True, idle=(10, 10, 10, 10), walk=steps(3), pain=6,
                        death=falls(0), gibbing=(*falls(0), (15, Action.ImpXDeath2)), gibs_hover=True),
    "pod": replace(_PUSHABLE, number=2035, radius=16, height=54, health=45, pain_chance=255, feels_wind=True,
                   carries_players=True, ignores_monster_lines=True, blames_killer=True,
                   death=(*blasts(10), (25, Action.RemovePod), *vanishes(1075))),
    "fireball": missile(8, 8, speed=10, damage=1, feels_wind=True, death=vanishes(20)),
    "rocket": missile(11, 8, speed=20, damage=20, death=blasts(0) + vanishes(36)),
    **plain_kinds("heretic"),
}

HEXEN_KINDS = {
    "player": replace(_PLAYER, height=64),
    "ettin": replace(_WADER, number=10030, radius=25, height=68, mass=175, health=175, speed=13, pain_chance=60,
                     intflags=0, walk=steps(5), pain=7, death=falls(12), gibbing=falls(4)),
    "centaur": replace(_WADER, number=107, radius=20, height=64, mass=120, health=200, speed=13, pain_chance=135,
                       walk=steps(4), pain=58, in_pain=((6, Action.SetReflective), (57, Action.UnSetReflective)),
                       death=falls(16), gibbing=falls(4)),
    "chaos_serpent": replace(_WADER, number=31, radius=32, height=64, mass=220, health=250, speed=13, pain_chance=50,
                             walk=steps(4), pain=8, death=falls(18), gibbing=falls(18)),
    "dark_bishop": replace(_FLYER, number=114, radius=22, height=65, health=130, speed=10, pain_chance=110,
                           never_retaliates=True, idle=(10,), walk=steps(8, 5), pain=24, blast_power=25,
                           blast_dice=16, death=falls(12) + blasts(17)),
    "pot": replace(_PUSHABLE, number=104, radius=10, height=32, health=15, fragility=25, death=vanishes(0)),
    "stump": KindFacts(28, 12, 20, flags=MF_SOLID),
    "fireball": missile(10, 6, speed=10, damage=1, death=vanishes(20)),
    "rocket": missile(14, 20, speed=25, damage=10, spares_shooter=True,
                      death=blasts(6) + vanishes(30)),
    **plain_kinds("hexen"),
}
# fmt: on
