"""What each way of ending the round is worth. It is all that a search knows of its objective."""

from typing import Annotated, Any, NamedTuple

from onesuit.blackjack.deal import MAX_SEATS
from onesuit.blackjack.hands import BEST_TOTAL, DEALER_STANDS
from onesuit.blackjack.round import DOUBLED_STAKE
from onesuit.compiling import Fixed, jitable

# The dealer ends on 17, 18, 19, 20, 21 or a bust, in this order.
DEALER_TOTALS = BEST_TOTAL - DEALER_STANDS + 2
# A seat scores -2 to +2. Adding `DOUBLED_STAKE` makes that an index.
RESULTS = 2 * DOUBLED_STAKE + 1


class Value(NamedTuple):
    """What a line of play is worth. Play maximises `goal`; the rest is carried along."""

    goal: float
    points: float
    top_band: float
    middle_band: float


FIELDS = len(Value._fields)
TIE = 1e-12  # Goals closer than this differ only by rounding.


class Payoff:
    """The value of each ending, by my result and the dealer's total.

    It may depend on some later seats too, which the search must then *watch*, card by card.
    A watched seat's *level* is its result plus its handicap, and only the highest counts.
    """

    # values[my result][the highest level][the dealer's total] is a `Value`.
    values: Annotated[Any, Fixed((RESULTS, RESULTS, DEALER_TOTALS, FIELDS), float)]
    watched: int  # One bit for each seat.
    handicaps: Annotated[list[int], Fixed(MAX_SEATS)]
    only_my_result: bool  # Then nothing that follows my bust matters.
    best_win: float  # The highest goal that a stake of 1 can reach,
    best_loss: float  # and the highest once it is lost.


@jitable
def is_watched(payoff: Payoff, seat: int) -> bool:
    return (payoff.watched >> seat) & 1 == 1


@jitable
def level_count(payoff: Payoff) -> int:
    return RESULTS if payoff.watched != 0 else 1


@jitable
def read_value(numbers: list[float], start: int) -> Value:
    return Value(numbers[start], numbers[start + 1], numbers[start + 2], numbers[start + 3])


@jitable
def write_value(numbers: list[float], start: int, value: Value) -> None:
    for field in range(FIELDS):
        numbers[start + field] = value[field]


@jitable
def pay_points(payoff: Payoff) -> None:
    """Make each ending worth my points in it."""
    payoff.watched = 0
    payoff.only_my_result = True
    payoff.best_win = 1.0
    payoff.best_loss = -1.0
    for result in range(RESULTS):
        points = float(result - DOUBLED_STAKE)
        for column in range(DEALER_TOTALS):
            write_value(payoff.values[result][0][column], 0, Value(points, points, 0.0, 0.0))
