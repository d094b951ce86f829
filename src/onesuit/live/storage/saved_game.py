"""A saved game: a transcript whose opening comments carry the rules.

# onesuit game version=3
# seats=2 suits=1 reshuffle=discards cut=0 deal=round-robin hit-soft-17=no dealer-first=no ...
# seat=1 rounds=20 agent=grade opponents=basic
# revision=10
2 T 9 3 T 4 T s s T
"""

import contextlib
import re
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from urllib.parse import quote, unquote

from onesuit.blackjack.rules import CLASS_ROUNDS, MAX_ROUNDS, Rules, check_rounds, check_seat
from onesuit.errors import FileError, InvalidTokenError, OnesuitError, require_range, warn
from onesuit.files.settings import (
    ADDED_LATER,
    KEEPS_CASE,
    as_pairs,
    check_version,
    from_pairs,
    read_setting,
)
from onesuit.files.sheets import at_line
from onesuit.files.storage import read_text
from onesuit.transcript.log import Log
from onesuit.transcript.tokens import MAX_CHARACTERS, MIX, Kind, Token, parse_lines, parse_token
from onesuit.transcript.wording import key_names

VERSION = 3
MAX_BYTES = MAX_CHARACTERS

_MARKER = re.compile(r"#[\s,;]*onesuit[\s,;]+game[\s,;]+version\s*=", re.IGNORECASE)
_PAIR = re.compile(r"(?<![\w-])([\w-]+)\s*=\s*([^\s,;\"=]+)")
_COMMENT = re.compile(r"[\s\"]*#[#\s,;]*")
_FILLER = ' \t,;"'  # What a spreadsheet leaves around a line.
_FEWEST_SETTINGS = 4  # On a line that marks a saved game whose first line is lost.


@dataclass(frozen=True, kw_only=True)
class Setup:
    """All that a saved game holds besides its keys."""

    rules: Rules = field(default_factory=Rules)
    seat: int = 1
    rounds: int = CLASS_ROUNDS
    agent: str = field(default="grade", metadata=KEEPS_CASE)
    opponents: tuple[str, ...] = ("basic",)  # One for all, or one for each seat.
    # Of the dealer's `HABITS`, those that the user has stated, and those whose guess they let pass.
    known: tuple[str, ...] = field(default=(), metadata=ADDED_LATER)
    guessed: tuple[str, ...] = field(default=(), metadata=ADDED_LATER)

    def __post_init__(self) -> None:
        check_seat(Rules(), self.seat)  # A token may still add seats.
        check_rounds(self.rounds)

    def opponents_at(self, seats: int) -> tuple[str, ...]:
        """For a table that may have grown or shrunk since they were named."""
        listed = (self.opponents + ("basic",) * seats)[:seats]
        return self.opponents if len(self.opponents) == 1 else listed


_RULE_NAMES = {rule.name.replace("_", "-") for rule in fields(Rules)}
_NAMES = {part.name.replace("_", "-") for part in fields(Setup)} | _RULE_NAMES
# What the live table adds to the header. `session.storage.game_text` writes and reads them.
_EXTRAS = ("waiting", "cursor", "advised", "keeps-rules", "revision", "requests", "history")
_NAMES |= {"version", "refused", *_EXTRAS}


@dataclass
class SavedGame:
    setup: Setup | None  # None for a bare transcript.
    tokens: list[Token] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)  # Each token's.
    extras: dict[str, str] = field(default_factory=dict)  # Some of `_EXTRAS`.
    version: int = VERSION
    notes: list[str] = field(default_factory=list)  # Comments that a person added.


def game_text(game: SavedGame, rounds: list[str]) -> str:
    assert game.setup is not None
    parts = (pair.partition("=") for pair in as_pairs(game.setup))
    pairs = [f"{name}={quote(value, safe='/:')}" for name, _, value in parts]
    rules = len(as_pairs(game.setup.rules))
    extras = [f"{name}={quote(value)}" for name, value in game.extras.items() if value]
    header = [
        [f"onesuit game version={VERSION}"],
        pairs[:rules],
        pairs[rules:],
        extras,
    ]
    comments = [f"# {' '.join(words)}" for words in header if words]
    # With no round before it, a note such as "seat=2" would join the header.
    notes = [f"# note: {note}" if _settings_in(f"# {note}") else f"# {note}" for note in game.notes]
    return "\n".join([*comments, *rounds, *notes]) + "\n"


def is_saved_game(text: str) -> bool:
    return _header_start(text.splitlines()) is not None


def parse_game(path: Path, text: str) -> SavedGame:
    lines = text.splitlines()
    game = SavedGame(None)
    end = 0
    if (start := _header_start(lines)) is not None:
        below = range(start + 1, len(lines))
        end = next((at for at in below if lines[at].partition("#")[0].strip(_FILLER)), len(lines))
        _check_only_titles(path, lines[:start])
        header = _header_lines(lines[:end])
        _read_header(path, game, [lines[at] for at in sorted(header)])
        game.notes = [
            _COMMENT.sub("", line, 1).partition("#")[2] if at in header else line.lstrip('"# \t')
            for at, line in enumerate(lines[:end])
        ]
    else:
        _warn_of_unread_rules(path, lines)
    try:
        numbered = parse_lines("\n".join(lines[end:]), end + 1)
    except InvalidTokenError as error:
        raise (
            at_line(path, error._line, error) if error._line else FileError(f"{path}: {error}")
        ) from None
    numbered += [(end, token) for token in game.tokens]  # From the header.
    game.lines = [line for line, _ in numbered]
    game.tokens = [token for _, token in numbered]
    notes = game.notes + [line.partition("#")[2] for line in lines[end:]]
    game.notes = [note.strip() for note in notes if note.strip(_FILLER)]
    return game


def load_game(path: Path, rules: Rules) -> tuple[Setup | None, Log]:
    """A saved game, or else a bare transcript under `rules`. Every token must be possible."""
    game = upgraded(parse_game(path, read_text(path, MAX_BYTES)))
    log = Log(game.setup.rules if game.setup else rules)
    entered = max(0, len(game.tokens) - int(game.extras.get("waiting", 0)))
    if refusal := log.take_while_possible(game.tokens[:entered]):
        at = refusal._index
        raise at_line(path, game.lines[at], f"{game.tokens[at].text} is refused. {refusal}")
    if waiting := game.tokens[entered:]:
        message = f"{path} has keys that wait, which are left out here: {key_names(waiting)}."
        warn(message)
    return game.setup, log


def upgraded(game: SavedGame) -> SavedGame:
    """A game in an older format, written so that it replays as it did.

    A shuffle never made up a shortfall then, and pasted cards could run past the last round.
    """
    if game.setup is None or game.version == VERSION:
        return game
    mixed = [MIX if token.kind == Kind.SHUFFLE else token for token in game.tokens]
    log = Log(game.setup.rules).following(mixed)
    tokens = game.tokens[:]
    for at, state, token in log.steps():
        # The hole card may yet take a last card. After it there is neither a pile nor a discard.
        if token == MIX and state.tally.pile.left <= 1 and state.tally.pile.discards == 0:
            tokens[at] = MIX
    entered = log.following(mixed[: len(mixed) - int(game.extras.get("waiting", 0))])
    setup = replace(game.setup, rounds=max(game.setup.rounds, rounds_begun(entered)))
    return replace(game, setup=setup, tokens=tokens, version=VERSION)


def rounds_begun(log: Log) -> int:
    """The number of the last round that has a card, as far as a game can be that long."""
    cards = (at for at in reversed(range(len(log.tokens))) if log.tokens[at].kind == Kind.CARD)
    return min(next((log.spots[at].round for at in cards), 0), MAX_ROUNDS)


def _settings_text(line: str) -> str:
    """A comment's text, up to any second #."""
    return _COMMENT.sub("", line, 1).partition("#")[0]


def _settings_in(line: str) -> set[str]:
    """The settings that a comment names, if it starts with one."""
    text = _settings_text(line)
    if not (_COMMENT.match(line) and _PAIR.match(text)):
        return set()
    names = {name.lower() for name, _ in _PAIR.findall(text)}
    return {name for name in names if re.sub(r"-\d+$", "", name) in _NAMES}


def _header_start(lines: list[str]) -> int | None:
    marked = (at for at, line in enumerate(lines) if _MARKER.search(line))
    unmarked = (at for at, line in enumerate(lines) if len(_settings_in(line)) >= _FEWEST_SETTINGS)
    return next(marked, next(unmarked, None))


def _header_lines(lines: list[str]) -> set[int]:
    """Which lines are the header's. The rest are notes, even "# seat=2 is Bob"."""
    named = {at: names for at, line in enumerate(lines) if (names := _settings_in(line))}
    wordy = {at for at in named if _PAIR.sub("", _settings_text(lines[at])).strip(_FILLER)}
    given = {name for at in named.keys() - wordy for name in named[at]}
    notes = {at for at in wordy if len(named[at]) == 1 or named[at] & given}
    marked = {at for at, line in enumerate(lines) if _MARKER.search(line)}
    return marked | (named.keys() - notes)


def _warn_of_unread_rules(path: Path, lines: list[str]) -> None:
    for number, line in enumerate(lines, 1):
        if _settings_in(line) & _RULE_NAMES:
            message = (
                f"{path}, line {number}: a comment names rules, but the file has no saved game's "
                "header. Its rules come from the options."
            )
            warn(message, stacklevel=3)
            return


def _check_only_titles(path: Path, lines: list[str]) -> None:
    for number, line in enumerate(lines, 1):
        with contextlib.suppress(InvalidTokenError):
            if parse_lines(line):
                raise at_line(path, number, "these tokens stand above the saved game's header.")


def _read_header(path: Path, game: SavedGame, lines: list[str]) -> None:
    marked = any(map(_MARKER.search, lines))
    header = " ".join(map(_settings_text, lines))
    found = [(name.lower(), unquote(value)) for name, value in _PAIR.findall(header)]
    pairs = dict(found)
    if marked or "version" in pairs:
        check_version(path, pairs, VERSION)
        game.version = int(pairs["version"])
    try:
        if twice := next((name for name, value in found if pairs[name] != value), None):
            raise OnesuitError(f"the setting {twice} is given twice.")
        game.setup = from_pairs(Setup(), pairs)
        if "refused" in pairs:  # Version 2 kept the latest key here, if it was refused.
            game.tokens = [parse_token(pairs["refused"])]
            pairs["waiting"] = "1"
        game.extras = {name: pairs[name] for name in _EXTRAS if name in pairs}
        for name in {"revision", "waiting"} & set(pairs):
            require_range(name, read_setting(pairs, name, int), 0, 10**18)
    except OnesuitError as error:
        raise FileError(f"{path}, in its header: {error}") from None
