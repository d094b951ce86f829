"""The chance of each total that the dealer can end on."""

from onesuit.compiling import jitable, kernel
from onesuit.game.cards import ACE, TEN, copies
from onesuit.game.hands import DEALER_STANDS, dealer_draws, total
from onesuit.solver.memo import NOT_FOUND, Row, recall, remember
from onesuit.solver.search import DEALER_TOTALS, Search, ready_to_draw
from onesuit.solver.stock import IN_THE_POOL, Stock, chance, dealer_gets, stock_key


@jitable
def dealer_is_done(search: Search, stock: Stock) -> bool:
    return stock.hole != IN_THE_POOL and not dealer_draws(stock.dealer, search.house.hit_soft_17)


@jitable
def _column(stock: Stock) -> int:
    return min(total(stock.dealer) - DEALER_STANDS, DEALER_TOTALS - 1)


@kernel
def dealer_totals(search: Search, stock: Stock) -> Row:
    """A row of chances for 17 to 21 and a bust: the average over the dealer's next card."""
    memo = search.memo
    key = stock_key(stock, 0)
    row = recall(memo, key)
    if row != NOT_FOUND:
        return row
    row = remember(memo, key, DEALER_TOTALS)
    if dealer_is_done(search, stock):
        memo.numbers[row + _column(stock)] = 1.0
        return row
    if stock.hole != IN_THE_POOL:
        stock = ready_to_draw(search, stock)
    for card in range(ACE, TEN + 1):
        if copies(stock.pool, card) == 0:
            continue
        after, likelihood = dealer_gets(stock, card), chance(stock, card)
        if dealer_is_done(search, after):
            memo.numbers[row + _column(after)] += likelihood
        else:
            onward = dealer_totals(search, after)
            for column in range(DEALER_TOTALS):
                memo.numbers[row + column] += likelihood * memo.numbers[onward + column]
    return row
