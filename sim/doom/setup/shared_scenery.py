"""Finding the map's things that all worlds can share until one of them comes near. See `fast.scenery`."""

from dataclasses import replace

import numpy as np

from ...batch.swept_table import SweptTable
from ...batch.values import NONE
from ...jit.structs import Int, allocate, point
from ..state.caches import Scenery
from ..state.world import Pool
from .group import WorldGroup
from .template import WorldTemplate, bucket_mask, pools_for

SLOTS_FOR_SCENERY = 24  # A world starts with room to copy so many. Its pool grows if it needs more.


def _is_same_in_every_world(template: WorldTemplate) -> bool:
    tables = template.tables
    return not (tables["mobjinfo"].varying or (0, "drop_starts_at_zero") in tables["rules"].varying)


def _find_scenery(template: WorldTemplate) -> np.ndarray:
    """Loads the first world whole, and gives its `Scenery` in the order of their blocks."""
    group, scenery = WorldGroup(template, 1, vector=True), allocate(Scenery, template.pools[Pool.MOBJS])
    group.start(0, 1)
    point(group.worlds, "scenery", scenery)
    scenery = scenery[: group.call("find_scenery")]
    point(group.worlds, "scenery", scenery)
    group.call("hash_scenery")
    return scenery[np.argsort(scenery["block"], kind="stable")]


def with_shared_scenery(template: WorldTemplate) -> WorldTemplate:
    spawns = template.tables["spawns"].copy()
    is_wanted = template.can_share_scenery and (spawns.template["label"] == NONE).any()
    if not (is_wanted and _is_same_in_every_world(template) and len(scenery := _find_scenery(template))):
        return template
    rows = scenery["mobj"]["spawnpoint"]
    spawns.template["is_shared"][rows], spawns.template["scenery"][rows] = True, np.arange(len(rows))
    blocks = template.level.count("blocks")
    is_hidden = np.isin(np.arange(-(-blocks // 32) * 32), scenery["block"])
    tables = {
        "spawns": spawns,
        "scenery": SweptTable(Scenery, scenery),
        "scenery_starts": SweptTable(Int, np.searchsorted(scenery["block"], np.arange(blocks + 1))),
        "hidden_blocks": SweptTable(Int, np.packbits(is_hidden, bitorder="little").view(np.int32)),
    }
    mobjs = template.pools[Pool.MOBJS] - max(len(scenery) - SLOTS_FOR_SCENERY, 0)
    tables["setup"] = template.tables["setup"].copy()
    tables["setup"].put(0, bucket_mask=bucket_mask(mobjs))
    pools = dict(template.pools) | pools_for(
        mobjs, template.pools[Pool.THINKERS], tracks_sectors=template.pools[Pool.SECTOR_NODES] > 0
    )
    return replace(
        template, tables=template.tables | tables, other_tables=(*template.other_tables, "hidden_blocks"), pools=pools
    )
