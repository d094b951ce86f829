"""A saved game: a transcript whose opening comments carry the rules.

# onesuit game version=2
# seats=2 suits=1 reshuffle=discards cut=0 deal=round-robin hit-soft-17=no dealer-first=no ...
# seat=1 rounds=20 agent=grade opponents=basic
# revision=10
2 T 9 3 T 4 T s s T
"""

import contextlib
import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote, unquote

from onesuit.errors import FileError, InvalidTokenError, OnesuitError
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
_HEADER_START = re.compile(r"[\s\"]*#[\s,;]*(onesuit|[\w-]+\s*=)", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class Setup:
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
    return "\n".join([*comments, *rounds, *(f"# {note}" for note in game.notes)]) + "\n"


def is_saved_game(text: str) -> bool:
    return _MARKER.search(text) is not None


def parse_game(path: Path, text: str) -> SavedGame:
    lines = text.splitlines()
    start = next((at for at, line in enumerate(lines) if is_saved_game(line)), None)
    game, end = SavedGame(None), 0
    if start is not None:
        end = start
        while end < len(lines) and (
            _HEADER_START.match(lines[end]) or not lines[end].strip(" \t,;")
        ):
            end += 1
        _check_only_titles(path, lines[:start])
        _read_header(path, game, " ".join(lines[start : max(end, start + 1)]))
    try:
        numbered = parse_lines("\n".join(lines[end:]), end + 1)
    except InvalidTokenError as error:
        raise (
            at_line(path, error._line, error) if error._line else FileError(f"{path}: {error}")
        ) from None
    game.lines, game.tokens = [line for line, _ in numbered], [token for _, token in numbered]
    notes = [line.lstrip("# ") for line in lines[: start or 0]]
    notes += [line.partition("#")[2] for line in lines[end:]]
    game.notes = [note.strip() for note in notes if note.strip(" \t,;")]
    return game


def load_game(path: Path, rules: Rules) -> tuple[Setup | None, Log]:
    """A saved game, or else a bare transcript under `rules`. Every token must be possible."""
    game = parse_game(path, read_text(path, MAX_BYTES))
    log = Log(game.setup.rules if game.setup else rules)
    if refusal := log.take_while_possible(game.tokens):
        at = refusal._index
        raise at_line(path, game.lines[at], f"{game.tokens[at].text} is refused. {refusal}")
    return game.setup, log


def _check_only_titles(path: Path, lines: list[str]) -> None:
    for number, line in enumerate(lines, 1):
        with contextlib.suppress(InvalidTokenError):
            if parse_lines(line):
                raise at_line(path, number, "these tokens stand above the saved game's header.")


def _read_header(path: Path, game: SavedGame, header: str) -> None:
    found = [(name.lower(), unquote(value)) for name, value in _PAIR.findall(header)]
    pairs = dict(found)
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
