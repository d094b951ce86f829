"""Every set of cards that the dealer can draw and still need another. Worked out once.

A set of cards is as likely to come in one order as in any other. So its chance is that of one
order, times the number of orders in which the dealer does not stop early. This is the method
of Eric Farmer's analyser: a few hundred sets stand for tens of thousands of sequences.
"""

from functools import cache
from typing import Annotated, Any

import numpy as np

from onesuit.compiling import Fixed, allocate
from onesuit.game.cards import RANKS, TEN, UNKNOWN_CARD, Cards, one
from onesuit.game.hands import (
    BEST_TOTAL,
    DEALER_STANDS,
    SOFT,
    UNKNOWN_HAND,
    Hand,
    add_card,
    dealer_draws,
    hard_total,
    total,
)

STANDING_TOTALS = range(DEALER_STANDS, BEST_TOTAL + 1)

_STARTS = (*range(2, DEALER_STANDS), *range(SOFT + 11, SOFT + DEALER_STANDS + 1))
_MOST_DRAWS = 8000


class Draw:
    """One set: an earlier set and one more card, which is its lowest.

    What serves as an index is unsigned, as compiled code then need not check for a negative.
    """

    cards: Cards
    orders: float
    skip_to: np.uint32  # The first later set that does not build on this one.
    card_count: np.uint8
    hand: np.uint8
    hard: np.uint8  # That hand's hard total,
    hard_before: np.uint8  # and the earlier set's.
    card: np.uint8
    repeats: np.int8  # How many of that card the earlier set has.
    # For each of 17 to 21, the card that then makes it, and how many of those this set has.
    last_cards: Annotated[Any, Fixed(len(STANDING_TOTALS), np.uint8)]
    last_repeats: Annotated[Any, Fixed(len(STANDING_TOTALS), np.int8)]


class DealerDraws:
    first: Annotated[Any, Fixed((2, UNKNOWN_HAND), np.uint32)]  # [hit_soft_17, the dealer's hand]
    sets: Annotated[list[Draw], Fixed(_MOST_DRAWS, Draw)]


@cache
def list_dealer_draws() -> DealerDraws:
    table, rows = allocate(DealerDraws), list[Any]()
    for hit_soft_17 in (False, True):
        for hand in _STARTS:
            table.first[int(hit_soft_17), hand] = len(rows)
            _add_sets(hand, hit_soft_17, rows)
    table.sets[: len(rows)] = rows
    return table


def _add_sets(start: Hand, hit_soft_17: bool, rows: list[Any]) -> None:
    orders: dict[Cards, int] = {}

    def add(cards: tuple[int, ...], packed: Cards, hand: Hand) -> None:
        # Low cards come first, so the set without any one of its cards is counted already.
        ways = sum(orders[packed - one(last)] for last in set(cards)) if cards else 1
        orders[packed] = ways * dealer_draws(hand, hit_soft_17)
        place, hard = len(rows), hard_total(hand)
        rows.append(None)
        for card in RANKS[: min(cards[-1] if cards else TEN, DEALER_STANDS - 1 - hard)]:
            add((*cards, card), packed + one(card), add_card(hand, card))
        # The empty set has no card and -1 repeats, which leaves one way to draw it.
        card, before = (cards[-1], hard - cards[-1]) if cards else (UNKNOWN_CARD, 0)
        last = _last_cards(hand, hit_soft_17)
        rows[place] = (
            *(packed, orders[packed], len(rows), len(cards), hand, hard, before),
            *(card, cards.count(card) - 1, last, [*map(cards.count, last)]),
        )

    add((), 0, start)


@cache
def _last_cards(hand: Hand, hit_soft_17: bool) -> list[int]:
    ends = {
        total(after): card
        for card in RANKS
        if not dealer_draws(after := add_card(hand, card), hit_soft_17)
    }
    return [ends.get(end, UNKNOWN_CARD) for end in STANDING_TOTALS]
