"""A saved game: a transcript whose opening comments carry the rules.

# onesuit game version=4 keys=10
# seats=2 suits=1 reshuffle=discards cut=0 deal=round-robin ... shortfall=unknown ...
# seat=1 rounds=20 agent=grade opponents=basic
# revision=10
2 T 9 3 T 4 T s s T
"""

import contextlib
import re
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from urllib.parse import quote, unquote

from onesuit.blackjack.rules import (
    HABITS,
    Rules,
)
from onesuit.errors import FileError, InvalidTokenError, OnesuitError, require_range, warn
from onesuit.files.settings import (
    as_pairs,
    check_version,
    from_pairs,
    pairs_of,
    read_setting,
)
from onesuit.files.sheets import at_line
from onesuit.live.game.setup import UNKNOWN, Setup
from onesuit.transcript.tokens import MAX_CHARACTERS, Token, parse_lines, parse_token

VERSION = 4
MAX_BYTES = MAX_CHARACTERS

_FIRST_WORDS = "# onesuit game version"
_MARKER = re.compile(r"#[\s,;]*onesuit[\s,;]+game[\s,;]+version\s*=", re.IGNORECASE)
_PAIR = re.compile(r"(?<![\w-])([\w-]+)\s*=\s*([^\s,;\"=]+)")
_COMMENT = re.compile(r"[\s\"]*#[#\s,;]*")
_FILLER = ' \t,;"'  # What a spreadsheet leaves around a line.
_FEWEST_SETTINGS = 4  # On a line that marks a saved game whose first line is lost.


_RULE_NAMES = {rule.name.replace("_", "-") for rule in fields(Rules)}
_NAMES = {part.name.replace("_", "-") for part in fields(Setup)} | _RULE_NAMES
# What the live table adds to the header. `game_text` writes and reads them.
_EXTRAS = ("waiting", "cursor", "advised", "keeps-rules", "revision", "requests", "history")
_NAMES |= {"version", "keys", "refused", "guessed", *_EXTRAS}


@dataclass
class ParsedGame:
    setup: Setup | None  # None for a bare transcript.
    tokens: list[Token] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)  # Each token's.
    extras: dict[str, str] = field(default_factory=dict)  # Some of `_EXTRAS`.
    version: int = VERSION
    settings: dict[str, str] = field(default_factory=dict)  # The set-up as its header spells it.
    notes: list[str] = field(default_factory=list)  # Comments that a person added.

    @property
    def entered(self) -> int:
        """How many of its keys were in when it was saved."""
        return max(0, len(self.tokens) - int(self.extras.get("waiting", 0)))


def spelled_setup(setup: Setup) -> dict[str, str]:
    """The header's settings. A guess at the dealer is never among them."""
    parts = (pair.partition("=") for pair in as_pairs(replace(setup, known=())))
    pairs = {name: value for name, _, value in parts}
    pairs |= {name.replace("_", "-"): UNKNOWN for name in HABITS if name not in setup.known}
    return {name: value for name, value in pairs.items() if value}


def game_text(game: ParsedGame, rounds: list[str]) -> str:
    """The text of a file, with its tokens as `rounds` has them: a round to a line."""
    assert game.setup is not None
    settings = spelled_setup(game.setup)
    pairs = [f"{name}={quote(value, safe='/:')}" for name, value in settings.items()]
    extras = [f"{name}={quote(value)}" for name, value in game.extras.items() if value]
    header = [
        [f"onesuit game version={VERSION} keys={len(game.tokens)}"],
        pairs[: len(_RULE_NAMES)],
        pairs[len(_RULE_NAMES) :],
        extras,
    ]
    comments = [f"# {' '.join(words)}" for words in header if words]
    # With no round before it, a note such as "seat=2" would join the header.
    notes = [f"# note: {note}" if _settings_in(f"# {note}") else f"# {note}" for note in game.notes]
    return "\n".join([*comments, *rounds, *notes]) + "\n"


def is_saved_game(text: str) -> bool:
    return _header_start(text.splitlines()) is not None


def parse_game(path: Path, text: str) -> ParsedGame:
    """A saved game as its version has it, or a bare transcript."""
    if not text.strip():
        raise FileError(f"{path} is empty.")
    lines = text.splitlines()
    game = ParsedGame(None)
    had_keys = _FIRST_WORDS.startswith(text.strip())
    end = 0
    if (start := _header_start(lines)) is not None:
        below = range(start + 1, len(lines))
        end = next((at for at in below if lines[at].partition("#")[0].strip(_FILLER)), len(lines))
        _check_only_titles(path, lines[:start])
        header = _header_lines(lines[:end])
        pairs = _read_header(path, game, [lines[at] for at in sorted(header)])
        had_keys = _had_keys(pairs, text)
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
    if had_keys and not numbered:
        raise FileError(f"{path} is cut short: it ends in its header, and its keys are missing.")
    numbered += [(end, token) for token in game.tokens]  # From the header.
    game.lines = [line for line, _ in numbered]
    game.tokens = [token for _, token in numbered]
    notes = game.notes + [line.partition("#")[2] for line in lines[end:]]
    game.notes = [note.strip() for note in notes if note.strip(_FILLER)]
    return game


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


def _had_keys(pairs: dict[str, str], text: str) -> bool:
    """Whether a header shows that keys came after it. Before version 4, none says how many."""
    if "keys" in pairs:
        return pairs["keys"] != "0"
    is_whole = pairs.get("revision") == "0" or ("revision" in pairs and text.endswith("\n"))
    return not is_whole


def _setup_in(pairs: dict[str, str], version: int) -> Setup:
    """From version 4 on, a habit is stated unless it is `UNKNOWN`. Before, `known` listed them."""
    if version < 4:
        return from_pairs(Setup(), pairs)
    usual = pairs_of(as_pairs(Rules()))
    keys = {name: name.replace("_", "-") for name in HABITS}
    known = [name for name in HABITS if pairs.get(keys[name], UNKNOWN).lower() != UNKNOWN]
    unknown = {keys[name]: usual[keys[name]] for name in HABITS if name not in known}
    return replace(from_pairs(Setup(), pairs | unknown), known=tuple(known))


def _read_header(path: Path, game: ParsedGame, lines: list[str]) -> dict[str, str]:
    """Fill in what the header says, and return all its pairs."""
    marked = any(map(_MARKER.search, lines))
    header = " ".join(map(_settings_text, lines))
    found = [(name.lower(), unquote(value)) for name, value in _PAIR.findall(header)]
    pairs = dict(found)
    if marked or "version" in pairs:
        check_version(path, pairs, VERSION)
        game.version = int(pairs["version"])
    elif "shuffle-when" not in pairs:  # Its first line is lost, and it is from before that habit.
        game.version = 3
    try:
        if twice := next((name for name, value in found if pairs[name] != value), None):
            raise OnesuitError(f"the setting {twice} is given twice.")
        game.setup = _setup_in(pairs, game.version)
        others = ("version", "keys", *_EXTRAS)
        game.settings = {name: value for name, value in pairs.items() if name not in others}
        if "refused" in pairs:  # Version 2 kept the latest key here, if it was refused.
            game.tokens = [parse_token(pairs["refused"])]
            pairs["waiting"] = "1"
        game.extras = {name: pairs[name] for name in _EXTRAS if name in pairs}
        for name in {"revision", "waiting"} & set(pairs):
            require_range(name, read_setting(pairs, name, int), 0, 10**18)
    except OnesuitError as error:
        raise FileError(f"{path}, in its header: {error}") from None
    return pairs
