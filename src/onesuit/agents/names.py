"""What an agent's name can be. Importing this loads no compiled code."""

import os
import re
from collections.abc import Collection, Iterator, ValuesView
from pathlib import Path
from typing import Any

from onesuit.blackjack.features import FEATURES
from onesuit.errors import AgentError
from onesuit.transcript.wording import plural

# Each built-in learner's algorithm and features.
LEARNERS = {
    "linear": ("linear", "composition"),
    "q-learning": ("q-learning", "hi-lo"),
    **{f"q-learning/{name}": ("q-learning", name) for name in FEATURES},
}
NAMES = ("grade", "exact", "linear", "q-learning", "basic", "dealer", "random", "textbook")
BUILT_IN = (*NAMES, *(name for name in LEARNERS if name not in NAMES))
# A name that has code imported: package.module:name, file.py:name or file.py.
IMPORT_PATH = re.compile(r".+(:[\w<>]+|\.py)", re.IGNORECASE | re.DOTALL)


def checked_name(name: str, offered: Collection[str] | None = None) -> str:
    """The one check of an agent's name. It loads nothing, and puts a built-in one in lower case.

    With `offered`, as for a request from a browser, no other file or code may be named.
    """
    if name.lower() in BUILT_IN:
        return name.lower()
    if offered is not None:
        if name in offered:
            return name
        raise AgentError("That agent is not on offer. Start the server with it as --agent.")
    if os.path.exists(name) or (IMPORT_PATH.fullmatch(name) and re.search("[:+]", name)):  # noqa: PTH110
        return name
    raise AgentError(
        f"There is no agent or file named {name[:200]!r}. An agent is one of {', '.join(NAMES)}; "
        "a chart or a learner's file; or your own code, as file.py:name or package.module:name."
    )


def findable(name: str) -> str:
    """A resumed game must find its files from any folder."""
    is_file = name.lower() not in BUILT_IN and os.path.isfile(name)  # noqa: PTH113
    return str(Path(name).resolve()) if is_file else name


def refuse_unasked_code(path: Path | str, stored: object, **asked: object) -> None:
    """A file may have come from anyone, so only its user can name code to import."""
    for option, given in asked.items():
        for name in as_list(getattr(stored, option)):
            if given is None and IMPORT_PATH.fullmatch(name):
                raise AgentError(
                    f"{path} was made with the Python code {name}. "
                    f"Add --{option} {name} to run that code, or name another."
                )


def as_list(sources: Any) -> list[Any]:
    """One agent, or several, as from `Path.glob` or a dictionary's values."""
    several = isinstance(sources, list | tuple | Iterator | ValuesView)
    return list(sources) if several and not hasattr(sources, "act") else [sources]


def by_seat(opponents: Any, seats: int, my_seat: int) -> dict[int, Any]:
    """From one opponent for all, one for each seat, or one for each seat but mine."""
    sources = as_list(opponents)
    others = [at for at in range(1, seats + 1) if at != my_seat]
    if len(sources) == 1:
        return dict.fromkeys(range(1, seats + 1), sources[0])
    if len(sources) == seats:
        return {at: sources[at - 1] for at in others}
    if len(sources) == len(others):
        return dict(zip(others, sources, strict=True))
    has = plural(seats, "seat")
    raise AgentError(
        f"{len(sources)} opponents are named, and the table has {has}. Name one for all, one for "
        "each seat, or one for each seat but your own, and then say which is yours with --seat."
    )
