"""Everything that a plan's worlds are made from."""

from collections.abc import Mapping
from dataclasses import dataclass

from ...batch.labels import Labels
from ...batch.swept_table import SweptTable
from ..level.loading import LoadedLevel
from ..ports.port import Port
from ..state.mobj import SEATS_IN_A_BUCKET
from ..state.world import Pool

MOBJS_FOR_A_BUCKET = 8


@dataclass(frozen=True)
class WorldTemplate:
    """`tables` has each table as it is before loading, under the name of the field of `World` that points to it.

    Those that can change in play are in each world's block. They are either plain, and then count word for word in a
    world's hash, or are others that do not affect play or are hashed in their own way. All the rest are constant.
    """

    port: Port
    level: LoadedLevel
    tables: dict[str, SweptTable]
    plain_tables: tuple[str, ...]
    other_tables: tuple[str, ...]
    pools: Mapping[Pool, int]  # The pools start with so many records.
    can_share_scenery: bool
    labels: Labels
    kind_names: list[str]  # These are the rows of `World.mobjinfo`.
    spawn_keys: list[str]  # This has the key of the scenario that asks for each spawn.
    player_names: list[str]
    player_class: int
    ignored: list[str]
    notes: list[str]

    def setup(self, field: str) -> int:
        return int(self.tables["setup"].largest(field))

    @property
    def constant_tables(self) -> dict[str, SweptTable]:
        return {name: one for name, one in self.tables.items() if name not in self.plain_tables + self.other_tables}


def bucket_mask(mobjs: int) -> int:
    return (1 << (mobjs // MOBJS_FOR_A_BUCKET).bit_length()) - 1


def pools_for(mobjs: int, thinkers: int, *, tracks_sectors: bool) -> dict[Pool, int]:
    """Gives pools that most worlds with so many mobjs will not outgrow."""
    return {
        Pool.MOBJS: mobjs,
        Pool.THINKERS: thinkers,
        Pool.BUCKETS: bucket_mask(mobjs) + 1 + mobjs // SEATS_IN_A_BUCKET if mobjs > 1 else 0,
        Pool.SECTOR_NODES: mobjs + min(mobjs, 2048) + 2 if tracks_sectors else 0,
    }
