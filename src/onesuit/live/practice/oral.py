"""An oral or a drill that is saved after every answer."""

from dataclasses import dataclass, replace
from pathlib import Path

from onesuit.agents.base import Agent
from onesuit.blackjack.rules import Rules
from onesuit.explain.decisions import Seating
from onesuit.explain.quiz import Quiz, QuizState
from onesuit.files.settings import from_pairs, pairs_of
from onesuit.live.game.setup import agent_title
from onesuit.live.storage.catalogue import Progress, try_to_save


@dataclass(frozen=True)
class OralRecord:
    """All that it takes to go on where it stopped."""

    agent: str
    rules: list[str]
    seat: int
    seed: int
    drill: bool
    state: QuizState | None = None
    progress: Progress | None = None

    @property
    def table(self) -> Rules:
        return from_pairs(Rules(), pairs_of(self.rules))


class Oral(Quiz):
    """A `Quiz` with a file."""

    def __init__(self, path: Path, record: OralRecord, agent: Agent, seating: Seating) -> None:
        super().__init__(agent, seating, record.drill, record.state)
        self.path = path
        self.unsaved = ""  # Why the last save failed. The oral goes on all the same.
        self._record = record

    def save(self) -> None:
        record = self._record
        state = self.state
        title = f"{'drill' if self.drill else 'oral'} on {agent_title(record.agent)}"
        questions = self.at + len(state.queue)
        progress = Progress(self.at, questions, record.seat, record.table.seats, self.right, title)
        self.unsaved = try_to_save(self.path, replace(record, state=state, progress=progress))
