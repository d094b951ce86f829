"""The solver's memory: a row of numbers for each position that it has already summed.

Its size is also the solver's budget of work. When it fills, the search gives up.
It is a plain hash table, as numba's own dictionary allocates on every search.
"""

from typing import Annotated, TypeAlias

import numpy as np

from onesuit.compiling import Fixed, jitable, kernel

Key: TypeAlias = tuple[int, int, int, int, int, int]
Row: TypeAlias = int  # Where a position's numbers start in `Memo.numbers`.

BUDGET = 1_000_000
NOT_FOUND = -1

_NUMBERS = 7 * BUDGET
_SCRATCH = 64  # The numbers at the start, which are handed out once the memo is full.
_FEWEST_SLOTS = 1 << 9
_MOST_SLOTS = 1 << 21


class Entry:
    key: Annotated[list[int], Fixed(6)]
    row: Row


class Memo:
    full: bool
    count: int
    numbers_used: int
    slot_count: int
    slots: Annotated[list[int], Fixed(_MOST_SLOTS, np.int32)]  # Places in `entries`; 0 is free.
    entries: Annotated[list[Entry], Fixed(BUDGET + 1, Entry)]
    numbers: Annotated[list[float], Fixed(_NUMBERS, float)]


@jitable
def _key_of(entry: Entry) -> Key:
    key = entry.key
    return key[0], key[1], key[2], key[3], key[4], key[5]


@jitable
def _slot(memo: Memo, key: Key) -> int:
    """The slot that holds this key, or else the free one where it belongs."""
    mixed = key[0] * 0x2545F4914F6CDD1D + key[1] * 0x1B03738712FAD5C9 + key[2] * 0x369DEA0F31A53F85
    mixed += key[3] * 0x27BB2EE687B0B0FD + key[4] * 0x14057B7EF767814F + key[5]
    mixed = (mixed ^ (mixed >> 31)) * 0x5851F42D4C957F2D
    slot = (mixed >> 40) & (memo.slot_count - 1)
    while memo.slots[slot] != 0:
        if _key_of(memo.entries[memo.slots[slot]]) == key:
            break
        slot = (slot + 1) & (memo.slot_count - 1)
    return slot


@kernel
def _resize(memo: Memo, slot_count: int) -> None:
    memo.slot_count = slot_count
    for slot in range(slot_count):
        memo.slots[slot] = 0
    for place in range(1, memo.count + 1):
        memo.slots[_slot(memo, _key_of(memo.entries[place]))] = place


@jitable
def forget(memo: Memo) -> None:
    """Start small: most searches then fit in the processor's cache."""
    memo.full = False
    memo.count = 0
    memo.numbers_used = _SCRATCH
    memo.slot_count = _FEWEST_SLOTS
    _resize(memo, memo.slot_count)


@jitable
def recall(memo: Memo, key: Key) -> Row:
    """The key's row, or `NOT_FOUND`. A full memo answers every key, which ends the search."""
    if memo.full:
        return 0
    place = memo.slots[_slot(memo, key)]
    return memo.entries[place].row if place != 0 else NOT_FOUND


@kernel
def remember(memo: Memo, key: Key, width: int) -> Row:
    """A new row of `width` zeros for this key."""
    if memo.count == BUDGET or memo.numbers_used + width > _NUMBERS:
        memo.full = True
        return 0
    if 2 * memo.count >= memo.slot_count:
        _resize(memo, 4 * memo.slot_count)
    memo.count += 1
    memo.slots[_slot(memo, key)] = memo.count
    entry = memo.entries[memo.count]
    for part in range(len(key)):
        entry.key[part] = key[part]
    entry.row = memo.numbers_used
    memo.numbers_used += width
    for column in range(width):
        memo.numbers[entry.row + column] = 0.0
    return entry.row
