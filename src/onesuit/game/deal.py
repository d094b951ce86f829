"""The places at the table, and the order in which a deal fills them.

A further order is one more entry in `_PASSES`.
"""

from collections.abc import Callable

MAX_SEATS = 5
# A place is a seat, from 0, or one of these.
DEALER = MAX_SEATS  # The dealer's face-up cards.
HOLE = DEALER + 1
LONGEST_DEAL = 2 * (MAX_SEATS + 1)

Places = list[int]

# Each way of dealing, as passes round the table: the seats' cards in it, and the dealer's.
_PASSES: dict[str, Callable[[Places, Places, Places], list[tuple[Places, Places]]]] = {
    "round-robin": lambda seats, first, second: [(seats, first), (seats, second)],
    "pairs": lambda seats, first, second: [(sorted(seats * 2), first + second)],
}
# The dealer's first card and second card.
_DEALERS_CARDS: dict[str, tuple[Places, Places]] = {
    "second": ([DEALER], [HOLE]),
    "first": ([HOLE], [DEALER]),
    "late": ([DEALER], []),
}
DEALS = tuple(_PASSES)
HOLES = tuple(_DEALERS_CARDS)


def deal_order(seats: int, deal: str, dealer_first: bool, hole: str) -> tuple[int, ...]:
    """The place that each card of the deal goes to."""
    order: Places = []
    for theirs, dealers in _PASSES[deal](list(range(seats)), *_DEALERS_CARDS[hole]):
        order += dealers + theirs if dealer_first else theirs + dealers
    return tuple(order)
