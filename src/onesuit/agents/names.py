"""The built-in agents' names. Importing this loads no compiled code."""

import re
from pathlib import Path
from typing import Any

from onesuit.errors import AgentError
from onesuit.game.features import FEATURES

# Each self-training agent's features.
LEARNERS = {"q-learning": "hi-lo", **{f"q-learning/{name}": name for name in FEATURES}}
NAMES = ("grade", "exact", "q-learning", "basic", "dealer", "random")
IMPORT_PATH = re.compile(r"[\w.]+:\w+")


def refuse_unasked_code(path: Path, stored: object, **asked: object) -> None:
    """A file may have come from anyone, so only the command line can name code to import."""
    for option, given in asked.items():
        for name in as_list(getattr(stored, option)):
            if given is None and IMPORT_PATH.fullmatch(name):
                raise AgentError(
                    f"{path} was made with the Python agent {name}. "
                    f"Add --{option} {name} to run that code, or name another."
                )


def as_list(sources: Any) -> list[Any]:
    """One agent, or several."""
    return list(sources) if isinstance(sources, list | tuple) else [sources]


def by_seat(opponents: Any, seats: int, my_seat: int) -> dict[int, Any]:
    """From one opponent for all, one for each seat, or one for each seat but mine."""
    sources, others = as_list(opponents), [at for at in range(1, seats + 1) if at != my_seat]
    if len(sources) == 1:
        return dict.fromkeys(range(1, seats + 1), sources[0])
    if len(sources) == seats:
        return {at: sources[at - 1] for at in others}
    if len(sources) == len(others):
        return dict(zip(others, sources, strict=True))
    raise AgentError(
        f"{len(sources)} opponents are named, and the table has {seats} seat{'s' * (seats > 1)}. "
        "Name one for all, one for each seat, or one for each seat but your own."
    )
