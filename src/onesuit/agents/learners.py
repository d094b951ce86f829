"""The agent that plays what a learner of any kind has learned."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from onesuit.agents.base import Agent, AgentChoice
from onesuit.agents.own.trust import note_saved
from onesuit.blackjack.observation import Observation
from onesuit.blackjack.round import ACTIONS
from onesuit.blackjack.rules import Rules
from onesuit.document import Document, Results, Section
from onesuit.errors import OnesuitError
from onesuit.learning.learner import (
    NEAREST_HAND,
    NOWHERE,
    OWN_ROW,
    SAME_CELL,
    SAME_HAND,
    CurvePoint,
    Learner,
)
from onesuit.simulation.policies import Policy

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# What a value that is not the state's own is the average of.
LENDERS = {
    SAME_CELL: "this hand against this dealer's card, whatever is unseen",
    SAME_HAND: "this hand against any dealer's card",
    NEAREST_HAND: "the nearest hand that it has met",
}


@dataclass(frozen=True, repr=False)
class Curve(Results[CurvePoint]):
    """How greedy play did along the training, on games that training never saw."""

    regrets: Mapping[int, float] = field(default_factory=dict)  # By episodes, if measured.

    def to_records(self) -> list[dict[str, Any]]:
        return [point._asdict() for point in self]

    def document(self) -> Document:
        table = [["episodes", "points a round", "wins", "ε"]]
        for episodes, points, margin, wins, epsilon in self:
            chance = "" if epsilon is None else f"{epsilon:.2f}"
            table.append([f"{episodes:,}", f"{points:+.3f} ± {margin:.3f}", f"{wins:.1%}", chance])
        return Document("Greedy play along the training.", [Section("", table=table)])

    def plot(self, baselines: Iterable[Any] = ()) -> "Figure":
        """`baselines` are results of `evaluate`, which are drawn as level lines."""
        from onesuit.agents.figures import learning_curves

        if not self:
            raise OnesuitError("This learner has no curve.")
        levels = list(baselines) if isinstance(baselines, Iterable) else [baselines]
        if not all(hasattr(result, "wins") for result in levels):
            raise OnesuitError('The baselines are results, as of evaluate(["basic", "random"]).')
        return learning_curves(self, levels, self.regrets)


class LearnedAgent(Agent):
    """It plays greedily, and learns no more. `rules` are those of the table that it sits at."""

    def __init__(self, name: str, learned: Learner, rules: Rules | None = None) -> None:
        self.name = name
        self.learned = learned
        self.rules = rules or learned.hyperparameters.rules
        self.method = _method_of(learned)
        self.doubles = learned.hyperparameters.double
        self.run = TrainingRun()

    def __repr__(self) -> str:
        text = f"<agent {self.name}, {self.learned.experience}"
        if self.learned.curve and (last := self.learned.curve[-1]).episodes == self.episodes:
            text += f": {last.ev_per_round:+.3f} ± {last.ci95:.3f} points a round"
        return f"{text}>"

    @property
    def episodes(self) -> int:
        """How many rounds it has trained on."""
        return self.learned.episodes

    @property
    def curve(self) -> Curve:
        return Curve(tuple(self.learned.curve), self.run.regrets)

    def save(self, path: str | Path) -> None:
        """As CSV, or for a network as NumPy's .npz. `load_agent` reads it."""
        self.learned.save(Path(path))
        note_saved(Path(path), self.learned)

    def choose(self, seen: Observation) -> AgentChoice:
        reading = self.learned.read(seen)
        action = ACTIONS[reading.action]
        if reading.source == OWN_ROW:
            return AgentChoice(action)
        if reading.source == NOWHERE:
            note = "It never met this state, or learned nothing in it."
            return AgentChoice(action, note, never_met=True)
        cause = self.learned.why_borrowed(seen)
        lender = LENDERS[reading.source]
        return AgentChoice(action, f"{cause}, so it goes by a coarser one: {lender}.")

    def on_average(self, seen: Observation) -> str:
        return ACTIONS[self.learned.on_average(seen)]

    def policy(self, seat: int) -> Policy:
        return self._policy

    @cached_property
    def _policy(self) -> Policy:
        return self.learned.policy(self.rules)


class CountingAgent(Agent):
    """A learner that plays as it is, while its decisions in states never met are counted."""

    def __init__(self, inner: Agent) -> None:
        self.inner = inner
        self.name = inner.name
        self.method = inner.method
        self._decisions = 0
        self._never_met = 0

    @property
    def share_never_met(self) -> float:
        return self._never_met / max(1, self._decisions)

    def choose(self, seen: Observation) -> AgentChoice:
        choice = self.inner.choose(seen)
        self._decisions += 1
        self._never_met += choice.never_met
        return choice


@dataclass(frozen=True)
class TrainingRun:
    """The call of `train` that made an agent. For one that was loaded, it is empty."""

    episodes: int = 0
    seconds: float = 0.0  # On episodes alone.
    interrupted: bool = False
    trace: tuple[Section, ...] = ()
    regrets: Mapping[int, float] = field(default_factory=dict)
    opponents: Any = None  # As they were given, to resume with.

    @property
    def episodes_per_second(self) -> float:
        return self.episodes / self.seconds if self.seconds else 0.0


def _method_of(learned: Learner) -> str:
    if learned.rule:
        return learned.hyperparameters.algorithm
    return "own-learner" if learned.PLAYS_BY == "algorithm" else "own-rule"


def learned_by(agent: Agent) -> Learner | None:
    return agent.learned if isinstance(agent, LearnedAgent) else None


def plays_by_own_code(agent: Agent) -> bool:
    return isinstance(agent, LearnedAgent) and agent.learned.PLAYS_BY is not None
