"""Working memory. The worlds of a group share it, so nothing in it may matter once another world has been run."""

from ...jit.structs import Byte, Constant, Flag, Int, Long, Struct, Table, struct
from ..level.records import Ray
from .caches import DueTics, Period, Stretch
from .mobj import Mobj
from .player import Player

LONGEST_PATH = 300  # A trace reads up to 100 blocks, and two more at each corner.


@struct
class Probe(Struct):
    """What the latest test of a destination found. These are the engine's tm* variables.

    As in the engine there is only one, so a test that is made inside another changes the outer one.
    """

    thing: Int  # This is the mobj that was tested.
    x: Int
    y: Int
    radius: Int
    floorz: Int
    ceilingz: Int
    dropoffz: Int  # This is the lowest floor that the box touched.
    sector: Int
    surface: Int  # This is the higher side of the last line touched, or else the sector.
    floorline: Int  # This line was the last to raise the floor.
    ceilingline: Int  # This line was the last to lower the ceiling.
    blockline: Int  # A monster on ice bounces off this line.
    blocker: Int  # This mobj refused the move.
    numspechit: Int  # So many of `Scratch.spechit` are in use.
    stepthing: Int  # This is the highest thing that is low enough to step on.
    specialline: Int  # In Doomsday, this special line was the last to be touched.
    dropoffline: Int  # In Legacy, this line was the last to lower `dropoffz`.
    is_walled: Flag  # In ZDoom, a line has refused the move, though the test went on.
    is_struck: Flag  # The blocker was slammed, or hit by a missile.
    felldown: Flag  # A jumping dog has left its floor far below.
    was_interrupted: Flag  # The test has passed a thing that it ripped or set off.
    floatok: Flag  # The mobj would fit between floor and ceiling at some height.


@struct
class Box(Struct):
    left: Long
    right: Long
    bottom: Long
    top: Long


@struct
class Intercept(Struct):
    """A line or a mobj that a trace crosses. The other of the two is NONE."""

    order: Long
    frac: Int
    line: Int
    mobj: Int


@struct
class Blast(Struct):
    """These are the engine's bombspot, bombsource, bombdamage and bombdistance."""

    bomb: Int
    source: Int
    power: Int
    distance: Int


@struct
class Scratch(Struct):
    probe: Probe
    trace: Ray  # This is the present trace or line of sight.
    diagonal: Ray  # A trace takes a mobj to be this line.
    intercept_count: Int
    listed: Int  # The engine's list of intercepts would have so many entries.
    bulletslope: Int
    blast: Blast
    validcount: Long  # The present noise or test has reached the sectors or lines that are marked with this.
    sector_marks: Table[Long]
    line_marks: Table[Long]  # These two are for `interrupted_tests`.
    interruptions: Int
    linetarget: Int  # The latest aim found this mobj.
    bestslideline: Int
    bestslidefrac: Int
    ledge_line: Int  # In Legacy, a refused step overhung this line while a direction was being chosen.
    oldfloorz: Int  # In ZDoom, the turn began with this floorz.
    nested_actions: Int  # So many have begun within the outermost action.
    action_depth: Int  # So many actions are running, one inside another.
    work: Int  # About so many turns have been taken since Python made its call.
    fetched_word: Int  # The mobjs that follow this word of `World.skipped` have been asked for.
    nofit: Flag  # The latest step of a plane has left a mobj stuck.
    crushchange: Flag  # That step hurts those that it leaves stuck.
    clearance: Box
    drifts: Box  # The drifts of a crowd lie in this range, which includes 0.
    cell: Box
    period: Period
    deferred_turns: Long  # This count lets a test see that the short cut is taken.
    due_tics: Table[DueTics]  # These two are for deferred moves, and only the family `crowd` has them.
    stretches: Table[Stretch]  # This has a row for each bucket.
    lines: Table[Int]  # A box touches these lines.
    spechit: Table[Int]  # The latest test touched these special lines.
    intercepts: Table[Intercept]
    sectors: Table[Int]  # A box touches these sectors.
    nodes: Table[Int]  # These wait in a walk of the BSP.
    path: Table[Int]  # A trace reads these blocks.
    mobj_before: Table[Mobj]  # These hold one record each, to show whether a turn has changed anything.
    player_before: Table[Player]


@struct
class Constants(Constant):
    """The engine's fixed tables."""

    finesine: Table[Int]
    finepolar: Table[Int]  # This has the low halves of each sine and cosine in one word, for SIMD.
    finetangent: Table[Int]
    tantoangle: Table[Int]
    rndtable: Table[Byte]
