"""What the site has open. It offers only agents that need no training."""

import contextlib
import importlib
from collections.abc import Callable, Iterator
from pathlib import Path

from onesuit.agents.names import LEARNERS, NAMES
from onesuit.errors import AgentError
from onesuit.files.storage import home
from onesuit.live.game.setup import Setup
from onesuit.live.worker import InlineWorker
from onesuit.web.server_state import ServerState

_BUILT_IN = [name for name in NAMES if name == "linear" or name not in LEARNERS]


def agents_folder() -> Path:
    return home() / "agents"


def numpy_mark() -> Path:
    """This file exists once an agent that imports NumPy has been added."""
    return agents_folder() / "uses-numpy"


class WatchedWorker(InlineWorker):
    """Tells the page whose code is running, as only the page can stop code that never returns."""

    def __init__(self, tell: Callable[[str], object]) -> None:
        super().__init__()
        self._tell = tell

    @contextlib.contextmanager
    def running(self, digest: str) -> Iterator[None]:
        with contextlib.suppress(ImportError):
            importlib.import_module("numpy")  # Its seconds must not count against the agent.
        self._tell(digest)
        try:
            yield
        finally:
            self._tell("")


class SiteState(ServerState):
    def __init__(self, worker: WatchedWorker) -> None:
        super().__init__(Setup(), None, lambda: worker)

    @property
    def agents(self) -> list[str]:
        files = (path for path in agents_folder().glob("*") if path.suffix in (".csv", ".py"))
        return _BUILT_IN + sorted(path.name for path in files)

    def checked_agent(self, name: str) -> str:
        if name not in self.agents:
            raise AgentError(f"{name} is not on this phone. Add its file on Home.")
        return name

    def _refuse_code(self, path: Path, setup: Setup) -> None:
        """A game that is brought here can name only code that the user has agreed to."""
