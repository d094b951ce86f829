"""The page's routes, as plain functions. FastAPI serves them on the laptop, and `site` in a worker.

A route's parameters are the state that it works on, the parts of its path, `form` for its body,
and then those of its query.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from onesuit.errors import OnesuitError
from onesuit.live.storage.catalogue import MissingError

Handler = TypeVar("Handler", bound=Callable[..., Any])


class Route(NamedTuple):
    method: str
    path: str  # Such as "/api/games/{name}".
    handler: Callable[..., Any]
    slow: bool  # On the laptop, the slow ones take turns on a thread that gives no advice.


class Router(list[Route]):
    """A list of routes, which its decorators add to."""

    def get(self, path: str, slow: bool = False) -> Callable[[Handler], Handler]:
        return self._adding("GET", path, slow)

    def post(self, path: str, slow: bool = False) -> Callable[[Handler], Handler]:
        return self._adding("POST", path, slow)

    def _adding(self, method: str, path: str, slow: bool) -> Callable[[Handler], Handler]:
        def add(handler: Handler) -> Handler:
            self.append(Route(method, f"/api{path}", handler, slow))
            return handler

        return add


def status_of(error: OnesuitError) -> int:
    return 404 if isinstance(error, MissingError) else 400
