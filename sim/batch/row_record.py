"""The part of a row that every model's kernels write."""

from ..jit.structs import Flag, Int, Long, Real, Struct, Table, struct


@struct
class CommonRows(Struct):
    """Where states and outcomes are written, in the model's unit, degrees and tics. Absent values are negative."""

    count: Long  # So many rows have been written.
    next_tic: Long  # A trace goes on with this tic.
    world: Table[Int]
    label: Table[Int]
    tic: Table[Int]
    x: Table[Real]
    y: Table[Real]
    z: Table[Real]
    momx: Table[Real]
    momy: Table[Real]
    momz: Table[Real]
    angle: Table[Real]
    distance: Table[Real]
    coast_distance: Table[Real]
    top_speed: Table[Real]
    top_z: Table[Real]
    highest_ledge: Table[Real]
    air_distance: Table[Real]
    longest_fall: Table[Real]
    fell: Table[Flag]
    goal_tic: Table[Int]
    stop_tic: Table[Int]
    coast_tics: Table[Int]
    air_tics: Table[Int]
    wall_hits: Table[Int]
    last_tic: Table[Int]
    ending: Table[Int]
