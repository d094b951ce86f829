"""What the server has open. Games and orals are found again on disk."""

import contextlib
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeVar

from onesuit.agents.base import Agent
from onesuit.agents.built_in import BuiltInLearner
from onesuit.agents.loading import load_agent
from onesuit.agents.names import LEARNERS, NAMES, checked_name, refuse_unasked_code
from onesuit.agents.opponents import Opponents
from onesuit.blackjack.rules import Rules
from onesuit.errors import collected_warnings, warn
from onesuit.files.storage import home
from onesuit.live.adviser import Adviser
from onesuit.live.game.menu import AgentOffer
from onesuit.live.game.setup import Setup
from onesuit.live.live_game import LiveGame
from onesuit.live.practice.rehearsal import Rehearsal
from onesuit.live.storage import catalogue
from onesuit.live.storage.catalogue import MissingError
from onesuit.live.storage.saved_game import SavedGame
from onesuit.live.worker import Worker
from onesuit.web.learn import runs

if TYPE_CHECKING:
    from onesuit.live.practice.oral import Oral
    from onesuit.live.practice.play import Practice

Item = TypeVar("Item")


class RecentlyUsed(Generic[Item]):
    """The most recently used few of something."""

    def __init__(self, kind: str, kept: int = 20) -> None:
        self.items: dict[str, Item] = {}
        self._kind = kind
        self._kept = kept

    def put(self, item: Item, name: str) -> str:
        self.items[name] = item
        while len(self.items) > self._kept:
            del self.items[next(iter(self.items))]
        return name

    def get(self, name: str) -> Item:
        if name not in self.items:
            raise MissingError(f"There is no such {self._kind}. Home lists those that are saved.")
        self.items[name] = self.items.pop(name)
        return self.items[name]


@dataclass
class OpenGame:
    game: LiveGame
    lock: threading.Lock = field(default_factory=threading.Lock)


class ServerState:
    """`usual` fills in the set-up form. `first` is a game to open at once."""

    def __init__(
        self, usual: Setup, first: SavedGame | None, worker: Callable[[], Worker] = Worker
    ) -> None:
        self.usual = usual
        self.first = first
        # Play, the quiz and training have threads of their own, so they never hold up advice.
        self._advising = worker()
        self.studying = worker()
        self._training = worker()
        self.preparation = ""  # How far a learner for play or the quiz has trained.
        self._opening = threading.Lock()  # Each game then has a lock of its own.
        self._games: RecentlyUsed[OpenGame] = RecentlyUsed("game")
        self.practices: RecentlyUsed[Practice] = RecentlyUsed("game", kept=4)
        self.quizzes: RecentlyUsed[Oral] = RecentlyUsed("oral")

    @property
    def busy(self) -> bool:
        return self._advising.busy or self.studying.busy or self._training.busy

    @property
    def agents(self) -> list[str]:
        """The page may name only these: a file or code comes from the command line alone."""
        return list(dict.fromkeys([*NAMES, self.usual.agent, *runs.as_agents()]))

    def checked_agent(self, name: str) -> str:
        return runs.copy_for_a_game(checked_name(name, self.agents))

    def lasting_agent(self, name: str) -> str:
        """As `checked_agent`, for a practice game or an oral, which saves only this name."""
        return self.checked_agent(name)

    def checked_saved_agent(self, name: str) -> str:
        """As `checked_agent`, for a name in a file, which may be that of a run's copy."""
        is_a_copy = Path(name).parent.resolve() == (home() / "learners").resolve()
        return name if is_a_copy and name.endswith(".csv") else self.checked_agent(name)

    def load_rival(self, name: str, rules: Rules) -> Agent:
        """An agent for a practice game. Games share them, as a learner can be large."""
        agent, texts = _shared_agent(self, self.checked_saved_agent(name), rules)
        for text in texts:
            warn(text)
        return agent

    def for_study(self, name: str, rules: Rules, opponents: Opponents) -> Agent:
        """If it has to train, `preparation` says how far it is."""

        def note(share: float) -> None:
            self.preparation = f"Training {name} for this table, once: {share:.0%}."

        if name in LEARNERS:
            return BuiltInLearner(name, rules, False, note)
        return load_agent(name, rules, opponents, show_progress=False)

    def keep(self, saved: SavedGame, rehearsal: Rehearsal | None = None) -> str:
        with self._opening:
            return self._put(saved, rehearsal)

    def close(self, name: str) -> None:
        with self._opening:
            self._games.items.pop(name, None)
            self.practices.items.pop(name, None)
            self.quizzes.items.pop(name, None)
            if self.first and name == self.first.file.path.name:
                self.first = None

    def forget_agents(self) -> None:
        """For when an agent's file has changed. Each game then loads its agents again."""
        _shared_agent.cache_clear()
        with self._opening:
            self._games.items.clear()
            self.practices.items.clear()
            self.quizzes.items.clear()

    @contextlib.contextmanager
    def game(self, name: str) -> Iterator[LiveGame]:
        with self._opening:
            if name not in self._games.items:
                self._open(name)
            found = self._games.get(name)
        with found.lock:
            yield found.game

    def _put(self, saved: SavedGame, rehearsal: Rehearsal | None) -> str:
        offer = AgentOffer(lambda: self.agents, self.checked_agent, typed=False)
        game = LiveGame(saved, Adviser(self._advising, self._training), offer, rehearsal)
        return self._games.put(OpenGame(game), saved.file.path.name)

    def _open(self, name: str) -> None:
        rehearsal = None
        if self.first and name == self.first.file.path.name:
            self._put(self.first, None)
            return
        if path := catalogue.find("games", name):
            saved = SavedGame.open(path, self.usual)
        elif path := catalogue.find("rehearsals", name):
            rehearsal = Rehearsal.open(path)
            saved = rehearsal.saved
        else:
            return
        self._refuse_code(path, saved.game.setup)
        self._put(saved, rehearsal)

    def _refuse_code(self, path: Path, setup: Setup) -> None:
        asked = {"agent": self.usual.agent, "opponents": self.usual.opponents}
        same = {key: v if v == getattr(setup, key) else None for key, v in asked.items()}
        refuse_unasked_code(path, setup, **same)


@lru_cache(maxsize=8)
def _shared_agent(shared: ServerState, name: str, rules: Rules) -> tuple[Agent, list[str]]:
    with collected_warnings() as caught:
        agent = shared.for_study(name, rules, Opponents())
    return agent, caught
