"""The built-in agents' names. Importing this loads no compiled code."""

import re
from pathlib import Path

from onesuit.errors import AgentError
from onesuit.game.features import FEATURES

# Each self-training agent's features.
LEARNERS = {"q-learning": "hi-lo", **{f"q-learning/{name}": name for name in FEATURES}}
NAMES = ("grade", "exact", "q-learning", "basic", "dealer", "random")
IMPORT_PATH = re.compile(r"[\w.]+:\w+")


def refuse_unasked_code(path: Path, stored: object, **asked: str | None) -> None:
    """A file may have come from anyone, so only the command line can name code to import."""
    for option, given in asked.items():
        if given is None and IMPORT_PATH.fullmatch(name := getattr(stored, option)):
            raise AgentError(
                f"{path} was made with the Python agent {name}. "
                f"Add --{option} {name} to run that code, or name another."
            )
