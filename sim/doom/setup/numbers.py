"""Which version of a record a port has. A family may widen a record's fields, or add some."""

from ..families.doomsday.records import REAL_RECORDS
from ..ports.port import Port
from ..state.game import GameWorld
from ..state.specials import LiveWorld
from ..state.world import World

_RECORDS = {"doomsday": REAL_RECORDS, "live": {World: LiveWorld}, "game": {World: GameWorld}}


def record_in(port: Port, record: type) -> type:
    return _RECORDS.get(port.family, {}).get(record, record)
