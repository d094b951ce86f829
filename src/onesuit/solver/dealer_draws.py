"""Every set of cards that the dealer can draw and still need another. Worked out once.

A set of cards is as likely to come in one order as in any other. So its chance is that of one
order, times the number of orders in which the dealer does not stop early. This is the method
of Eric Farmer's analyser: a few hundred sets stand for tens of thousands of sequences.
"""

from functools import cache
from typing import Annotated, TypeAlias

from onesuit.blackjack.cards import RANKS, TEN, UNKNOWN_CARD, Cards, one
from onesuit.blackjack.hands import (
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
from onesuit.compiling import Fixed, Packed, blank

STANDING_TOTALS = range(DEALER_STANDS, BEST_TOTAL + 1)

_STARTS = (*range(2, DEALER_STANDS), *range(SOFT + 11, SOFT + DEALER_STANDS + 1))
_MOST_DRAWS = 8000

_Byte: TypeAlias = Annotated[int, Packed("uint8")]


class Draw:
    """One set: an earlier set and one more card, which is its lowest.

    What serves as an index is unsigned, as compiled code then need not check for a negative.
    """

    cards: Cards
    orders: float
    skip_to: Annotated[int, Packed("uint32")]  # The first later set that does not build on this.
    card_count: _Byte
    hand: _Byte
    hard: _Byte  # That hand's hard total,
    hard_before: _Byte  # and the earlier set's.
    card: _Byte
    repeats: Annotated[int, Packed("int8")]  # How many of that card the earlier set has.
    # For each of 17 to 21, the card that then makes it, and how many of those this set has.
    last_cards: Annotated[list[int], Fixed(len(STANDING_TOTALS), "uint8")]
    last_repeats: Annotated[list[int], Fixed(len(STANDING_TOTALS), "int8")]


class DealerDraws:
    # [hit_soft_17][the dealer's hand]: where its sets begin.
    first: Annotated[list[list[int]], Fixed((2, UNKNOWN_HAND), "uint32")]
    sets: Annotated[list[Draw], Fixed(_MOST_DRAWS, Draw, grows=True)]


@cache
def list_dealer_draws(*soft_17_rules: bool) -> DealerDraws:
    """List the sets for the dealers that hit soft 17, those that do not, or both."""
    table = blank(DealerDraws)
    for hit_soft_17 in soft_17_rules:
        for hand in _STARTS:
            table.first[hit_soft_17][hand] = len(table.sets)
            _add_sets(hand, hit_soft_17, table.sets)
    return table


def _add_sets(start: Hand, hit_soft_17: bool, sets: list[Draw]) -> None:
    orders: dict[Cards, int] = {}

    def add(cards: tuple[int, ...], packed: Cards, hand: Hand) -> None:
        # Low cards come first, so the set without any one of its cards is counted already.
        ways = sum(orders[packed - one(last)] for last in set(cards)) if cards else 1
        orders[packed] = ways if dealer_draws(hand, hit_soft_17) else 0
        draw = Draw()
        sets.append(draw)
        draw.cards = packed
        draw.orders = float(orders[packed])
        draw.card_count = len(cards)
        draw.hand = hand
        draw.hard = hard_total(hand)
        # The empty set has no card and -1 repeats, which leaves one way to draw it.
        draw.card = cards[-1] if cards else UNKNOWN_CARD
        draw.hard_before = draw.hard - draw.card if cards else 0
        draw.repeats = cards.count(draw.card) - 1
        draw.last_cards = _last_cards(hand, hit_soft_17)
        draw.last_repeats = [cards.count(last) for last in draw.last_cards]
        for card in RANKS[: min(draw.card or TEN, DEALER_STANDS - 1 - draw.hard)]:
            add((*cards, card), packed + one(card), add_card(hand, card))
        draw.skip_to = len(sets)

    add((), 0, start)


@cache
def _last_cards(hand: Hand, hit_soft_17: bool) -> list[int]:
    ends = {
        total(after): card
        for card in RANKS
        if not dealer_draws(after := add_card(hand, card), hit_soft_17)
    }
    return [ends.get(end, UNKNOWN_CARD) for end in STANDING_TOTALS]
