"""The two tables that describe every kind of mobj: the engine's states[] and mobjinfo[]."""

import ctypes
import enum
from typing import Annotated

from ...jit.structs import Bits, Constant, Flag, Int, Struct, Table, struct

S_NULL = 0  # Entering this state removes a mobj. In `MobjInfo` it means that the kind has no such state.
FOR_EVER = -1  # A state with so many tics is never left by its timer.
MAXSTATEARGS = 8
UNDEFINED_STATE = 2**31 - 1  # The state with this number stands for all that a patch names and the engine lacks.

Arguments = Annotated[Table[Int], ctypes.c_int32 * MAXSTATEARGS]


class Action(enum.IntEnum):
    """What a mobj or a weapon does on entering a state. These are the engines' code pointers, without their `A_`."""

    NULL = 0

    # Doom's monsters and missiles have these.
    Look = enum.auto()
    Chase = enum.auto()
    FaceTarget = enum.auto()
    Pain = enum.auto()
    Scream = enum.auto()
    XScream = enum.auto()
    PlayerScream = enum.auto()
    Fall = enum.auto()
    Explode = enum.auto()
    PosAttack = enum.auto()
    SPosAttack = enum.auto()
    CPosAttack = enum.auto()
    CPosRefire = enum.auto()
    SpidRefire = enum.auto()
    TroopAttack = enum.auto()
    SargAttack = enum.auto()
    HeadAttack = enum.auto()
    BruisAttack = enum.auto()
    SkullAttack = enum.auto()
    BspiAttack = enum.auto()
    CyberAttack = enum.auto()
    Hoof = enum.auto()
    Metal = enum.auto()
    BabyMetal = enum.auto()
    SkelWhoosh = enum.auto()
    SkelFist = enum.auto()
    SkelMissile = enum.auto()
    Tracer = enum.auto()
    FatRaise = enum.auto()
    FatAttack1 = enum.auto()
    FatAttack2 = enum.auto()
    FatAttack3 = enum.auto()
    VileChase = enum.auto()
    VileStart = enum.auto()
    VileTarget = enum.auto()
    VileAttack = enum.auto()
    StartFire = enum.auto()
    Fire = enum.auto()
    FireCrackle = enum.auto()
    PainAttack = enum.auto()
    PainDie = enum.auto()
    KeenDie = enum.auto()
    BossDeath = enum.auto()
    BrainPain = enum.auto()
    BrainScream = enum.auto()
    BrainExplode = enum.auto()
    BrainDie = enum.auto()
    BrainAwake = enum.auto()
    BrainSpit = enum.auto()
    SpawnSound = enum.auto()
    SpawnFly = enum.auto()
    BFGSpray = enum.auto()

    # Doom's weapons have these.
    WeaponReady = enum.auto()
    Lower = enum.auto()
    Raise = enum.auto()
    ReFire = enum.auto()
    CheckReload = enum.auto()
    GunFlash = enum.auto()
    Light0 = enum.auto()
    Light1 = enum.auto()
    Light2 = enum.auto()
    Punch = enum.auto()
    Saw = enum.auto()
    FirePistol = enum.auto()
    FireShotgun = enum.auto()
    FireShotgun2 = enum.auto()
    OpenShotgun2 = enum.auto()
    LoadShotgun2 = enum.auto()
    CloseShotgun2 = enum.auto()
    FireCGun = enum.auto()
    FireMissile = enum.auto()
    FirePlasma = enum.auto()
    BFGsound = enum.auto()
    FireBFG = enum.auto()

    # MBF added these.
    Die = enum.auto()
    Detonate = enum.auto()
    Mushroom = enum.auto()
    Stop = enum.auto()
    BetaSkullAttack = enum.auto()
    Spawn = enum.auto()
    Turn = enum.auto()
    Face = enum.auto()
    Scratch = enum.auto()
    PlaySound = enum.auto()
    RandomJump = enum.auto()
    LineEffect = enum.auto()
    FireOldBFG = enum.auto()

    # MBF21 added these for mobjs.
    SpawnObject = enum.auto()
    MonsterProjectile = enum.auto()
    MonsterBulletAttack = enum.auto()
    MonsterMeleeAttack = enum.auto()
    RadiusDamage = enum.auto()
    NoiseAlert = enum.auto()
    HealChase = enum.auto()
    SeekTracer = enum.auto()
    FindTracer = enum.auto()
    ClearTracer = enum.auto()
    JumpIfHealthBelow = enum.auto()
    JumpIfTargetInSight = enum.auto()
    JumpIfTargetCloser = enum.auto()
    JumpIfTracerInSight = enum.auto()
    JumpIfTracerCloser = enum.auto()
    JumpIfFlagsSet = enum.auto()
    AddFlags = enum.auto()
    RemoveFlags = enum.auto()

    # MBF21 added these for weapons.
    WeaponProjectile = enum.auto()
    WeaponBulletAttack = enum.auto()
    WeaponMeleeAttack = enum.auto()
    WeaponSound = enum.auto()
    WeaponAlert = enum.auto()
    WeaponJump = enum.auto()
    ConsumeAmmo = enum.auto()
    CheckAmmo = enum.auto()
    RefireTo = enum.auto()
    GunFlashTo = enum.auto()

    # These are no engine's. Each ends the run.
    Undefined = enum.auto()  # The engine would crash here.
    Unsimulated = enum.auto()  # Only the whole game has the action that belongs here.
    UnknownDeath = enum.auto()  # What this kind does as it dies is not simulated.

    # Heretic, Hexen and Strife have these.
    ImpXDeath2 = enum.auto()
    RemovePod = enum.auto()
    SkullPop = enum.auto()
    SetReflective = enum.auto()
    UnSetReflective = enum.auto()
    PeasantCrash = enum.auto()
    SentinelBob = enum.auto()


@struct
class State(Constant):
    """The engine's state_t, without the picture."""

    tics: Int
    action: Int
    nextstate: Int
    misc1: Int
    misc2: Int
    sprite: Int  # It decides what an item gives.
    number: Int  # This is DeHackEd's number for it. It is also its row, unless a patch has added it.
    args: Arguments  # Here and in `misc1`, a state is given by its row, and a kind by its row plus one.

    # These two follow from the others, and let a short cut run a timer for many tics at once.
    quiet_tics: Int  # So many tics pass from entering it until an action or a removal, or NEVER do.
    cycle_tics: Int  # If it is in a loop of states without actions, this is the length of that loop. Otherwise 0.


@struct
class MobjInfo(Struct):
    """The engine's mobjinfo_t, with what the other games express in code of their own."""

    number: Int  # This is DeHackEd's thing number, less one.
    spawnstate: Int
    seestate: Int
    painstate: Int
    meleestate: Int
    missilestate: Int
    deathstate: Int
    xdeathstate: Int
    raisestate: Int
    chargestate: Int  # A `charge` event puts it in this state.
    woundstate: Int  # A Strife peasant bleeds to death in this state.
    spawnhealth: Int
    gibhealth: Int  # It is gibbed below this health.
    reactiontime: Int
    painchance: Int  # out of 256
    speed: Int  # This is a missile's flight in a tic, in 16.16, or else a step in whole units.
    radius: Int
    height: Int
    doom_height: Int  # If a port has changed the height of this scenery, this is the one that Doom gives it.
    mass: Int
    damage: Int  # A missile or a slam does this, times a roll of the dice.
    flags: Bits
    flags2: Bits
    intflags: Bits
    seesound: Int  # The sounds matter because some are chosen by a random call.
    deathsound: Int
    activesound: Int
    droppeditem: Int  # It leaves this kind when it dies.
    meleerange: Int
    infighting_group: Int
    projectile_group: Int  # Missiles do no harm to a kind that is in their shooter's group.
    splash_group: Int
    step_height: Int  # This is the tallest step that it can climb.
    charge_speed: Int  # in whole units
    blast_power: Int  # A_Explode does this much damage.
    blast_dice: Int  # Up to one less than this is added to the power.
    blast_reach: Int  # in whole units
    fragility: Int  # Any landing does this much damage to it, as to Hexen's pots.
    point_push: Int  # This is 1 for a point pusher's source, and -1 for a puller's.
    is_player: Flag
    is_monster: Flag
    slides: Flag  # It slides along walls. In Doom only the player does.
    stays_weightless: Flag  # It keeps MF_NOGRAVITY when it dies, as the lost soul does.
    has_flat_blasts: Flag  # Its blasts ignore height. This is ZDoom's MF5_OLDRADIUSDMG.
    never_retaliates: Flag  # It does not turn on an attacker, as Hexen's dark bishop does not.
    blames_killer: Flag  # Its killer is the source of its blast, as with Heretic's pod.
    spares_shooter: Flag  # Its blast does not hurt its shooter.
    spawns_aloft: Flag  # It spawns at a random height. This is Heretic's MF2_SPAWNFLOAT.
    gibs_hover: Flag  # Its gibs are weightless for a while, as those of Heretic's gargoyle are.
    is_aloof: Flag  # It never passes over or under another that is aloof. This is ZDoom's MF3_DONTOVERLAP.
    is_pushable: Flag  # This is Raven's MF2_PUSHABLE.
    carries_players: Flag  # A player who meets it from above or below takes its momentum, as with Heretic's pod.
    ignores_monster_lines: Flag
    feels_wind: Flag  # This is Raven's MF2_WINDTHRUST.
    wades: Flag  # Its missiles start lower in liquid. This is Heretic's MF2_FOOTCLIP.
