"""The solver's memory: a row of numbers for each position that it has already summed.

It also keeps the budget of work. When that is spent, the search gives up.
It is a plain hash table, as numba's own dictionary allocates on every search.
"""

from typing import Annotated, TypeAlias

import numpy as np

from onesuit.compiling import Fixed, jitable, kernel

Key: TypeAlias = tuple[int, int, int, int, int, int]
Row: TypeAlias = int  # Where a position's numbers start in `Memo.numbers`.

BUDGET = 600_000  # Positions.
NOT_FOUND = -1

_STEPS_IN_A_POSITION = 16  # So many of the dealer's steps take about as long as one position.
_NUMBERS = 7 * BUDGET
_SCRATCH = 64  # The numbers at the start, which are handed out once the memo is full.
_FEWEST_SLOTS = 1 << 9
_MOST_SLOTS = 1 << 21
_ODD = np.uint64(0x9E3779B97F4A7C15)


class Entry:
    key: Annotated[list[int], Fixed(6)]
    row: Row


class Memo:
    full: bool
    count: int
    steps: int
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
def _hash(key: Key) -> int:
    """Multiplying by a large odd number carries every bit of the key into the top bits."""
    mixed = np.uint64(0)
    for part in key:
        mixed = ((mixed ^ (mixed >> np.uint64(31))) + np.uint64(part)) * _ODD
    return int(np.int64(mixed >> np.uint64(40)))


@jitable
def _slot(memo: Memo, key: Key) -> int:
    """The slot that holds this key, or else the free one where it belongs."""
    slot = _hash(key) & (memo.slot_count - 1)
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
    memo.count = memo.steps = 0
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


@jitable
def spend(memo: Memo, steps: int) -> None:
    """Count work that leaves nothing to remember."""
    memo.steps += steps


@jitable
def remember(memo: Memo, key: Key, width: int) -> Row:
    """A new row of `width` zeros for this key."""
    spent = memo.count + memo.steps // _STEPS_IN_A_POSITION
    if spent >= BUDGET or memo.numbers_used + width > _NUMBERS:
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
