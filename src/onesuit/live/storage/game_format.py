"""A game and its history as the text of a saved game, and back."""

import contextlib
import json
import zlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from onesuit.blackjack.rules import HABITS, OPTIONS, Rules
from onesuit.errors import warn
from onesuit.files.sheets import at_line
from onesuit.files.storage import read_text
from onesuit.live.game import keying
from onesuit.live.game.game import Game, rounds_begun
from onesuit.live.game.guess import LikelyDealer
from onesuit.live.game.setup import Setup, without_guess
from onesuit.live.history import History, Patch, marks_of, with_marks
from onesuit.live.parsing import MAX_BYTES, VERSION, ParsedGame, as_comment, parse_game
from onesuit.transcript.log import Log
from onesuit.transcript.tokens import MIX, Kind, Token, spelled
from onesuit.transcript.wording import key_names

_MOST_HISTORY = MAX_BYTES // 10  # Characters. Beyond that, the oldest steps are not saved.


class Stored(NamedTuple):
    """All that a saved game's file holds."""

    history: History
    revision: int = 0  # It rises with every change.
    requests: tuple[str, ...] = ()  # The page's latest, to spot a retry.
    notes: tuple[str, ...] = ()  # Comments that a person added.


def text_of(stored: Stored) -> str:
    """Write a game in the latest version: its header, a round to a line, and then the notes."""
    game = stored.history.game
    settings = game.setup.settings
    pairs = [f"{name}={quote(value, safe='/:')}" for name, value in settings.items()]
    marks = marks_of(game)
    extras = marks | {
        "revision": str(stored.revision),
        "requests": ".".join(stored.requests),
        "waiting": str(len(game.waiting) or ""),
        "history": _history_text(stored.history, _checksum(game.keys, settings | marks)),
    }
    header = [
        [f"onesuit game version={VERSION} keys={len(game.keys)}"],
        pairs[: len(OPTIONS)],
        pairs[len(OPTIONS) :],
        [f"{name}={quote(value)}" for name, value in extras.items() if value],
    ]
    comments = [f"# {' '.join(words)}" for words in header]
    lines = [*comments, *game.log.lines(), spelled(game.waiting), *map(as_comment, stored.notes)]
    return "".join(f"{line}\n" for line in lines if line)


def stored_in(path: Path, text: str) -> Stored | None:
    """Read all that a saved game of any version holds. A bare transcript gives None."""
    parsed = parse_game(path, text)
    if parsed.setup is None:
        return None
    header = parsed.header
    game = keying.with_cards_placed(with_marks(_upgraded(parsed, parsed.setup), header))
    history = History(game)
    marks = {name: header.get(name, "") for name in marks_of(game)}
    # After an edit by hand, the history is of another game. Undo then takes back key by key.
    with contextlib.suppress(ValueError, TypeError):
        checksum, past, future = json.loads(header.get("history", ""))
        if checksum == _checksum(parsed.tokens, parsed.settings | marks):
            history = History(game, _patches(past), _patches(future))
    requests = tuple(filter(None, header.get("requests", "").lower().split(".")))
    return Stored(history, int(header.get("revision", 0)), requests, parsed.notes)


def load_game(path: Path, rules: Rules) -> tuple[Setup | None, list[LikelyDealer]]:
    """Read a saved game with its likely dealers, or else a bare transcript under `rules`.

    Every key must be possible, but for those that were waiting when it was saved.
    """
    parsed = parse_game(path, read_text(path, MAX_BYTES))
    if setup := parsed.setup:
        game = _upgraded(parsed, setup)
        setup = game.setup
        dealers = replace(game, keys=game.keys[: parsed.entered]).with_enough_rounds().dealers
    else:
        dealers = [LikelyDealer(Log(rules).following(parsed.tokens), 1.0)]
    if refused := dealers[0].log.refused:
        line = parsed.lines[len(dealers[0].log.tokens)]
        raise at_line(path, line, f"{refused[0].text} is refused. {refused[1]}")
    if waiting := parsed.tokens[parsed.entered :]:
        warn(f"{path} has keys that wait, which are left out here: {key_names(waiting)}.")
    return setup, dealers


def _upgraded(parsed: ParsedGame, setup: Setup) -> Game:
    """Make the game of a file of any version, with the cards and scores that it had."""
    game = Game(setup, tuple(parsed.tokens))
    version = int(parsed.header["version"])
    if version < 3:
        game = _from_version_2(game, parsed.entered)
    return _from_version_3(game, parsed.entered) if version < 4 else game


def _from_version_2(game: Game, entered: int) -> Game:
    """Upgrade a game in which no shuffle made up a shortfall, and cards could pass the last round.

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
    """Drop the guess that its rules held, unless other keys would then go in than did."""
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


def _checksum(keys: Sequence[Token], settings: dict[str, str]) -> int:
    return zlib.crc32(json.dumps([spelled(keys), settings]).encode())
