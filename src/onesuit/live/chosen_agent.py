"""The agent that a game has chosen. It is kept through a change of rules, and may have to train."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import NamedTuple

from onesuit.agents.base import Agent
from onesuit.agents.built_in import must_train
from onesuit.agents.loading import agent_for_game, load_opponents
from onesuit.blackjack.charts import SeatCharts
from onesuit.blackjack.rules import Rules
from onesuit.errors import AgentError, collected_warnings
from onesuit.libraries import installing_notice
from onesuit.live.game.guess import without_guess
from onesuit.live.game.value import Game
from onesuit.live.worker import Answer, Worker


class Place(NamedTuple):
    """Where the agent sits, and among whom."""

    rules: Rules
    seat: int
    opponents: tuple[str, ...]


def place_in(game: Game) -> Place:
    """The stated rules alone say which agent is meant, so a change of guess trains none."""
    rules = without_guess(game.state.rules, game.known)
    return Place(rules, game.setup.seat, game.setup.opponents_at(rules.seats))


class ChosenAgent:
    """A learner that must train does so on `trainer`, where it holds up nobody's advice."""

    def __init__(self, name: str, place: Place, worker: Worker, trainer: Worker) -> None:
        self.name = name
        self._worker = worker
        self._trainer = trainer
        self._agent: Agent | None = None
        self._warning = ""
        self._trained_share = 0.0
        self._is_dropped = False
        self.sit(place)

    def sit(self, place: Place) -> None:
        self.place = place
        trains = self._agent is None and must_train(self.name, place.rules, place.seat)
        self._loader = self._trainer if trains else self._worker
        self._loaded = self._loader.submit(lambda: self._load(place))

    def drop(self) -> None:
        """Another was chosen, so any training ends."""
        self._is_dropped = True

    @property
    def is_loading(self) -> bool:
        return not self._loaded.done()

    @property
    def is_training(self) -> bool:
        return self.is_loading and self._loader is self._trainer

    def wait(self) -> None:
        wait([self._loaded])

    def then(self, job: Callable[[Agent, SeatCharts], Answer]) -> Future[Answer]:
        """A worker takes its jobs in order, so the agent is there by the time that this begins."""
        loaded = self._loaded
        worker = self._loader if self.is_loading else self._worker
        return worker.submit(lambda: job(*loaded.result()))

    @property
    def notice(self) -> str:
        if not self.is_loading:
            return str(self._loaded.exception() or self._warning)
        if not self.is_training:
            return "Preparing the agent. Key on."
        training = f"Training {self.name} for this table, once: {self._trained_share:.0%}."
        return f"{installing_notice() or training} Key on, or choose another agent in the menu."

    def _load(self, place: Place) -> tuple[Agent, SeatCharts]:
        rules, seat, names = place
        with collected_warnings() as caught:
            opponents = load_opponents(names, rules, seat, show_progress=False)
            agent = agent_for_game(self.name, rules, opponents, seat, self._agent, self._progress)
        self._agent = agent
        self._warning = " ".join(caught)
        return agent, opponents.charts

    def _progress(self, share: float) -> None:
        if self._is_dropped:
            raise AgentError("Another agent was chosen.")
        self._trained_share = share
