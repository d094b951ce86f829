"""Real updates from a training run, with the numbers put into the formula."""

from onesuit.blackjack.round import ACTIONS
from onesuit.document import Section
from onesuit.explain.kinds import kind_of
from onesuit.learning.learner import Learner
from onesuit.learning.training.steps import Update, experience_of


def describe_update(update: Update, learned: Learner) -> Section:
    assert learned.rule is not None
    kind = kind_of(learned)
    step = update.step
    how = "explored" if step.explored else "exploited"
    lines = [
        f"State: {kind.state_in_words(step.state)}.",
        f"It {how} (ε = {update.epsilon:.3f}) and chose {ACTIONS[step.action]}.",
    ]
    working = "the reward alone, as the round is over"
    if update.steps_after:
        lines.append(f"Next state: {kind.state_in_words(update.next_step.state)}.")
        working = learned.rule.working(experience_of(update, learned.hyperparameters.gamma))
    return Section(f"Episode {update.episode:,}", [*lines, *kind.update_in_words(update, working)])
