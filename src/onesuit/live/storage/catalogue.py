"""What is saved on disk: naming, listing, deleting and bringing back games, orals and runs.

All but a game is a record: a dataclass as versioned JSON.
"""

import contextlib
import json
import secrets
from dataclasses import asdict, dataclass
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal, TypeVar

from onesuit.errors import FileError, OnesuitError
from onesuit.files.records import from_json
from onesuit.files.settings import check_version
from onesuit.files.storage import home, read_text, reporting, unused, write_whole
from onesuit.live.parsing import MAX_BYTES, parse_game
from onesuit.transcript.log import Log
from onesuit.transcript.tokens import PLAYS, Kind, parse
from onesuit.transcript.wording import key_name

Category = Literal["games", "rehearsals", "practices", "quizzes"]
Folder = Category | Literal["runs"]  # Learn lists its runs itself.

# The files that make one saved thing. It goes by the first one's name.
_SUFFIXES = {
    "games": [".txt"],
    "rehearsals": [".txt", ".json"],
    "practices": [".json"],
    "quizzes": [".json"],
    "runs": [".csv", ".json"],
}
_PREFIXES = {"games": "game", "rehearsals": "rehearsal", "practices": "play", "quizzes": "oral"}
_DELETED = "deleted"
_LISTING_WORK = 30_000
_OPENING_KEYS = 6
_RECORD_VERSION = 1

Record = TypeVar("Record")


class MissingError(OnesuitError):
    """There is nothing by that name."""


@dataclass(frozen=True)
class Progress:
    """How far a game has got. For an oral, a round is a question and a point a right answer."""

    played: int
    rounds: int
    seat: int  # 0 for a game that is only watched.
    seats: int
    score: int
    opening: str  # Its first keys, or an oral's agent, to tell it from the others.


@dataclass(frozen=True)
class Listed(Progress):
    category: Category
    name: str
    saved: float  # When, in seconds since 1970.


@dataclass(frozen=True)
class _Summarised:
    progress: Progress


def folder(category: Folder, deleted: bool = False) -> Path:
    return home() / category / _DELETED if deleted else home() / category


def new_path(category: Category) -> Path:
    """Make a name of its own, even beside one of that second that a full disk left unsaved."""
    stem = f"{_PREFIXES[category]}-{datetime.now():%Y-%m-%d-%H%M%S}-{secrets.token_hex(3)}"
    return folder(category) / f"{stem}{_SUFFIXES[category][0]}"


def paths(category: Folder, deleted: bool = False) -> list[Path]:
    """The first file of each that has all its files, the latest first."""
    first, *others = _SUFFIXES[category]
    try:
        found = folder(category, deleted).glob(f"*{first}")
        whole = [path for path in found if all(path.with_suffix(end).exists() for end in others)]
        return sorted(whole, key=lambda path: -path.stat().st_mtime_ns)
    except OSError:
        return []


def find(category: Folder, name: str, deleted: bool = False) -> Path | None:
    return next((path for path in paths(category, deleted) if path.name == name), None)


def listed(category: Category) -> list[Listed]:
    """Every game that can be read, the latest first."""
    games = []
    for path in paths(category):
        with contextlib.suppress(OSError, FileError):
            status = path.stat()
            progress = _progress(path, status.st_mtime_ns, status.st_size)
            games.append(
                Listed(**vars(progress), category=category, name=path.name, saved=status.st_mtime)
            )
    return games


def latest_begun() -> Listed | None:
    """The latest game at the table that has a card in it."""
    return next((game for game in listed("games") if game.opening), None)


def progress_of(log: Log, seat: int, rounds: int) -> Progress:
    state = log.state
    plays = [key for key in log.tokens if key.kind in PLAYS]
    opening = " ".join(map(key_name, plays[:_OPENING_KEYS]))
    score = state.scores[seat - 1] if seat else 0
    return Progress(state.rounds_played, rounds, seat, state.rules.seats, score, opening)


def set_deleted(category: Folder, name: str, deleted: bool) -> None:
    """Move it into its category's folder for deleted ones, or back out."""
    path = find(category, name, not deleted)
    if path is None:
        raise MissingError("Nothing is saved under that name.")
    moved = unused(folder(category, deleted) / name)
    with reporting("move", path):
        moved.parent.mkdir(exist_ok=True)
        for suffix in _SUFFIXES[category]:
            path.with_suffix(suffix).replace(moved.with_suffix(suffix))


@lru_cache(maxsize=1000)
def _progress(path: Path, *_changes_with: int) -> Progress:
    if path.suffix == ".json":
        return read_record(path, _Summarised).progress
    game = parse_game(path, read_text(path, MAX_BYTES))
    if game.setup is None:
        raise FileError(f"{path} is not a saved game.")
    log = Log(game.setup.rules)
    # Scores need no count. Without one, the cards go in whoever dealt them.
    keys = [key for key in game.tokens[: game.entered] if key.kind != Kind.SHUFFLE]
    log.take_while_possible([*parse("lost"), *keys], _LISTING_WORK)
    return progress_of(log, game.setup.seat, game.setup.rounds)


def write_record(path: Path, record: Any) -> None:
    write_whole(path, json.dumps({"version": _RECORD_VERSION, **asdict(record)}))


def try_to_save(path: Path, record: Any) -> str:
    """Write a record, and return the notice to show if that fails."""
    try:
        write_record(path, record)
    except FileError as error:
        return f"NOT SAVED. {error}"
    return ""


def read_record(path: Path, kind: type[Record]) -> Record:
    text = read_text(path, MAX_BYTES)
    try:
        content = from_json(json.loads(text), dict[str, Any])
        check_version(path, {"version": str(content.get("version"))}, _RECORD_VERSION)
        return from_json(content, kind)
    except FileError:
        raise
    except (ValueError, RecursionError):
        raise FileError(f"{path} is damaged, or was not written by onesuit.") from None
