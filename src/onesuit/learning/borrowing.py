"""What a learner goes by in a state that it knows too little about. `RULE` says it all."""

from collections import defaultdict
from collections.abc import Mapping
from operator import mul
from typing import NamedTuple

from onesuit.blackjack.charts import HANDS, ROWS
from onesuit.blackjack.round import ACTIONS
from onesuit.learning.learner import NEAREST_HAND, NOWHERE, SAME_CELL, SAME_HAND

RULE = (
    "averages the rows that have the same hand and dealer, by their visits. With no such row it "
    "averages those with the same hand, and for a hand that it never met, those of the nearest "
    "hand that it did."
)
# The cells that share one dealer's card: each hand, where it may not double and where it may.
_HAND_CELLS = 2 * ROWS


class LearnedRow(NamedTuple):
    """What a learner holds for one state. Both lists have an entry for each action."""

    numbers: list[list[float]]  # A table's value (one for each table), or linear weights.
    visits: list[int]


def empty_row(width: int) -> LearnedRow:
    return LearnedRow([[0.0] * width for _ in ACTIONS], [0] * len(ACTIONS))


class Lender:
    """Averages of the rows that were visited. A state's cell is its number modulo `cells`."""

    def __init__(self, rows: Mapping[int, LearnedRow], cells: int, width: int) -> None:
        self._rows = rows
        self._width = width
        self._in_cell: dict[int, list[int]] = defaultdict(list)  # Both list states.
        self._in_hand: dict[int, list[int]] = defaultdict(list)
        for state, row in rows.items():
            if any(row.visits):
                self._in_cell[state % cells].append(state)
                self._in_hand[state % _HAND_CELLS].append(state)
        self._by_cell: dict[int, LearnedRow] = {}
        self._by_hand: dict[int, tuple[int, LearnedRow]] = {}

    def lend(self, cell: int) -> tuple[int, LearnedRow]:
        """Where the average comes from, and the average."""
        if cell in self._in_cell:
            if cell not in self._by_cell:
                self._by_cell[cell] = self._average(self._in_cell[cell])
            return SAME_CELL, self._by_cell[cell]
        hand = cell % _HAND_CELLS
        if hand not in self._by_hand:
            self._by_hand[hand] = self._for_hand(hand)
        return self._by_hand[hand]

    def _for_hand(self, hand: int) -> tuple[int, LearnedRow]:
        alike = sorted(met for met in self._in_hand if met % 2 == hand % 2)  # Odd ones may double.
        if not alike:
            return NOWHERE, empty_row(self._width)
        nearest = min(alike, key=lambda met: abs(HANDS[met // 2] - HANDS[hand // 2]))
        source = SAME_HAND if nearest == hand else NEAREST_HAND
        return source, self._average(self._in_hand[nearest])

    def _average(self, states: list[int]) -> LearnedRow:
        """Each action's numbers, over the rows that tried it, weighted by each row's visits."""
        rows = [self._rows[state] for state in states]
        average = empty_row(self._width)
        for action in range(len(ACTIONS)):
            tried = [row for row in rows if row.visits[action]]
            weights = [sum(row.visits) for row in tried]
            columns = zip(*(row.numbers[action] for row in tried), strict=True)
            for place, column in enumerate(columns):
                average.numbers[action][place] = sum(map(mul, weights, column)) / sum(weights)
            average.visits[action] = sum(row.visits[action] for row in tried)
        return average
