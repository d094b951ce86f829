"""A large sample of an agent's decisions, dealt and solved by compiled code."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from statistics import fmean

from onesuit.agents.base import Agent, NeverDouble
from onesuit.agents.loading import load_agent
from onesuit.agents.opponents import Opponents
from onesuit.blackjack.observation import Observation
from onesuit.blackjack.round import ACTIONS
from onesuit.explain.decisions import Decision, Seating, fast_twin, judge
from onesuit.learning.hyperparameters import Hyperparameters
from onesuit.simulation.chance import Purpose, root_seed
from onesuit.simulation.contests import lineup_of
from onesuit.simulation.policies import OUTSIDE, Policy
from onesuit.simulation.stepping import Games
from onesuit.solver.engines import search_compiled
from onesuit.solver.solve import solve

_PROBE_ROUNDS = 3000


def survey(
    agent: Agent, seating: Seating, games: int, advance: Callable[[int], None] = lambda _: None
) -> list[Decision]:
    """An agent of the plain game is judged against the best play that never doubles."""
    decisions: list[Decision] = []
    agent = fast_twin(agent)

    def act(seen: Observation) -> int:
        if not decisions:  # Worth a wait for the compiler. From then on, `solve` runs compiled.
            solve(seen, seating.opponents.charts, engine=search_compiled)
        decisions.append(judge(seen, agent.choose(seen).action, seating.opponents.charts))
        return ACTIONS.index(decisions[-1].action)

    me = Policy(OUTSIDE, act=act, may_double=agent.doubles)
    lineup = lineup_of(seating.rules, lambda _: me, seating.seat, seating.opponents.policy)
    game = Games([seating.rules], lineup, seating.rounds)
    root = root_seed(seating.seed, Purpose.EVALUATION)
    for number in range(games):
        game.play(root, number)
        advance(1)
    return decisions


def votes_by_cell(decisions: Iterable[Decision]) -> dict[int, Counter[str]]:
    votes: dict[int, Counter[str]] = defaultdict(Counter)
    for decision in decisions:
        votes[decision.cell][decision.action] += 1
    return dict(votes)


class Probes:
    def __init__(self, hyper: Hyperparameters, opponents: Opponents) -> None:
        exact = load_agent("exact", hyper.rules, opponents)
        self._decisions: list[Decision] = []
        for seat in hyper.seats:
            seating = Seating(hyper.rules, seat, opponents, hyper.rounds, hyper.seed)
            games = seating.games_for(_PROBE_ROUNDS // len(hyper.seats))
            self._decisions += survey(exact if hyper.double else NeverDouble(exact), seating, games)

    def regret(self, agent: Agent) -> float:
        costs = (made._replace(action=agent.act(made.seen)).cost for made in self._decisions)
        return round(fmean(costs), 5)
