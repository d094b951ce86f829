"""From an agent's name to the agent."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from onesuit.agents.base import Agent
from onesuit.agents.baselines import ChartAgent, RandomAgent
from onesuit.agents.chart_file import read_chart
from onesuit.agents.custom import CustomAgent, import_agent
from onesuit.agents.learners import (
    NetworkAgent,
    QTableAgent,
    SelfTrainingAgent,
    warn_of_other_rules,
)
from onesuit.agents.names import IMPORT_PATH, LEARNERS, NAMES, by_seat
from onesuit.agents.opponents import Opponents
from onesuit.agents.solvers import ExactAgent, GradeAgent
from onesuit.errors import AgentError, FileError
from onesuit.files.storage import read_text, reporting
from onesuit.game.charts import CHARTS, Chart
from onesuit.game.observation import Observation
from onesuit.game.rules import Rules
from onesuit.learning.network import Network, load_network
from onesuit.learning.q_table import QTable
from onesuit.learning.q_table_file import MAX_BYTES, find_q_table
from onesuit.learning.training import Learned

AgentSource = str | Path | Callable[[Observation], str] | Any

_ZIP_MAGIC = b"PK\x03\x04"


def load_agent(
    source: AgentSource,
    rules: Rules,
    opponents: Opponents | None = None,
    seat: int | None = None,
    show_progress: bool = True,
) -> Agent:
    """`opponents` is who the solver assumes in the other seats; `seat` is only for a warning."""
    if not isinstance(source, str | Path):
        return CustomAgent(getattr(source, "__name__", type(source).__name__), source)
    name, opponents = str(source), opponents or Opponents()
    if (known := name.lower()) in CHARTS:
        return ChartAgent(known, CHARTS[known])
    if known == "random":
        return RandomAgent()
    if known == "exact":
        return ExactAgent(opponents.charts)
    if known == "grade":
        return GradeAgent(opponents.charts, rules, opponents.count_cards)
    if known in LEARNERS:
        return SelfTrainingAgent(LEARNERS[known], rules, show_progress)
    if os.path.exists(name):  # noqa: PTH110 - unlike Path.exists, it never raises.
        return _from_file(Path(name), rules, seat)
    if IMPORT_PATH.fullmatch(name):
        return import_agent(name)
    raise AgentError(
        f"There is no agent or file named {name[:200]!r}. An agent is one of {', '.join(NAMES)}; "
        "a chart, Q-table or network file; or package.module:name."
    )


def load_opponents(
    sources: AgentSource | Sequence[AgentSource],
    rules: Rules,
    seat: int,
    show_progress: bool = True,
) -> Opponents:
    """One source for all, or a list as `names.by_seat` takes it. `seat` is my own."""
    named, agents = by_seat(sources, rules.seats, seat), dict[int, Agent]()
    for at, source in named.items():
        twin = next((agents[other] for other in agents if named[other] == source), None)
        agents[at] = twin or load_agent(source, rules, show_progress=show_progress)
    company = Opponents(agents)  # A solver among them knows who else is at the table.
    return Opponents(
        {
            at: load_agent(agent.name, rules, company)
            if isinstance(agent, ExactAgent | GradeAgent)
            else agent
            for at, agent in agents.items()
        }
    )


def load_learned(path: Path) -> Learned:
    found = _read(path)
    if isinstance(found, tuple):
        raise FileError(f"{path} is a chart. Only a Q-table or a network can train on.")
    return found


def _read(path: Path) -> QTable | Network | Chart:
    with reporting("read", path), path.open("rb") as file:
        zipped = file.read(len(_ZIP_MAGIC)) == _ZIP_MAGIC
    if zipped and path.suffix.lower() in (".xlsx", ".ods", ".numbers"):
        raise FileError(f"{path} is a spreadsheet's own format. Save it as CSV.")
    if zipped:
        return load_network(path)
    text = read_text(path, MAX_BYTES)
    return find_q_table(path, text) or read_chart(path, text)


def _from_file(path: Path, rules: Rules, seat: int | None) -> Agent:
    found = _read(path)
    if isinstance(found, tuple):
        return ChartAgent(str(path), found)
    warn_of_other_rules(path, found.recipe, rules, seat)
    if isinstance(found, Network):
        return NetworkAgent(str(path), found)
    return QTableAgent(str(path), found, rules)
