"""These ports run `play` as it stands."""

from ....jit.family import Family
from ..common import COMMON_PARTS

FAMILY = Family("doom", COMMON_PARTS)
