"""A saved game: a transcript whose opening comments carry the rules.

# onesuit game version=2
# seats=2 suits=1 reshuffle=discards cut=0 deal=round-robin hit-soft-17=no dealer-first=no ...
# seat=1 rounds=20 agent=grade opponents=basic
# revision=10
2 T 9 3 T 4 T s s T
"""

import contextlib
import re
import warnings
from dataclasses import dataclass, field, fields
from pathlib import Path
from urllib.parse import quote, unquote

from onesuit.errors import FileError, InvalidTokenError, OnesuitError, OnesuitWarning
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
from onesuit.game.rules import CLASS_ROUNDS, Rules, check_rounds, check_seat
from onesuit.table.log import Log
from onesuit.table.tokens import MAX_CHARACTERS, Token, parse_lines, parse_token

VERSION = 2
MAX_BYTES = MAX_CHARACTERS

HABITS = ("reshuffle", "shortfall", "clear_busts")  # The rules that show only during play.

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
_NAMES |= {"version", "revision", "requests", "refused"}


@dataclass
class SavedGame:
    setup: Setup | None  # None for a bare transcript.
    tokens: list[Token] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)  # Each token's.
    revision: int = 0  # It rises with every change.
    requests: list[str] = field(default_factory=list)  # The page's latest, to spot a retry.
    refused: Token | None = None  # The latest key, if it was turned away.
    notes: list[str] = field(default_factory=list)  # Comments that a person added.


def game_text(game: SavedGame, rounds: list[str]) -> str:
    assert game.setup is not None
    parts = (pair.partition("=") for pair in as_pairs(game.setup))
    pairs = [f"{name}={quote(value, safe='/:')}" for name, _, value in parts]
    rules = len(as_pairs(game.setup.rules))
    requests = [f"requests={'.'.join(game.requests)}"] if game.requests else []
    refused = [f"refused={quote(game.refused.text)}"] if game.refused else []
    header = [
        [f"onesuit game version={VERSION}"],
        pairs[:rules],
        pairs[rules:],
        [f"revision={game.revision}", *requests, *refused],
    ]
    comments = [f"# {' '.join(words)}" for words in header]
    # With no round before it, a note such as "seat=2" would join the header.
    notes = [f"# note: {note}" if _settings_in(f"# {note}") else f"# {note}" for note in game.notes]
    return "\n".join([*comments, *rounds, *notes]) + "\n"


def is_saved_game(text: str) -> bool:
    return _header_start(text.splitlines()) is not None


def parse_game(path: Path, text: str) -> SavedGame:
    lines = text.splitlines()
    game, end = SavedGame(None), 0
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
    game.lines, game.tokens = [line for line, _ in numbered], [token for _, token in numbered]
    notes = game.notes + [line.partition("#")[2] for line in lines[end:]]
    game.notes = [note.strip() for note in notes if note.strip(_FILLER)]
    return game


def load_game(path: Path, rules: Rules) -> tuple[Setup | None, Log]:
    """A saved game, or else a bare transcript under `rules`. Every token must be possible."""
    game = parse_game(path, read_text(path, MAX_BYTES))
    log = Log(game.setup.rules if game.setup else rules)
    if refusal := log.take_while_possible(game.tokens):
        at = refusal._index
        raise at_line(path, game.lines[at], f"{game.tokens[at].text} is refused. {refusal}")
    return game.setup, log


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
            warnings.warn(message, OnesuitWarning, stacklevel=3)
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
    try:
        if twice := next((name for name, value in found if pairs[name] != value), None):
            raise OnesuitError(f"the setting {twice} is given twice.")
        game.setup = from_pairs(Setup(), pairs)
        game.revision = read_setting({"revision": "0", **pairs}, "revision", int)
        game.refused = parse_token(pairs["refused"]) if "refused" in pairs else None
    except OnesuitError as error:
        raise FileError(f"{path}, in its header: {error}") from None
    game.requests = pairs["requests"].lower().split(".") if "requests" in pairs else []
