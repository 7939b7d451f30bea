"""What one family compiles never reaches another."""

from mobjsim.sim.doom.ports.rules import Rules
from mobjsim.sim.jit.compiler import kernel, optimised, part
from mobjsim.sim.jit.family import ACTIVE, Family
from mobjsim.sim.jit.loader import target_machine


@part
def scale(number):
    return number * 1234567


def scale_further(number):
    return number * 7654321


@kernel
def scale_next(number):
    return scale(number + 1)


def entry(_rules, number):
    return scale_next(number)


def program_of(family):
    token = ACTIVE.set(family)
    try:
        return str(optimised({"entry": entry}, Rules, target_machine()))
    finally:
        ACTIVE.reset(token)


def test_a_part_of_plain_numbers_is_each_familys_own():
    usual, other = program_of(Family("usual", {})), program_of(Family("other", {scale: scale_further}))
    assert ("1234567" in usual, "7654321" in usual) == (True, False)
    assert ("1234567" in other, "7654321" in other) == (False, True)
