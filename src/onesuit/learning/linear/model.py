"""A linear learner: an action's value is a weighted sum of the drawable cards' shares.

    Q(s, a) = w[row of s, a] · x(s)

`blackjack/features.py` has the row and x. `train.py` learns the weights.
"""

from array import array
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from operator import mul
from pathlib import Path

from onesuit.blackjack.cards import CARDS_IN_A_SUIT, ONE_SUIT, RANKS, card_name, copies
from onesuit.blackjack.features import (
    ALL_STAGES,
    COMPOSITION,
    COMPOSITION_CELLS,
    LINEAR_ROWS,
    SCALE,
    TERMS,
    TOTAL,
    USUAL_ROWS,
    cell_of,
    linear_row,
    weighted,
    write_terms,
)
from onesuit.blackjack.observation import Observation
from onesuit.blackjack.round import ACTIONS
from onesuit.blackjack.rules import Rules
from onesuit.errors import require_choice
from onesuit.learning.borrowing import LearnedRow, Lender, empty_row
from onesuit.learning.hyperparameters import Hyperparameters
from onesuit.learning.learner import OWN_ROW, Learner, Reading, require_composition
from onesuit.learning.storage.sheet import (
    Columns,
    LearnerSheet,
    read_rows,
    require_all_rows,
    written,
)
from onesuit.learning.storage.state_names import LINEAR_COLUMNS, cell_named, linear_names
from onesuit.learning.update_rules.base import greedy
from onesuit.simulation.policies import LINEAR, Policy

WEIGHT_DECIMALS = 4

_EPISODES = 40_000_000
_ANY_TABLE_EPISODES = 80_000_000
_LARGEST_WEIGHT = 50
_USUAL_SHARES = [copies(ONE_SUIT, card) / CARDS_IN_A_SUIT for card in RANKS]
_COLUMNS = Columns(
    [*LINEAR_COLUMNS, "action"],
    ["constant", *(f"weight_{card_name(card)}" for card in RANKS)],
    ["visits"],
)


@dataclass
class Linear(Learner):
    FORMAT = "linear learner"
    VERSION = 2

    rows: dict[int, LearnedRow] = field(default_factory=dict)  # Those that were visited.

    def __post_init__(self) -> None:
        super().__post_init__()
        self.take_rows(self.rows)

    def check(self, hyper: Hyperparameters) -> None:
        """It may name a count: its report sets its weights beside that count's tags."""
        require_composition(hyper)

    @property
    def usual_episodes(self) -> int:
        return _ANY_TABLE_EPISODES if self.hyperparameters.any_table else _EPISODES

    def take_rows(self, rows: Mapping[int, LearnedRow]) -> None:
        self.rows = dict(sorted(rows.items()))
        self._lender = Lender(self.rows, COMPOSITION_CELLS, TERMS)

    @property
    def row_count(self) -> int:
        """It tells a dealer with no hole card from others only if it trains under both."""
        last_row = next(reversed(self.rows), 0)
        both = self.hyperparameters.any_table or last_row >= USUAL_ROWS
        return LINEAR_ROWS if both else USUAL_ROWS

    def state(self, seen: Observation) -> int:
        """Which row of weights this decision has."""
        return linear_row(seen.position) % self.row_count

    def weights_at(self, state: int) -> list[list[float]]:
        """For each action. A row that training never met borrows them."""
        return self._row_at(state)[1].numbers

    def read(self, seen: Observation) -> Reading:
        source, row = self._row_at(self.state(seen))
        terms = terms_of(seen)
        legal = self.legal(seen)
        values = [weighted(weights, terms) for weights in row.numbers[:legal]]
        return Reading(source, values, row.visits[:legal])

    def on_average(self, seen: Observation) -> int:
        """Where every rank has its usual share, a value is its first weight."""
        _, row = self._lender.lend(cell_of(TOTAL, seen.position))
        return greedy([weights[0] for weights in row.numbers[: self.legal(seen)]])

    def policy(self, rules: Rules) -> Policy:
        numbers = array("d")
        for state in range(self.row_count):
            for weights in self.weights_at(state):
                numbers.fromlist(weights)
        numbers += numbers[: (LINEAR_ROWS - self.row_count) * len(ACTIONS) * TERMS]
        return Policy(LINEAR, numbers, may_double=self.hyperparameters.double)

    def load(self, path: Path, content: LearnerSheet) -> None:
        found = list(read_rows(path, content, _COLUMNS, _place_named, _LARGEST_WEIGHT))
        rows: dict[int, LearnedRow] = {}
        for (state, action), weights, [visits] in found:
            if state not in rows:
                rows[state] = empty_row(TERMS)
            rows[state].numbers[action] = weights
            rows[state].visits[action] = visits
        self.take_rows(rows)
        require_all_rows(path, content, "rows", len(found))

    def _row_at(self, state: int) -> tuple[int, LearnedRow]:
        row = self.rows.get(state)
        if row is not None and any(row.visits):
            return OWN_ROW, row
        return self._lender.lend(state % COMPOSITION_CELLS)

    def sheet_rows(self) -> Iterator[Sequence[object]]:
        """A row of the sheet is one action that it tried."""
        tried = [
            [*linear_names(state), action, *written(weights, WEIGHT_DECIMALS), visits]
            for state, row in self.rows.items()
            for action, weights, visits in zip(ACTIONS, *row, strict=True)
            if visits
        ]
        yield [f"onesuit {self.FORMAT}", f"version={self.VERSION}", f"rows={len(tried)}"]
        yield from self.header_rows()
        yield _COLUMNS.header
        yield from tried


def terms_of(seen: Observation) -> list[float]:
    """x: the numbers that the weights multiply."""
    terms = [0.0] * TERMS
    write_terms(terms, seen.position.drawable)
    return terms


def pushes(weights: Sequence[float]) -> list[float]:
    """What one missing card of each rank adds to a value, times the cards that can be drawn.

    The shares sum to 1, so the weighted sum of them can be told from the missing cards' side.
    """
    by_rank = weights[1:]
    usual: float = sum(map(mul, by_rank, _USUAL_SHARES))
    return [-SCALE * (weight - usual) for weight in by_rank]


def _place_named(names: list[str]) -> tuple[int, int]:
    """A row of weights, and an action."""
    stage, action = (" ".join(name.lower().split()) for name in names[3:])
    require_choice("drawable", stage, ALL_STAGES)
    require_choice("action", action, ACTIONS)
    state = ALL_STAGES.index(stage) * COMPOSITION_CELLS + cell_named(COMPOSITION, names[:3])
    return state, ACTIONS.index(action)
