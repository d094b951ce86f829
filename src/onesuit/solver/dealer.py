"""The chance of each total that the dealer can end on."""

from onesuit.blackjack.cards import ACE, TEN, UNKNOWN_CARD, copies
from onesuit.blackjack.hands import DEALER_STANDS, dealer_draws, hard_total, total
from onesuit.compiling import int64, jitable, separate, uint64
from onesuit.solver.hash_table import NOT_FOUND
from onesuit.solver.memo import Row, recall, remember, spend
from onesuit.solver.payoff import DEALER_TOTALS
from onesuit.solver.search import Search, ready_to_draw
from onesuit.solver.state import IN_THE_POOL, ChanceState, in_reach, state_key

_BUST = DEALER_TOTALS - 1
_ROUNDING = 1e-14


@jitable
def dealer_is_done(search: Search, state: ChanceState) -> bool:
    return not dealer_draws(state.dealer, search.question.house.hit_soft_17)


@separate
def dealer_totals(search: Search, state: ChanceState) -> Row:
    """A row of chances for 17 to 21 and a bust.

    For each set of cards that leaves the dealer short, add its chance times that of the one
    card that then makes each total. Where the set empties the pile, go on from the next pile.
    """
    memo = search.work.memo
    key = state_key(state, 0)
    row = recall(memo, key)
    if row != NOT_FOUND:
        return row
    row = remember(memo, key, DEALER_TOTALS)
    if dealer_is_done(search, state):
        memo.numbers[row + min(total(state.dealer) - DEALER_STANDS, _BUST)] = 1.0
        return row
    if state.hole != IN_THE_POOL:
        state = ready_to_draw(search, state)

    counts = search.work.pool_counts[hard_total(state.dealer)]
    totals = search.work.dealer_sums[hard_total(state.dealer)]
    shares = search.work.card_shares
    for card in range(ACE, TEN + 1):
        counts[card] = copies(state.pool, card)
    for column in range(_BUST):
        totals[column] = 0.0
    shares[0] = 1.0

    sets = search.dealer_draws.sets
    index = uint64(search.dealer_draws.first[int(search.question.house.hit_soft_17)][state.dealer])
    end = sets[index].skip_to
    reach = in_reach(state)
    steps = 0
    while index < end:
        draw = sets[index]
        steps += 1
        one_order = shares[draw.hard_before] * (counts[draw.card] - draw.repeats)
        pool_size = state.pool_size - draw.card_count
        if one_order > 0.0 and draw.card_count < reach:
            shares[draw.hard] = one_order / pool_size
            each = draw.orders * shares[draw.hard]
            for column in range(_BUST):
                left = counts[draw.last_cards[column]] - draw.last_repeats[column]
                totals[column] += each * left
            index = uint64(index + 1)
            continue
        if one_order * draw.orders > 0.0:
            pool = state.pool - draw.cards
            emptied = ChanceState(pool, pool_size, 0, int64(draw.hand), UNKNOWN_CARD, state.returns)
            onward = dealer_totals(search, emptied)
            for column in range(_BUST):
                totals[column] += one_order * draw.orders * memo.numbers[onward + column]
        index = draw.skip_to

    bust = 1.0
    for column in range(_BUST):
        memo.numbers[row + column] = totals[column]
        bust -= totals[column]
    memo.numbers[row + _BUST] = bust if bust > _ROUNDING else 0.0
    spend(memo, steps)
    return row
