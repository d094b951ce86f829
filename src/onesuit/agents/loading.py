"""From an agent's name to the agent. Only training brings in numba."""

import os
from collections.abc import Callable, Hashable, Sequence
from pathlib import Path
from typing import Protocol, TypeAlias

from onesuit.agents.base import Agent, ChartAgent, NeverDouble, RandomAgent
from onesuit.agents.built_in import BuiltInLearner, OnProgress
from onesuit.agents.charts.file import read_chart
from onesuit.agents.learners import LearnedAgent
from onesuit.agents.names import LEARNERS, by_seat, checked_name
from onesuit.agents.opponents import SOLVERS, Opponents
from onesuit.agents.own.agent import CustomAgent, import_named, name_of
from onesuit.agents.own.capture import read_sources
from onesuit.agents.own.trust import mark_trusted, supply_code
from onesuit.agents.solvers import ExactAgent, GradeAgent, TextbookAgent
from onesuit.blackjack.charts import CHARTS, Chart
from onesuit.blackjack.observation import Observation
from onesuit.blackjack.rules import Rules, check_rules
from onesuit.errors import FileError, warn
from onesuit.files.settings import as_pairs
from onesuit.files.storage import read_text, reporting
from onesuit.learning.algorithms import MAX_BYTES, learner_in_archive, learner_in_text
from onesuit.learning.learner import Learner
from onesuit.learning.own_code import OwnCode


class Acts(Protocol):
    def act(self, seen: Observation, /) -> str | int: ...


AgentSource: TypeAlias = str | Path | Callable[[Observation], str | int] | Acts | type[Acts]
Sources: TypeAlias = AgentSource | Sequence[AgentSource]
FeaturesSource: TypeAlias = str | Callable[[Observation], Hashable]

_ZIP_MAGIC = b"PK\x03\x04"


def load_agent(
    source: AgentSource,
    rules: Rules | None = None,
    opponents: Sources | Opponents = "basic",
    seat: int | None = None,
    show_progress: bool = True,
    *,
    features: FeaturesSource | None = None,
    trust: bool = False,
) -> Agent:
    """An agent, from its name, its file, "file.py:name", or a function of an `Observation`.

    Args:
        rules: The table that it will sit at. By default a learner's own, or the class game.
        opponents: Who the solver assumes in the other seats.
        seat: Where it will sit. A learner that trained elsewhere gives a warning.
        show_progress: Whether a built-in learner shows a bar while it trains.
        features: A function to play by, in place of the one that a table was trained on.
        trust: Whether to run the code in a learner's file that was not trained here.
    """
    check_rules(rules)
    if isinstance(source, NeverDouble):
        return NeverDouble(load_agent(source.inner, rules, opponents, seat, show_progress))
    if isinstance(source, LearnedAgent):
        return _seated(source.name, source.learned, rules, seat)
    if isinstance(source, Agent):
        if not (source.method in SOLVERS or isinstance(source, BuiltInLearner)):
            return source
        source = source.name  # These are made for one table's rules and opponents.
    if not isinstance(source, str | Path):
        return CustomAgent(name_of(source), source)
    name = checked_name(str(source))
    if name in CHARTS:
        return ChartAgent(name, CHARTS[name])
    if name == "random":
        return RandomAgent()
    if name in (*SOLVERS, "textbook"):
        return _solver(name, rules or Rules(), opponents, seat or 1)
    if name in LEARNERS:
        return BuiltInLearner(name, rules or Rules(), show_progress)
    file, plus, code = name.rpartition("+")
    if plus and not os.path.exists(name) and os.path.isfile(file):  # noqa: PTH110, PTH113
        name = file
        features = code
    elif name.lower().endswith(".py") or not os.path.exists(name):  # noqa: PTH110
        return CustomAgent(name, getattr(*import_named(name)))
    found = _read(Path(name))
    if isinstance(found, tuple):
        return ChartAgent(name, found)
    if found.PLAYS_BY:
        supply_code(found, Path(name), found.PLAYS_BY, features, trust)
    return _seated(name, found, rules, seat)


def load_opponents(
    sources: Sources, rules: Rules, seat: int, show_progress: bool = True
) -> Opponents:
    """One source for all, or a list as `names.by_seat` takes it. `seat` is my own, or 0 for any."""
    named = by_seat(sources, rules.seats, seat)
    agents: dict[int, Agent] = {}
    for at, source in named.items():
        twin = next((agents[other] for other in agents if named[other] == source), None)
        agents[at] = twin or load_agent(source, rules, Opponents(), show_progress=show_progress)
    company = Opponents(agents)  # A solver among them knows who else is at the table.
    return Opponents(
        {
            at: load_agent(agent, rules, company) if agent.method in SOLVERS else agent
            for at, agent in agents.items()
        }
    )


def agent_for_game(
    name: str,
    rules: Rules,
    opponents: Opponents,
    seat: int,
    current: Agent | None = None,
    on_progress: OnProgress | None = None,
) -> Agent:
    """The agent that advises in a game, ready to choose.

    `current` is the one that the game has. A learner of this name is kept, and never trained
    again because a rule has changed. `on_progress` is called only if one does train.
    """
    seat = min(seat, rules.seats)
    if name.lower() not in LEARNERS:
        return load_agent(name, rules, opponents, seat, show_progress=False).in_seat(seat)
    built_in = BuiltInLearner(name.lower(), rules, False, on_progress)
    if built_in.is_ready(seat):
        return built_in.in_seat(seat)
    if isinstance(current, LearnedAgent) and current.name == built_in.name:
        return _seated(current.name, current.learned, rules, seat)
    return built_in.in_seat(seat)


def load_learned(path: Path) -> Learner:
    """The learner in a file. Any code that it holds cannot run yet: see `supply_code`."""
    found = _read(path)
    if isinstance(found, tuple):
        raise FileError(f"{path} is a chart. Only a learner can train on.")
    return found


def code_in(path: Path) -> OwnCode | None:
    """The code that the agent in this file would play by. Nothing runs."""
    if path.suffix.lower() == ".py":
        return OwnCode(path.name, read_sources(path))
    found = _read(path)
    return found.code[found.PLAYS_BY] if isinstance(found, Learner) and found.PLAYS_BY else None


def trust_file(path: Path) -> list[OwnCode]:
    """Let the code that a learner's file holds run from now on. Returns that code."""
    if path.suffix.lower() == ".py" or not isinstance(found := _read(path), Learner):
        return []
    held = [code for code in found.code.values() if code.sources]
    for code in held:
        mark_trusted(code)
    return held


def _solver(name: str, rules: Rules, opponents: Sources | Opponents, seat: int) -> Agent:
    if not isinstance(opponents, Opponents):
        opponents = load_opponents(opponents, rules, seat)
    if name == "exact":
        return ExactAgent(opponents.charts)
    if name == "textbook":
        return TextbookAgent(opponents.charts)
    return GradeAgent(opponents.charts, rules, opponents.count_cards)


def _read(path: Path) -> Learner | Chart:
    with reporting("read", path), path.open("rb") as file:
        zipped = file.read(len(_ZIP_MAGIC)) == _ZIP_MAGIC
    if zipped and path.suffix.lower() in (".xlsx", ".ods", ".numbers"):
        raise FileError(f"{path} is a spreadsheet's own format. Save it as CSV.")
    if zipped:
        return learner_in_archive(path)
    text = read_text(path, MAX_BYTES)
    return learner_in_text(path, text) or read_chart(path, text)


def _seated(name: str, learned: Learner, rules: Rules | None, seat: int | None) -> LearnedAgent:
    """The learner as an agent, with a warning if it trained at another table or seat."""
    hyper = learned.hyperparameters
    rules = rules or hyper.rules
    trained = as_pairs(hyper.rules)
    used = as_pairs(rules)
    if hyper.any_table:
        trained = [f"suits={hyper.rules.suits}"]
        used = [f"suits={rules.suits}"]
    if seat is not None and hyper.chair:
        trained.append(f"seat={hyper.seat}")
        used.append(f"seat={seat or 'any'}")
    if trained != used:
        was = " ".join(pair for pair in trained if pair not in used)
        now = " ".join(pair for pair in used if pair not in trained)
        warn(f"{name} was trained with {was}, and here it is {now}. It may play worse.")
    return LearnedAgent(name, learned, rules)
