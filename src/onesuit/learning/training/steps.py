"""The two jobs of learning step by step: choose an action, and learn from a finished episode.

Nothing here knows about blackjack. `values[table, state, action]` has two tables for double
Q-learning and otherwise one. The legal actions are always the first `legal` ones."""

from collections.abc import Callable
from typing import Annotated, Any

from onesuit.blackjack.features import TERMS
from onesuit.compiling import Fixed, jitable
from onesuit.learning.update_rules import RULES
from onesuit.learning.update_rules.base import Experience, update
from onesuit.simulation.chance import RandomGenerator, random_below, uniform

MOST_STEPS = 22
MOST_TRACED = 100
EARLY_VISITS = 50_000


@jitable
def epsilon_at(episode: int, start: float, floor: float, decay_episodes: float) -> float:
    """A straight line from `start` down to `floor`, where it stays."""
    return floor + (start - floor) * max(0.0, 1 - episode / decay_episodes)


@jitable
def alpha_at(visits: Any, alpha: float, decay: float) -> Any:
    """α / n^decay for an action's nth visit. Decay 0 is constant; 1 is the plain average."""
    return alpha / visits**decay


class TrainingStep:
    state: int
    legal: int
    action: int
    explored: bool


class Update:
    """One update as it was made, for `train --trace`."""

    episode: int
    step: TrainingStep
    values: Annotated[Any, Fixed(3, float)]  # Those that it chose between. Of two tables, the mean.
    epsilon: float
    table: int
    steps_after: int
    final_reward: float
    next_step: TrainingStep
    next_values: Annotated[Any, Fixed((2, 3), float)]  # For each table.
    later_values: Annotated[Any, Fixed(MOST_STEPS, float)]
    alpha: float  # The share of the error that it corrected.
    old: float
    target: float
    new: float
    step_size: float  # These two only for a linear learner.
    terms: Annotated[Any, Fixed(TERMS, float)]


class Trainee:
    """A learner's settings and progress, as compiled code reads them."""

    rule: int  # Its place in `RULES`.
    tables: int
    alpha: float
    alpha_decay: float
    early_alphas: Annotated[Any, Fixed(EARLY_VISITS, float)]  # Worked out once: powers are slow.
    gamma: float
    first_epsilon: float
    last_epsilon: float
    decay_episodes: float
    rng: RandomGenerator

    episodes: int  # Finished so far.
    epsilon: float  # In the episode under way, as are the next three.
    step_count: int
    steps: Annotated[list[TrainingStep], Fixed(MOST_STEPS + 1, TrainingStep)]
    later_values: Annotated[Any, Fixed(MOST_STEPS, float)]

    trace_every: int  # Updates.
    until_trace: int
    trace_wanted: int
    trace_count: int
    traced: Annotated[list[Update], Fixed(MOST_TRACED, Update)]


@jitable
def choose_action(trainee: Trainee, values: Any, state: int, legal: int) -> int:
    """ε-greedy: with chance ε any legal action, and otherwise the best so far."""
    step = trainee.steps[trainee.step_count]
    trainee.step_count += 1
    step.state = state
    step.legal = legal
    step.explored = uniform(trainee.rng) < trainee.epsilon
    if step.explored:
        step.action = random_below(trainee.rng, legal)
        return step.action
    step.action = 0
    for action in range(1, legal):  # Greedy on the sum of the first table and the last.
        best = values[0, state, step.action] + values[-1, state, step.action]
        if values[0, state, action] + values[-1, state, action] > best:
            step.action = action
    return step.action


@jitable
def learn(trainee: Trainee, values: Any, visits: Any, final_reward: float) -> None:
    """Update each step in order. No state comes twice, so this equals updating while playing."""
    for index in range(trainee.step_count):
        step = trainee.steps[index]
        visits[step.state, step.action] += 1
        visit = visits[step.state, step.action]
        table = 0
        if trainee.tables == 2:
            table = random_below(trainee.rng, 2)
            visit = (visit + 1) // 2  # Each table gets about half of them.
        alpha = _alpha_of(trainee, visit)
        old = values[table, step.state, step.action]
        target = target_of(trainee, values, table, index, final_reward)
        new = update(old, target, alpha)
        if is_traced(trainee):
            traced = note_update(trainee, values, table, index, final_reward)
            traced.alpha = alpha
            traced.target = target
            traced.new = new
        values[table, step.state, step.action] = new
    end_episode(trainee)


@jitable
def end_episode(trainee: Trainee) -> None:
    trainee.step_count = 0
    trainee.episodes += 1
    set_epsilon(trainee)


@jitable
def set_epsilon(trainee: Trainee) -> None:
    trainee.epsilon = epsilon_at(
        trainee.episodes, trainee.first_epsilon, trainee.last_epsilon, trainee.decay_episodes
    )


@jitable
def _alpha_of(trainee: Trainee, visit: int) -> float:
    if visit <= EARLY_VISITS:
        return float(trainee.early_alphas[visit - 1])
    return float(alpha_at(visit, trainee.alpha, trainee.alpha_decay))


@jitable
def target_of(trainee: Trainee, values: Any, table: int, index: int, final_reward: float) -> float:
    after = trainee.steps[index + 1]
    steps_after = trainee.step_count - index - 1
    for count in range(steps_after):
        later = trainee.steps[index + 1 + count]
        trainee.later_values[count] = values[table, later.state, later.action]
    legal = after.legal if steps_after else 0  # The end has no actions, and so no value.
    experience = Experience(
        0.0 if steps_after else final_reward,
        trainee.gamma,
        trainee.epsilon,
        values[table, after.state, :legal],
        after.action,
        values[trainee.tables - 1 - table, after.state, :legal],
        trainee.later_values[:steps_after],
        final_reward,
    )
    return _target_by_rule(trainee.rule, experience)


def _targets_from(first: int) -> Callable[[int, Experience], float]:
    """Compiled code cannot look a function up in a list, so this makes a chain of `if`s."""
    target = RULES[first].target
    if first == len(RULES) - 1:
        return jitable(lambda rule, experience: target(experience))
    others = _targets_from(first + 1)

    @jitable
    def pick(rule: int, experience: Experience) -> float:
        if rule == first:
            return target(experience)
        return others(rule, experience)

    return pick


_target_by_rule = _targets_from(0)


@jitable
def is_traced(trainee: Trainee) -> bool:
    """Count an update, and say whether it is one to note."""
    trainee.until_trace -= 1
    return trainee.until_trace == 0 and trainee.trace_count < trainee.trace_wanted


@jitable
def note_update(trainee: Trainee, values: Any, table: int, index: int, reward: float) -> Update:
    """All that is known before the update. It follows `target_of`."""
    traced = trainee.traced[trainee.trace_count]
    trainee.trace_count += 1
    trainee.until_trace = trainee.trace_every
    step = trainee.steps[index]
    after = trainee.steps[index + 1]
    traced.episode = trainee.episodes + 1
    traced.epsilon = trainee.epsilon
    traced.table = table
    traced.step = step
    traced.next_step = after
    traced.steps_after = trainee.step_count - index - 1
    traced.final_reward = reward
    traced.old = values[table, step.state, step.action]
    if traced.steps_after == 0:
        traced.next_step.legal = 0
    for action in range(step.legal):
        traced.values[action] = (values[0, step.state, action] + values[-1, step.state, action]) / 2
    for each in range(len(values)):
        for action in range(traced.next_step.legal):
            traced.next_values[each, action] = values[each, after.state, action]
    for count in range(traced.steps_after):
        traced.later_values[count] = trainee.later_values[count]
    return traced


def experience_of(traced: Update, gamma: float) -> Experience:
    """What the rule was told for this update."""
    legal = traced.next_step.legal
    return Experience(
        reward=0.0 if traced.steps_after else float(traced.final_reward),
        gamma=gamma,
        epsilon=float(traced.epsilon),
        next_values=traced.next_values[traced.table, :legal].tolist(),
        next_action=int(traced.next_step.action),
        other_values=traced.next_values[1 - traced.table, :legal].tolist(),
        later_values=traced.later_values[: traced.steps_after].tolist(),
        final_reward=float(traced.final_reward),
    )
