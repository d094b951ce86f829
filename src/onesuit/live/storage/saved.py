"""The games on disk: at the table, rehearsed and played. A deleted one can be brought back."""

import contextlib
import os
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import Literal

from onesuit.errors import FileError, OnesuitError
from onesuit.files.storage import home, read_text, reporting, unused
from onesuit.live.storage.records import read_record
from onesuit.live.storage.saved_game import MAX_BYTES, parse_game
from onesuit.transcript.log import Log
from onesuit.transcript.tokens import Kind, parse
from onesuit.transcript.wording import key_name

Category = Literal["games", "rehearsals", "practices"]

_SUFFIXES = {"games": ".txt", "rehearsals": ".txt", "practices": ".json"}
_PREFIXES = {"games": "game", "rehearsals": "rehearsal", "practices": "play"}
_DELETED = "deleted"
_LISTING_WORK = 30_000
_OPENING_KEYS = 6


class MissingError(OnesuitError):
    """There is nothing by that name."""


@dataclass(frozen=True)
class Progress:
    played: int
    rounds: int
    seat: int  # 0 for a game that is only watched.
    seats: int
    score: int
    opening: str  # Its first keys, to tell it from the others.


@dataclass(frozen=True)
class Listed(Progress):
    category: Category
    name: str
    saved: float  # When, in seconds since 1970.


@dataclass(frozen=True)
class _Summarised:
    progress: Progress


def folder(category: Category) -> Path:
    return home() / category


def new_path(category: Category) -> Path:
    """The process's number keeps two programs apart that start in the same second."""
    name = (
        f"{_PREFIXES[category]}-{datetime.now():%Y-%m-%d-%H%M%S}-{os.getpid()}{_SUFFIXES[category]}"
    )
    return unused(folder(category) / name)


def paths(category: Category) -> list[Path]:
    """The latest first."""
    try:
        found = folder(category).glob(f"*{_SUFFIXES[category]}")
        return sorted(found, key=lambda path: -path.stat().st_mtime_ns)
    except OSError:
        return []


def find(category: Category, name: str) -> Path | None:
    return next((path for path in paths(category) if path.name == name), None)


def listed(category: Category) -> list[Listed]:
    """Every game that can be read, the latest first."""
    games = []
    for path in paths(category):
        with contextlib.suppress(OSError, FileError):
            status = path.stat()
            if category == "rehearsals":
                path.with_suffix(".json").stat()  # Without its record, it cannot go on.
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
    plays = [key for key in log.tokens if key.kind in (Kind.CARD, Kind.ACTION)]
    opening = " ".join(map(key_name, plays[:_OPENING_KEYS]))
    score = state.scores[seat - 1] if seat else 0
    return Progress(state.rounds_played, rounds, seat, state.rules.seats, score, opening)


def set_deleted(category: Category, name: str, deleted: bool) -> None:
    """Move a game into the category's folder for deleted ones, or back out of it."""
    source = folder(category)
    target = source / _DELETED
    if not deleted:
        source, target = target, source
    path = next(
        (path for path in source.glob(f"*{_SUFFIXES[category]}") if path.name == name), None
    )
    if path is None:
        raise MissingError("There is no such game.")
    with reporting("move", path):
        target.mkdir(exist_ok=True)
        moved = path.rename(unused(target / name))
        if category == "rehearsals":
            path.with_suffix(".json").replace(moved.with_suffix(".json"))


@lru_cache(maxsize=1000)
def _progress(path: Path, *_changes_with: int) -> Progress:
    if path.suffix == _SUFFIXES["practices"]:
        return read_record(path, _Summarised).progress
    game = parse_game(path, read_text(path, MAX_BYTES))
    if game.setup is None:
        raise FileError(f"{path} is not a saved game.")
    log = Log(game.setup.rules)
    # Scores need no count. Without one, the cards go in whoever dealt them.
    keys = [key for key in game.tokens[: game.entered] if key.kind != Kind.SHUFFLE]
    log.take_while_possible([*parse("lost"), *keys], _LISTING_WORK)
    return progress_of(log, game.setup.seat, game.setup.rounds)
