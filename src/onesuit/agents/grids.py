"""A policy as the familiar grid, found by asking about each hand with a fresh deck."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import lru_cache

from onesuit.blackjack.cards import ACE, TEN, card_name, card_names
from onesuit.blackjack.charts import CELLS, HANDS, UP_CARDS, Chart, make_chart, mark
from onesuit.blackjack.hands import Hand, hand_of, hard_total
from onesuit.blackjack.observation import Observation
from onesuit.blackjack.rules import PACK, Rules
from onesuit.transcript.table import Table

Grid = Mapping[tuple[Hand, int], str]  # A mark for each hand and up-card that has one.

_MARKS = {"hit": "D", "stand": "Ds"}  # For a double, by what is done where it is not allowed.


def grid_of(chart: Chart) -> Grid:
    return {(hand, up_card): mark(chart, hand, up_card) for hand in HANDS for up_card in UP_CARDS}


def fresh_chart(rules: Rules, action_in: Callable[[Observation], str]) -> Chart:
    def mark_of(hand: Hand, up_card: int) -> str:
        two, three = (_fresh_position(rules, hand, up_card, first) for first in (True, False))
        seen = two or three
        assert seen is not None
        if (action := action_in(seen)) != "double":
            return action[0].upper()
        return _MARKS[action_in(three) if three else "hit"]

    return make_chart(mark_of)


def _cards_for(hand: Hand, first_action: bool) -> list[int] | None:
    """Two cards that make the hand for a first action, and otherwise three."""
    for third in [[]] if first_action else [[card] for card in range(ACE, TEN + 1)]:
        for first in range(TEN, 0, -1):
            cards = [first, hard_total(hand) - first - sum(third), *third]
            if ACE <= cards[1] <= TEN and hand_of(cards) == hand:
                return cards
    return None


@lru_cache(maxsize=2 * CELLS)
def _fresh_position(rules: Rules, hand: Hand, up_card: int, first: bool) -> Observation | None:
    if (cards := _cards_for(hand, first)) is None:
        return None
    rules = replace(rules, suits=max(PACK, rules.suits), cut=0)
    seen = Table.from_position(rules, card_names(cards), card_name(up_card)).observe()
    # Nobody else is dealt in, so there is no rival to play for the grade against.
    return replace(seen, scores_known=False)
