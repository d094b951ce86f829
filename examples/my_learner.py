"""Your own state and your own update rule. From the project's folder:

onesuit train --features examples/my_learner.py:bust_chance --out mine.csv
onesuit train --algorithm examples/my_learner.py:sarsa --features total
"""

from onesuit import Observation, Transition


def bust_chance(seen: Observation) -> tuple[int, ...]:
    """The usual state, and how many quarters of the unseen cards would bust me."""
    busting = sum(n for card, n in seen.unseen.items() if seen.total + card > 21 and not seen.soft)
    quarters = round(4 * busting / max(1, sum(seen.unseen.values())))
    return seen.total, seen.soft, seen.can_double, seen.up_card, quarters


def sarsa(step: Transition) -> float:
    """The action's new value."""
    later = 0.0 if step.next_action is None else step.next_values[step.next_action]
    return step.value + step.alpha * (step.reward + step.gamma * later - step.value)
