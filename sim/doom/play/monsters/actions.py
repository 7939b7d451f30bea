"""The table of the code pointers that mobjs have in the whole game. Those that only make a sound do nothing here."""

from ....batch.values import NONE
from ....jit.compiler import kernel
from ...info.doom import MT
from ...state.game import GameWorld
from ...state.info import Action
from ...state.mobj import Mobj
from ..player.firing import a_bfg_spray
from ..random import Pr, p_random
from ..spawn import info_of
from ..specials.sector_types import exit_level
from .archvile import a_fire, a_vile_attack, a_vile_chase, a_vile_target
from .attacks import (
    FATSPREAD,
    a_skel_missile,
    a_skull_attack,
    a_tracer,
    fire_at_target,
    fire_bullets,
    fire_fatshots,
    refire,
    strikes,
)
from .bosses import a_boss_death, a_brain_awake, a_brain_explode, a_brain_scream, a_brain_spit, a_keen_die, a_spawn_fly
from .chase import a_chase, a_face_target
from .line_effects import run_boss_actions
from .mbf21_actions import run_patch_action
from .pain_elemental import a_pain_die, shoot_skull
from .waking import a_look

FIRST_VARIED_DEATH_SOUND, LAST_VARIED_DEATH_SOUND = 59, 63  # These are sfx_podth1 and sfx_bgdth2.


@kernel
def _run_attack(world: GameWorld, mobj: Mobj, action: int) -> None:
    """These actions need a target."""
    if action == Action.PosAttack or action == Action.CPosAttack:
        fire_bullets(world, mobj, 1, Pr.posattack if action == Action.PosAttack else Pr.cposattack)
    elif action == Action.SPosAttack:
        fire_bullets(world, mobj, 3, Pr.sposattack)
    elif action == Action.TroopAttack:
        a_face_target(world, mobj)
        if not strikes(world, mobj, Pr.troopattack, 8, 3):
            fire_at_target(world, mobj, MT.TROOPSHOT)
    elif action == Action.HeadAttack:
        a_face_target(world, mobj)
        if not strikes(world, mobj, Pr.headattack, 6, 10):
            fire_at_target(world, mobj, MT.HEADSHOT)
    elif action == Action.BruisAttack:
        if not strikes(world, mobj, Pr.bruisattack, 8, 10):
            fire_at_target(world, mobj, MT.BRUISERSHOT)
    elif action == Action.SargAttack:
        a_face_target(world, mobj)
        strikes(world, mobj, Pr.sargattack, 10, 4)
    elif action == Action.SkelFist:
        a_face_target(world, mobj)
        strikes(world, mobj, Pr.skelfist, 10, 6)
    elif action == Action.BspiAttack or action == Action.CyberAttack:
        a_face_target(world, mobj)
        fire_at_target(world, mobj, MT.ARACHPLAZ if action == Action.BspiAttack else MT.ROCKET)
    elif action == Action.SkullAttack:
        a_skull_attack(world, mobj)
    elif action == Action.FatAttack1:
        fire_fatshots(world, mobj, FATSPREAD, 0, FATSPREAD)
    elif action == Action.FatAttack2:
        fire_fatshots(world, mobj, -FATSPREAD, 0, -2 * FATSPREAD)
    elif action == Action.FatAttack3:
        fire_fatshots(world, mobj, 0, -FATSPREAD // 2, FATSPREAD // 2)
    elif action == Action.SkelMissile:
        a_skel_missile(world, mobj)
    elif action == Action.PainAttack:
        a_face_target(world, mobj)
        shoot_skull(world, mobj, mobj.angle)
    elif action == Action.VileTarget:
        a_vile_target(world, mobj)
    elif action == Action.VileAttack:
        a_vile_attack(world, mobj)


@kernel
def _run_boss_action(world: GameWorld, mobj: Mobj, action: int) -> None:
    if action == Action.BossDeath and world.game.has_boss_actions:
        run_boss_actions(world, mobj)
    elif action == Action.BossDeath:
        a_boss_death(world, mobj)
    elif action == Action.KeenDie:
        a_keen_die(world, mobj)
    elif action == Action.BrainAwake:
        a_brain_awake(world)
    elif action == Action.BrainSpit:
        a_brain_spit(world, mobj)
    elif action == Action.SpawnFly or action == Action.SpawnSound:
        a_spawn_fly(world, mobj)
    elif action == Action.BrainScream:
        a_brain_scream(world, mobj)
    elif action == Action.BrainExplode:
        a_brain_explode(world, mobj)
    elif action == Action.BrainDie:
        exit_level(world, False)


@kernel
def run_game_action(world: GameWorld, mobj: Mobj, action: int) -> None:
    if action == Action.Look:
        a_look(world, mobj)
    elif action == Action.FaceTarget or action == Action.FatRaise or action == Action.SkelWhoosh:
        a_face_target(world, mobj)
    elif action == Action.Hoof or action == Action.Metal or action == Action.BabyMetal:
        a_chase(world, mobj)
    elif action == Action.VileChase:
        a_vile_chase(world, mobj)
    elif action == Action.CPosRefire or action == Action.SpidRefire:
        refire(world, mobj, action == Action.SpidRefire)
    elif action == Action.Scream:
        if FIRST_VARIED_DEATH_SOUND <= info_of(world, mobj).deathsound <= LAST_VARIED_DEATH_SOUND:
            p_random(world, mobj, Pr.scream)
    elif action == Action.Tracer:
        a_tracer(world, mobj)
    elif action == Action.Fire or action == Action.StartFire or action == Action.FireCrackle:
        a_fire(world, mobj)
    elif action == Action.PainDie:
        a_pain_die(world, mobj)
    elif action == Action.BFGSpray:
        a_bfg_spray(world, mobj)
    elif Action.KeenDie <= action <= Action.SpawnFly:
        _run_boss_action(world, mobj, action)
    elif action >= Action.WeaponReady:
        run_patch_action(world, mobj, action)
    elif mobj.target != NONE:
        _run_attack(world, mobj, action)
