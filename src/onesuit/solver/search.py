"""One search's question and working space, as a single record."""

from typing import Annotated, Any, NamedTuple

import numpy as np

from onesuit.compiling import Fixed, jitable
from onesuit.game.belief import MAX_WORLDS
from onesuit.game.cards import TEN, Cards
from onesuit.game.charts import CELLS
from onesuit.game.deal import MAX_SEATS
from onesuit.game.grading import WIDEST_GAPS
from onesuit.game.hands import BEST_TOTAL, DEALER_STANDS, UNKNOWN_HAND, Hand
from onesuit.game.pile import is_cleared
from onesuit.game.round import DOUBLED_STAKE
from onesuit.game.rules import House
from onesuit.solver.memo import Memo
from onesuit.solver.state import TAKEN, ChanceState, Returns, refilled, with_returns

# The dealer ends on 17, 18, 19, 20, 21 or a bust, in this order.
DEALER_TOTALS = BEST_TOTAL - DEALER_STANDS + 2
# A seat scores -2 to +2. Adding `DOUBLED_STAKE` makes that an index.
RESULTS = 2 * DOUBLED_STAKE + 1
LUCKS = 7  # How many values of my own future luck the grade is averaged over.


class Value(NamedTuple):
    """What a line of play is worth. Play maximises `goal`; the rest is carried along."""

    goal: float
    points: float
    top_band: float
    middle_band: float


class Scenario:
    """One of the worlds that the transcript allows."""

    weight: float
    pool: Cards
    pool_size: int
    discards: Cards
    dealer: Hand
    hole: int  # As in `ChanceState`.
    lying: Annotated[list[Cards], Fixed(MAX_SEATS)]  # This deck's cards in front of each seat.
    hands: Annotated[list[Hand], Fixed(MAX_SEATS)]  # The later seats' true hands, else empty.
    queue: int  # Those of them that can matter, as `later_seats.line_up` packs them.


class Standings:
    """What playing for the grade has to know about the rivals."""

    rounds_left: int
    edge: float  # The points a round that I expect to gain on each of them.
    leads: Annotated[list[int], Fixed(MAX_SEATS)]  # Each seat's score minus mine.
    hands: Annotated[list[Hand], Fixed(MAX_SEATS)]
    stakes: Annotated[list[int], Fixed(MAX_SEATS)]


class Outlook:
    """Working space for `payoff.pay_grade`."""

    # [dealer's total, seat, result]: the chance of each seat's result in this round.
    results: Annotated[Any, Fixed((DEALER_TOTALS, MAX_SEATS, RESULTS), float)]
    # [band, seat, their result less mine, my luck]: the chance to end within the band of them.
    within: Annotated[Any, Fixed((len(WIDEST_GAPS), MAX_SEATS, 2 * RESULTS - 1, LUCKS), float)]
    reached: Annotated[list[float], Fixed(UNKNOWN_HAND, float)]  # The chance of each hand.


class Search:
    # The question.
    house: House
    seat: int
    hand: Hand
    can_double: bool
    up_card: int
    left: int
    leftovers_return: bool
    charts: Annotated[list[int], Fixed(MAX_SEATS * CELLS, np.int8)]  # Each seat's, in a row.
    scenario_count: int
    scenarios: Annotated[list[Scenario], Fixed(2 * MAX_WORLDS, Scenario)]
    for_grade: bool
    standings: Standings

    # payoff[my result, the best watched seat's level, the dealer's total] is a `Value`.
    payoff: Annotated[Any, Fixed((RESULTS, RESULTS, DEALER_TOTALS, len(Value._fields)), float)]
    # In the last round, the later seats whose results can change my grade are watched.
    watched: int  # One bit for each seat.
    watched_lead: int  # The largest lead among them.

    # Working space.
    highest_hit: int  # The highest hard total on which a later seat takes a card.
    finished_return: bool  # Whether the finished hands can become a pile in this round.
    hands_return: bool  # Whether any seat's cards can, apart from all the face-up ones at once.
    caution: float  # Below 1, the search ignores the least likely ways to empty the pile.
    drawn: Annotated[list[int], Fixed(BEST_TOTAL)]  # The cards that I take on this line.
    memo: Memo
    outlook: Outlook

    # The answer: a `Value` for each action.
    values: Annotated[Any, Fixed((3, len(Value._fields)), float)]
    # The part of each that comes from each next card.
    after_card: Annotated[Any, Fixed((TEN + 1, 3, len(Value._fields)), float)]
    exact: bool
    met_reshuffle: bool


@jitable
def first_state(search: Search, index: int) -> ChanceState:
    """The state of one of the scenarios, before I act."""
    scenario, finished = search.scenarios[index], 0
    for seat in range(search.seat if search.finished_return else 0):
        finished += scenario.lying[seat]
    returns = Returns(scenario.discards, finished, 0, index if search.hands_return else TAKEN)
    pool, pool_size = scenario.pool, scenario.pool_size
    return ChanceState(pool, pool_size, search.left, scenario.dealer, scenario.hole, returns)


@jitable
def turn_ends(search: Search, state: ChanceState, seat: int, hand: Hand) -> ChanceState:
    """The seat's cards join the finished hands or, if the dealer clears them, the discards."""
    discards, finished, cards, dealt = state.returns
    if dealt != TAKEN:
        cards += search.scenarios[dealt].lying[seat]
    if is_cleared(search.house, hand):
        discards += cards
    elif search.finished_return:
        finished += cards
    return with_returns(state, Returns(discards, finished, 0, dealt))


@jitable
def ready_to_draw(search: Search, state: ChanceState) -> ChanceState:
    search.met_reshuffle |= state.left == 0
    return refilled(state, search.house, search.leftovers_return)
