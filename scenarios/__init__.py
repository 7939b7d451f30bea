"""What to run: scenario files, their sweeps, the bundled scenarios and reference cases."""

from .loading import bundled, from_dict, load
from .scenario import Scenario

__all__ = ["Scenario", "bundled", "from_dict", "load"]
