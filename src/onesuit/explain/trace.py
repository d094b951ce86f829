"""Real updates from a training run, with the numbers put into the formula."""

from onesuit.document import Section
from onesuit.game.round import ACTIONS
from onesuit.learning.learner import Update
from onesuit.learning.q_learning import greedy
from onesuit.learning.recipe import Recipe
from onesuit.learning.state_names import state_columns, state_names


def describe_update(update: Update, recipe: Recipe) -> Section:
    step = update.step
    how = "explored" if step.explored else "exploited"
    name = "AB"[update.table] if recipe.algorithm == "double-q" else "Q"
    lines = [
        f"State: {state_in_words(recipe, step.state)}.",
        f"It {how} (ε = {update.epsilon:.3f}) and chose {ACTIONS[step.action]}.",
    ]
    if update.steps_after:
        lines.append(f"Next state: {state_in_words(recipe, update.next_step.state)}.")
    old, target, new = (_number(value) for value in (update.old, update.target, update.new))
    return Section(
        f"Episode {update.episode:,}",
        [
            *lines,
            f"target = {_target(update, recipe)} = {target}",
            f"{name} ← old + α × (target − old) = {old} + {update.alpha:.6g} × ({target} − {old}) "
            f"= {new}",
        ],
    )


def state_in_words(recipe: Recipe, state: int) -> str:
    columns, names = state_columns(recipe.feature_set), state_names(recipe.feature_set, int(state))
    return ", ".join([names[0], *map("{} {}".format, columns[1:], names[1:])])


def _number(value: float) -> str:
    return f"({value:.6f})" if value < 0 else f"{value + 0.0:.6f}"


def _target(update: Update, recipe: Recipe) -> str:
    if update.steps_after == 0:
        return "the reward alone, as the round is over"
    if recipe.algorithm == "monte-carlo":
        return f"γ^k × reward = {recipe.gamma:g}^{update.steps_after} × ({update.final_reward:+g})"
    values = update.next_values[update.table, : update.next_step.legal]
    listed, start = ", ".join(f"{value:.6f}" for value in values), f"0 + {recipe.gamma:g} ×"
    if recipe.algorithm == "sarsa":
        action = update.next_step.action
        return f"r + γ × Q(next, {ACTIONS[action]}) = {start} {_number(values[action])}"
    if recipe.algorithm == "expected-sarsa":
        mix = f"{1 - update.epsilon:.6f} × max({listed}) + {update.epsilon:.6f} × mean({listed})"
        return f"r + γ × ((1 − ε) × max + ε × mean) = {start} ({mix})"
    if recipe.algorithm == "double-q":
        action, other = greedy(values), 1 - update.table
        value = _number(update.next_values[other, action])
        picks = f"{'AB'[update.table]}'s best action, {ACTIONS[action]}"
        return f"r + γ × {'AB'[other]}(next, {picks}) = {start} {value}"
    return f"r + γ × max Q(next) = {start} max({listed})"
