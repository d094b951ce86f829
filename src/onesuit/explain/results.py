"""Simulated results as tables."""

from collections.abc import Mapping, Sequence
from typing import Any

from onesuit.agents.base import Agent
from onesuit.agents.loading import load_agent
from onesuit.document import Section
from onesuit.explain.numbers import with_interval
from onesuit.explain.survey import Setting
from onesuit.game.grading import GRADES
from onesuit.simulation.batches import Plan
from onesuit.simulation.contests import evaluate
from onesuit.simulation.players import EXACT, GRADE, LOOKUP, RANDOM

BASELINES = ("random", "basic", "exact")
Result = Mapping[str, Any]  # `Record.to_dict`, and "agent".

_LOOKUP_ROUNDS = 2_000_000
_SOLVER_ROUNDS = 300_000
_PYTHON_ROUNDS = 40_000
_BIG_DECK_ROUNDS = 10_000


def usual_games(agents: Sequence[Agent], setting: Setting) -> int:
    """Enough games for a useful interval, and few enough to take seconds."""
    players = [agent.player(setting.seat) for agent in [*agents, *setting.opponents.agents]]
    if all(player.kind in (LOOKUP, RANDOM) for player in players):
        return max(2, _LOOKUP_ROUNDS // setting.rounds)
    rounds = _PYTHON_ROUNDS if any(player.act for player in players) else _SOLVER_ROUNDS
    solves = any(player.kind in (EXACT, GRADE) for player in players)
    if solves and setting.rules.suits > 1:
        rounds = min(rounds, _BIG_DECK_ROUNDS)
    return max(2, rounds // setting.rounds)


def measure(agent: Agent, setting: Setting) -> Result:
    plan = Plan(setting.rules, usual_games([agent], setting), setting.seed, setting.rounds)
    record = evaluate(plan, [agent.player], setting.seat, setting.opponents.player)[0]
    return {"agent": agent.name, **record.to_dict()}


def measure_named(name: str, setting: Setting) -> Result:
    return measure(load_agent(name, setting.rules, setting.opponents), setting)


def points_section(results: Sequence[Result]) -> Section:
    rates = ("wins", "draws", "losses", "doubles")
    rows = [
        [result["agent"], with_interval(result["ev_per_round"], result["ci95"])]
        + [f"{result[rate]:.1%}" for rate in rates]
        for result in results
    ]
    return Section("Points", table=[["agent", "points a round", *rates], *rows])


def grades_section(results: Sequence[Result]) -> Section:
    rows = [
        [
            result["agent"],
            f"{result['expected_grade']:.3f} ± {result['expected_grade_ci95']:.3f}",
            *(f"{share:.1%}" for share in result["bands"].values()),
            "{:+d} to {:+d}".format(*(result["score_percentiles"][n] for n in ("5", "95"))),
        ]
        for result in results
    ]
    header = ["agent", "grade", *map(str, GRADES), "90% of scores"]
    return Section("Grades", table=[header, *rows])


def paired_section(results: Sequence[Result]) -> Section:
    rows = [
        [
            result["agent"],
            with_interval(result["versus_first"]["ev_per_round"], result["versus_first"]["ci95"]),
            with_interval(
                result["versus_first"]["expected_grade"],
                result["versus_first"]["expected_grade_ci95"],
                digits=3,
            ),
        ]
        for result in results[1:]
    ]
    return Section(
        "Paired differences",
        [f"Each agent less {results[0]['agent']}, game by game on the same shuffles."],
        [["agent", "points a round", "grade"], *rows],
    )
