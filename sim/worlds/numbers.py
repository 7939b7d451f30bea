"""Which version of a record a port has, by the type of its numbers."""

from ..rules.port import Port
from .records.reals import REAL_RECORDS


def record_in(port: Port, record: type) -> type:
    return REAL_RECORDS.get(record, record) if port.has_real_lengths else record
