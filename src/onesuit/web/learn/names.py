"""What a run is called, and its settings in words."""

from onesuit.blackjack.rules import Rules, house_of
from onesuit.explain.wording import count_title, plural
from onesuit.files.settings import as_pairs
from onesuit.learning.algorithms import usual_hyperparameters
from onesuit.learning.hyperparameters import Hyperparameters
from onesuit.web.learn.view import USUAL_GOAL

_STATES = {"total": "no count", "true-count": "true count", "composition": "each card"}


def title_of(hyper: Hyperparameters, goal: int) -> str:
    """Its method, and what differs from the usual choices: "sarsa, α 0.1, 52 cards"."""
    usual = usual_hyperparameters(hyper.algorithm)
    parts = [hyper.algorithm]
    if hyper.features != usual.features:
        parts.append(_STATES.get(hyper.features, hyper.features))
    if hyper.count != usual.count:
        parts.append(count_title(hyper))
    if (hyper.alpha, hyper.alpha_decay) != (usual.alpha, usual.alpha_decay):
        parts.append(f"α {hyper.alpha:g}")
    if hyper.gamma != usual.gamma:
        parts.append(f"γ {hyper.gamma:g}")
    if hyper.epsilon != usual.epsilon:
        parts.append(f"ε {hyper.epsilon:g}")
    if hyper.epsilon_decay != usual.epsilon_decay:
        parts.append(f"ε decay {hyper.epsilon_decay:g}")
    parts += [part for part in _table_parts(hyper) if part not in _table_parts(usual)]
    if goal != USUAL_GOAL:
        parts.append(plural(goal, "round"))
    return ", ".join(parts)


def settings_of(hyper: Hyperparameters) -> str:
    alpha = f"α {hyper.alpha:g}"
    if hyper.alpha_decay > 0:
        alpha += " falling"
    epsilon = f"ε {hyper.epsilon:g}"
    if hyper.epsilon_min < hyper.epsilon:
        epsilon += f" to {hyper.epsilon_min:g} over {100 * hyper.epsilon_decay:g}% of the run"
    return f"{alpha}, γ {hyper.gamma:g}, {epsilon}"


def table_of(hyper: Hyperparameters) -> str:
    return ", ".join(_table_parts(hyper))


def _table_parts(hyper: Hyperparameters) -> list[str]:
    rules = hyper.rules
    parts = [
        f"{house_of(rules).deck_size} cards",
        plural(rules.seats, "seat"),
        f"seat {hyper.seat}" if hyper.chair else "any seat",
    ]
    if not hyper.double:
        parts.append("no doubling")
    usual_habits = as_pairs(Rules(seats=rules.seats, suits=rules.suits))
    return parts + [pair.replace("=", " ") for pair in as_pairs(rules) if pair not in usual_habits]
