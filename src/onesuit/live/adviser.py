"""Advice on a thread of its own, so that a long sum never holds up a key."""

from concurrent.futures import Future
from dataclasses import replace
from functools import partial

from onesuit.agents.base import Agent
from onesuit.agents.loading import load_opponents
from onesuit.blackjack.charts import SeatCharts
from onesuit.blackjack.observation import Observation, by_chart
from onesuit.document import Document
from onesuit.errors import OnesuitError
from onesuit.explain.review import Review, review
from onesuit.explain.why import explain
from onesuit.live.agreement import CheckedAdvice, checked_advice
from onesuit.live.chosen_agent import ChosenAgent, place_in
from onesuit.live.game.game import Game
from onesuit.live.views.table import AdviceView
from onesuit.live.worker import Worker
from onesuit.transcript.table import observe


class Adviser:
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
        """Waits up to `patience` seconds. Until the answer is there, the chart stands in."""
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
        advice = replace(checked.advice, note=note)
        return AdviceView(advice.action, advice, advice.note)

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
