"""The places at the table, and the order in which a deal fills them.

A further order is one more entry in `DEAL_ORDERS`.
"""

from collections.abc import Callable
from typing import NamedTuple

MAX_SEATS = 5
# A place is a seat, from 0, or one of these.
DEALER = MAX_SEATS  # The dealer's face-up cards.
HOLE = DEALER + 1
LONGEST_DEAL = 2 * (MAX_SEATS + 1)

Places = list[int]


class DealOrder(NamedTuple):
    words: str  # They answer "How are the cards dealt?".
    label: str  # For the list of a table's rules.
    # From the seats and the dealer's first and second card, to its passes round the table: the
    # seats' cards in each, and the dealer's.
    passes: Callable[[Places, Places, Places], list[tuple[Places, Places]]]


DEAL_ORDERS = {
    "round-robin": DealOrder(
        "one at a time", "", lambda seats, first, second: [(seats, first), (seats, second)]
    ),
    "pairs": DealOrder(
        "two at a time",
        "dealt in pairs",
        lambda seats, first, second: [(sorted(seats * 2), first + second)],
    ),
}
# The dealer's first card and second card.
_DEALERS_CARDS: dict[str, tuple[Places, Places]] = {
    "second": ([DEALER], [HOLE]),
    "first": ([HOLE], [DEALER]),
    "late": ([DEALER], []),
}
DEALS = tuple(DEAL_ORDERS)
HOLES = tuple(_DEALERS_CARDS)


def deal_order(seats: int, deal: str, dealer_first: bool, hole: str) -> tuple[int, ...]:
    """The place that each card of the deal goes to."""
    order: Places = []
    for theirs, dealers in DEAL_ORDERS[deal].passes(list(range(seats)), *_DEALERS_CARDS[hole]):
        order += dealers + theirs if dealer_first else theirs + dealers
    return tuple(order)
