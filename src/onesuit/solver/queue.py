"""The later seats that have yet to play, packed in one integer so as to fit a memo's key."""

from typing import TypeAlias

from onesuit.blackjack.hands import Hand
from onesuit.compiling import jitable

Queue: TypeAlias = int

NOBODY_WAITS = 0
_BITS = 10


@jitable
def push(queue: Queue, seat: int, hand: Hand, first_action: bool) -> Queue:
    """Put a seat at the front."""
    return (queue << _BITS) + (seat << 7) + (hand << 1) + first_action


@jitable
def front(queue: Queue) -> tuple[int, Hand, bool]:
    """The next seat to play, its hand, and whether this is its first action."""
    return (queue >> 7) & 7, (queue >> 1) & 63, queue & 1 == 1


@jitable
def rest(queue: Queue) -> Queue:
    return queue >> _BITS
