"""The kinds of Strife. Those that bleed climb steps of 16."""

from ..state.flags import MF_SPAWNCEILING
from ..state.info import Action
from .kinds import FLOATER, blasts, body, falls, missile, monster, plain_kinds, player, steps, vanishes

# fmt: off
STRIFE_KINDS = {
    "player": player(18, 56, step_height=16, death=falls(7), gibbing=falls(10)),
    "peasant": monster(3004, 20, 56, step_height=16, health=31, speed=4, pain_chance=200, idle=(),
                       walk=((Action.NULL, 0),), bleeding=((Action.NULL, 5), (Action.PeasantCrash, 16)),
                       death=falls(16), gibbing=falls(10)),
    "acolyte": monster(3002, 24, 64, step_height=16, mass=400, health=70, speed=7, pain_chance=150, idle=(5,),
                       walk=((Action.NULL, 6), *steps(6, 6, 6)), pain=8, death=falls(15), gibbing=falls(0)),
    "reaver": monster(3001, 20, 60, mass=500, health=150, speed=12, pain_chance=128, walk=steps(3), pain=4,
                      blast_power=32, blast_reach=32, death=falls(17) + blasts(37), gibbing=falls(15) + blasts(25)),
    "templar": monster(3003, 20, 60, mass=500, health=300, pain_chance=100, idle=(5,), walk=steps(3), pain=4,
                       death=falls(12)),
    "sentinel": monster(3006, 23, 53, FLOATER | MF_SPAWNCEILING, mass=300, health=100, speed=7, pain_chance=255,
                        idle=(10,), walk=((Action.SentinelBob, 6), *steps(6)), pain=5,
                        death=falls(0) + vanishes(37)),
    "barrel": body(94, 10, 32, health=30, blast_power=64, blast_reach=64, death=falls(6) + blasts(8)),
    "fireball": missile(10, 14, step_height=16, speed=20, damage=7, death=vanishes(22)),
    "rocket": missile(10, 14, step_height=16, speed=20, damage=10, blast_power=64, blast_reach=64,
                      death=blasts(0) + vanishes(22)),
    **plain_kinds("strife", step_height=16),
}
# fmt: on
