"""Tables: a value for each action in each state. Their kinds differ in what a state is."""

import math
from abc import abstractmethod
from array import array
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Any

from onesuit.blackjack.features import (
    COMPOSITION,
    TOTAL,
    Position,
    cell_count,
    cell_of,
    state_count,
    state_of,
)
from onesuit.blackjack.observation import Observation
from onesuit.blackjack.round import ACTIONS, DOUBLE, HIT, STAND, legal_actions
from onesuit.blackjack.rules import Rules
from onesuit.errors import OnesuitError
from onesuit.learning.borrowing import LearnedRow, Lender, empty_row
from onesuit.learning.hyperparameters import Hyperparameters
from onesuit.learning.learner import OWN_ROW, SAME_CELL, Learner, Reading
from onesuit.learning.storage.sheet import (
    Columns,
    LearnerSheet,
    column_name,
    read_rows,
    require_all_rows,
    written,
)
from onesuit.learning.storage.state_names import state_columns, state_named, state_names
from onesuit.learning.update_rules.base import greedy
from onesuit.simulation.policies import DOUBLE_OR_STAND, TABLE, Policy

DECIMALS = 8
SELDOM = 3  # A state with a count borrows until each legal action has this many visits.
FROM_POLICY = "from-policy"  # What stands for the algorithm of a `PolicyTable`.

_LARGEST_REWARD = 2
_EPISODES = 10_000_000
_COMPOSITION_EPISODES = 100_000_000


@dataclass
class TableLearner(Learner):
    FORMAT = "Q-table"
    VERSION = 3

    rows: Mapping[Any, LearnedRow] = field(default_factory=dict)  # By state: the visited ones.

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

    def take_rows(self, rows: Mapping[Any, LearnedRow]) -> None:
        self.rows = rows

    def load(self, path: Path, content: LearnerSheet) -> None:
        largest = _LARGEST_REWARD if self.rule else math.inf
        found = read_rows(path, content, self._columns(), self._state_named, largest)
        self.take_rows({at: self._row_from(at, values, visits) for at, values, visits in found})
        require_all_rows(path, content, "states", len(self.rows))

    def _saved_actions(self) -> Sequence[str]:
        return ACTIONS

    def _columns(self) -> Columns:
        actions = self._saved_actions()
        suffixes = ("", "_b")[: self.tables]
        values = [f"{action}_value{suffix}" for suffix in suffixes for action in actions]
        return Columns(self._state_columns(), values, [f"{action}_visits" for action in actions])

    def sheet_rows(self) -> Iterator[Sequence[object]]:
        version = self.VERSION if self.code else min(2, self.VERSION)  # 3 only adds own code.
        yield [f"onesuit {self.FORMAT}", f"version={version}", f"states={len(self.rows)}"]
        yield from self.header_rows()
        yield self._columns().header
        actions = len(self._saved_actions())
        for state, row in self.rows.items():
            yield [*self._names_of(state), *self._cells_of(row, actions)]

    def _cells_of(self, row: LearnedRow, actions: int) -> list[object]:
        values = [each[table] for table in range(self.tables) for each in row.numbers[:actions]]
        return [*written(values, DECIMALS), *row.visits[:actions]]

    def _row_from(self, state: Any, values: list[float], visits: list[int]) -> LearnedRow:
        row = empty_row(self.tables)
        for action, count in enumerate(visits):
            row.numbers[action] = values[action :: len(visits)]
            row.visits[action] = count
        return row


def values_in(row: LearnedRow, legal: int) -> list[float]:
    """The legal actions' values. With two tables, their mean."""
    return [sum(each) / len(each) for each in row.numbers[:legal]]


@dataclass
class QTable(TableLearner):
    """A table over one of the built-in feature sets, where a state is a number."""

    # Whether a first action has states of its own. Without doubling it needs none.
    tells_first: bool = field(init=False)

    def __post_init__(self) -> None:
        self.tells_first = self.hyperparameters.double
        super().__post_init__()
        self.take_rows(self.rows)

    def check(self, hyper: Hyperparameters) -> None:
        suits = hyper.rules.suits
        if hyper.features == "composition" and suits > 1:
            raise OnesuitError(
                f"{suits} suits have {(suits + 1) ** 9 * (4 * suits + 1):,} compositions, too "
                "many for a table. Use --features true-count, or --algorithm linear or dqn."
            )
        if hyper.double and not self.tells_first:
            raise OnesuitError("This table has no states for doubling. Train a new one.")
        super().check(hyper)

    @property
    def usual_episodes(self) -> int:
        if self.rule is None:
            return super().usual_episodes
        return _COMPOSITION_EPISODES if self._features == COMPOSITION else _EPISODES

    def take_rows(self, rows: Mapping[int, LearnedRow]) -> None:
        is_in_order = all(first < second for first, second in pairwise(rows))
        self.rows = rows if is_in_order else dict(sorted(rows.items()))
        self._lender = Lender(self.rows, cell_count(self._features), self.tables)

    def state(self, seen: Observation) -> int:
        return state_of(self._features, self._shown(seen), self.hyperparameters.tags)

    def read(self, seen: Observation) -> Reading:
        if not self._knows_detail(seen):
            return self._borrow(seen, TOTAL)
        state = self.state(seen)
        if not self._trusts(state):
            return self._borrow(seen, self._features)
        row = self.rows[state]
        legal = self.legal(seen)
        return Reading(OWN_ROW, values_in(row, legal), row.visits[:legal])

    def on_average(self, seen: Observation) -> int:
        return self._borrow(seen, TOTAL).action

    def why_borrowed(self, seen: Observation) -> str:
        if self._knows_detail(seen):
            return "It seldom or never met this state"
        return "Its full state is not known here"

    def policy(self, rules: Rules) -> Policy:
        """The same choices as `read`: an action for every state."""
        features = self._features if self._describes(rules) else TOTAL
        cells = cell_count(features)
        actions = array("b", (self._best(at, self._lender.lend(at)[1]) for at in range(cells)))
        if self._describes(rules):
            actions *= state_count(features) // cells
            for state in filter(self._trusts, self.rows):
                actions[state] = self._best(state, self.rows[state])
        if not self.tells_first:
            actions[1::2] = actions[::2]
        return Policy(TABLE, actions, features, self.hyperparameters.tags)

    def load(self, path: Path, content: LearnerSheet) -> None:
        # Version 1 tells a first action apart even without doubling.
        self.tells_first |= "can_double" in map(column_name, content.header.cells)
        super().load(path, content)

    @property
    def _features(self) -> int:
        return self.hyperparameters.feature_set

    def _describes(self, rules: Rules) -> bool:
        """Whether its states can describe this deck."""
        return self._features != COMPOSITION or rules.suits == 1

    def _knows_detail(self, seen: Observation) -> bool:
        return seen.counted and self._describes(seen.rules)

    def _shown(self, seen: Observation) -> Position:
        return seen.position if self.tells_first else seen.position._replace(first_action=False)

    def _trained_in(self, state: int) -> int:
        """How many actions training chose between. Doubling is allowed in the odd states."""
        return legal_actions(state % 2 == 1 and self.hyperparameters.double)

    def _trusts(self, state: int) -> bool:
        row = self.rows.get(state)
        return row is not None and min(row.visits[: self._trained_in(state)]) >= SELDOM

    def _borrow(self, seen: Observation, features: int) -> Reading:
        source, row = self._lender.lend(cell_of(features, self._shown(seen)))
        if self._features == TOTAL and source == SAME_CELL:  # A cell has just the one row.
            source = OWN_ROW
        legal = self.legal(seen)
        return Reading(source, values_in(row, legal), row.visits[:legal])

    def _best(self, state: int, row: LearnedRow) -> int:
        values = values_in(row, self._trained_in(state))
        action = greedy(values)
        if action == DOUBLE and values[STAND] >= values[HIT]:
            return DOUBLE_OR_STAND
        return action

    def _saved_actions(self) -> Sequence[str]:
        return ACTIONS[: legal_actions(self.tells_first)]

    def _state_columns(self) -> list[str]:
        return state_columns(self._features, self.tells_first)

    def _names_of(self, state: int) -> Sequence[str]:
        return state_names(self._features, state, self.tells_first)

    def _state_named(self, names: list[str]) -> int:
        return state_named(self._features, names, self.tells_first)


def row_of(scores: Sequence[float]) -> LearnedRow:
    """A state's row. Each has one visit, so that all weigh the same when another borrows."""
    row = empty_row(1)
    for action, score in enumerate(scores):
        row.numbers[action] = [score]
        row.visits[action] = 1
    return row


@dataclass
class PolicyTable(QTable):
    """A table that `from_policy` filled in. It was trained elsewhere, so it has no visits.

    It plays the action with the highest score. A score is the policy's value, if it gave any.
    """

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

    def _trusts(self, state: int) -> bool:
        return state in self.rows

    def _columns(self) -> Columns:
        scores = [f"{action}_score" for action in self._saved_actions()]
        return Columns(self._state_columns(), scores, [])

    def _cells_of(self, row: LearnedRow, actions: int) -> list[object]:
        return [score for (score,) in row.numbers[:actions]]  # Rounding could change the action.

    def _row_from(self, state: int, values: list[float], visits: list[int]) -> LearnedRow:
        return row_of(values[: self._trained_in(state)])
