"""Card counting: ways to sum up the unseen cards."""

import math

from onesuit.compiling import jitable
from onesuit.game.cards import ACE, TEN, UNKNOWN_CARD, Cards, copies, one, size

_CARDS_IN_A_PACK = 52


@jitable
def hi_lo(card: int) -> int:
    """+1 for 2 to 6, 0 for 7 to 9, -1 for a ten or an ace."""
    return int(2 <= card <= 6) - int(card == ACE) - int(card == TEN)


@jitable
def running_count(unseen: Cards) -> int:
    """The Hi-Lo sum over the current deck's seen cards.

    A whole deck sums to 0, so this is minus the sum over the unseen ones. Reshuffles then
    need no special case.
    """
    count = 0
    for card in range(ACE, TEN + 1):
        count -= hi_lo(card) * copies(unseen, card)
    return count


@jitable
def true_count(unseen: Cards) -> int:
    """The running count for each 52 unseen cards, to the nearest whole number."""
    return math.floor(running_count(unseen) * _CARDS_IN_A_PACK / max(1, size(unseen)) + 0.5)


@jitable
def without_hole(unseen: Cards, known_hole: int, among_them: bool) -> Cards:
    """The unseen cards, less the hole card if counting has given it away."""
    return unseen - one(known_hole) if known_hole != UNKNOWN_CARD and among_them else unseen
