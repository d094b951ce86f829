"""Hands and what they are worth.

A hand is its best total, plus `SOFT` while an ace counts 11 in it. Nothing else about its
cards matters to the rules.
"""

from collections.abc import Iterable
from functools import reduce
from typing import TypeAlias

from onesuit.blackjack.cards import ACE, UNKNOWN_CARD
from onesuit.compiling import jitable

Hand: TypeAlias = int

EMPTY_HAND = 0
UNKNOWN_HAND = 64  # It holds a missed card. Its total reads as 0, so it never busts.
SOFT = 32
BEST_TOTAL = 21
DEALER_STANDS = 17
_ACE_BONUS = 10


@jitable
def total(hand: Hand) -> int:
    return hand & (SOFT - 1)


@jitable
def is_soft(hand: Hand) -> bool:
    return hand & SOFT != 0


@jitable
def is_bust(hand: Hand) -> bool:
    return total(hand) > BEST_TOTAL


@jitable
def hard_total(hand: Hand) -> int:
    """The total with every ace counted as 1."""
    return total(hand) - _ACE_BONUS * is_soft(hand)


@jitable
def add_card(hand: Hand, card: int) -> Hand:
    if hand == UNKNOWN_HAND or card == UNKNOWN_CARD:
        return UNKNOWN_HAND
    hard = hard_total(hand) + card
    # `&` and `|`, as `and` and `or` compile to branches that the processor cannot predict.
    soft = (is_soft(hand) | (card == ACE)) & (hard + _ACE_BONUS <= BEST_TOTAL)
    return hard + soft * (_ACE_BONUS + SOFT)


@jitable
def dealer_draws(hand: Hand, hit_soft_17: bool) -> bool:
    return (total(hand) < DEALER_STANDS) | (hit_soft_17 & (hand == SOFT + DEALER_STANDS))


@jitable
def outcome(hand: Hand, dealer: Hand) -> int:
    """+1, 0 or -1 for a finished hand. A bust loses even when the dealer busts too."""
    mine = -1 if is_bust(hand) else total(hand)
    dealers = 0 if is_bust(dealer) else total(dealer)
    return int(mine > dealers) - int(mine < dealers)


def hand_of(cards: Iterable[int]) -> Hand:
    return reduce(add_card, cards, EMPTY_HAND)


def hand_name(hand: Hand) -> str:
    if hand == UNKNOWN_HAND:
        return "unknown"
    return f"{'soft' if is_soft(hand) else 'hard'} {total(hand)}"
