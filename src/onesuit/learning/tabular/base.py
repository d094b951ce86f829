"""A table: a value for each action in each state. Its two kinds differ in what a state is."""

import math
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from onesuit.blackjack.observation import Observation
from onesuit.blackjack.round import ACTIONS
from onesuit.learning.borrowing import LearnedRow, empty_row
from onesuit.learning.hyperparameters import Hyperparameters
from onesuit.learning.learner import (
    OWN_CODE_EPISODES,
    Learner,
    require_use_for_count,
)
from onesuit.learning.storage.sheet import (
    Columns,
    LearnerSheet,
    read_rows,
    require_all_rows,
    written,
)

DECIMALS = 8

_LARGEST_REWARD = 2


@dataclass
class TableLearner(Learner):
    FORMAT = "Q-table"
    VERSION = 3

    rows: dict[Any, LearnedRow] = field(default_factory=dict)  # By state: those that were visited.

    @abstractmethod
    def state(self, seen: Observation) -> Any:
        """This decision's key in `rows`."""

    @abstractmethod
    def _state_columns(self) -> list[str]: ...

    @abstractmethod
    def _names_of(self, state: Any) -> Sequence[str]:
        """A state, as it is written in those columns."""

    @abstractmethod
    def _state_named(self, names: list[str]) -> Any: ...

    @property
    def tables(self) -> int:
        return self.rule.tables if self.rule else 1

    @property
    def title(self) -> str:
        hyper = self.hyperparameters
        features = hyper.features.rpartition(":")[2]
        if hyper.count != "hi-lo" and features == "hi-lo":
            features = f"count {hyper.count}"
        elif hyper.count != "hi-lo":
            features = f"{features} {hyper.count}"
        return f"{hyper.algorithm.rpartition(':')[2]} on {features}"

    @property
    def file_stem(self) -> str:
        names = self.hyperparameters.algorithm, self.hyperparameters.features
        return "-".join(name.rpartition(":")[2] for name in names)

    @property
    def usual_episodes(self) -> int:
        return OWN_CODE_EPISODES

    def check(self, hyper: Hyperparameters) -> None:
        require_use_for_count(hyper)

    def take_rows(self, rows: dict[Any, LearnedRow]) -> None:
        self.rows = rows

    def load(self, path: Path, content: LearnerSheet) -> None:
        largest = _LARGEST_REWARD if self.rule else math.inf
        found = read_rows(path, content, self._columns(), self._state_named, largest)
        rows = {}
        for state, values, visits in found:
            row = rows[state] = empty_row(self.tables)
            for action, count in enumerate(visits):
                row.numbers[action] = values[action :: len(visits)]
                row.visits[action] = count
        self.take_rows(rows)
        require_all_rows(path, content, "states", len(rows))

    def _saved_actions(self) -> Sequence[str]:
        return ACTIONS

    def _columns(self) -> Columns:
        actions = self._saved_actions()
        suffixes = ("", "_b")[: self.tables]
        values = [f"{action}_value{suffix}" for suffix in suffixes for action in actions]
        return Columns(self._state_columns(), values, [f"{action}_visits" for action in actions])

    def sheet_rows(self) -> Iterator[Sequence[object]]:
        version = self.VERSION if self.code else 2  # Version 3 only adds the user's own code.
        yield [f"onesuit {self.FORMAT}", f"version={version}", f"states={len(self.rows)}"]
        yield from self.header_rows()
        yield self._columns().header
        actions = len(self._saved_actions())
        for state, row in self.rows.items():
            values = [each[table] for table in range(self.tables) for each in row.numbers[:actions]]
            yield [*self._names_of(state), *written(values, DECIMALS), *row.visits[:actions]]


def values_in(row: LearnedRow, legal: int) -> list[float]:
    """The legal actions' values. With two tables, their mean."""
    return [sum(each) / len(each) for each in row.numbers[:legal]]
