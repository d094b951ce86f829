"""What the site has open. It offers only agents that need no training."""

from pathlib import Path

from onesuit.agents.names import LEARNERS, NAMES
from onesuit.errors import AgentError
from onesuit.files.storage import home
from onesuit.live.storage.saved_game import Setup
from onesuit.live.worker import InlineWorker
from onesuit.web.server_state import ServerState

_BUILT_IN = [name for name in NAMES if name == "linear" or name not in LEARNERS]


def agents_folder() -> Path:
    return home() / "agents"


class SiteState(ServerState):
    def __init__(self) -> None:
        super().__init__(Setup(), None, InlineWorker)

    @property
    def agents(self) -> list[str]:
        return _BUILT_IN + sorted(path.name for path in agents_folder().glob("*.csv"))

    def checked_agent(self, name: str) -> str:
        if name not in self.agents:
            raise AgentError(f"{name} is not on this phone. Add its file on Home.")
        return name
