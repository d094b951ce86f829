"""The chance of each total that the dealer can end on."""

import numpy as np

from onesuit.compiling import jitable, kernel
from onesuit.game.cards import ACE, TEN, UNKNOWN_CARD, copies
from onesuit.game.hands import DEALER_STANDS, dealer_draws, hard_total, total
from onesuit.solver.memo import NOT_FOUND, Row, recall, remember, spend
from onesuit.solver.payoff import DEALER_TOTALS
from onesuit.solver.search import Search, ready_to_draw
from onesuit.solver.state import IN_THE_POOL, ChanceState, in_reach, state_key

_BUST = DEALER_TOTALS - 1
_ROUNDING = 1e-14


@jitable
def dealer_is_done(search: Search, state: ChanceState) -> bool:
    return not dealer_draws(state.dealer, search.question.house.hit_soft_17)


@kernel
def dealer_totals(search: Search, state: ChanceState) -> Row:
    """A row of chances for 17 to 21 and a bust.

    For each set of cards that leaves the dealer short, add its chance times that of the one
    card that then makes each total. Where the set empties the pile, go on from the next pile.
    """
    memo, key = search.work.memo, state_key(state, 0)
    row = recall(memo, key)
    if row != NOT_FOUND:
        return row
    row = remember(memo, key, DEALER_TOTALS)
    totals = memo.numbers[row : row + DEALER_TOTALS]
    if dealer_is_done(search, state):
        totals[min(total(state.dealer) - DEALER_STANDS, _BUST)] = 1.0
        return row
    if state.hole != IN_THE_POOL:
        state = ready_to_draw(search, state)

    counts, shares = search.work.pool_counts[hard_total(state.dealer)], search.work.card_shares
    for card in range(ACE, TEN + 1):
        counts[card] = copies(state.pool, card)
    shares[0] = 1.0
    sets, steps = search.dealer_draws.sets, 0
    index = search.dealer_draws.first[int(search.question.house.hit_soft_17), state.dealer]
    end = sets[index].skip_to
    while index < end:
        draw, steps = sets[index], steps + 1
        one_order = shares[draw.hard_before] * (counts[draw.card] - draw.repeats)
        pool_size = state.pool_size - draw.card_count
        if one_order > 0.0 and draw.card_count < in_reach(state):
            shares[draw.hard] = one_order / pool_size
            each = draw.orders * shares[draw.hard]
            for column in range(_BUST):
                totals[column] += each * (
                    counts[draw.last_cards[column]] - draw.last_repeats[column]
                )
            index = np.uint32(index + 1)
            continue
        if one_order * draw.orders > 0.0:
            pool, hand = state.pool - draw.cards, int(np.int64(draw.hand))
            emptied = ChanceState(pool, pool_size, 0, hand, UNKNOWN_CARD, state.returns)
            onward = dealer_totals(search, emptied)
            for column in range(_BUST):
                totals[column] += one_order * draw.orders * memo.numbers[onward + column]
        index = draw.skip_to

    bust = 1.0
    for column in range(_BUST):
        bust -= totals[column]
    totals[_BUST] = bust if bust > _ROUNDING else 0.0
    spend(memo, steps)
    return row
