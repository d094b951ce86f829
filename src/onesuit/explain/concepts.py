"""An agent's method in words, and the oral's questions on it, with answers that are true of it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from statistics import fmean
from typing import Any, NamedTuple

from onesuit.agents.base import Agent, ChartAgent
from onesuit.agents.opponents import SOLVERS
from onesuit.blackjack.charts import CHARTS
from onesuit.blackjack.rules import Rules, house_of
from onesuit.explain.calculations import Calculation
from onesuit.explain.decisions import (
    FEWEST_GAMES,
    Estimate,
    Seating,
    in_short_games,
    mean_of_games,
    positions,
)
from onesuit.explain.gain import gain_in_words, measure_gain
from onesuit.explain.kinds import learners_kind
from onesuit.explain.wording import load_data

# Few enough for plain Python on a phone. The answers give their intervals.
_HOLE_ROUNDS = 600
_GAIN_ROUNDS = 600


class Method(NamedTuple):
    title: str
    state: str
    paragraphs: list[str]
    limits: list[str]


def method_of(agent: Agent) -> Method:
    methods = load_data("methods.toml")
    kind = learners_kind(agent)
    if kind is None:
        entry = methods[agent.method]
        return Method(entry["title"], entry["state"], [*entry["method"]], [*entry["limits"]])
    entry = methods[kind.method_key]
    return Method(
        kind.filled(entry["title"]),
        kind.holds,
        [*map(kind.filled, entry["method"]), *kind.where_unsure()],
        [*map(kind.filled, entry["limits"]), kind.hides, *methods["every-learner"]["limits"]],
    )


def decision_process(agent: Agent) -> dict[str, str]:
    """The agent's state, actions and reward."""
    kind = learners_kind(agent)
    actions = "stand, hit, or as a first action double: twice the bet, and exactly one more card"
    reward = "0 until the round ends, and then +1, 0 or −1, or twice that after a double"
    if kind and not kind.hyper.double:
        actions = "stand and hit"
        reward = "0 until the round ends, and then +1, 0 or −1"
    if agent.method == "grade":
        reward = "the grade at the game's end; a round's points only move the scores"
    return {"state": method_of(agent).state, "actions": actions, "reward": reward}


def traits_of(agent: Agent, rules: Rules) -> set[str]:
    traits = {"all", rules.reshuffle}
    traits.add("late hole" if rules.hole == "late" else "hole")
    if rules.cut < house_of(rules).deck_size:
        traits.add("carries over")
    if agent.doubles:
        traits.add("doubles")
    if not (isinstance(agent, ChartAgent) and agent.chart == CHARTS["basic"]):
        traits.add("not the chart")

    if kind := learners_kind(agent):
        return traits | kind.traits()
    if agent.method in SOLVERS:
        return traits | {agent.method, "solvers", "sees hole"}
    if agent.method == "custom":
        return traits | {"fixed", "custom"}
    return traits | {agent.method, "fixed", "blind to hole"}


@dataclass(frozen=True)
class QuizQuestion:
    key: str
    text: str
    work_out: Callable[[], str]
    points: list[str] = field(default_factory=list)
    calculation: Calculation | None = None

    @cached_property
    def answer(self) -> str:
        """Some answers are measured, which waits until they are asked for."""
        return self.work_out()


def concepts_for(agent: Agent, seating: Seating) -> list[QuizQuestion]:
    data = load_data("questions.toml")
    traits = traits_of(agent, seating.rules)
    facts = _facts_of(agent, seating)
    sample = replace(in_short_games(seating), seed=0)  # Every quiz then teaches the same figures.
    measured = {
        "hole-known": partial(_hole_in_words, sample),
        "gain": partial(_gain, agent, sample),
    }

    def filled(text: str) -> str:
        return re.sub(r"{(.+?)}", lambda name: fact(name[1]), text)

    def fact(name: str) -> str:
        if name in facts:
            return facts[name]
        if name in measured:
            return measured[name]()
        wordings = data["wordings"][name]
        return filled(next(text for trait, text in wordings.items() if trait in traits))

    def answer(entry: dict[str, Any]) -> str:
        return f"{filled(entry['answer'])}\n\n{entry.get('shown', '')}".strip()

    entries = {
        key: entry
        for key, entry in data["questions"].items()
        if traits.intersection(entry["for"]) and traits.issuperset(entry.get("when", ()))
    }
    if kind := learners_kind(agent):
        entries |= kind.code_questions()
    return [
        QuizQuestion(key, filled(entry["question"]), partial(answer, entry), entry["points"])
        for key, entry in entries.items()
    ]


def _facts_of(agent: Agent, seating: Seating) -> dict[str, str]:
    facts = {}
    if kind := learners_kind(agent):
        facts = kind.facts() | {"hides": kind.hides.replace("It", "My agent", 1)}
    table = {"seat": str(seating.seat), "cards": str(house_of(seating.rules).deck_size)}
    return facts | decision_process(agent) | table


def hole_known(seating: Seating, games: int) -> Estimate:
    """The share of rounds in which counting gives the hole card away by my first decision."""
    shares = []
    for game in range(games):
        firsts = [seen for seen in positions(seating, game) if len(seen.cards) == 2]
        shares.append(fmean(bool(seen.position.known_hole) for seen in firsts))
    return mean_of_games(shares)


def _hole_in_words(seating: Seating) -> str:
    games = max(FEWEST_GAMES, seating.games_for(_HOLE_ROUNDS, seating.opponents.count_cards))
    share = hole_known(seating, games)
    rounds = f"{games * seating.rounds:,} simulated rounds"
    if share.value == 0:
        return f"none of {rounds}"
    return f"{share.value:.1%} ± {share.ci95:.1%} of {rounds}"


def _gain(agent: Agent, seating: Seating) -> str:
    games = max(FEWEST_GAMES, seating.games_for(_GAIN_ROUNDS))
    return gain_in_words(measure_gain(agent, seating, games))
