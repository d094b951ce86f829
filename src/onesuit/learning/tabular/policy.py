"""A table that `from_policy` filled in. It was trained elsewhere, so it has no visits."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from onesuit.blackjack.features import state_count
from onesuit.blackjack.observation import Observation
from onesuit.learning.borrowing import LearnedRow, empty_row
from onesuit.learning.learner import Reading
from onesuit.learning.storage.sheet import Columns, LearnerSheet, read_rows, require_all_rows
from onesuit.learning.tabular.model import QTable

FROM_POLICY = "from-policy"  # What stands for its algorithm.


def row_of(scores: Sequence[float]) -> LearnedRow:
    """A state's row. Each has one visit, so that all weigh the same when another borrows."""
    row = empty_row(1)
    for action, score in enumerate(scores):
        row.numbers[action] = [score]
        row.visits[action] = 1
    return row


@dataclass
class PolicyTable(QTable):
    """It plays the action with the highest score. A score is the policy's value, if it gave any."""

    FORMAT = "policy"
    VERSION = 1
    UNUSED = ("seed", "alpha", "alpha_decay", "gamma", "epsilon", "epsilon_min", "epsilon_decay")

    @property
    def title(self) -> str:
        return super().title.replace(FROM_POLICY, "my policy")

    @property
    def experience(self) -> str:
        states = state_count(self._features) // (1 if self.tells_first else 2)
        known = f"which knows {len(self.rows):,} of {states:,} states"
        return known if len(self.rows) == states else f"{known}, and borrows in the others"

    def read(self, seen: Observation) -> Reading:
        return super().read(seen)._replace(visits=[])

    def why_borrowed(self, seen: Observation) -> str:
        return super().why_borrowed(seen).replace("seldom or ", "")

    def load(self, path: Path, content: LearnerSheet) -> None:
        rows = {}
        found = read_rows(path, content, self._columns(), self._state_named, math.inf)
        for state, scores, _ in found:
            rows[state] = row_of(scores[: self._trained_in(state)])
        self.take_rows(rows)
        require_all_rows(path, content, "states", len(rows))

    def _trusts(self, state: int) -> bool:
        return state in self.rows

    def _columns(self) -> Columns:
        scores = [f"{action}_score" for action in self._saved_actions()]
        return Columns(self._state_columns(), scores, [])

    def sheet_rows(self) -> Iterator[Sequence[object]]:
        yield [f"onesuit {self.FORMAT}", f"version={self.VERSION}", f"states={len(self.rows)}"]
        yield from self.header_rows()
        yield self._columns().header
        actions = len(self._saved_actions())
        for state, row in self.rows.items():  # Rounding a score could change the action.
            yield [*self._names_of(state), *(score for (score,) in row.numbers[:actions])]
