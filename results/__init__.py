"""What came out: Arrow tables, the result folder, and queries and comparisons over it."""

from .comparison import Comparison
from .reading import Results, open_results

__all__ = ["Comparison", "Results", "open_results"]
