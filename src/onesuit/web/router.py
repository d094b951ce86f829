"""The page's routes, as plain functions. FastAPI serves them on the laptop, and `site` in a worker.

A route's parameters are the parts of its path, then `form` for its body, then those of its query.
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


class Router:
    def __init__(self, prefix: str) -> None:
        self.routes: list[Route] = []
        self._prefix = prefix

    def get(self, path: str) -> Callable[[Handler], Handler]:
        return self._adding("GET", path)

    def post(self, path: str) -> Callable[[Handler], Handler]:
        return self._adding("POST", path)

    def _adding(self, method: str, path: str) -> Callable[[Handler], Handler]:
        def add(handler: Handler) -> Handler:
            self.routes.append(Route(method, self._prefix + path, handler))
            return handler

        return add


def status_of(error: OnesuitError) -> int:
    return 404 if isinstance(error, MissingError) else 400
