"""Run it from the project's folder: onesuit evaluate --agent examples.my_agent:careful"""

from onesuit import Observation


def careful(seen: Observation) -> str:
    """Doubles on 11, and hits while fewer than half of the unseen cards would bust it."""
    if seen.can_double and seen.total == 11:
        return "double"
    busting = sum(n for card, n in seen.unseen.items() if seen.total + card > 21 and not seen.soft)
    return "hit" if seen.total < 17 and 2 * busting < sum(seen.unseen.values()) else "stand"
