"""A game's advice, worked out on a thread of its own so that a long sum never holds up a key."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from onesuit.agents.base import Agent, AgentChoice
from onesuit.agents.built_in import must_train
from onesuit.agents.copies import digest_of, file_name, find_agent
from onesuit.agents.learners import plays_by_own_code
from onesuit.agents.loading import agent_for_game, load_opponents
from onesuit.agents.opponents import Opponents
from onesuit.blackjack.charts import SeatCharts
from onesuit.blackjack.observation import Observation, by_chart
from onesuit.blackjack.rules import Rules
from onesuit.document import Document
from onesuit.errors import AgentError, OnesuitError, collected_warnings, warn
from onesuit.explain.review import Review, review
from onesuit.explain.why import explain
from onesuit.libraries import installing_notice
from onesuit.live.agreement import CheckedAdvice, checked_advice
from onesuit.live.game.game import Game
from onesuit.live.game.setup import without_guess
from onesuit.live.views.table import AdviceView
from onesuit.live.worker import Answer, Worker
from onesuit.transcript.table import observe

_STAND_IN = "grade"


class AgentSeat(NamedTuple):
    """Where the agent sits, and among whom."""

    rules: Rules
    seat: int
    opponents: tuple[str, ...]


def place_in(game: Game) -> AgentSeat:
    """Find my seat, under the stated rules alone, so that a change of guess trains no agent."""
    rules = without_guess(game.state.rules, game.known)
    return AgentSeat(rules, game.setup.seat, game.setup.opponents_at(rules.seats))


class _Watched(Agent):
    """The user's own code, each of whose choices the worker may put a time limit on."""

    def __init__(self, inner: Agent, digest: str, worker: Worker) -> None:
        self.name = inner.name
        self._inner = inner
        self._digest = digest
        self._worker = worker

    def choose(self, seen: Observation) -> AgentChoice:
        with self._worker.running(self._digest):
            return self._inner.choose(seen)


class ChosenAgent:
    """The agent that a game has chosen. If it fails, the solver stands in.

    A learner that must train does so on `trainer`, where it holds up nobody's advice.
    """

    def __init__(self, game: Game, worker: Worker, trainer: Worker) -> None:
        self.name = game.setup.agent
        self.digest = game.setup.agent_digest
        self.failure = ""  # Why the latest job was done by the stand-in.
        self._is_missing = False
        self._worker = worker
        self._trainer = trainer
        self._agent: Agent | None = None
        self._warning = ""
        self._trained_share = 0.0
        self._is_dropped = False
        self.sit(place_in(game))

    def is_for(self, game: Game) -> bool:
        """False if the game has chosen another, or if a file that was missing is now there."""
        if (self.name, self.digest) != (game.setup.agent, game.setup.agent_digest):
            return False
        return not (self._is_missing and find_agent(self.name, self.digest))

    def sit(self, place: AgentSeat) -> None:
        self.place = place
        trains = self._agent is None and must_train(self.name, place.rules, place.seat)
        self._loader = self._trainer if trains else self._worker
        self._loaded = self._loader.submit(lambda: self._load(place))

    def drop(self) -> None:
        """End any training, as another agent was chosen."""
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
        """Run a job with the agent or, if that fails, with the stand-in."""
        loaded, place = self._loaded, self.place

        def run() -> Answer:
            agent, opponents, failure = loaded.result()  # A worker takes its jobs in order.
            try:
                answer = job(agent, opponents.charts)
            except AgentError as error:
                failure = str(error)
                answer = job(_stand_in(place, opponents), opponents.charts)
            self.failure = failure and f"{failure} So this is the solver's advice."
            return answer

        return (self._loader if self.is_loading else self._worker).submit(run)

    def watched(self, agent: Agent) -> Agent:
        """Let the worker put a time limit on the agent's choices, if it is the user's own code."""
        is_own_code = agent.method == "custom" or plays_by_own_code(agent)
        return _Watched(agent, self.digest, self._worker) if is_own_code else agent

    @property
    def notice(self) -> str:
        if not self.is_loading:
            return str(self._loaded.exception() or self._warning)
        if not self.is_training:
            return "Preparing the agent. Key on."
        training = f"Training {self.name} for this table, once: {self._trained_share:.0%}."
        return f"{installing_notice() or training} Key on, or choose another agent in the menu."

    def _load(self, place: AgentSeat) -> tuple[Agent, Opponents, str]:
        """Load the agent and its opponents. If the agent is only the stand-in, also say why."""
        rules, seat, names = place
        with collected_warnings() as caught:
            opponents = load_opponents(names, rules, seat, show_progress=False)
            try:
                source = self._source()
                agent = agent_for_game(source, rules, opponents, seat, self._agent, self._progress)
            except OnesuitError as error:
                self._warning = str(error)
                return _stand_in(place, opponents), opponents, str(error)
        self._agent = agent
        self._warning = " ".join(caught)
        return agent, opponents, ""

    def _source(self) -> str:
        if self.digest in self._worker.hung:
            raise AgentError(f"{file_name(self.name)} did not answer, and was stopped.")
        source = find_agent(self.name, self.digest)
        file = file_name(self.name)
        self._is_missing = source is None
        if source is None:
            raise AgentError(
                f"This game needs the {file} that it began with ({self.digest}), which is not "
                f"here. Add it on the phone's Home, or name it with --agent."
            )
        if source != self.name and digest_of(self.name):
            warn(f"This game keeps the earlier {file}. The menu can switch to today's.")
        return source

    def _progress(self, share: float) -> None:
        if self._is_dropped:
            raise AgentError("Another agent was chosen.")
        self._trained_share = share


def _stand_in(place: AgentSeat, opponents: Opponents) -> Agent:
    return agent_for_game(_STAND_IN, place.rules, opponents, place.seat)


class Adviser:
    """Asks a game's agent for advice, reasons and a review, and remembers the latest advice."""

    def __init__(self, worker: Worker | None = None, trainer: Worker | None = None) -> None:
        self.worker = worker or Worker()
        self._trainer = trainer or Worker()
        self._chosen: ChosenAgent | None = None
        self._asked: tuple[Game, Future[CheckedAdvice]] | None = None

    @property
    def busy(self) -> bool:
        return self.worker.busy or self._trainer.busy

    def prepare(self, game: Game) -> ChosenAgent:
        """Load the agent before it is needed."""
        place = place_in(game)
        if self._chosen and not self._chosen.is_for(game):
            self._chosen.drop()
            self._chosen = self._asked = None
        if self._chosen is None:
            self._chosen = ChosenAgent(game, self.worker, self._trainer)
        elif self._chosen.place != place:
            self._chosen.sit(place)
        return self._chosen

    def ask(self, game: Game) -> Future[CheckedAdvice]:
        chosen = self.prepare(game)
        if self._asked is None or self._asked[0] != game:
            if self._asked:
                self._asked[1].cancel()
            _observe(game)  # It raises if there is nothing to decide.
            advise = partial(checked_advice, game.dealers, game.setup.rounds)
            answer = chosen.then(lambda agent, charts: advise(chosen.watched(agent), charts))
            self._asked = game, answer
        return self._asked[1]

    def view(self, game: Game, patience: float) -> AdviceView:
        """Wait up to `patience` seconds for advice. Until it is there, the chart stands in."""
        try:
            chart_action = by_chart(_observe(game))
        except OnesuitError as error:
            return AdviceView("", None, str(error))
        try:
            checked = self.ask(game).result(0 if self.prepare(game).is_loading else patience)
        except TimeoutError:
            note = f"If you cannot wait, {chart_action} is the play by the basic chart."
            return AdviceView(chart_action, None, note, True)
        except OnesuitError as error:
            return AdviceView(chart_action, None, f"{error} The basic chart would {chart_action}.")
        note = f"{checked.advice.note} {self.prepare(game).failure}".strip()
        return AdviceView(checked.advice.action, replace(checked.advice, note=note), note)

    def advised(self, game: Game) -> CheckedAdvice | None:
        """The advice that a screen may have been shown for this very game."""
        if self._asked is None or self._asked[0] != game:
            return None
        answer = self._asked[1]
        return answer.result() if answer.done() and not answer.exception() else None

    def why(self, game: Game) -> Future[Document]:
        seen = _observe(game)

        def job(agent: Agent, later_seats: SeatCharts) -> Document:
            checked = checked_advice(game.dealers, game.setup.rounds, agent, later_seats)
            return checked.noted_in(explain(agent, seen, later_seats))

        return self.prepare(game).then(job)

    def review(self, game: Game) -> Future[Review]:
        rules, seat, names = place_in(game)

        def job() -> Review:
            others = load_opponents(names, rules, seat, show_progress=False)
            return review(game.log, seat, game.setup.rounds, others.charts)

        return self.worker.submit(job)


def _observe(game: Game) -> Observation:
    return observe(game.state, game.setup.rounds)
