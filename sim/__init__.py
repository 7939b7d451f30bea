"""The physics: levels, each port's rules and kinds, and the kernels.

Only the names below are public. The rest of mobjsim sees the physics through `model.Model`.
"""

from .errors import InputError

__all__ = ["InputError"]
