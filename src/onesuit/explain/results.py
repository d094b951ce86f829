"""Large samples of an agent's play, from compiled code: its results, and its decisions."""

from collections.abc import Callable, Sequence
from statistics import fmean

from onesuit.agents.base import Agent, NeverDouble
from onesuit.agents.loading import load_agent
from onesuit.agents.opponents import Opponents
from onesuit.blackjack.grading import GRADES
from onesuit.blackjack.observation import Observation
from onesuit.blackjack.round import ACTIONS
from onesuit.blackjack.rules import Rules
from onesuit.document import Section
from onesuit.explain.decisions import Decision, Seating, fast_twin, judge
from onesuit.explain.wording import with_interval
from onesuit.learning.hyperparameters import Hyperparameters
from onesuit.simulation.batches import Series
from onesuit.simulation.chance import Purpose, root_seed
from onesuit.simulation.contests import evaluate, lineup_of
from onesuit.simulation.lineup import slowdown
from onesuit.simulation.policies import OUTSIDE, Policy
from onesuit.simulation.result import Result
from onesuit.simulation.stepping import Games
from onesuit.solver.engines import search_compiled
from onesuit.solver.solve import solve
from onesuit.transcript.wording import signed as signed_whole

BASELINES = ("random", "basic", "exact")

_USUAL_ROUNDS = 2_000_000  # Where every action is looked up.
_TEXTBOOK_ROUNDS = 200
_PROBE_ROUNDS = 3000


def usual_games(
    agents: Sequence[Agent], opponents: Opponents, rules: Rules, chair: int, rounds: int
) -> int:
    """Enough games for a useful interval, and few enough to take seconds."""
    policies = [agent.policy(chair or 1) for agent in agents]
    policies += [opponents.policy(seat) for seat in range(1, rules.seats + 1) if seat != chair]
    if any(agent.name == "textbook" for agent in (*agents, *opponents.agents)):
        return max(2, _TEXTBOOK_ROUNDS // rounds)
    return max(2, round(_USUAL_ROUNDS / slowdown(policies, rules)) // rounds)


def measure(agent: Agent, seating: Seating) -> Result:
    twin = fast_twin(agent)
    usual = usual_games([twin], seating.opponents, seating.rules, seating.seat, seating.rounds)
    games = max(2, round(usual * seating.sample_scale))
    series = Series(seating.rules, games, seating.seed, seating.rounds)
    record = evaluate(series, [twin.policy], seating.seat, seating.opponents.policy)[0]
    return record.result(agent.name)


def measure_named(name: str, seating: Seating, double: bool = True) -> Result:
    agent = load_agent(name, seating.rules, seating.opponents)
    return measure(agent if double else NeverDouble(agent), seating)


def points_section(results: Sequence[Result]) -> Section:
    rates = ("wins", "draws", "losses", "doubles")
    rows = [
        [result.agent, with_interval(result.ev_per_round, result.ci95)]
        + [f"{getattr(result, rate):.1%}" for rate in rates]
        for result in results
    ]
    return Section("Points", table=[["agent", "points a round", *rates], *rows])


def grades_section(results: Sequence[Result]) -> Section:
    rows = [
        [
            result.agent,
            f"{result.expected_grade:.3f} ± {result.expected_grade_ci95:.3f}",
            *(f"{share:.1%}" for share in result.bands.values()),
            " to ".join(signed_whole(result.score_percentiles[n]) for n in ("5", "95")),
        ]
        for result in results
    ]
    header = ["agent", "grade", *map(str, GRADES), "90% of scores"]
    return Section("Grades", table=[header, *rows])


def paired_section(results: Sequence[Result], with_grades: bool) -> Section:
    header = ["agent", "points a round"]
    if with_grades:
        header.append("grade")
    rows = []
    for result in results[1:]:
        gain = result.versus_first
        row = [result.agent, with_interval(gain["ev_per_round"], gain["ci95"])]
        if with_grades:
            row.append(with_interval(gain["expected_grade"], gain["expected_grade_ci95"], digits=3))
        rows.append(row)
    return Section(
        "Paired differences",
        [f"Each agent less {results[0].agent}, game by game on the same shuffles."],
        [header, *rows],
    )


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


class Probes:
    """A fixed sample of solved decisions, on which a learner's regret is measured."""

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
