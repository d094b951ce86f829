"""A Q-table, and the policy that it gives."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from onesuit.game.cards import CARDS_IN_A_SUIT, ONE_SUIT, RANKS, TEN, copies
from onesuit.game.charts import CELLS, HANDS, ROWS, hand_row
from onesuit.game.features import (
    COMPOSITION,
    TOTAL,
    Position,
    cell_count,
    cell_of,
    state_count,
    state_of,
)
from onesuit.game.hands import hand_of
from onesuit.game.round import ACTIONS, DOUBLE
from onesuit.game.rules import Rules
from onesuit.learning.curve import CurvePoint
from onesuit.learning.recipe import Recipe
from onesuit.simulation.players import LOOKUP, Player

DECIMALS = 8
SELDOM = 3  # A state falls back to a coarser one until each legal action has this many visits.
_HAND_CELLS = 2 * ROWS  # The cells that share one dealer's card.

# How fine a state is: all the features; the hand and the dealer; the hand alone,
# or the nearest that it has met.
FINE, COARSE, HAND_ONLY = range(3)


@dataclass
class QTable:
    recipe: Recipe
    values: NDArray[np.float64]  # [table, state, action]
    visits: NDArray[np.int64]  # [state, action]
    episodes: int = 0
    curve: list[CurvePoint] = field(default_factory=list)

    @classmethod
    def of_zeros(cls, recipe: Recipe) -> "QTable":
        shape = state_count(recipe.feature_set), len(ACTIONS)
        tables = 2 if recipe.algorithm == "double-q" else 1
        return cls(recipe, np.zeros((tables, *shape)), np.zeros(shape, np.int64))

    def visited(self) -> NDArray[np.intp]:
        return np.unique(np.flatnonzero(self.visits) // len(ACTIONS))


class Reading(NamedTuple):
    """What the table holds for one position. Illegal actions are left out."""

    level: int
    values: list[float]
    visits: list[int]

    @property
    def action(self) -> int:
        return int(np.argmax(self.values))


class Policy:
    """Greedy play. A coarser state's value is the mean of its finer ones, by their visits."""

    def __init__(self, table: QTable) -> None:
        self._table, self._features = table, table.recipe.feature_set
        self._states = states = table.visited()
        self._values, visits = table.values[:, states].mean(0), table.visits[states]
        self._trusted = self._often(states, visits)
        weights = visits.sum(1, keepdims=True) * (visits > 0)
        sums = np.zeros((cell_count(self._features), 3, len(ACTIONS)))
        parts = np.stack([weights * self._values, weights, visits], 1)
        np.add.at(sums, states % len(sums), parts)
        by_hand = np.tile(self._by_hand(sums), (len(sums) // _HAND_CELLS, 1, 1))
        if self._features == COMPOSITION:
            self._guess_holes(sums)
        self._cell_trusted = self._often(np.arange(len(sums)), sums[:, 2])
        sums = np.where(self._cell_trusted[:, None, None], sums, by_hand)
        self._cell_values = sums[:, 0] / np.maximum(sums[:, 1], 1e-9)
        self._cell_visits = sums[:, 2].round().astype(np.int64)

    def suits(self, rules: Rules) -> bool:
        """Whether the fine states can describe this deck."""
        return self._features != COMPOSITION or rules.suits == 1

    def read(self, position: Position, fine: bool = True) -> Reading:
        legal = int(self._legal(np.array([position.can_double])).sum())
        if fine or self._features == TOTAL:
            state = state_of(self._features, position)
            visits = self._table.visits[state, :legal]
            if visits.min() >= SELDOM:
                values = self._table.values[:, state, :legal].mean(0)
                return Reading(FINE, values.tolist(), visits.tolist())
        cell = cell_of(self._features if fine else TOTAL, position)
        level = COARSE if self._cell_trusted[cell] else HAND_ONLY
        values, visits = self._cell_values[cell, :legal], self._cell_visits[cell, :legal]
        return Reading(level, values.tolist(), visits.tolist())

    def player(self, rules: Rules) -> Player:
        """The same choices as `read`, for the simulator."""
        by_cell = self._greedy(np.arange(len(self._cell_values)), self._cell_values)
        if not self.suits(rules):
            return Player(LOOKUP, by_cell[:CELLS])
        actions = np.tile(by_cell, state_count(self._features) // len(by_cell))
        trusted = self._states[self._trusted]
        actions[trusted] = self._greedy(trusted, self._values[self._trusted])
        return Player(LOOKUP, actions, self._features)

    def _legal(self, states: Any) -> Any:
        """[state, action]. Doubling is allowed in the odd states."""
        legal = np.ones((len(states), len(ACTIONS)), bool)
        legal[:, DOUBLE] = (states % 2 == 1) & self._table.recipe.double
        return legal

    def _often(self, states: Any, visits: Any) -> Any:
        return ((visits >= SELDOM) | ~self._legal(states)).all(1)

    def _greedy(self, states: Any, values: Any) -> Any:
        return np.where(self._legal(states), values, -np.inf).argmax(1).astype(np.int8)

    def _by_hand(self, sums: Any) -> Any:
        """Summed over the dealer. A hand never met, as A A with one suit, takes its neighbour's."""
        by_hand = sums.reshape(-1, _HAND_CELLS, *sums.shape[1:]).sum(0)
        cells = np.arange(_HAND_CELLS)
        distances = abs(np.repeat(HANDS, 2)[:, None] - np.repeat(HANDS, 2))
        alike = self._often(cells, by_hand[:, 2]) & (cells[:, None] % 2 == cells % 2)
        return by_hand[np.where(alike, distances, np.inf).argmin(1)]

    def _guess_holes(self, sums: Any) -> None:
        """A seat that always knew the hole card has no states for an up-card. Average over it."""
        by_dealer = sums.reshape(-1, _HAND_CELLS, *sums.shape[1:])
        for up_card in RANKS:
            guess = np.zeros_like(by_dealer[0])
            for hole in RANKS:
                known = by_dealer[TEN + hand_row(hand_of([up_card, hole]))]
                scale = copies(ONE_SUIT, hole) / CARDS_IN_A_SUIT / np.maximum(known[:, 1], 1)
                guess[:, :2] += known[:, :2] * scale[:, None]
                guess[:, 2] += known[:, 2]
            own = by_dealer[up_card - 1]
            unknown = ~self._often(np.arange(_HAND_CELLS), own[:, 2])
            own[unknown] = guess[unknown]
