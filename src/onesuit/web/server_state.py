"""What the server has open. Games and orals are found again on disk."""

import contextlib
import threading
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from onesuit.agents.base import Agent
from onesuit.agents.built_in import BuiltInLearner
from onesuit.agents.copies import copies_of, find_agent, keep_copy
from onesuit.agents.loading import load_agent
from onesuit.agents.names import LEARNERS, NAMES, checked_name, refuse_unasked_code
from onesuit.agents.opponents import Opponents
from onesuit.blackjack.rules import Rules
from onesuit.errors import collected_warnings, warn
from onesuit.files.storage import home
from onesuit.live.adviser import Adviser
from onesuit.live.game.menu import AgentOffer
from onesuit.live.game.setup import Setup, agent_title
from onesuit.live.live_game import LiveGame
from onesuit.live.practice.oral import Oral
from onesuit.live.practice.play import Practice
from onesuit.live.practice.rehearsal import Rehearsal
from onesuit.live.storage import catalogue
from onesuit.live.storage.saved_game import SavedGame
from onesuit.live.worker import Answer, Worker
from onesuit.web import forms
from onesuit.web.learn import runs

Item = TypeVar("Item")
OpenGame = tuple[LiveGame, threading.Lock]


def saved_path(category: catalogue.Folder, name: str) -> Path:
    if path := catalogue.find(category, name):
        return path
    raise catalogue.MissingError("Nothing is saved under that name. Home lists all that is.")


class RecentlyUsed(dict[str, Item]):
    """The few of something that were used last, by name."""

    def __init__(self, most: int) -> None:
        self._most = most

    def put(self, name: str, item: Item) -> Item:
        self[name] = item
        while len(self) > self._most:
            del self[next(iter(self))]
        return item

    def recall(self, name: str) -> Item | None:
        return self.put(name, self.pop(name)) if name in self else None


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
        self.games = RecentlyUsed[OpenGame](20)
        self.practices = RecentlyUsed[Practice](4)
        self.quizzes = RecentlyUsed[Oral](20)

    @property
    def busy(self) -> bool:
        return self._advising.busy or self.studying.busy or self._training.busy

    def in_turn(self, job: Callable[[], Answer]) -> Answer:
        """Wait for the studying thread to do a slow route's work."""
        try:
            return self.studying.submit(job).result()
        finally:
            self.preparation = ""

    @property
    def agents(self) -> list[str]:
        """The page may name only these: a file or code comes from the command line alone."""
        return list(dict.fromkeys([*NAMES, self.usual.agent, *runs.as_agents()]))

    def checked_agent(self, name: str) -> str:
        return runs.copy_for_a_game(checked_name(name, self.agents))

    def setup_from(self, form: forms.NewGame) -> Setup:
        return replace(form.over(self.usual), agent=self.checked_agent(form.agent))

    def lasting_agent(self, name: str) -> str:
        """The name for a practice game or an oral to save. For a file, it is that of a copy."""
        name = self.checked_agent(name)
        digest = keep_copy(name)
        is_copied = digest and copies_of(digest).is_dir()
        return str(copies_of(digest) / Path(name).name) if is_copied else name

    def load_rival(self, name: str, rules: Rules) -> Agent:
        """An agent for a practice game. Games share them, as a learner can be large."""
        agent, texts = _shared_agent(self, name, rules)
        for text in texts:
            warn(text.replace(agent.name, agent_title(agent.name)))
        return agent

    def for_study(self, name: str, rules: Rules, opponents: Opponents) -> Agent:
        """Load what `lasting_agent` named. If it has to train, `preparation` says how far it is."""

        def note(share: float) -> None:
            self.preparation = f"Training {name} for this table, once: {share:.0%}."

        source = self._copy_named(name) or self.checked_agent(name)
        if source in LEARNERS:
            return BuiltInLearner(source, rules, False, note)
        return load_agent(source, rules, opponents, show_progress=False)

    def keep(self, saved: SavedGame, rehearsal: Rehearsal | None = None) -> str:
        with self._opening:
            self.games.put(saved.path.name, self._opened(saved, rehearsal))
        return saved.path.name

    def close(self, name: str) -> None:
        with self._opening:
            for opened in (self.games, self.practices, self.quizzes):
                opened.pop(name, None)
            if self.first and name == self.first.path.name:
                self.first = None

    @contextlib.contextmanager
    def game(self, name: str) -> Iterator[LiveGame]:
        with self._opening:
            game, lock = self.games.recall(name) or self.games.put(name, self._open(name))
        with lock:
            yield game

    def _copy_named(self, name: str) -> str | None:
        """What to load, if a saved name is that of a copy."""
        copy = Path(name)
        if copy.parent == home() / "learners" and copy.suffix == ".csv":
            return name  # Older games keep a run there.
        if copy.parent.parent != copies_of(""):
            return None
        # Code may read files beside it, so the original plays for as long as it is unchanged.
        return find_agent(str(Path(self.usual.agent).with_name(copy.name)), copy.parent.name)

    def _opened(self, saved: SavedGame, rehearsal: Rehearsal | None) -> OpenGame:
        offer = AgentOffer(lambda: self.agents, self.checked_agent, typed=False)
        game = LiveGame(saved, Adviser(self._advising, self._training), offer, rehearsal)
        return game, threading.Lock()

    def _open(self, name: str) -> OpenGame:
        if self.first and name == self.first.path.name:
            return self._opened(self.first, None)
        rehearsal = None
        if path := catalogue.find("rehearsals", name):
            rehearsal = Rehearsal.open(path)
            saved = rehearsal.saved
        else:
            saved = SavedGame.open(saved_path("games", name), self.usual)
        self._refuse_code(saved.path, saved.game.setup)
        return self._opened(saved, rehearsal)

    def _refuse_code(self, path: Path, setup: Setup) -> None:
        asked = {"agent": self.usual.agent, "opponents": self.usual.opponents}
        same = {key: v if v == getattr(setup, key) else None for key, v in asked.items()}
        refuse_unasked_code(path, setup, **same)


@lru_cache(maxsize=8)
def _shared_agent(shared: ServerState, name: str, rules: Rules) -> tuple[Agent, list[str]]:
    with collected_warnings() as caught:
        agent = shared.for_study(name, rules, Opponents())
    return agent, caught
