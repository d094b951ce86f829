"""What the solver is asked, and how hard it tries. A search reads this and never changes it."""

from typing import Annotated, Any, NamedTuple

from onesuit.blackjack.belief import MAX_WORLDS
from onesuit.blackjack.cards import Cards
from onesuit.blackjack.charts import CELLS, cell
from onesuit.blackjack.deal import MAX_SEATS
from onesuit.blackjack.hands import Hand, is_bust
from onesuit.blackjack.round import STAND
from onesuit.blackjack.rules import House
from onesuit.compiling import Fixed, jitable

MOST_WORLDS = 2 * MAX_WORLDS  # A belief that was thinned has only about `MAX_WORLDS`.


class Effort(NamedTuple):
    """One try at a question. A search that overruns its budget goes on to the next, smaller one."""

    # Later seats are played out if this share of the most cards that they and the dealer
    # could take would empty the pile.
    lookahead: float
    worlds: int  # About how many of the belief's worlds are kept.


EXACT = 0  # The first try. Only it can follow rivals card by card.
EFFORTS = (
    Effort(1.0, MOST_WORLDS),
    Effort(0.5, MOST_WORLDS),
    Effort(0.0, MOST_WORLDS),
    Effort(0.0, 250),
    Effort(0.0, 30),
    Effort(0.0, 1),
)


class PackedWorld:
    """A `belief.PossibleWorld`, one way that the hidden cards could be, as the search reads it."""

    weights: Annotated[Any, Fixed(len(EFFORTS), float)]  # Its chance, in each try.
    pool: Cards  # These four are as in `ChanceState`.
    pool_size: int
    dealer: Hand
    hole: int
    discards: Cards
    lying: Annotated[list[Cards], Fixed(MAX_SEATS)]  # This deck's cards in front of each seat.
    hands: Annotated[list[Hand], Fixed(MAX_SEATS)]  # The later seats' true hands, else empty.


class Standings:
    """What playing for the grade has to know about the rivals."""

    rounds_left: int
    edge: float  # The points a round that I expect to gain on each of them.
    leads: Annotated[list[int], Fixed(MAX_SEATS)]  # Each seat's score minus mine.
    hands: Annotated[list[Hand], Fixed(MAX_SEATS)]
    stakes: Annotated[list[int], Fixed(MAX_SEATS)]


class SearchQuestion:
    """One seat's decision, with all that can bear on it."""

    house: House
    seat: int  # From 0.
    hand: Hand
    can_double: bool
    up_card: int
    left: int  # The cards in the pile.
    leftovers_return: bool  # Whether missed cards in the pool lie among the discards.
    only_action: bool  # Then the answer's values may be left short, once the best action is sure.
    for_grade: bool
    standings: Standings  # Read only for the grade.
    charts: Annotated[bytearray, Fixed(MAX_SEATS * CELLS, "int8")]  # Each seat's, in a row.
    world_count: int
    worlds: Annotated[list[PackedWorld], Fixed(MOST_WORLDS, PackedWorld, grows=True)]


@jitable
def chart_action(question: SearchQuestion, seat: int, hand: Hand, first_action: bool) -> int:
    """What a later seat is taken to do."""
    if is_bust(hand):
        return STAND
    return question.charts[seat * CELLS + cell(hand, first_action, question.up_card)]
