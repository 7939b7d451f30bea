"""The cells of a guided search: finding one, keeping a state in one, and choosing which to try next."""

from ..batch.values import NONE
from ..jit.compiler import inlined, kernel
from ..jit.primitives import copy, copy_bytes
from .copies import PATCH_BYTES, length_of
from .records import Archive, Cell, Finding, Queue, Search, View
from .views import EVENT_RANK, first_priority, is_shortening, key_of, rank_of

WORTHWHILE_GAIN = 6.0  # While exploring, a state replaces another only if it is better by so many tics.
FEWEST_TO_CLOSE_UP = 1 << 17


@inlined
def _slot_of(archive: Archive, key: int) -> int:
    mask = len(archive.slots) - 1
    slot = key & mask
    while archive.slots[slot] != 0 and archive.cells[archive.slots[slot] - 1].key != key:
        slot = (slot + 1) & mask
    return slot


@kernel
def is_worth_keeping(search: Search, finding: Finding, view: int) -> bool:
    archive, key = search.archive, key_of(search, finding, view)
    if key == 0:
        return False
    held, gain = archive.slots[_slot_of(archive, key)] - 1, 0.0 if is_shortening(archive) else WORTHWHILE_GAIN
    return held == NONE or rank_of(search, finding, view) + gain < archive.cells[held].rank


@inlined
def _put(archive: Archive, queue: Queue, place: int, index: int) -> None:
    queue.cells[place], archive.cells[index].place = index, place


@inlined
def _priority_at(archive: Archive, queue: Queue, place: int) -> float:
    return archive.cells[queue.cells[place]].priority


@kernel
def _requeue(archive: Archive, cell: Cell) -> None:
    """Moves a cell to where its priority now belongs."""
    queue, place = archive.queues[cell.queue], cell.place
    index = queue.cells[place]
    while place > 0 and cell.priority <= _priority_at(archive, queue, (place - 1) >> 1):
        _put(archive, queue, place, queue.cells[(place - 1) >> 1])
        place = (place - 1) >> 1
    while 2 * place + 1 < queue.count:
        child = 2 * place + 1
        if child + 1 < queue.count and _priority_at(archive, queue, child + 1) < _priority_at(archive, queue, child):
            child += 1
        if _priority_at(archive, queue, child) >= cell.priority:
            break
        _put(archive, queue, place, queue.cells[child])
        place = child
    _put(archive, queue, place, index)


@kernel
def next_cell(archive: Archive) -> int:
    """The queues take turns. There must be a cell."""
    archive.turns += 1
    while archive.queues[archive.turns % len(archive.queues)].count == 0:
        archive.turns += 1
    index = archive.queues[archive.turns % len(archive.queues)].cells[0]
    cell = archive.cells[index]
    cell.visits, cell.priority = cell.visits + 1, cell.priority + 1
    _requeue(archive, cell)
    return index


@kernel
def close_up_patches(archive: Archive) -> None:
    """Wins back the room of the states that have been replaced, if that is worth the time."""
    is_tight = 8 * archive.patches_used > 7 * len(archive.patches)
    if not is_tight and archive.patches_used < max(archive.patches_live * 3 // 2, FEWEST_TO_CLOSE_UP):
        return
    first = kept = 0
    while first < archive.patches_used:
        cell, count = archive.cells[archive.patches[first].index], length_of(archive.patches[first])
        if cell.patch == first:
            copy_bytes(archive.patches[kept], archive.patches[first], count * PATCH_BYTES)
            cell.patch, kept = kept, kept + count
        first += count
    archive.patches_used = kept
    archive.is_full |= 4 * kept > 3 * len(archive.patches)


@inlined
def _new_cell(archive: Archive, key: int, view: int) -> int:
    index = archive.cell_count
    cell = archive.cells[index]
    cell.key, cell.view, cell.visits, cell.queue = key, view, 0, 0 if is_shortening(archive) else view
    archive.cell_count, archive.slots[_slot_of(archive, key)] = index + 1, index + 1
    queue = archive.queues[cell.queue]
    _put(archive, queue, queue.count, index)
    queue.count += 1
    return index


@kernel
def keep(search: Search, finding: Finding, view: int) -> None:
    archive, key, rank = search.archive, key_of(search, finding, view), rank_of(search, finding, view)
    index, count = archive.slots[_slot_of(archive, key)] - 1, length_of(archive.trial_patches[finding.patch])
    if archive.cell_count == len(archive.cells) or archive.patches_used + count > len(archive.patches):
        archive.is_full = True
        return
    if index == NONE:
        index = _new_cell(archive, key, view)
    else:
        held = archive.cells[index]
        archive.patches_live -= length_of(archive.patches[held.patch])
        if view == View.TIMING and rank < held.rank - EVENT_RANK / 2:
            held.visits = 0
    cell, first = archive.cells[index], archive.patches_used
    copy_bytes(archive.patches[first], archive.trial_patches[finding.patch], count * PATCH_BYTES)
    archive.patches[first].index = index
    archive.patches_used, archive.patches_live = first + count, archive.patches_live + count
    copy(cell.past, finding.past)
    cell.patch, cell.rank, cell.priority = first, rank, first_priority(search, finding, view) + cell.visits
    _requeue(archive, cell)
