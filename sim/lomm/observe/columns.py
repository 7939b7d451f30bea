"""The columns that `lomm` reports. A name means what it does in the Doom engine's ports."""

from ...batch.rows import LAST_TIC, NAME_COLUMNS, TIC, RowFormat, absent_if_negative
from ...model import Column, Values
from ..setup.options import BODY_PARTS, METRES, SPEED
from ..state import Rows

STATE_COLUMNS = (
    Column("x", "East of the origin", METRES),
    Column("y", "North of the origin", METRES),
    Column("z", "The height of its feet", METRES),
    Column("momx", "Velocity to the east", SPEED),
    Column("momy", "Velocity to the north", SPEED),
    Column("momz", "Velocity upwards, in the air or in a slide", SPEED),
    Column("angle", "Where it faces, anticlockwise from east", "degrees"),
    Column("health", "At 0 or less it is dead", "hit points"),
)
OUTCOME_COLUMNS = (
    *NAME_COLUMNS,
    *STATE_COLUMNS,
    Column("distance", "The length of its horizontal path", METRES),
    Column("top_speed", "Its greatest horizontal speed over one tic", SPEED),
    Column("coast_distance", "Its path from its last key until it stopped; null if it has not", METRES),
    Column("coast_tics", "How long that took; null if it has not stopped", "tics"),
    Column(
        "stop_tic", "The tic from which it stayed at rest; null if it is moving or holding a key at the end", "tics"
    ),
    Column("top_z", "The highest that its feet were", METRES),
    Column("highest_ledge", "top_z and a step: the highest ground that it could have got on to", METRES),
    Column("air_distance", "Its horizontal path in the tics that it began off the ground", METRES),
    Column("air_tics", "The tics that it ended off the ground, in the air or in a slide", "tics"),
    Column("longest_fall", "The furthest that it ended a stay off the ground below where it began it", METRES),
    Column("fell", "That is more than a step"),
    Column(
        "goal_tic", "The first tic whose move took the middle of its feet into or through [goal]; null if none", "tics"
    ),
    Column("wall_hits", "The tics in which a wall turned or stopped its move", "tics"),
    Column("thing_hits", "The tics in which another player turned or stopped its move", "tics"),
    Column("slide_tics", "The tics that it ended in a slide", "tics"),
    Column("fall_damage", "The health that landings took", "hit points"),
    Column("body_part", "The part that took the last landing which did damage; null if none did"),
    LAST_TIC,
    Column("ending", "Why the run ended, which here is always tics"),
)
ROW_FORMAT = RowFormat(
    Rows,
    OUTCOME_COLUMNS,
    (TIC, *NAME_COLUMNS, *STATE_COLUMNS),
    dict.fromkeys(("coast_distance", "coast_tics", "stop_tic", "goal_tic"), absent_if_negative)
    | {"ending": lambda endings: Values(endings, ["tics"])}
    | {"body_part": lambda parts: Values(parts.clip(0), BODY_PARTS, parts < 0)},
)
