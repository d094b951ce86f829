"""One search: the question, its payoff, the working space and the answer.

They travel as one record, since compiled code allocates nothing.
"""

from typing import Annotated, Any

from onesuit.blackjack.cards import TEN
from onesuit.blackjack.hands import BEST_TOTAL, DEALER_STANDS, Hand, is_bust
from onesuit.blackjack.pile import is_cleared, refills_at_once
from onesuit.blackjack.round import ACTIONS, DOUBLED_STAKE
from onesuit.compiling import Fixed, jitable
from onesuit.solver.dealer_draws import DealerDraws
from onesuit.solver.grade import Outlook
from onesuit.solver.memo import Memo
from onesuit.solver.payoff import DEALER_TOTALS, FIELDS, Payoff
from onesuit.solver.question import EFFORTS, MOST_WORLDS, SearchQuestion
from onesuit.solver.state import (
    TAKEN,
    ChanceState,
    Queue,
    Returns,
    next_source,
    refilled,
    with_returns,
)


class SearchAnswer:
    """Each action's value, and the working that explanations show."""

    action: int  # The best.
    effort: int  # The place in `EFFORTS` of the try that gave it.
    met_reshuffle: bool  # Whether the sum drew any card from a later pile.
    values: Annotated[Any, Fixed((len(ACTIONS), FIELDS), float)]  # A `Value` for each action.
    next_card: Annotated[Any, Fixed(TEN + 1, float)]  # The chance of each, if I take one.
    # [action][card]: the part of the action's points that comes from that next card.
    after_card: Annotated[Any, Fixed((len(ACTIONS), TEN + 1), float)]
    dealer_totals: Annotated[Any, Fixed(DEALER_TOTALS, float)]  # Their chances, if I stand.


class Workspace:
    """What a search writes on as it works. The engine sets the budgets beforehand."""

    budgets: Annotated[list[int], Fixed(len(EFFORTS))]  # Positions, for each try.
    steps_in_a_world: int  # What it counts for, in that budget, to follow my cards through one.
    lookahead: float  # As in `Effort`.
    highest_hit: int  # The highest hard total on which a later seat takes a card.
    finished_return: bool  # Whether the finished hands can become a pile in this round.
    hands_return: bool  # Whether any seat's cards can, apart from all the face-up ones at once.
    drawn: Annotated[list[int], Fixed(BEST_TOTAL)]  # The cards that I take on this line.
    # These three are by the dealer's hard total, which every card raises. So a sum that goes on
    # in the next pile overwrites nothing of the sum that called it.
    pool_counts: Annotated[Any, Fixed((DEALER_STANDS, TEN + 1))]  # The pool's copies of each card.
    dealer_sums: Annotated[Any, Fixed((DEALER_STANDS, DEALER_TOTALS), float)]  # The totals so far.
    # The chance of one order of the dealer's cards so far, and then any one card of the pool.
    card_shares: Annotated[Any, Fixed(DEALER_STANDS, float)]
    outlook: Outlook
    queues: Annotated[list[Queue], Fixed(MOST_WORLDS)]  # Each world's later seats that matter.
    memo: Memo


class Search:
    question: SearchQuestion
    payoff: Payoff
    answer: SearchAnswer
    dealer_draws: DealerDraws  # The same for every search.
    work: Workspace


@jitable
def first_state(search: Search, index: int) -> ChanceState:
    """The state of one of the worlds, before I act."""
    question = search.question
    work = search.work
    world = question.worlds[index]
    finished = 0
    for seat in range(question.seat if work.finished_return else 0):
        finished += world.lying[seat]
    returns = Returns(world.discards, finished, 0, index if work.hands_return else TAKEN)
    pool = world.pool
    pool_size = world.pool_size
    return ChanceState(pool, pool_size, question.left, world.dealer, world.hole, returns)


@jitable
def turn_ends(search: Search, state: ChanceState, seat: int, hand: Hand) -> ChanceState:
    """The seat's cards join the finished hands or, if the dealer clears them, the discards."""
    discards, finished, cards, dealt = state.returns
    if dealt != TAKEN:
        cards += search.question.worlds[dealt].lying[seat]
    if is_cleared(search.question.house, hand):
        discards += cards
    elif search.work.finished_return:
        finished += cards
    return with_returns(state, Returns(discards, finished, 0, dealt))


@jitable
def after_a_card(search: Search, state: ChanceState) -> ChanceState:
    """The dealer looks at the pile after a seat's card, and may replace an empty one at once.

    Unless hands can return, it is the same pile as they would make later.
    """
    if state.left > 0 or not search.work.hands_return:
        return state
    house = search.question.house
    if refills_at_once(house, next_source(state, house, search.question.leftovers_return)):
        return ready_to_draw(search, state)
    return state


@jitable
def last_card_taken(
    search: Search, state: ChanceState, seat: int, hand: Hand, stake: int
) -> ChanceState:
    """End the turn of a seat that drew. A bust or a double ends it before the dealer looks."""
    if stake == DOUBLED_STAKE or is_bust(hand):
        return after_a_card(search, turn_ends(search, state, seat, hand))
    return turn_ends(search, after_a_card(search, state), seat, hand)


@jitable
def ready_to_draw(search: Search, state: ChanceState) -> ChanceState:
    """The state with a pile to draw from: this one, or the next if it is empty."""
    if state.left > 0:
        return state
    search.answer.met_reshuffle = True
    return refilled(state, search.question.house, search.question.leftovers_return)
