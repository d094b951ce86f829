"""A game and its history as the text of a saved game, and back."""

import contextlib
import json
import zlib
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from onesuit.blackjack.rules import HABITS, OPTIONS, Rules
from onesuit.errors import warn
from onesuit.files.sheets import at_line
from onesuit.files.storage import read_text
from onesuit.live.game import keying
from onesuit.live.game.game import Game, rounds_begun
from onesuit.live.game.guess import LikelyDealer
from onesuit.live.game.setup import Setup, without_guess
from onesuit.live.history import History, Patch, marks_of, with_marks
from onesuit.live.storage.parsing import (
    MAX_BYTES,
    ParsedGame,
    game_text,
    parse_game,
    spelled_setup,
)
from onesuit.transcript.log import Log
from onesuit.transcript.tokens import MIX, Kind, spelled
from onesuit.transcript.wording import key_names

_MOST_HISTORY = MAX_BYTES // 10  # Characters. Beyond that, the oldest steps are not saved.


class Stored(NamedTuple):
    history: History
    revision: int = 0  # It rises with every change.
    requests: tuple[str, ...] = ()  # The page's latest, to spot a retry.
    notes: tuple[str, ...] = ()  # Comments that a person added.


def text_of(stored: Stored) -> str:
    game = stored.history.game
    saved = ParsedGame(game.setup, list(game.keys), notes=list(stored.notes))
    saved.settings = spelled_setup(game.setup)
    saved.extras = marks_of(game)
    saved.extras |= {
        "revision": str(stored.revision),
        "requests": ".".join(stored.requests),
        "waiting": str(len(game.waiting) or ""),
        "history": _history_text(stored.history, _checksum(saved)),
    }
    return game_text(saved, [*game.log.lines(), *filter(None, [spelled(game.waiting)])])


def stored_in(path: Path, text: str) -> Stored | None:
    """What a saved game of any version holds. None for a bare transcript."""
    saved = parse_game(path, text)
    if saved.setup is None:
        return None
    extras = saved.extras
    game = with_marks(_upgraded(saved), extras)
    history = History(keying.with_cards_placed(game))
    # After an edit by hand, the history is of another game. Undo then takes back key by key.
    with contextlib.suppress(ValueError, TypeError):
        checksum, past, future = json.loads(extras.get("history", ""))
        if checksum == _checksum(saved):
            history = History(history.game, _patches(past), _patches(future))
    requests = tuple(filter(None, extras.get("requests", "").lower().split(".")))
    return Stored(history, int(extras.get("revision", 0)), requests, tuple(saved.notes))


def load_game(path: Path, rules: Rules) -> tuple[Setup | None, list[LikelyDealer]]:
    """A saved game and its likely dealers, or else a bare transcript under `rules` as stated.

    Every key must be possible, but for those that were waiting when it was saved.
    """
    saved = parse_game(path, read_text(path, MAX_BYTES))
    entered = saved.entered
    if saved.setup:
        game = _upgraded(saved)
        setup = game.setup
        dealers = replace(game, keys=game.keys[:entered]).with_enough_rounds().dealers
    else:
        setup = None
        dealers = [LikelyDealer(Log(rules).following(saved.tokens), 1.0)]
    if refused := dealers[0].log.refused:
        line = saved.lines[len(dealers[0].log.tokens)]
        raise at_line(path, line, f"{refused[0].text} is refused. {refused[1]}")
    if waiting := saved.tokens[entered:]:
        warn(f"{path} has keys that wait, which are left out here: {key_names(waiting)}.")
    return setup, dealers


def _upgraded(saved: ParsedGame) -> Game:
    """The game in a file of any version, with the cards and scores that it had."""
    assert saved.setup is not None
    game = Game(saved.setup, tuple(saved.tokens))
    if saved.version < 3:
        game = _from_version_2(game, saved.entered)
    if saved.version < 4:
        game = _from_version_3(game, saved.entered)
    return game


def _from_version_2(game: Game, entered: int) -> Game:
    """A shuffle never made up a shortfall then, and pasted cards could run past the last round.

    No habit was a guess either, so one that is not the default was stated.
    """
    setup = game.setup
    mixed = [MIX if token.kind == Kind.SHUFFLE else token for token in game.keys]
    log = Log(setup.rules).following(mixed)
    keys = list(game.keys)
    for at, state, token in log.steps():
        # The hole card may yet take a last card. After it there is neither a pile nor a discard.
        if token == MIX and state.tally.pile.left <= 1 and state.tally.pile.discards == 0:
            keys[at] = MIX
    for name in HABITS:
        if getattr(setup.rules, name) != OPTIONS[name].default:
            setup = setup.stating(name, getattr(setup.rules, name))
    rounds = max(setup.rounds, rounds_begun(log.following(mixed[:entered])))
    return Game(replace(setup, rounds=rounds), tuple(keys))


def _from_version_3(game: Game, entered: int) -> Game:
    """Its rules held a guess. That is dropped, unless other keys would then go in than did."""
    as_saved = game.with_setup(known=HABITS)
    if len(game.log.tokens) != len(as_saved.log.tokens) == entered:
        return as_saved
    return game.with_setup(rules=without_guess(game.setup.rules, game.setup.known))


def _patches(rows: Any) -> tuple[Patch, ...]:
    return tuple(
        Patch(int(length), int(at), int(remove), str(insert), list(map(str, settings)))
        for length, at, remove, insert, settings in rows
    )


def _history_text(history: History, checksum: int) -> str:
    past, future = history.past, history.future
    while past or future:
        text = json.dumps([checksum, past, future], separators=(",", ":"))
        if len(text) <= _MOST_HISTORY:
            return text
        past, future = past[len(past) // 2 + 1 :], future[len(future) // 2 + 1 :]
    return ""


def _checksum(saved: ParsedGame) -> int:
    """Of the keys, the settings and the marks, as the file spells them."""
    marks = {name: saved.extras.get(name, "") for name in marks_of(Game(Setup()))}
    return zlib.crc32(json.dumps([spelled(saved.tokens), saved.settings | marks]).encode())
