"""The cards that are still to come, and how drawing changes them."""

from typing import NamedTuple

from onesuit.compiling import jitable
from onesuit.game.cards import Cards, copies, lowest, one, size
from onesuit.game.hands import Hand, add_card
from onesuit.game.pile import takes_discards
from onesuit.game.rules import House


class Stock(NamedTuple):
    """The pile, the pile after it, and the dealer's hand.

    The pool is the pile plus the cards that were dealt from it unseen. Any of its cards is
    as likely as any other to come next, so the hole card can wait in it until it is shown.
    """

    pool: Cards
    pool_size: int
    left: int  # How many can be drawn before the pile is empty.
    discards: Cards
    dealer: Hand
    hole_in_pool: bool


@jitable
def chance(stock: Stock, card: int) -> float:
    return copies(stock.pool, card) / stock.pool_size


@jitable
def seat_draws(stock: Stock, card: int) -> Stock:
    pool, pool_size, left, discards, dealer, hole_in_pool = stock
    return Stock(pool - one(card), pool_size - 1, left - 1, discards, dealer, hole_in_pool)


@jitable
def dealer_gets(stock: Stock, card: int) -> Stock:
    """The dealer shows this hole card or, if that is known, draws this card."""
    pool, pool_size, left, discards, dealer, hole_in_pool = stock
    left -= not hole_in_pool
    return Stock(pool - one(card), pool_size - 1, left, discards, add_card(dealer, card), False)


@jitable
def refilled(stock: Stock, house: House, leftovers_return: bool) -> Stock:
    """The stock once a card is needed: the same, or with the next pile if this one is empty.

    What is left in the pool then was dealt unseen. That is just the hole card, which gives
    it away, or else missed cards, which return with the discards if they lie there.
    """
    if stock.left > 0:
        return stock
    if stock.hole_in_pool:
        stock = dealer_gets(stock, lowest(stock.pool))
    discards = stock.discards + (stock.pool if leftovers_return else 0)
    pile = discards if takes_discards(house, discards) else house.deck
    return Stock(pile, size(pile), size(pile), 0, stock.dealer, False)


@jitable
def stock_key(stock: Stock, queue: int) -> tuple[int, int, int]:
    """The memo's key for this stock with these later seats."""
    small_fields = (stock.left * 64 + stock.dealer) * 2 + stock.hole_in_pool
    return stock.pool, stock.discards, (queue << 16) + small_fields
