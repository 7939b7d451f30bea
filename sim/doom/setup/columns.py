"""The columns that the fixed-point ports report."""

import numpy as np

from ...batch.rows import LAST_TIC, NAME_COLUMNS, TIC, RowFormat, absent_if_negative
from ...model import Column, Values
from ..state.tally import CAUSE_SHIFT, Cause, Rows
from ..state.world import Ending

UNITS, SPEED = "map units", "map units per tic"
_STORED = "It is stored after friction, so it is less than the last move: a run moves 16.67 a tic but stores 15.10"

STATE_COLUMNS = (
    Column("x", "Its distance east of the origin", UNITS),
    Column("y", "Its distance north of the origin", UNITS),
    Column("z", "The height of its feet", UNITS),
    Column("momx", f"Momentum to the east. {_STORED}", SPEED),
    Column("momy", f"Momentum to the north. {_STORED}", SPEED),
    Column("momz", "Momentum upwards", SPEED),
    Column("angle", "Where it faces, anticlockwise from east", "degrees"),
    Column("health", "At 0 or less it is dead", "hit points"),
)
OUTCOME_COLUMNS = (
    *NAME_COLUMNS,
    *STATE_COLUMNS,
    Column("distance", "The length of its horizontal path", UNITS),
    Column("top_speed", "The furthest that it moved horizontally in one tic", SPEED),
    Column(
        "coast_distance", "How far it slid after its last key, step, knock or push; null if it has not stopped", UNITS
    ),
    Column("coast_tics", "How long that slide took; null if it has not stopped", "tics"),
    Column("stop_tic", "The tic from which it stayed at rest; null if it is still moving at the end", "tics"),
    Column("top_z", "The highest that its feet were", UNITS),
    Column("highest_ledge", "The highest floor that it could have got on to, which is top_z plus a step", UNITS),
    Column("air_distance", "How far it moved horizontally in the tics that it began in the air", UNITS),
    Column("air_tics", "The number of tics that it ended in the air", "tics"),
    Column("longest_fall", "The greatest drop from where it left the ground to where it came down", UNITS),
    Column("fell", "Its longest_fall is more than the tallest step that it can climb"),
    Column("goal_tic", "When it first reached [goal], by its centre and its feet; null if it never did", "tics"),
    Column("wall_hits", "The tics in which a wall, step, ledge or ceiling refused one of its moves", "tics"),
    Column("thing_hits", "The tics in which another mobj refused one of its moves", "tics"),
    Column("removed", "It has left the world, as a spent missile does. The row holds its last state"),
    Column(
        "starts_in_void",
        "The scenario put it outside every room of the map, where no player could be",
        caveat="Some mobjs start outside the map, so their figures mean little. See the column starts_in_void.",
    ),
    Column(
        "unsimulated",
        "What ended the run because it is not simulated, or else the first such special that this mobj set off",
        caveat=(
            "Some runs meet what is not simulated ({}). Those that it would have changed end there, and their outcomes "
            "are null. See the columns unsimulated, ending and last_tic."
        ),
    ),
    LAST_TIC,
    Column("ending", "Why the run ended: tics, exit, restart, unsimulated or overflow"),
    Column("exit_tic", "When the level was ended; null if it was not", "tics"),
    Column("kills", "The monsters that have died, as the game counts them; null except for a player in a game"),
    Column("items", "The items that it picked up, as the game counts them; null except for a player in a game"),
    Column("secrets", "The secret sectors that it found; null except for a player in a game"),
    Column(
        "damage_taken", "All the damage that got through its armour; null except for a player in a game", "hit points"
    ),
    Column("death_tic", "When it was first killed; null if it never was", "tics"),
)
TRACE_COLUMNS = (TIC, *NAME_COLUMNS, *STATE_COLUMNS)
TRIGGER_COLUMNS = (
    Column("tic", "The number of tics run when the trace first shows it", "tics"),
    *NAME_COLUMNS,
    Column("line", "The line's index"),
    Column("type", "The line's type"),
    Column("tag", "The line's tag"),
    Column("how", "What the mobj did to it: cross, use or shoot"),
    Column("acted", "It started or changed something; null if this port cannot run it"),
)

# These columns stay true of a run that has been cut short. The other outcomes are then null.
LASTING_COLUMNS = {
    *("mobj", "group", "kind", "goal_tic", "starts_in_void", "unsimulated", "last_tic", "ending", "death_tic"),
}
ENDINGS = dict.fromkeys((Ending.EXIT, Ending.SECRET_EXIT), "exit") | {Ending.NONE: "tics"}
_CAUSES = {
    Cause.LINE_TYPE: "line type {}",
    Cause.SECTOR_TYPE: "sector type {}",
    Cause.THING_TYPE: "thing type {}",
    Cause.SLOPE: "slope",
    Cause.EXTRA_FLOOR: "3D floor",
    Cause.PORTAL: "portal",
    Cause.POLYOBJECT: "polyobject",
    Cause.SECTOR_KEY: "UDMF sector key",
    Cause.LINE_KEY: "UDMF linedef key",
    Cause.MAPINFO_KEY: "MAPINFO key",
    Cause.SCRIPT: "script",
    Cause.DEFINITION: "changed definition",
    Cause.XG_TYPE: "XG type",
    Cause.DEATH: "death of this kind",
    Cause.DROWNING: "drowning",
    Cause.ENGINE_OVERRUN: "overrun in the engine",
    Cause.TOO_MANY_MOBJS: "too many mobjs",
    Cause.TOO_MANY_ACTIONS: "too many actions",
    Cause.UNDEFINED_PATCH: "patch that would crash the engine",
    Cause.PATCH_NEEDS_GAME: "patch that needs game = true",
}


def _causes(data: np.ndarray) -> Values:
    codes = np.unique(data[data != 0]).tolist() or [Cause.LINE_TYPE << CAUSE_SHIFT]
    names = [_CAUSES[Cause(code >> CAUSE_SHIFT)].format(code % (1 << CAUSE_SHIFT)) for code in codes]
    return Values(np.searchsorted(codes, data) % len(codes), names, data == 0)


def _endings(data: np.ndarray) -> Values:
    return Values(data, [ENDINGS.get(one, one.name.lower()) for one in Ending] if data.any() else ["tics"])


_MAY_BE_ABSENT = dict.fromkeys(
    (
        *("coast_distance", "coast_tics", "stop_tic", "goal_tic", "exit_tic"),
        *("kills", "items", "secrets", "damage_taken", "death_tic"),
    ),
    absent_if_negative,
)
ROW_FORMAT = RowFormat(
    Rows, OUTCOME_COLUMNS, TRACE_COLUMNS, _MAY_BE_ABSENT | {"unsimulated": _causes, "ending": _endings}
)
