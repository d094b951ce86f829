"""The shell around a game, for both screens: it applies a command, saves, and asks for advice."""

from concurrent.futures import Future
from dataclasses import dataclass, replace

from onesuit.document import Document, Section
from onesuit.live.adviser import Adviser
from onesuit.live.agreement import GUESS
from onesuit.live.commands import Command
from onesuit.live.game.game import Game
from onesuit.live.game.menu import AgentOffer, MenuItem, menu_items
from onesuit.live.practice.rehearsal import Rehearsal
from onesuit.live.storage.saved_game import SavedGame
from onesuit.live.views.game import GameView, game_view
from onesuit.transcript.tokens import BLANK


@dataclass
class LiveGame:
    """A saved game with its adviser, as a screen drives it."""

    saved: SavedGame
    adviser: Adviser
    agents: AgentOffer
    rehearsal: Rehearsal | None = None

    @property
    def game(self) -> Game:
        return self.saved.game

    def do(self, command: Command, request: str = "") -> None:
        """Carry out a command and save the game. If it raises, nothing has changed."""
        before = self.game
        advised = self.adviser.advised(before)
        advised_hit = advised is not None and advised.advice.action == "hit"
        self.saved.change(lambda history: history.after(command, self.agents, advised_hit), request)
        if self.rehearsal:
            self.rehearsal.note(before, self.game)

    def view(self, patience: float) -> GameView:
        """Gather all that a screen shows, waiting up to `patience` seconds for advice."""
        view = game_view(self.saved.stored.history)
        advice = self.adviser.view(self.game, patience) if self.game.is_my_turn else None
        checked = self.adviser.advised(self.game)
        notice = self.adviser.prepare(self.game).notice
        # The dealer's habit is worth a question only where it decides my action.
        if view.question and view.question.topic == "dealer":
            is_needed = checked is not None and checked.action_in_doubt
            view = view if is_needed else replace(view, question=None)
        return replace(
            view,
            name=self.saved.path.name,
            revision=self.saved.stored.revision,
            unsaved=self.saved.unsaved,
            advice=advice,
            guess=GUESS if checked and checked.is_guess else "",
            notice="" if advice and notice in advice.note else notice,
            rehearsal=self.rehearsal.view() if self.rehearsal else None,
        )

    def review(self) -> Future[Document]:
        """The game in hindsight. In a rehearsal, the report on the keying comes first."""
        found = self.adviser.review(self.game)
        report = self.rehearsal.report() if self.rehearsal else None

        def document() -> Document:
            review = found.result().document()
            if report is None:
                return review
            lead = Section("The game itself", [review.lead])
            return Document(report.lead, [*report.sections, lead, *review.sections])

        return self.adviser.worker.submit(document)

    def menu(self) -> list[MenuItem]:
        by_seat = any(
            BLANK.text in patch.insert.split() for patch in self.saved.stored.history.past
        )
        return menu_items(self.game, self.agents, by_seat)
