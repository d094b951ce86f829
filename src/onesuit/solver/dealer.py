"""The chance of each total that the dealer can end on."""

from onesuit.compiling import jitable, kernel
from onesuit.game.cards import ACE, TEN, copies
from onesuit.game.hands import DEALER_STANDS, dealer_draws, total
from onesuit.solver.memo import NOT_FOUND, Row, recall, remember
from onesuit.solver.search import DEALER_TOTALS, Search, ready_to_draw
from onesuit.solver.state import IN_THE_POOL, ChanceState, chance, dealer_gets, state_key


@jitable
def dealer_is_done(search: Search, state: ChanceState) -> bool:
    return state.hole != IN_THE_POOL and not dealer_draws(state.dealer, search.house.hit_soft_17)


@jitable
def _column(state: ChanceState) -> int:
    return min(total(state.dealer) - DEALER_STANDS, DEALER_TOTALS - 1)


@kernel
def dealer_totals(search: Search, state: ChanceState) -> Row:
    """A row of chances for 17 to 21 and a bust: the average over the dealer's next card."""
    memo = search.memo
    key = state_key(state, 0)
    row = recall(memo, key)
    if row != NOT_FOUND:
        return row
    row = remember(memo, key, DEALER_TOTALS)
    if dealer_is_done(search, state):
        memo.numbers[row + _column(state)] = 1.0
        return row
    if state.hole != IN_THE_POOL:
        state = ready_to_draw(search, state)
    for card in range(ACE, TEN + 1):
        if copies(state.pool, card) == 0:
            continue
        after, likelihood = dealer_gets(state, card), chance(state, card)
        if dealer_is_done(search, after):
            memo.numbers[row + _column(after)] += likelihood
        else:
            onward = dealer_totals(search, after)
            for column in range(DEALER_TOTALS):
                memo.numbers[row + column] += likelihood * memo.numbers[onward + column]
    return row
