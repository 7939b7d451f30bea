"""What is built or fixed on loading, against the real dsda-doom."""

import pytest
from mapping import edited, with_nodes
from mobjsim.runners.bench.inputs import wandering
from mobjsim.runners.engines.maps import Strip, emptied, strip_map, wad_of
from mobjsim.sim.doom.formats.binary_maps import LINEDEF, NO_SIDE, SIDEDEF
from mobjsim.sim.doom.formats.nodes import NODE
from mobjsim.sim.doom.formats.wad import read_map
from real_dsda import DSDA, assert_same_path

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not DSDA, reason="dsda-doom and freedoom are not installed")]

STAIRS = strip_map([Strip(120, floor) for floor in (-8, 0, 12, 20)], 300, [(30, 0, 1)])


@pytest.mark.parametrize(
    ("port", "name", "signature"), [("boom", "MAP03", "XNOD"), ("mbf21", "MAP12", "ZNOD"), ("doom", "MAP20", "xNd4")]
)
def test_its_own_blockmap_and_extended_nodes(port, name, signature):
    lumps = read_map("", emptied("", DSDA.iwad.read_bytes(), name), None).lumps
    assert_same_path(
        port, wad_of(with_nodes(lumps, signature) | {"BLOCKMAP": b"", "REJECT": b""}), wandering(20_000, 1)
    )


DEFECTS = {
    "no front sidedef": edited(STAIRS, "LINEDEFS", LINEDEF, 3, front=NO_SIDE),
    "a sector that does not exist": edited(STAIRS, "SIDEDEFS", SIDEDEF, 2, sector=99),
    "the two-sided flag with no back side": edited(STAIRS, "LINEDEFS", LINEDEF, 0, flags=4),
    "a back side with no flag": edited(STAIRS, "LINEDEFS", LINEDEF, 2, flags=0),
    "a line of no length": edited(STAIRS, "LINEDEFS", LINEDEF, 3, start=7) | {"BLOCKMAP": b""},
    "a subsector that does not exist": edited(STAIRS, "NODES", NODE, 1, front=0x8063),
}


@pytest.mark.parametrize("defect", DEFECTS)
@pytest.mark.parametrize("port", ["boom", "mbf21"])
def test_defects(port, defect):
    assert_same_path(port, wad_of(DEFECTS[defect]), wandering(5000, 2))
