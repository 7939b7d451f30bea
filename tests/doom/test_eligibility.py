"""A short cut is taken only for what it lists, so a feature that is added later stays on the exact path."""

import numpy as np
import pytest
from mobjsim.runners import Batch
from mobjsim.sim.batch.swept_table import SweptTable
from mobjsim.sim.doom.fast import quiet_sectors
from mobjsim.sim.doom.level.records import MapSector
from mobjsim.sim.doom.state.caches import Quiet
from mobjsim.sim.jit.structs import Int, struct
from support import group_of, scenario

UNUSED_BIT = 1 << 30


def short_cuts_taken(count, word=None):
    """Barrels slide and come to rest. Gives whether any was in a lane, on an open floor, or asleep."""
    batch = Batch(scenario(floor={"surface": "ice"}, mobjs={"barrels": {"kind": "barrel", "count": count, "momx": 9}}))
    group = group_of(batch)
    if word:
        group.state["mobjs"][word][0, :count] |= UNUSED_BIT
    batch.step(50)
    is_on_open_floor = group.state["caches"]["is_on_open_floor"].any()
    batch.step(2000)
    return group.worlds["simd_tics"][0] > 0, is_on_open_floor, group.state["caches"]["is_asleep"].any()


def test_a_known_mobj_takes_the_short_cuts():
    assert short_cuts_taken(2)[0]
    assert short_cuts_taken(40)[1:] == (True, True)


@pytest.mark.parametrize("word", ["flags2", "intflags"])
@pytest.mark.parametrize("count", [2, 40])
def test_a_mobj_with_a_new_flag_takes_none(word, count):
    assert short_cuts_taken(count, word) == (False, False, False)


def test_a_sector_with_a_new_field_allows_none():
    @struct
    class Quicksand(MapSector):
        suction: Int

    sectors = SweptTable(Quicksand, 3)
    sectors.put(1, suction=5)
    sectors.put(2, suction=np.array([0, 5]))
    quiet_sectors.mark_quiet(sectors)
    assert sectors.template["quiet"].tolist() == [sum(Quiet), 0, 0]


def test_one_switch_turns_every_short_cut_off():
    batch = Batch(scenario(mobjs={"barrels": {"kind": "barrel", "count": 4, "momx": 9}}), vector=False)
    batch.step(500)
    world, caches = group_of(batch).worlds[0], group_of(batch).state["caches"]
    assert world["simd_tics"] == world["skipped_thinkers"] == 0
    assert not any(caches[name].any() for name in ("is_asleep", "is_on_open_floor", "has_stopped_timer"))
