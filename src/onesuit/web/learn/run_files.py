"""Learn's runs on disk. Each is an ordinary learner's file, with a record beside it for Home."""

import contextlib
import filecmp
import re
from collections.abc import Collection
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from onesuit.errors import FileError
from onesuit.files.storage import home, reporting, write_whole
from onesuit.live.storage.records import read_record
from onesuit.live.storage.saved import MissingError
from onesuit.web.learn.forms import NewLesson
from onesuit.web.learn.view import Run

_DELETED = "deleted"
_NAME = re.compile(r"[a-z0-9][a-z0-9.-]*")
_IN_A_FILE_NAME = str.maketrans({"α": "alpha", "γ": "gamma", "ε": "epsilon", ",": ""})


@dataclass(frozen=True)
class RunRecord:
    choices: NewLesson  # Their `episodes` are its goal.
    begun: float  # In seconds since 1970.
    episodes: int  # Single hands can take it past its curve's last point.
    run: Run
    compared_with: str | None


def folder() -> Path:
    return home() / "runs"


def learner_path(name: str) -> Path:
    return folder() / f"{name}.csv"


def record_path(name: str) -> Path:
    return folder() / f"{name}.json"


def names() -> list[str]:
    found = (path.stem for path in folder().glob("*.json"))
    return sorted(name for name in found if _NAME.fullmatch(name) and learner_path(name).is_file())


def read(name: str) -> RunRecord:
    if name not in names():
        raise MissingError("There is no such run. Home lists those that are saved.")
    return read_record(record_path(name), RunRecord)


def read_all() -> dict[str, RunRecord]:
    """By name, every run whose record can be read."""
    records = {}
    for name in names():
        with contextlib.suppress(FileError):
            records[name] = read_record(record_path(name), RunRecord)
    return records


def unused_name(title: str, also_taken: Collection[str]) -> tuple[str, str]:
    """A name for the files, and the title, numbered if need be. A deleted run keeps its name."""
    taken = {path.stem for path in folder().rglob("*.*")} | set(also_taken)
    numbered = title
    number = 1
    while _name_for(numbered) in taken:
        number += 1
        numbered = f"{title} ({number})"
    return _name_for(numbered), numbered


def set_deleted(name: str, deleted: bool) -> None:
    """Move a run into the folder for deleted ones, or back out of it."""
    source = folder() if deleted else folder() / _DELETED
    target = folder() / _DELETED if deleted else folder()
    files = [f"{name}.csv", f"{name}.json"]
    if not (_NAME.fullmatch(name) and all((source / file).is_file() for file in files)):
        raise MissingError("There is no such run.")
    for file in files:
        with reporting("move", source / file):
            target.mkdir(exist_ok=True)
            (source / file).replace(target / file)


def agents() -> list[str]:
    """The runs, as agents to offer."""
    return [str(learner_path(name)) for name in names()]


def for_a_game(agent: str) -> str:
    """A run may train on or be deleted, so a game gets a copy. Any other agent stays as it is."""
    run = Path(agent)
    if run.parent != folder():
        return agent
    with reporting("read", run):
        for number in count(1):
            ending = ".csv" if number == 1 else f"-{number}.csv"
            copy = home() / "learners" / f"{run.stem}{ending}"
            if not copy.exists():
                write_whole(copy, run.read_bytes())
                break
            if filecmp.cmp(run, copy, shallow=False):
                break
    return str(copy)


def _name_for(title: str) -> str:
    return "-".join(re.findall(r"[a-z0-9.]+", title.lower().translate(_IN_A_FILE_NAME)))
