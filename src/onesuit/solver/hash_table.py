"""What compiled code has in place of a dictionary, as numba's own allocates on every search."""

from typing import Annotated, TypeAlias

from onesuit.compiling import Fixed, int64, jitable, separate, uint64

Key: TypeAlias = tuple[int, int, int, int, int, int]

CAPACITY = 600_000
NOT_FOUND = -1

_FEWEST_SLOTS = 1 << 9
_MOST_SLOTS = 1 << 21
_ODD = 0x9E3779B97F4A7C15


class HashEntry:
    key: Annotated[list[int], Fixed(6)]
    value: int


class HashTable:
    count: int
    slot_count: int
    slots: Annotated[list[int], Fixed(_MOST_SLOTS, "int32")]  # Places in `entries`; 0 is free.
    entries: Annotated[list[HashEntry], Fixed(CAPACITY + 1, HashEntry)]


@jitable
def clear(table: HashTable) -> None:
    """Empty the table, and make it small, so that most searches fit in the processor's cache."""
    table.count = 0
    table.slot_count = _FEWEST_SLOTS
    _resize(table, table.slot_count)


@jitable
def get(table: HashTable, key: Key) -> int:
    place = table.slots[_slot(table, key)]
    return table.entries[place].value if place != 0 else NOT_FOUND


@jitable
def put(table: HashTable, key: Key, value: int) -> None:
    if 2 * table.count >= table.slot_count:
        _resize(table, 4 * table.slot_count)
    table.count += 1
    table.slots[_slot(table, key)] = table.count
    entry = table.entries[table.count]
    for part in range(len(key)):
        entry.key[part] = key[part]
    entry.value = value


@jitable
def _key_of(entry: HashEntry) -> Key:
    key = entry.key
    return key[0], key[1], key[2], key[3], key[4], key[5]


@jitable
def _hash(key: Key) -> int:
    """The key's hash. Multiplying by a large odd number carries each bit into the top ones."""
    mixed = uint64(0)
    for part in key:
        mixed = uint64(((mixed ^ (mixed >> uint64(31))) + uint64(part)) * uint64(_ODD))
    return int64(mixed >> uint64(40))


@jitable
def _slot(table: HashTable, key: Key) -> int:
    """The slot that holds this key, or else the free one where it belongs."""
    slot = _hash(key) & (table.slot_count - 1)
    while table.slots[slot] != 0:
        if _key_of(table.entries[table.slots[slot]]) == key:
            break
        slot = (slot + 1) & (table.slot_count - 1)
    return slot


@separate
def _resize(table: HashTable, slot_count: int) -> None:
    table.slot_count = slot_count
    for slot in range(slot_count):
        table.slots[slot] = 0
    for place in range(1, table.count + 1):
        table.slots[_slot(table, _key_of(table.entries[place]))] = place
