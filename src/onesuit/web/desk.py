"""What the server has open. Games are found again on disk; the rest lasts until it stops."""

import secrets
import threading
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, TypeVar

from onesuit.agents.names import NAMES, refuse_unasked_code
from onesuit.errors import OnesuitError
from onesuit.session.adviser import Adviser, warm_up_solver
from onesuit.session.game_file import saved_games
from onesuit.session.session import Session
from onesuit.session.trouble import Trouble
from onesuit.session.worker import Worker
from onesuit.table.saved_game import Setup

if TYPE_CHECKING:
    from onesuit.explain.quiz import Quiz
    from onesuit.session.practice import Practice
    from onesuit.session.rehearsal import Rehearsal

Item = TypeVar("Item")
_KEPT = 20


class MissingError(OnesuitError):
    """The server has nothing by that name."""


class Shelf(Generic[Item]):
    """The most recently used few of something."""

    def __init__(self, kind: str) -> None:
        self.items: dict[str, Item] = {}
        self._kind = kind

    def put(self, item: Item, name: str | None = None) -> str:
        name = name or secrets.token_hex(6)
        self.items[name] = item
        while len(self.items) > _KEPT:
            del self.items[next(iter(self.items))]
        return name

    def get(self, name: str) -> Item:
        if name not in self.items:
            raise MissingError(f"The server has no such {self._kind}. Start a new one.")
        self.items[name] = self.items.pop(name)
        return self.items[name]


@dataclass
class OpenGame:
    name: str
    session: Session
    adviser: Adviser
    rehearsal: "Rehearsal | None" = None
    trouble: tuple[object, Trouble | None] = (None, None)  # The latest, and what it was for.


class Desk:
    """`usual` fills in the set-up form. `first` is a game to open at once."""

    def __init__(self, usual: Setup, first: Session | None) -> None:
        self.usual, self.first = usual, first
        self.lock = threading.Lock()  # For the games.
        # Play and the quiz have a thread of their own, so that they never hold up the table.
        self._advising, self.studying = Worker(), Worker()
        self._games: Shelf[OpenGame] = Shelf("game")
        self.practices: Shelf[Practice] = Shelf("game")
        self.quizzes: Shelf[Quiz] = Shelf("quiz")
        self._advising.submit(warm_up_solver)

    @property
    def busy(self) -> bool:
        return self._advising.busy or self.studying.busy

    @property
    def agents(self) -> list[str]:
        """The page may name only these: a file or code comes from the command line alone."""
        return list(dict.fromkeys([*NAMES, self.usual.agent]))

    def checked_agent(self, name: str) -> str:
        if name not in self.agents:
            raise OnesuitError("That agent is not on offer. Start the server with it as --agent.")
        return name

    def keep(self, session: Session, rehearsal: "Rehearsal | None" = None) -> OpenGame:
        game = OpenGame(session.file.path.name, session, Adviser(self._advising), rehearsal)
        self._games.put(game, game.name)
        return game

    def game(self, name: str) -> OpenGame:
        if name not in self._games.items:
            if self.first and name == self.first.file.path.name:
                return self.keep(self.first)
            if path := next((path for path in saved_games() if path.name == name), None):
                session = Session.open(path, self.usual)
                asked = {"agent": self.usual.agent, "opponents": self.usual.opponents}
                refuse_unasked_code(
                    path,
                    session.setup,
                    **{
                        option: value if value == getattr(session.setup, option) else None
                        for option, value in asked.items()
                    },
                )
                return self.keep(session)
        return self._games.get(name)
