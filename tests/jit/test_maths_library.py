import subprocess
import sys

# It has a process of its own, since importing numba binds these functions too.
COMPARE = """
import ctypes, math, random, sys
import llvmlite.binding as llvm
from mobjsim.runners import simulate
from mobjsim.scenarios import from_dict

simulate(from_dict({"port": "mbf", "tics": 1, "mobjs": {"runner": {"kind": "player"}}}))
assert "numba" not in sys.modules
random.seed(1)
for name, count in ("atan2", 2), ("cos", 1), ("pow", 2), ("sin", 1):
    bound = ctypes.CFUNCTYPE(*[ctypes.c_double] * (count + 1))(llvm.address_of_symbol(name))
    for _ in range(20_000):
        arguments = [random.uniform(0, 7) for _ in range(count)]
        assert bound(*arguments) == getattr(math, name)(*arguments), (name, arguments)
"""


def test_kernels_call_the_same_maths_functions_as_python():
    done = subprocess.run([sys.executable, "-c", COMPARE], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
