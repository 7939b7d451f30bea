"""Each primitive and each operation on lanes does what its Python body does, at the edges of its range."""

import ctypes
import itertools
import operator
from typing import Annotated

import numpy as np
import pytest
from mobjsim.sim.jit import lanes, primitives
from mobjsim.sim.jit.primitives import clear, copy, copy_bytes, records_equal, span, words
from mobjsim.sim.jit.structs import Angle, Byte, Flag, Int, Long, Real, Row8, Single, Struct, Switch, Table, struct
from toy_programs import Toy

WORDS = [0, 1, -1, 3, -7, 0xFFFF, 0x10000, -0x10000, 0xE800, 2**31 - 1, -(2**31)]
LONGS = [*WORDS, 2**31, -(2**31) - 1, 2**32, 2**62, -(2**63)]
REALS = [0.0, 0.5, -0.5, 1.5, 2.5, -2.5, 0.1, 65536.25, 16777217.0, 2.0**31 - 0.5, -(2.0**31), 2.0**32 + 1]
SHORTS = [word for word in WORDS if abs(word) < 2**30]  # A length must fit in a word.


@struct
class Pair(Struct):
    x: Int
    y: Int


@struct
class Triple(Pair):
    z: Int


@struct
class Cell(Struct):
    a: Long
    b: Long
    p: Real
    q: Real
    real: Real
    word: Int
    angle: Angle
    byte: Byte
    flag: Flag
    switch: Switch
    single: Single
    first: Row8
    second: Row8
    row: Row8
    reals: Annotated[Table[Real], ctypes.c_double * 8]
    pair: Pair
    triple: Triple
    other: Triple
    table: Table[Int]


def on_integer(operation):
    return lambda cell, _: operation(cell.a)


def on_integers(operation):
    return lambda cell, _: operation(cell.a, cell.b)


def on_real(operation):
    def entry(cell, _):
        cell.real = operation(cell.p)
        return 0

    return entry


def on_reals(operation):
    def entry(cell, _):
        cell.real = operation(cell.p, cell.q)
        return 0

    return entry


def on_real_and_integer(operation):
    def entry(cell, _):
        cell.real = operation(cell.p, cell.a)
        return 0

    return entry


def store_narrow(cell, _):
    cell.word = cell.angle = cell.byte = cell.a
    cell.flag = cell.switch = cell.a < 0
    return cell.word + 3 * cell.angle + 5 * cell.byte + cell.flag + cell.switch


def read_single(cell, _):
    cell.real = cell.single
    return 0


def reach_a_field_by_its_words(cell, _):
    """Fields are known not to overlap each other, but a record's words overlap them all."""
    primitives.prefetch(cell)
    cell.pair.x, cell.triple.x = cell.a, 1
    words(cell.pair)[0] ^= 5
    cell.pair.y = cell.pair.x
    copy(cell.triple, cell.pair)
    return cell.triple.x + 3 * words(cell.pair)[1]


SCALARS = {
    "i32": (on_integer(primitives.i32), {"a": LONGS}),
    "i32 of a double": (on_real(primitives.i32), {"p": REALS}),
    "fixed_mul": (on_integers(primitives.fixed_mul), {"a": WORDS, "b": WORDS}),
    "fixed_mul of doubles": (on_reals(primitives.fixed_mul), {"p": REALS, "q": REALS}),
    "fixed_mul of both": (on_real_and_integer(primitives.fixed_mul), {"p": REALS, "a": WORDS}),
    "half": (on_integer(primitives.half), {"a": LONGS}),
    "half of a double": (on_real(primitives.half), {"p": REALS}),
    "quotient": (on_integers(primitives.quotient), {"a": LONGS[:-1], "b": LONGS}),
    "quotient of doubles": (on_reals(primitives.quotient), {"p": REALS, "q": REALS}),
    "quotient of both": (on_real_and_integer(primitives.quotient), {"p": REALS, "a": WORDS}),
    "lowest_bit": (on_integer(primitives.lowest_bit), {"a": LONGS[1:]}),
    "single": (on_real(primitives.single), {"p": REALS}),
    "nearest": (on_real(primitives.nearest), {"p": REALS}),
    "length": (on_integers(primitives.length), {"a": SHORTS, "b": SHORTS}),
    "a field and its words": (reach_a_field_by_its_words, {"a": WORDS}),
    "narrow fields": (store_narrow, {"a": LONGS}),
    "a field of single precision": (read_single, {"single": REALS}),
}


def on_row(operation):
    def entry(cell, _):
        lanes.store(cell.row, operation(lanes.load(cell.first)))
        return 0

    return entry


def on_rows(operation):
    def entry(cell, _):
        lanes.store(cell.row, operation(lanes.load(cell.first), lanes.load(cell.second)))
        return 0

    return entry


def on_row_and_number(operation):
    def entry(cell, _):
        lanes.store(cell.row, operation(lanes.load(cell.first), cell.second[0]))
        lanes.store(cell.first, operation(cell.second[1], lanes.load(cell.first)))
        return 0

    return entry


def comparing(operation):
    def entry(cell, _):
        first, second = lanes.load(cell.first), lanes.load(cell.second)
        mask, of_doubles = operation(first, second), operation(lanes.doubles(first), lanes.doubles(second))
        lanes.store(cell.row, lanes.where(mask, first, 5) + lanes.where(~mask | (first < 0), 1, 0))
        return lanes.bits(mask) + (lanes.bits(of_doubles & (second != 0)) << 8)

    return entry


def on_doubles(operation):
    def entry(cell, _):
        first, second = lanes.doubles(lanes.load(cell.first)), lanes.doubles(lanes.load(cell.second))
        lanes.store(cell.reals, abs(-operation(first * 0.3, second)))
        lanes.store(cell.row, lanes.truncated(first * 0.3))
        return 0

    return entry


def least(cell, _):
    return lanes.least(lanes.load(cell.first))


def gather(cell, _):
    lanes.store(cell.row, lanes.gather(cell.table, lanes.load(cell.first)))
    return 0


ARITHMETIC = [operator.add, operator.sub, operator.mul, lanes.minimum, lanes.maximum]
BITWISE = [operator.and_, operator.or_, operator.xor]
IN_PLACE = [operator.iadd, operator.isub, operator.imul, operator.iand, operator.ior, operator.ixor]
SHIFTS = [operator.lshift, operator.rshift, operator.ilshift, operator.irshift]
COMPARISONS = [operator.lt, operator.le, operator.gt, operator.ge, operator.eq, operator.ne]
ROWS = {
    **{one.__name__: (on_rows(one), WORDS, WORDS) for one in [*ARITHMETIC, *BITWISE, *IN_PLACE]},
    **{f"{one.__name__} with a number": (on_row_and_number(one), WORDS, WORDS) for one in [*ARITHMETIC, *BITWISE]},
    **{f"{one.__name__} of doubles": (on_doubles(one), WORDS, WORDS) for one in ARITHMETIC},
    **{one.__name__: (on_rows(one), WORDS, [0, 1, 16, 31]) for one in SHIFTS},
    **{one.__name__: (comparing(one), WORDS, WORDS) for one in COMPARISONS},
    **{one.__name__: (on_row(one), WORDS, [0]) for one in [operator.neg, operator.invert, abs]},
    "lengths": (on_rows(lanes.lengths), SHORTS, SHORTS),
    "least": (least, WORDS, WORDS),
    "gather": (gather, range(len(WORDS)), [0, 1]),
}


def copy_shared(cell, _):
    copy(cell.triple, cell.pair)
    return cell.triple.y + cell.triple.z


def clear_one(cell, _):
    clear(cell.triple)
    return cell.triple.z + cell.pair.y + cell.other.x


def copy_on(cell, count):
    copy_bytes(cell.pair, cell.triple, count)
    return cell.pair.x + cell.pair.y + cell.triple.x


def compare(cell, _):
    before = records_equal(cell.triple, cell.other)
    copy(cell.other, cell.triple)
    same = records_equal(cell.triple, cell.other)
    cell.other.z += 1
    return 100 * before + 10 * same + records_equal(cell.triple, cell.other)


def sum_words(cell, start):
    total = 0
    for word in span(words(cell.triple), start, 3):
        total += word
    return total


RECORDS = [
    (copy_shared, 0, 32),
    (clear_one, 0, 102),
    (copy_on, 0, 13),
    (copy_on, 12, 60),  # The two places overlap.
    (compare, 0, 10),
    (sum_words, 1, 50),
    (sum_words, 3, 0),
]


@pytest.fixture(scope="module")
def toy():
    return Toy(Cell, *dict.fromkeys(case[0] for case in [*SCALARS.values(), *ROWS.values(), *RECORDS]))


def assert_same(toy, entry, cell, number=0):
    twin = Cell.from_buffer_copy(cell)
    result = toy.compiled(entry, cell, number)
    assert (result, bytes(cell)) == (toy.plain(entry, twin, number), bytes(twin)), (cell.a, cell.b, cell.p, cell.q)
    return result


@pytest.mark.parametrize("name", SCALARS)
def test_a_primitive_on_numbers(toy, name):
    entry, ranges = SCALARS[name]
    for values in itertools.product(*ranges.values()):
        assert_same(toy, entry, Cell(**dict(zip(ranges, values, strict=True))))


@pytest.mark.parametrize("name", ROWS)
def test_an_operation_on_lanes(toy, name):
    entry, firsts, seconds = ROWS[name]
    pairs, table = np.array(list(itertools.product(firsts, seconds))), np.array(WORDS, np.int32)
    for start in range(0, len(pairs), 8):
        first, second = pairs.take(range(start, start + 8), axis=0, mode="wrap").T.tolist()
        cell = Cell(first=tuple(first), second=tuple(second))
        cell.table = Table(table.ctypes.data, len(table))
        assert_same(toy, entry, cell)


@pytest.mark.parametrize(("entry", "number", "wanted"), RECORDS)
def test_a_primitive_on_records(toy, entry, number, wanted):
    cell = Cell(pair=Pair(1, 2), triple=Triple(10, 20, 30), other=Triple(100, 200, 300))
    assert assert_same(toy, entry, cell, number) == wanted
