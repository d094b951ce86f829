"""Wording that several explanations share."""

from collections.abc import Mapping

from onesuit.blackjack.cards import ACE, RANKS, TEN, Cards, card_name, copies
from onesuit.blackjack.hands import hand_name
from onesuit.blackjack.observation import Observation

DOING = {"stand": "standing", "hit": "hitting", "double": "doubling"}


def spoken(card: int) -> str:
    """A card as it is said aloud."""
    return {ACE: "ace", TEN: "ten"}.get(card, card_name(card))


def a_card(card: int) -> str:
    return f"{'an' if card in (ACE, 8) else 'a'} {spoken(card)}"


def plural(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def tie_break(action: str, other: str) -> str:
    return f"where two actions are equal I {action} rather than {other}"


def situation(seen: Observation) -> str:
    return f"{hand_name(seen.position.hand)} against the dealer's {spoken(seen.up_card)}"


def counted_cards(cards: Cards) -> str:
    """Such as "A 4 T×3"."""
    names = []
    for card in RANKS:
        count = copies(cards, card)
        if count > 1:
            names.append(f"{card_name(card)}×{count}")
        elif count == 1:
            names.append(card_name(card))
    return " ".join(names) or "none"


def runner_up(values: Mapping[str, float], chosen: str) -> str:
    return max((action for action in values if action != chosen), key=values.__getitem__)
