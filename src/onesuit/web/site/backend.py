"""What the site's worker calls: the page's routes, with no HTTP between."""

import json
import os
import re
import traceback
from collections.abc import Callable, Iterable
from dataclasses import fields
from functools import cache
from pathlib import PurePath
from typing import Any, get_type_hints
from urllib.parse import parse_qsl, unquote, urlsplit

from onesuit.errors import OnesuitError
from onesuit.files.records import from_json
from onesuit.live.storage.catalogue import MissingError
from onesuit.web import home_routes, study_routes, table_routes
from onesuit.web.router import status_of
from onesuit.web.site import own_routes
from onesuit.web.site.state import SiteState, WatchedWorker, agents_folder, numpy_mark

_ROUTES = home_routes.routes + table_routes.routes + study_routes.routes + own_routes.routes
_BOOLEANS = {"true": True, "false": False}


class Backend:
    """`tell_agent` hears the digest of an agent whose own code begins to run, and then ""."""

    def __init__(self, tell_agent: Callable[[str], object] = str) -> None:
        # An agent then goes by its file's bare name, which means something on a laptop too.
        agents_folder().mkdir(parents=True, exist_ok=True)
        os.chdir(agents_folder())
        self._worker = WatchedWorker(tell_agent)
        self._shared = SiteState(self._worker)

    def answer(self, address: str, body: str | None = None, hung: Iterable[str] = ()) -> str:
        """JSON with the `status` and `content` that the laptop would send. A `body` means POST.

        `hung` are the agents that never returned, and so cost an earlier worker its life.
        """
        self._worker.hung = set(hung)
        try:
            return json.dumps(
                {"status": 200, "content": self._call(address, body)}, default=_fields
            )
        except OnesuitError as error:
            return _problem(status_of(error), str(error))
        except ModuleNotFoundError:
            return _problem(400, "That needs the laptop.")
        except Exception as error:
            traceback.print_exc()
            return _problem(500, f"onesuit has a fault: {error!r}")

    def uses_numpy(self) -> bool:
        return numpy_mark().exists()

    def forget(self, path: str) -> None:
        """Another tab has changed this file."""
        file = PurePath(path)
        if file.parent.name == agents_folder().name:
            self._shared.games.clear()
        self._shared.close(file.name)

    def _call(self, address: str, body: str | None) -> object:
        parts = urlsplit(address)
        method = "GET" if body is None else "POST"
        for route in _ROUTES:
            if route.method == method and (found := _pattern(route.path).fullmatch(parts.path)):
                query = parse_qsl(parts.query)
                given: dict[str, Any] = {name: _BOOLEANS.get(text, text) for name, text in query}
                given |= {name: unquote(part) for name, part in found.groupdict().items()}
                if body is not None:
                    given["form"] = json.loads(body)
                return route.handler(self._shared, **_arguments(route.handler, given))
        raise MissingError("That needs the laptop.")


@cache
def _pattern(path: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", path))


def _arguments(handler: Callable[..., object], given: dict[str, Any]) -> dict[str, Any]:
    kinds = get_type_hints(handler)
    try:
        return {name: from_json(given[name], kinds[name]) for name in given.keys() & kinds.keys()}
    except ValueError:
        raise OnesuitError("The request cannot be that.") from None


def _fields(record: Any) -> dict[str, object]:
    """A dataclass as a dictionary. `asdict` would copy every part, which is slow."""
    return {field.name: getattr(record, field.name) for field in fields(record)}


def _problem(status: int, message: str) -> str:
    return json.dumps({"status": status, "content": {"error": message}})
