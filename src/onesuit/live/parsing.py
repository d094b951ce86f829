"""Reading a saved game, however it was saved again: a transcript below a header of comments.

# onesuit game version=4 keys=10
# seats=2 suits=1 reshuffle=discards cut=0 deal=round-robin ... shortfall=unknown ...
# seat=1 rounds=20 agent=grade opponents=basic
# revision=10
2 T 9 3 T 4 T s s T
"""

import contextlib
import re
from dataclasses import dataclass, field, fields
from pathlib import Path
from urllib.parse import unquote

from onesuit.blackjack.rules import Rules
from onesuit.errors import FileError, InvalidTokenError, OnesuitError, require_range, warn
from onesuit.files.settings import check_version, from_pairs, read_setting
from onesuit.files.sheets import at_line
from onesuit.live.game.setup import Setup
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
# What the header holds besides the set-up.
_EXTRAS = {"version", "keys", "waiting", "cursor", "advised", "keeps-rules", "revision"}
_EXTRAS |= {"requests", "history"}
_NAMES = {part.name.replace("_", "-") for part in fields(Setup)} | _RULE_NAMES | _EXTRAS
_NAMES |= {"refused", "guessed"}  # Of earlier versions.


@dataclass
class ParsedGame:
    """What a file says, as its own version has it."""

    setup: Setup | None  # None for a bare transcript.
    tokens: list[Token]
    lines: list[int]  # Each token's.
    header: dict[str, str] = field(default_factory=dict)
    notes: tuple[str, ...] = ()  # Comments that a person added.

    @property
    def entered(self) -> int:
        """How many of its keys were in when it was saved."""
        return max(0, len(self.tokens) - int(self.header.get("waiting", 0)))

    @property
    def settings(self) -> dict[str, str]:
        """The set-up as the header spells it."""
        return {name: value for name, value in self.header.items() if name not in _EXTRAS}


def is_saved_game(text: str) -> bool:
    return _header_start(text.splitlines()) is not None


def parse_game(path: Path, text: str) -> ParsedGame:
    """Read a saved game of any version, or a bare transcript."""
    if not text.strip():
        raise FileError(f"{path} is empty.")
    cut_short = FileError(f"{path} is cut short: it ends in its header, and its keys are missing.")
    if _FIRST_WORDS.startswith(text.strip()):
        raise cut_short
    lines = text.splitlines()
    if (start := _header_start(lines)) is None:
        _warn_of_unread_rules(path, lines)
        return ParsedGame(None, *_tokens_in(path, lines, 0))
    below = range(start + 1, len(lines))
    end = next((at for at in below if lines[at].partition("#")[0].strip(_FILLER)), len(lines))
    _check_only_titles(path, lines[:start])
    in_header = _header_lines(lines[:end])
    setup, header, refused = _read_header(path, [lines[at] for at in sorted(in_header)])
    tokens, numbers = _tokens_in(path, lines, end)
    if not tokens and _had_keys(header, text):
        raise cut_short
    notes = [
        _COMMENT.sub("", line, 1).partition("#")[2] if at in in_header else line.lstrip('"# \t')
        for at, line in enumerate(lines[:end])
    ]
    notes += [line.partition("#")[2] for line in lines[end:]]
    written = tuple(note.strip() for note in notes if note.strip(_FILLER))
    return ParsedGame(setup, tokens + refused, numbers + [end] * len(refused), header, written)


def as_comment(note: str) -> str:
    """Write a note so that even one such as "seat=2" is never read as part of the header."""
    return f"# note: {note}" if _settings_in(f"# {note}") else f"# {note}"


def _tokens_in(path: Path, lines: list[str], start: int) -> tuple[list[Token], list[int]]:
    """Read the tokens from that line on, and the number of each one's line."""
    try:
        numbered = parse_lines("\n".join(lines[start:]), start + 1)
    except InvalidTokenError as error:
        if error._line:
            raise at_line(path, error._line, error) from None
        raise FileError(f"{path}: {error}") from None
    return [token for _, token in numbered], [line for line, _ in numbered]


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
            warn(
                f"{path}, line {number}: a comment names rules, but the file has no saved game's "
                "header. Its rules come from the options."
            )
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


def _read_header(path: Path, lines: list[str]) -> tuple[Setup, dict[str, str], list[Token]]:
    """Read the set-up, all the header's pairs, and any refused key, which version 2 put there."""
    text = " ".join(map(_settings_text, lines))
    found = [(name.lower(), unquote(value)) for name, value in _PAIR.findall(text)]
    pairs = dict(found)
    if not any(map(_MARKER.search, lines)):  # Its first line is lost.
        pairs.setdefault("version", str(VERSION) if "shuffle-when" in pairs else "3")
    check_version(path, pairs, VERSION)
    try:
        if twice := next((name for name, value in found if pairs[name] != value), None):
            raise OnesuitError(f"the setting {twice} is given twice.")
        lists_known = int(pairs["version"]) < 4  # Later, a habit that is not stated says so.
        setup = from_pairs(Setup(), pairs) if lists_known else Setup.from_settings(pairs)
        refused = [parse_token(pairs["refused"])] if "refused" in pairs else []
        if refused:
            pairs["waiting"] = "1"
        for name in {"revision", "waiting"} & set(pairs):
            require_range(name, read_setting(pairs, name, int), 0, 10**18)
    except OnesuitError as error:
        raise FileError(f"{path}, in its header: {error}") from None
    return setup, pairs, refused
