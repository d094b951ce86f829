"""Cards, and unordered sets of them.

A card is its number, from 1 (an ace) to 10 (a ten, jack, queen or king).

A set of cards is one integer that holds a count for each rank, six bits apiece. So `+` and
`-` add and remove cards, and a whole pile can be a dictionary key.
"""

from collections.abc import Iterable
from typing import TypeAlias

from onesuit.compiling import jitable

Cards: TypeAlias = int

ACE = 1
TEN = 10
RANKS = range(ACE, TEN + 1)
UNKNOWN_CARD = 0
CARDS_IN_A_SUIT = 13

_BITS = 6  # Tens, in the top place, may have more.
_MASK = (1 << _BITS) - 1
_NAMES = "?A23456789T"


@jitable
def one(card: int) -> Cards:
    """The set that holds just this card."""
    return 1 << (_BITS * (card - ACE))


@jitable
def copies(cards: Cards, card: int) -> int:
    """How many of `cards` are this card."""
    from_here_up = cards >> (_BITS * (card - ACE))
    return from_here_up if card == TEN else from_here_up & _MASK


@jitable
def size(cards: Cards) -> int:
    total = 0
    for _ in range(ACE, TEN):
        total += cards & _MASK
        cards >>= _BITS
    return total + cards


@jitable
def lowest(cards: Cards) -> int:
    """The lowest card of a set that is not empty."""
    card = ACE
    for higher in range(ACE + 1, TEN + 1):  # Add one for each card that nothing is below.
        card += cards & (one(higher) - 1) == 0
    return card


def gather(cards: Iterable[int]) -> Cards:
    return sum(one(card) for card in cards)


def spread(cards: Cards) -> list[int]:
    """The cards of a set one by one, lowest first."""
    return [card for card in RANKS for _ in range(copies(cards, card))]


def card_name(card: int) -> str:
    return _NAMES[card]


def card_names(cards: Iterable[int]) -> str:
    return " ".join(map(card_name, cards))


ONE_SUIT = gather([*RANKS, TEN, TEN, TEN])
