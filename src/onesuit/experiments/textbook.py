"""The textbook's learners: a copy to make your own, and training by their plain Python."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from onesuit import textbook
from onesuit.agents.learners import LearnedAgent
from onesuit.blackjack.cards import TEN
from onesuit.blackjack.charts import CELLS, cell, hand_row
from onesuit.blackjack.features import COMPOSITION_CELLS, COUNT_LIMIT, TERMS
from onesuit.blackjack.hands import SOFT
from onesuit.blackjack.rules import Rules
from onesuit.errors import FileError, OnesuitError, require_choice, require_range
from onesuit.files.storage import reporting, unused
from onesuit.learning.algorithms import usual_hyperparameters
from onesuit.learning.borrowing import LearnedRow, empty_row
from onesuit.learning.hyperparameters import MAX_EPISODES, is_own_file
from onesuit.learning.learner import Learner
from onesuit.learning.linear.model import Linear
from onesuit.learning.own.model import OwnLearner
from onesuit.learning.tabular.model import QTable
from onesuit.learning.update_rules import q_learning
from onesuit.progress import run_with_progress

# Each learner's fingerprint as it was released, when it is the very method of the fast learner
# of its name. A test keeps these up to date.
RELEASED = {"q-learning": "c97dda6449df", "linear": "7b63fe50120a"}
LEARNERS = (*RELEASED, "batch")
_EPISODES = 1_000_000  # For those two. `batch` names its own.


def source_of(name: str) -> Path:
    require_choice("the learner", name, LEARNERS)
    return Path(textbook.__file__).with_name(f"{name.replace('-', '_')}.py")


def copy_textbook(name: str, path: Path) -> None:
    source = source_of(name).read_bytes()
    if not is_own_file(path.name):
        raise OnesuitError(f"The copy is Python, so its name must end in .py, unlike {path}.")
    with reporting("write", path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with path.open("xb") as file:
                file.write(source)
        except FileExistsError:
            raise FileError(
                f"{path} exists, and is left as it is. Name another, such as {unused(path)}."
            ) from None


def train_textbook(
    name: str,
    rules: Rules,
    seat: int | str | None,
    episodes: int | None = None,
    progress: bool = False,
    **settings: Any,
) -> LearnedAgent:
    """With `progress` it shows a bar, and Ctrl-C returns what was learned.

    `batch`, like a textbook file that was edited, is a learner that plays by its own code.
    """
    from onesuit.experiments.training import inputs_from, train  # It imports numba.

    if episodes is not None:
        require_range("episodes", episodes, 1, MAX_EPISODES)
    elif name in RELEASED:
        episodes = _EPISODES
    settings |= {"algorithm": source_of(name), "seat": seat}
    inputs = inputs_from(rules, None, **settings)
    if episodes is None or inputs.code["algorithm"].fingerprint != RELEASED.get(name):
        return train(
            rules, episodes=episodes, progress=progress, interruptible=progress, **settings
        )
    own = inputs.untrained(inputs.hyperparameters)
    assert isinstance(own, OwnLearner)
    steps = inputs.training(own, episodes).run(measure=False)  # In Python, a curve takes seconds.
    run_with_progress("Training", episodes, steps, progress, interruptible=progress)
    return LearnedAgent(f"textbook {name}", as_built_in(name, own))


def as_built_in(name: str, own: OwnLearner) -> Learner:
    """The same numbers, in the rows that the fast learners keep, explain and save."""
    learned = own.player.object
    usual = usual_hyperparameters(name)
    settings = {setting: getattr(usual, setting) for setting in own.UNUSED}
    hyper = replace(own.hyperparameters, algorithm=name, **settings)
    rows: dict[int, LearnedRow] = {}
    for (state, action), visits in learned.visits.items():
        if name == "linear":
            row = rows.setdefault(_linear_state(state), empty_row(TERMS))
            row.numbers[action] = learned.weights[state, action]
        else:
            row = rows.setdefault(_table_state(state), empty_row(1))
            row.numbers[action] = [learned.q[state, action]]
        row.visits[action] = visits
    kind = Linear if name == "linear" else QTable
    return kind(hyper, q_learning.RULE, rows, episodes=own.episodes)


def _table_state(state: tuple[int, ...]) -> int:
    total, soft, may_double, up_card, count = state
    return (count + COUNT_LIMIT) * CELLS + cell(total + SOFT * soft, bool(may_double), up_card)


def _linear_state(row: tuple[int, ...]) -> int:
    total, soft, may_double, up_card, dealer_total, dealer_soft, stage = row
    dealer = up_card or TEN + 1 + hand_row(dealer_total + SOFT * dealer_soft)
    return stage * COMPOSITION_CELLS + cell(total + SOFT * soft, bool(may_double), dealer)
