"""What is noted of a game after each tic, to compare it with another."""

from ...jit.structs import Angle, Int, Struct, dtype_of, struct


@struct
class Checksum(Struct):
    """The player's state in the engine's raw numbers, and sums modulo 2**32 that stand for everything else."""

    tic: Int
    x: Int
    y: Int
    z: Int
    momx: Int
    momy: Int
    momz: Int
    angle: Angle
    health: Int
    armor: Int
    weapon: Int
    bullets: Int
    shells: Int
    cells: Int
    rockets: Int
    kills: Int
    items: Int
    secrets: Int
    randoms: Int  # This counts the calls of P_Random since the game began.
    mobjs: Int
    mobj_sum: Angle  # This is over the mobjs' places, momenta, angles and health.
    state_sum: Angle  # This is over their states and timers.
    sector_sum: Angle  # This is over the sectors' floors and ceilings.


CHECKSUM = dtype_of(Checksum)
