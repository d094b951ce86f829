"""Where a game or an oral takes place: a learner brings the table and seat that it trained in."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle

from onesuit.agents.base import Agent
from onesuit.agents.learners import learned_by
from onesuit.blackjack.rules import Rules


def own_table(agents: Sequence[Agent], with_me: bool = False) -> Rules:
    """The first learner's table, or else the class's. `with_me`, it has a seat for me too."""
    learner = next(filter(None, map(learned_by, agents)), None)
    rules = learner.hyperparameters.rules if learner else Rules()
    return replace(rules, seats=2) if with_me and rules.seats == 1 else rules


def own_seat(agent: Agent) -> int:
    """The seat that it trained in, or 0 if any will do."""
    learner = learned_by(agent)
    return learner.hyperparameters.chair if learner else 0


def oral_seat(agent: Agent, rules: Rules) -> int:
    """Its own seat if this table has it, or else the first."""
    seat = own_seat(agent)
    return seat if 0 < seat <= rules.seats else 1


def free_seat(agents: Sequence[Agent], rules: Rules) -> int:
    """The first seat that is no learner's own, if there is one."""
    return min(set(range(1, rules.seats + 1)) - set(map(own_seat, agents)), default=1)


def in_seats(
    names: Sequence[str], agents: Sequence[Agent], rules: Rules, my_seat: int | None
) -> list[str]:
    """A name for each seat but mine. Learners take their own, and the others fill up in order."""
    seats = [seat for seat in range(1, rules.seats + 1) if seat != my_seat]
    placed: dict[int, str] = {}
    others = []
    for name, seat in zip(names, map(own_seat, agents), strict=True):
        if seat in seats and seat not in placed:
            placed[seat] = name
        else:
            others.append(name)
    fillers = cycle(others or ["basic"])
    return [placed.get(seat) or next(fillers) for seat in seats]
