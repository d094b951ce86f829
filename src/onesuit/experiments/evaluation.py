"""`onesuit.evaluate`, and its results."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from onesuit.agents.base import Agent, NeverDouble
from onesuit.agents.learners import CountingAgent, plays_by_own_code
from onesuit.agents.loading import AgentSource, Sources, load_agent, load_opponents
from onesuit.agents.names import as_list
from onesuit.blackjack.cut import misses_cut, rounds_for_cut, warn_of_missed_cut
from onesuit.blackjack.rules import CLASS_ROUNDS, Rules, check_rounds, check_rules
from onesuit.document import Document, Results, Section
from onesuit.errors import OnesuitError
from onesuit.explain import results as tables
from onesuit.learning.hyperparameters import chair_of
from onesuit.progress import run_with_progress
from onesuit.simulation.batches import Series
from onesuit.simulation.contests import Comparison
from onesuit.simulation.result import Result
from onesuit.simulation.statistics import AgentRecord

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Agents: TypeAlias = Sources | Mapping[str, AgentSource]  # A mapping gives each a name.


@dataclass(frozen=True, repr=False)
class Evaluation(Results[Result]):
    """A `Result` for each agent, in the order that they were given."""

    rules: Rules
    seat: int | str
    opponents: str
    rounds: int
    double: bool
    interrupted: bool
    # For each learner that plays by your code, the share of its decisions in states never met.
    never_met: Mapping[str, float]

    def to_records(self) -> list[dict[str, Any]]:
        return [_flat(asdict(result)) for result in self]

    def document(self) -> Document:
        has_rivals = self.rules.seats > 1  # A grade follows the gap to the best of them.
        sections = [tables.points_section(self)]
        if has_rivals:
            sections.append(tables.grades_section(self))
        if len(self) > 1:
            sections.append(tables.paired_section(self, with_grades=has_rivals))
        unmet = [
            f"{name} made {share:.2%} of its decisions in states that it never met, or learned "
            "nothing in. Here it played them as it is. At the table the basic chart stands in."
            for name, share in self.never_met.items()
            if share
        ]
        if unmet:
            sections.append(Section("States never met", unmet))
        return Document(self._lead(), sections)

    def _lead(self) -> str:
        if self.rules.seats == 1:
            where = "alone"
        elif isinstance(self.seat, str):
            where = f"in every seat in turn, opponents {self.opponents}"
        else:
            where = f"in seat {self.seat}, opponents {self.opponents}"
        lead = f"{self[0].games:,} games of {self.rounds} rounds {where}: {self.rules}."
        if self.interrupted:
            lead = f"Stopped early. {lead}"
        if misses_cut(self.rules, self.rounds):
            lead += f" Too short for that cut, which needs --rounds {rounds_for_cut(self.rules)}."
        if not self.double:
            lead += " These agents may not double."
        return f"{lead} ± is a 95% interval."

    def plot(self) -> "Figure":
        """A bar for each agent's points a round."""
        from onesuit.explain.plots import comparison

        return comparison([(result.agent, result.ev_per_round, result.ci95) for result in self])


def evaluate(
    agents: Agents,
    rules: Rules | None = None,
    *,
    seat: int | str = 1,
    opponents: Sources = "basic",
    games: int | None = None,
    rounds: int = CLASS_ROUNDS,
    seed: int = 0,
    double: bool = True,
    threads: int | None = None,
    progress: bool = False,
    interruptible: bool = False,
) -> Evaluation:
    """Put each agent in turn in one seat, with the same shuffles for all.

    Args:
        agents: One agent, a list of them, or a dictionary from names to them. Each is whatever
            `load_agent` takes.
        seat: From 1, or "any" to share the games evenly among the seats.
        opponents: Who sits in the other seats: one agent for all, or a list by seat.
        games: By default, a few seconds' worth.
        double: False lets these agents only hit and stand. Their opponents play as usual.
        threads: By default, one for each processor. They never change a result.
        progress: Whether to show a bar on standard error.
        interruptible: Whether Ctrl-C returns the games that are finished, instead of raising.
    """
    check_rules(rules)
    rules = rules or Rules()
    chair = chair_of(rules, seat)
    entries = named(agents)
    check_rounds(rounds)
    warn_of_missed_cut(rules, rounds)
    others = load_opponents(opponents, rules, chair)
    loaded = [load_agent(source, rules, others, chair) for _, source in entries]
    loaded = [CountingAgent(agent) if plays_by_own_code(agent) else agent for agent in loaded]
    seated: list[Agent] = [agent if double else NeverDouble(agent) for agent in loaded]
    games = tables.usual_games(seated, others, rules, chair, rounds) if games is None else games
    series = Series(rules, games, seed, rounds, threads)
    comparison = Comparison(series, [agent.policy for agent in seated], chair, others.policy)
    finished = run_with_progress("Playing", games, comparison.run(), progress, interruptible)
    names = told_apart([name for name, _ in entries], [agent.name for agent in seated])
    results = tuple(map(AgentRecord.result, comparison.records, names))
    never_met = {
        name: agent.share_never_met
        for name, agent in zip(names, loaded, strict=True)
        if isinstance(agent, CountingAgent)
    }
    return Evaluation(results, rules, seat, others.name, rounds, double, not finished, never_met)


def named(agents: Agents) -> list[tuple[str, AgentSource]]:
    """Each source with the name that it was given, which is empty if it was given none."""
    if isinstance(agents, Mapping):
        entries = [(str(name), source) for name, source in agents.items()]
    else:
        entries = [(str(s) if isinstance(s, str | Path) else "", s) for s in as_list(agents)]
    if not entries:
        raise OnesuitError("Name at least one agent.")
    return entries


def told_apart(given: list[str], own: list[str]) -> list[str]:
    """Each agent's given name, or else its own: with its place in the list, if that is shared."""
    names = [name or fallback for name, fallback in zip(given, own, strict=True)]
    return [
        name if given[at] or names.count(name) == 1 else f"{name} #{at + 1}"
        for at, name in enumerate(names)
    ]


def _flat(record: dict[str, Any]) -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for name, value in record.items():
        parts = value if isinstance(value, dict) else {"": value}
        flat |= {f"{name}_{part}".rstrip("_"): number for part, number in parts.items()}
    return flat
