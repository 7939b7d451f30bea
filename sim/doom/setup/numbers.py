"""Which version of a record a port has, by the type of its numbers."""

from ..ports.port import Port
from ..state.reals import REAL_RECORDS


def record_in(port: Port, record: type) -> type:
    return REAL_RECORDS.get(record, record) if port.has_real_lengths else record
