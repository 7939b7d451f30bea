"""P_CreateBlockMap: finds the blocks that each line is listed in, for a map with no usable BLOCKMAP.

The engines' methods differ for a line that passes near the corner of a block. Points here are in whole units from the
grid's origin, in arrays with one row for x and one for y.
"""

from collections.abc import Callable

import numpy as np

from ...batch.values import Value
from ..fixed import truncated
from ..ports.readers import BlockmapBuilder

BLOCK = 128
X, Y = 0, 1

Listed = tuple[np.ndarray, np.ndarray]  # These are line numbers, and for each the column and row of one block.


def ranges(counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Lays ranges of these lengths end to end. It gives the range that each place is in, and its offset there."""
    owner = np.repeat(np.arange(len(counts)), counts)
    return owner, np.arange(len(owner)) - (np.cumsum(counts) - counts)[owner]


def _quotient(dividend: np.ndarray, divisor: Value) -> np.ndarray:
    """Divides as C does, truncating towards zero."""
    return truncated(dividend * np.sign(divisor), abs(divisor))


def _joined(*parts: Listed) -> Listed:
    return np.concatenate([lines for lines, _ in parts]), np.concatenate([blocks for _, blocks in parts], axis=1)


def _beside_crossings(start: np.ndarray, end: np.ndarray, slant: np.ndarray) -> Listed:
    """Finds the blocks on either side of each point where a line meets the west edge of a column."""
    low, high, delta = np.minimum(start, end), np.maximum(start, end), end - start
    first = -(-low[X] // BLOCK)
    line, place = ranges((high[X] // BLOCK + 1 - first) * (delta[X] != 0))
    column, slant = first[line] + place, slant[line]
    y = start[Y, line] + _quotient(delta[Y, line] * (column * BLOCK - start[X, line]), delta[X, line])
    row, is_corner = y // BLOCK, y % BLOCK == 0
    goes_west, goes_south = low[X, line] < column * BLOCK, low[Y, line] < y
    neighbours = (
        (0, 0, np.ones(len(line), bool)),
        (1, 0, goes_west & (~is_corner | (slant < 0))),
        (0, 1, goes_south & is_corner & (slant < 0)),
        (1, 1, goes_west & is_corner & (slant > 0) & (row > 0)),
    )
    return _joined(
        *((line[is_in], np.stack([column - west, row - south])[:, is_in]) for west, south, is_in in neighbours)
    )


def _by_crossings(start: np.ndarray, end: np.ndarray) -> Listed:
    """Boom's method, as dsda-doom has it, which lists a line wherever it crosses a line of the grid.

    It tells rising lines from falling ones by dx XOR dy, which misjudges exact diagonals and level lines.
    """
    dx, dy = end - start
    lines = np.arange(len(dx))
    across_rows, swapped = _beside_crossings(start[::-1], end[::-1], np.where(dx == 0, -1, dx ^ dy))
    ends = (lines, start // BLOCK), (lines, end // BLOCK)
    return _joined(*ends, _beside_crossings(start, end, dx ^ dy), (across_rows, swapped[::-1]))


def _staircases(start: np.ndarray, end: np.ndarray, turning_column: Callable[..., np.ndarray]) -> Listed:
    """Lists a run of blocks in each row that a line is in. `turning_column` says where it leaves each row."""
    first, last = start // BLOCK, end // BLOCK
    line, place = ranges(np.abs(last[Y] - first[Y]) + 1)
    row = first[Y, line] + place * np.sign(last[Y] - first[Y])[line]
    leaving, goes_on = last[X, line], row != last[Y, line]
    on = line[goes_on]
    turns = turning_column(start[:, on], (end - start)[:, on], row[goes_on])
    leaving[goes_on] = np.clip(turns, np.minimum(first, last)[X, on], np.maximum(first, last)[X, on])
    entering = np.where(place == 0, first[X, line], np.roll(leaving, 1))
    run, along = ranges(np.abs(leaving - entering) + 1)
    return line[run], np.stack([np.minimum(entering, leaving)[run] + along, row[run]])


def _by_staircase(start: np.ndarray, end: np.ndarray) -> Listed:
    """Eternity's method, which steps to the next column or row, whichever edge the line reaches first."""

    def turning_column(start: np.ndarray, delta: np.ndarray, row: np.ndarray) -> np.ndarray:
        corner = np.stack([start[X] // BLOCK, row]) * BLOCK + (delta > 0) * (BLOCK - 1)
        (to_side, to_top), (dx, dy) = np.abs(corner - start), np.abs(delta)
        columns_passed = -((to_side * dy - to_top * dx) // (BLOCK * dy))
        return start[X] // BLOCK + np.maximum(columns_passed, 0) * np.sign(delta[X])

    return _staircases(start, end, turning_column)


def _by_longer_axis(start: np.ndarray, end: np.ndarray) -> Listed:
    """ZDoom's method, which runs along a line's longer axis, and turns where it enters the next row or column."""

    def turning_column(start: np.ndarray, delta: np.ndarray, row: np.ndarray) -> np.ndarray:
        y = row * BLOCK + np.where(delta[Y] < 0, -1, BLOCK)
        return (start[X] + _quotient((y - start[Y]) * delta[X], delta[Y])) // BLOCK

    dx, dy = np.abs(end - start)
    behind = np.where(end < start, BLOCK - start % BLOCK, start % BLOCK)
    is_steep = (dx < dy) | (dx == dy) & (behind[X] < behind[Y])
    shallow, steep = np.flatnonzero(~is_steep), np.flatnonzero(is_steep)
    along_x, blocks = _staircases(start[:, shallow], end[:, shallow], turning_column)
    along_y, swapped = _staircases(start[::-1, steep], end[::-1, steep], turning_column)
    return _joined((shallow[along_x], blocks), (steep[along_y], swapped[::-1]))


METHODS = {
    BlockmapBuilder.CROSSINGS: _by_crossings,
    BlockmapBuilder.STAIRCASE: _by_staircase,
    BlockmapBuilder.LONGER_AXIS: _by_longer_axis,
}
