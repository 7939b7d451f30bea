"""The kinds of Doom II."""

from dataclasses import replace

from ..fixed import FRACUNIT
from .kinds import KindFacts, blasts, body, falls, floater, missile, monster, player, steps, vanishes


def _missile(radius: int, speed: int, damage: int, fades: int) -> KindFacts:
    return missile(radius, 8, speed=speed, damage=damage, death=vanishes(fades))


def _hanging(number: int, height: int, *, is_solid: bool = True) -> KindFacts:
    return KindFacts(number, 16 if is_solid else 20, height, is_solid=is_solid, is_weightless=True, hangs=True)


# fmt: off
_SOLDIER = monster(0, 20, 56, pain_chance=170, walk=steps(3), pain=6, death=falls(10), gibbing=falls(10), drop="clip")
_DEMON = monster(3002, 30, 56, mass=400, health=150, speed=10, pain_chance=180, walk=steps(2), pain=4, death=falls(20))
_BARON = monster(3003, 24, 64, mass=1000, health=1000, pain_chance=50, walk=steps(3), pain=4, death=falls(24))

_CREATURES = {
    "player": player(16, 56, death=falls(0)),
    "zombieman": replace(_SOLDIER, number=3004, health=20, pain_chance=200, walk=steps(4)),
    "shotgun_guy": replace(_SOLDIER, number=9, health=30, drop="shotgun"),
    "chaingunner": replace(_SOLDIER, number=65, health=70, drop="chaingun"),
    "wolfenstein_ss": replace(_SOLDIER, number=84, health=50),
    "imp": monster(3001, 20, 56, health=60, pain_chance=200, walk=steps(3), pain=4, death=falls(22), gibbing=falls(15)),
   "demon": _DEMON,
    "spectre": replace(_DEMON, number=58),
    "baron": _BARON,
    "hell_knight": replace(_BARON, number=69, health=500, species="baron"),
    "cacodemon": floater(3005, 31, 56, mass=400, health=400, pain_chance=128, idle=(10,), walk=steps(3), pain=12,
                         death=falls(32)),
    "lost_soul": floater(3006, 16, 56, mass=50, health=100, damage=3, pain_chance=256, walk=steps(6), pain=6,
                         death=falls(18) + vanishes(36), stays_weightless=True, counts_as_kill=False),
    "pain_elemental": floater(71, 31, 56, mass=400, health=400, pain_chance=128, idle=(10,), walk=steps(3), pain=12,
                              death=falls(32) + vanishes(48)),
    "revenant": monster(66, 20, 56, mass=500, health=300, speed=10, pain_chance=100, walk=steps(2), pain=10,
                        death=falls(21)),
    "mancubus": monster(67, 48, 64, mass=1000, health=600, pain_chance=80, idle=(15, 15), walk=steps(4), pain=6,
                        death=falls(12)),
    "arachnotron": monster(68, 64, 64, mass=600, health=500, speed=12, pain_chance=128, walk=steps(3), alert=20, pain=6,
                           death=falls(20)),
    "arch_vile": monster(64, 20, 56, mass=500, health=700, speed=15, pain_chance=10, walk=steps(2), pain=10,
                         death=falls(14), is_never_blamed=True),
    "spider_mastermind": monster(7, 128, 100, mass=1000, health=3000, speed=12, pain_chance=40, walk=steps(3), pain=6,
                                 death=falls(20), ignores_blasts=True),
    "cyberdemon": monster(16, 40, 110, mass=1000, health=4000, speed=16, pain_chance=20, walk=steps(3), pain=10,
                          death=falls(50), ignores_blasts=True),
    "commander_keen": monster(72, 16, 72, mass=10_000_000, health=100, speed=0, pain_chance=256, idle=(),
                              death=falls(60), is_weightless=True, hangs=True),
    "boss_brain": body(88, 16, 16, mass=10_000_000, health=250, pain_chance=255),
    "barrel": body(2035, 10, 42, health=20, blast_power=128, death=blasts(15) + vanishes(35)),
}

_MISSILES = {
    "fireball": _missile(radius=6, speed=10, damage=3, fades=18),
    "cacodemon_ball": _missile(radius=6, speed=10, damage=5, fades=18),
    "baron_ball": _missile(radius=6, speed=15, damage=8, fades=18),
    "mancubus_ball": _missile(radius=6, speed=20, damage=8, fades=18),
    "plasma_ball": _missile(radius=13, speed=25, damage=5, fades=20),
    "arachnotron_ball": _missile(radius=13, speed=25, damage=5, fades=25),
    "rocket": replace(_missile(radius=11, speed=20, damage=20, fades=18), blast_power=128,
                      death=blasts(0) + vanishes(18)),
}

_OBSTACLES = {
    "tall_techno_lamp": 85, "short_techno_lamp": 86, "floor_lamp": 2028, "techno_pillar": 48, "candelabra": 35,
    "tall_green_pillar": 30, "short_green_pillar": 31, "tall_red_pillar": 32, "short_red_pillar": 33,
    "heart_pillar": 36, "skull_pillar": 37, "evil_eye": 41, "floating_skull": 42, "burnt_tree": 43, "stalagmite": 47,
    "tall_blue_torch": 44, "tall_green_torch": 45, "tall_red_torch": 46, "burning_barrel": 70,
    "short_blue_torch": 55, "short_green_torch": 56, "short_red_torch": 57,
    "impaled_human": 25, "twitching_impaled_human": 26, "skull_on_pole": 27, "skull_kebab": 28, "skull_pile": 29,
}
# Editor number and height.
_HANGING_OBSTACLES = {
    "hanging_twitching": (49, 68), "hanging_arms_out": (50, 84), "hanging_one_legged": (51, 84),
    "hanging_legs": (52, 68), "hanging_leg": (53, 52), "hanging_no_guts": (73, 88), "hanging_no_brain": (74, 88),
    "torso_looking_down": (75, 64), "torso_open_skull": (76, 64), "torso_looking_up": (77, 64),
    "torso_no_brain": (78, 64),
}
_HANGING_SCENERY = {
    "passable_arms_out": (59, 84), "passable_legs": (60, 68), "passable_one_legged": (61, 52),
    "passable_leg": (62, 52), "passable_twitching": (63, 68),
}
_SCENERY = {
    "candle": 34, "dead_player": 15, "dead_zombieman": 18, "dead_shotgun_guy": 19, "dead_imp": 20, "dead_demon": 21,
    "dead_cacodemon": 22, "dead_lost_soul": 23, "bloody_mess": 10, "bloody_mess_2": 12, "pool_of_flesh": 24,
    "large_pool": 79, "small_pool": 80, "brain_stem": 81, "teleport_landing": 14,
}
_ITEMS = {
    "clip": 2007, "bullet_box": 2048, "shells": 2008, "shell_box": 2049, "rocket_ammo": 2010, "rocket_box": 2046,
    "cell": 2047, "cell_pack": 17, "backpack": 8, "shotgun": 2001, "super_shotgun": 82, "chaingun": 2002,
    "rocket_launcher": 2003, "plasma_rifle": 2004, "chainsaw": 2005, "bfg": 2006, "stimpack": 2011, "medikit": 2012,
    "soulsphere": 2013, "health_bonus": 2014, "armor_bonus": 2015, "green_armor": 2018, "blue_armor": 2019,
    "megasphere": 83, "invulnerability": 2022, "berserk": 2023, "invisibility": 2024, "radiation_suit": 2025,
    "computer_map": 2026, "light_visor": 2045, "blue_card": 5, "yellow_card": 6, "red_card": 13, "red_skull": 38,
    "yellow_skull": 39, "blue_skull": 40,
}
# fmt: on

DOOM_KINDS: dict[str, KindFacts] = {
    **_CREATURES,
    **_MISSILES,
    **{name: KindFacts(number, 16, 16, is_solid=True) for name, number in _OBSTACLES.items()},
    "big_tree": KindFacts(54, 32, 16, is_solid=True),
    **{name: _hanging(*facts) for name, facts in _HANGING_OBSTACLES.items()},
    **{name: _hanging(*facts, is_solid=False) for name, facts in _HANGING_SCENERY.items()},
    **{name: KindFacts(number, 20, 16) for name, number in _SCENERY.items()},
    "spawn_spot": KindFacts(87, 20, 32),
    "monster_spawner": KindFacts(89, 20, 32),
    **{name: KindFacts(number, 20, 16, is_item=True) for name, number in _ITEMS.items()},
}

BOOM_KINDS = DOOM_KINDS | {
    "point_pusher": KindFacts(5001, 8 / FRACUNIT, 8 / FRACUNIT, point_push=1),
    "point_puller": KindFacts(5002, 8 / FRACUNIT, 8 / FRACUNIT, point_push=-1),
}
