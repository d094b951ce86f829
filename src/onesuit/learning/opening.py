"""From a file to the learner in it. Its settings say which kind it is, and that reads the rest."""

from pathlib import Path

from onesuit.errors import FileError, OnesuitError
from onesuit.files.settings import check_version
from onesuit.learning.algorithms import untrained
from onesuit.learning.dqn.model import Network
from onesuit.learning.learner import Learner
from onesuit.learning.linear.model import Linear
from onesuit.learning.own.model import OwnLearner
from onesuit.learning.storage.sheet import find_learner_sheet
from onesuit.learning.tabular.base import TableLearner
from onesuit.learning.tabular.policy import PolicyTable
from onesuit.libraries import require_libraries

MAX_BYTES = 500_000_000  # Of a CSV.

# A column that only this kind's CSV has.
_KIND_BY_COLUMN: dict[str, type[TableLearner | Linear | OwnLearner]] = {
    "stand_value": TableLearner,
    "stand_score": PolicyTable,
    "weight_a": Linear,
    "self_attribute": OwnLearner,
}


def learner_in_text(path: Path, text: str) -> Learner | None:
    """The learner in this CSV, or None if it holds none."""
    for column, kind in _KIND_BY_COLUMN.items():
        sheet = find_learner_sheet(path, text, column)
        if sheet:
            learner = _with_past(path, sheet.settings, kind)
            learner.load(path, sheet)
            return learner
    if text.startswith(tuple(f"onesuit {kind.FORMAT}" for kind in _KIND_BY_COLUMN.values())):
        raise FileError(f"{path} is a learner's file, but it has lost its row of column names.")
    return None


def learner_in_archive(path: Path) -> Learner:
    require_libraries(f"{path} may be a network, and that")
    from onesuit.learning.dqn.archive import read_archive

    archive = read_archive(path)
    learner = _with_past(path, archive.settings, Network)
    learner.load(path, archive)
    return learner


def _with_past(path: Path, settings: dict[str, str], kind: type[Learner]) -> Learner:
    check_version(path, settings, kind.VERSION)
    try:
        learner = untrained(kind.read_hyperparameters(settings))
        if not isinstance(learner, kind):
            algorithm = learner.hyperparameters.algorithm
            raise OnesuitError(f"{algorithm} does not belong in a onesuit {kind.FORMAT} file.")
        learner.read_past(settings)
    except OnesuitError as error:
        raise FileError(f"{path}, in its settings: {error}") from None
    return learner
