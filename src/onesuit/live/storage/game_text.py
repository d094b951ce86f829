"""A game and its history as the text of a saved game, and back."""

import contextlib
import json
import zlib
from pathlib import Path
from typing import Any, NamedTuple

from onesuit.live.game import keying
from onesuit.live.game.settings import marks_of, settings_of, with_marks
from onesuit.live.game.value import Game
from onesuit.live.history import History, Patch
from onesuit.live.storage.saved_game import MAX_BYTES, SavedGame, game_text, parse_game, upgraded
from onesuit.transcript.tokens import spelled

_MOST_HISTORY = MAX_BYTES // 10  # Characters. Beyond that, the oldest steps are not saved.


class Stored(NamedTuple):
    history: History
    revision: int = 0  # It rises with every change.
    requests: tuple[str, ...] = ()  # The page's latest, to spot a retry.
    notes: tuple[str, ...] = ()  # Comments that a person added.


def text_of(stored: Stored) -> str:
    game = stored.history.game
    extras = marks_of(game) | {
        "revision": str(stored.revision),
        "requests": ".".join(stored.requests),
        "waiting": str(len(game.waiting) or ""),
        "history": _history_text(stored.history),
    }
    saved = SavedGame(game.setup, extras=extras, notes=list(stored.notes))
    return game_text(saved, [*game.log.lines(), *filter(None, [spelled(game.waiting)])])


def stored_in(path: Path, text: str) -> Stored | None:
    """None for a bare transcript."""
    saved = upgraded(parse_game(path, text))
    if saved.setup is None:
        return None
    extras = saved.extras
    game = with_marks(Game(saved.setup, tuple(saved.tokens)), extras)
    history = History(keying.settled(game))
    # After an edit by hand, the history is of another game. Undo then takes back key by key.
    with contextlib.suppress(ValueError, TypeError):
        checksum, past, future = json.loads(extras.get("history", ""))
        if checksum == _checksum(history.game):
            history = History(history.game, _patches(past), _patches(future))
    requests = tuple(filter(None, extras.get("requests", "").lower().split(".")))
    return Stored(history, int(extras.get("revision", 0)), requests, tuple(saved.notes))


def _patches(rows: Any) -> tuple[Patch, ...]:
    return tuple(
        Patch(int(length), int(at), int(remove), str(insert), list(map(str, settings)))
        for length, at, remove, insert, settings in rows
    )


def _history_text(history: History) -> str:
    past, future = history.past, history.future
    while past or future:
        text = json.dumps([_checksum(history.game), past, future], separators=(",", ":"))
        if len(text) <= _MOST_HISTORY:
            return text
        past, future = past[len(past) // 2 + 1 :], future[len(future) // 2 + 1 :]
    return ""


def _checksum(game: Game) -> int:
    return zlib.crc32(json.dumps([spelled(game.keys), settings_of(game)]).encode())
