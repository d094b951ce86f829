"""`onesuit.tournament`: who enters, such as the agents in a class's folder, and their ranking."""

import os
from dataclasses import asdict, dataclass, field, replace
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

from onesuit.agents.base import Agent
from onesuit.agents.loading import AgentSource, load_agent
from onesuit.agents.names import BUILT_IN, checked_name
from onesuit.agents.opponents import Opponents
from onesuit.agents.own.agent import name_of
from onesuit.blackjack.cut import warn_of_missed_cut
from onesuit.blackjack.observation import Observation
from onesuit.blackjack.rules import CLASS_ROUNDS, Rules, check_rounds, check_rules
from onesuit.document import Document, Results, Section
from onesuit.errors import AgentError, FileError, OnesuitError
from onesuit.experiments.evaluation import Agents, named, told_apart
from onesuit.explain.results import usual_games
from onesuit.explain.wording import with_interval
from onesuit.files.storage import reporting
from onesuit.progress import note, run_with_progress
from onesuit.simulation.batches import Series
from onesuit.simulation.contests import Means, Tournament
from onesuit.simulation.policies import Policy

if TYPE_CHECKING:
    from matplotlib.figure import Figure


_SUFFIXES = (".py", ".csv", ".npz")
_KINDS = ".py, .csv or .npz"
_MAIN_FILE = "agent.py"
_DEEPEST = 3  # An unpacked archive often has a folder inside a folder.


@dataclass(frozen=True)
class Standing:
    """One agent's means over every seat. `lead` is its points a round over the next in rank."""

    agent: str
    ev_per_round: float
    ci95: float
    expected_grade: float
    expected_grade_ci95: float
    lead: float | None = None
    lead_ci95: float | None = None


@dataclass(frozen=True, repr=False)
class Ranking(Results[Standing]):
    """A `Standing` for each agent that played to the end, best first.

    Attributes:
        left_out: Why each other agent was left out, by its name.
        seats: What each seat was worth, over all agents.
        games: How many each agent played in each seat.
        passed_over: Why each other thing in a class's folder was not taken for an agent.
    """

    left_out: dict[str, str]
    seats: tuple[dict[str, Any], ...]
    games: int
    rules: Rules
    interrupted: bool
    passed_over: dict[str, str]

    def to_records(self) -> list[dict[str, Any]]:
        return [asdict(standing) for standing in self]

    def document(self) -> Document:
        header = ["points a round"]
        if self.rules.seats > 1:  # With no rival, every game earns the top grade.
            header.append("grade")
        ranks = [
            [each.agent, *self._cells(asdict(each))]
            + ["" if each.lead is None else with_interval(each.lead, each.lead_ci95 or 0)]
            for each in self
        ]
        seats = [[str(seat["seat"]), *self._cells(seat)] for seat in self.seats]
        sections = [
            Section("Ranking", table=[["agent", *header, "lead on the next"], *ranks]),
            Section("Each seat's worth", table=[["seat", *header], *seats]),
        ]
        if self.left_out:
            rows = map(list, self.left_out.items())
            sections.append(Section("Left out", table=[["agent", "why"], *rows]))
        if self.passed_over:
            rows = map(list, self.passed_over.items())
            sections.append(Section("Not taken for an agent", table=[["name", "why"], *rows]))
        lead = f"Each agent played {self.games:,} games in each seat: {self.rules}."
        if self.interrupted:
            lead = f"Stopped early. {lead}"
        return Document(f"{lead} ± is a 95% interval.", sections)

    def _cells(self, entry: dict[str, Any]) -> list[str]:
        cells = [with_interval(entry["ev_per_round"], entry["ci95"])]
        if self.rules.seats > 1:
            cells.append(f"{entry['expected_grade']:.3f} ± {entry['expected_grade_ci95']:.3f}")
        return cells

    def plot(self) -> "Figure":
        """A bar for each agent's points a round."""
        from onesuit.explain.plots import comparison

        return comparison([(each.agent, each.ev_per_round, each.ci95) for each in self])


def tournament(
    agents: Agents,
    rules: Rules | None = None,
    *,
    games: int | None = None,
    rounds: int = CLASS_ROUNDS,
    seed: int = 0,
    threads: int | None = None,
    progress: bool = False,
    interruptible: bool = False,
) -> Ranking:
    """Rank any number of agents, who play each game once in every seat.

    `agents` is as for `evaluate`. A folder stands for its .py, .csv and .npz files, and for each
    subfolder's agent.py, or else all such files there. If the agents are fewer than the seats,
    `basic` fills the rest. One that cannot be loaded, raises or plays an illegal action is left
    out, and the others play again without it.
    """
    check_rules(rules)
    rules = rules or Rules()
    check_rounds(rounds)
    warn_of_missed_cut(rules, rounds)
    playing: dict[int, Agent] = {}
    left_out: dict[str, str] = {}
    found = entries(agents)
    entered = found.entered
    for number, (name, source) in enumerate(entered):
        try:
            playing[number] = load_agent(source, rules, trust=number in found.from_folders)
        except OnesuitError as error:
            left_out[_unique(name or name_of(source), left_out)] = str(error)
    own = [playing[at].name if at in playing else "" for at in range(len(entered))]
    names = told_apart([name for name, _ in entered], own)
    if games is None and playing:
        usual = usual_games(list(playing.values()), Opponents(), rules, 1, rounds)
        games = max(2, usual // max(rules.seats, len(playing)))
    while playing:
        series = Series(rules, games or 0, seed, rounds, threads)
        entrants = [_Entrant(number, agent) for number, agent in playing.items()]
        fillers = [Opponents().policy] * (rules.seats - len(entrants))
        contest = Tournament(series, [*entrants, *fillers])
        try:
            done = run_with_progress(
                "Playing", series.games, contest.run(), progress, interruptible
            )
        except AgentError:
            for entrant in (entrant for entrant in entrants if entrant.fault):
                left_out[_unique(names[entrant.number], left_out)] = entrant.fault
                del playing[entrant.number]
                if progress:
                    note(f"{names[entrant.number]} is left out. The others play again.")
            continue
        standings = _standings(contest, [names[at] for at in playing])
        seats = tuple({"seat": at, **_figures(seat)} for at, seat in enumerate(contest.seats, 1))
        played = contest.agents[0].points.count
        return Ranking(standings, left_out, seats, played, rules, not done, found.passed_over)
    raise AgentError(" ".join(["No agent is left to play.", *left_out.values()]))


class _Entrant:
    """An agent that notes when the fault is its own."""

    def __init__(self, number: int, agent: Agent) -> None:
        self.number = number
        self.fault = ""
        self._agent = agent

    def __call__(self, seat: int) -> Policy:
        policy = self._agent.policy(seat)

        def act(seen: Observation) -> int:
            try:
                return policy.decide(seen)
            except AgentError as error:
                self.fault = str(error)
                raise

        return replace(policy, act=act) if policy.act else policy


def _unique(name: str, taken: dict[str, str]) -> str:
    return _unique(f"{name}, again", taken) if name in taken else name


def _standings(contest: Tournament, names: list[str]) -> tuple[Standing, ...]:
    order = sorted(range(len(names)), key=lambda at: -contest.agents[at].points.value)
    standings = [Standing(names[at], **_figures(contest.agents[at])) for at in order]
    for rank, (at, below) in enumerate(pairwise(order)):
        lead = contest.leads[at][below]
        standings[rank] = replace(standings[rank], lead=lead.value, lead_ci95=lead.ci95)
    return tuple(standings)


def _figures(means: Means) -> dict[str, Any]:
    return {
        "ev_per_round": means.points.value,
        "ci95": means.points.ci95,
        "expected_grade": means.grade.value,
        "expected_grade_ci95": means.grade.ci95,
    }


@dataclass
class Entries:
    """What a tournament was given: its agents, and all else but hidden and temporary files."""

    entered: list[tuple[str, AgentSource]] = field(default_factory=list)  # As `named` gives them.
    passed_over: dict[str, str] = field(default_factory=dict)  # Why, by name.
    # The places in `entered` of a folder's files. Their code runs, as its .py files do.
    from_folders: set[int] = field(default_factory=set)


def entries(agents: Agents) -> Entries:
    """The agents, with each folder's in its place. A mistyped name is refused."""
    found = Entries()
    given = named(agents)
    several_folders = sum(_names_a_folder(source) for _, source in given) > 1
    for name, source in given:
        if _names_a_folder(source):
            # Two folders may each have an agent.py.
            prefix = f"{name.rstrip('/' + os.sep)}/" if several_folders else ""
            _add_class(found, Path(str(source)), prefix)
        else:
            found.entered.append((name, source))
    return found


def _names_a_folder(source: AgentSource) -> bool:
    if not isinstance(source, str | Path) or checked_name(str(source)) in BUILT_IN:
        return False
    return _is_folder(source)


def _add_class(found: Entries, folder: Path, prefix: str) -> None:
    """Add a class's folder: each file is an entry, and each subfolder is a student's."""
    before = len(found.entered)
    for path in _contents(folder):
        if _is_agent_file(path):
            found.entered.append((prefix + path.name, path))
        else:
            _add_student(found, path, prefix + path.name, 1)
    found.from_folders.update(range(before, len(found.entered)))
    if len(found.entered) == before:
        raise AgentError(f"The folder {folder} has no {_KINDS} file, nor has any folder in it.")


def _add_student(found: Entries, folder: Path, name: str, depth: int) -> None:
    """Add a student's agent.py, or else their other agents, or else those in their folders."""
    if not _is_folder(folder):
        found.passed_over[name] = f"It is not a {_KINDS} file."
        return
    if depth > _DEEPEST:
        found.passed_over[name] = f"It is more than {_DEEPEST} folders deep."
        return
    try:
        contents = _contents(folder)
    except FileError as error:
        found.passed_over[name] = str(error)
        return
    if not contents:
        found.passed_over[name] = "It is empty."
    files = list(filter(_is_agent_file, contents))
    chosen = [file for file in files if file.name.lower() == _MAIN_FILE] or files
    for path in contents:
        inner = f"{name}/{path.name}"
        if path in chosen:
            found.entered.append((inner, path))
        elif chosen:
            found.passed_over[inner] = f"It is taken to belong to {name}/{chosen[0].name}."
        else:
            _add_student(found, path, inner, depth + 1)


def _contents(folder: Path) -> list[Path]:
    with reporting("read", folder):
        return [path for path in sorted(folder.iterdir()) if path.name[0] not in "._~"]


def _is_agent_file(path: Path) -> bool:
    return path.suffix.lower() in _SUFFIXES and not _is_folder(path)


def _is_folder(path: str | Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 - unlike Path.is_dir, it never raises.
