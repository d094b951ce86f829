"""The proof that a learner's file is whole: loaded afresh, it decides as the code that trained."""

import contextlib
import math
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from onesuit.blackjack.observation import Observation
from onesuit.errors import AgentError
from onesuit.files.sheets import as_csv
from onesuit.learning.algorithms import learner_in_text
from onesuit.learning.learner import Learner, Reading
from onesuit.learning.own.model import OwnLearner
from onesuit.learning.own.program import Program
from onesuit.learning.tabular.own_features import OwnTable

_TRIES = 20  # To tell a difference from code that breaks its ties at random.
_ADVICE = (
    "Keep what it learns in attributes or globals, as numbers, text, tuples, lists, sets, "
    "dictionaries, NumPy's arrays or objects of your own classes."
)


def check_learner(learner: OwnLearner, trained: Program, decisions: Sequence[Observation]) -> None:
    """Raise, naming what could not be saved, unless the file plays as `trained` does."""
    try:
        loaded = _reloaded(learner, decisions[0])
    except AgentError as error:
        raise AgentError(
            f"{learner.title} cannot be saved, as it does not run from its source alone: {error} "
            "Put what it reads from other files into Python files that it imports."
        ) from error
    if any(_differ(trained, loaded, seen) for seen in decisions):
        lost = " or ".join(trained.left_out) or "what it keeps elsewhere, as in a closure"
        raise AgentError(
            f"{learner.title} would play differently once loaded, because {lost} cannot be saved. "
            f"{_ADVICE}"
        )


def check_table(table: OwnTable, decisions: Sequence[Observation]) -> None:
    """Likewise for a features function. If its source cannot run alone, the file only names it."""
    code = table.code["features"]
    if not code.sources:
        return
    decisions = list(reversed(decisions))  # A function that remembers gives itself away.
    try:
        loaded = _reloaded(table, decisions[0])
        assert isinstance(loaded, OwnTable)
        states = [loaded.state(seen) for seen in decisions]
    except AgentError:
        table.take_code("features", replace(code, sources={}, given=code.function))
        return
    if states != [table.state(seen) for seen in decisions]:
        raise AgentError(
            f"{code.label} would give other states once loaded, so its table cannot be saved. "
            "A state must follow from the observation alone, and not from earlier calls or chance."
        )


def _reloaded(learner: OwnLearner | OwnTable, seen: Observation) -> Learner:
    """As another machine would have it, where none of the user's files is at hand."""
    loaded = learner_in_text(Path(learner.title), as_csv(learner.sheet_rows()))
    assert loaded is not None
    for role, code in loaded.code.items():
        loaded.take_code(role, replace(code, trusted=True))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as empty, contextlib.chdir(empty):
        loaded.read(seen)
    return loaded


def _differ(trained: Program, loaded: Learner, seen: Observation) -> bool:
    first = trained.read(seen)
    for _ in range(_TRIES):
        if _alike(first, loaded.read(seen)) or not _alike(first, trained.read(seen)):
            return False
    return True


def _alike(first: Reading, second: Reading) -> bool:
    """A NumPy number comes back as Python's, whose arithmetic may differ in the last digits."""
    pairs = zip(first.values, second.values, strict=False)
    close = all(math.isclose(one, other, rel_tol=1e-4, abs_tol=1e-6) for one, other in pairs)
    return close and first.action == second.action
