"""The transcript's notation: from text to tokens."""

import re
from collections.abc import Iterable, Sequence
from enum import Enum
from itertools import permutations
from typing import NamedTuple

from onesuit.blackjack.cards import ACE, TEN, UNKNOWN_CARD
from onesuit.blackjack.deal import MAX_SEATS
from onesuit.blackjack.round import DOUBLE, HIT, STAND
from onesuit.blackjack.rules import OPTIONS
from onesuit.errors import InvalidTokenError
from onesuit.files.settings import spelled_setting

MAX_TOKENS = 50_000
MAX_CHARACTERS = 1_000_000


class Kind(Enum):
    """What a token is. A message calls it by this value, unless it is a card or an action."""

    CARD = "a card"
    ACTION = "an action"
    SHUFFLE = "Shuffle"
    NEXT = "Next"
    BURN = "Burn"
    GATHER = "(cards gathered)"
    REFILL = "(answer on a shuffle)"
    OUT = "(a seat sits out)"
    IN = "(a seat is back)"
    ONLY = "(whose cards are keyed)"
    SCORE = "(a score)"
    SWAP = "(a change of seats)"
    ROUND = "(a round's number)"
    LOST = "(count lost)"
    RULE = "(a rule)"


PLAYS = (Kind.CARD, Kind.ACTION)  # The kinds that belong to a hand.
ON_THE_KEYPAD = (*PLAYS, Kind.SHUFFLE, Kind.NEXT)


class Token(NamedTuple):
    """One event. `text` is its standard spelling, which parses to the same token."""

    text: str
    kind: Kind
    number: int = 0  # A card, an action, a seat or a round.
    value: int | str = 0  # A score, a rule's setting, a second seat, or which cards are meant.

    @property
    def rule(self) -> str:
        """The field of `Rules` that it sets, if it sets one."""
        return self.text.partition("=")[0].replace("-", "_") if self.kind == Kind.RULE else ""


STAND_KEY = Token("s", Kind.ACTION, STAND)
HIT_KEY = Token("h", Kind.ACTION, HIT)
DOUBLE_KEY = Token("d", Kind.ACTION, DOUBLE)
NEXT_KEY = Token("next", Kind.NEXT)
MISSED = Token("?", Kind.CARD, UNKNOWN_CARD)
BLANK = Token("_", Kind.CARD, UNKNOWN_CARD)  # A card of the deal that is still to be keyed.
MIX = Token("mix", Kind.SHUFFLE)  # A shuffle that takes no card off the table, even if it must.
# What a dealer can make a new pile of. Those that a round can come to later are last.
REFILLS = ("new-deck", "discards", "face-up", "finished", "busts")

_FACES = {"A": ACE, **{str(n): n for n in range(2, TEN)}, **dict.fromkeys("TJQK", TEN)}
_RULES = {name.replace("_", "-"): option.values for name, option in OPTIONS.items()}
_RULE_SETTINGS = {
    name: {spelled_setting(value): value for value in values}
    for name, values in _RULES.items()
    if not isinstance(values, range)
}
_PLAIN = [
    *(Token(face, Kind.CARD, card) for face, card in _FACES.items()),
    MISSED,
    BLANK,
    *(Token(f"swap={a}-{b}", Kind.SWAP, a, b) for a, b in permutations(range(1, MAX_SEATS + 1), 2)),
    *(Token(f"score{seat}=?", Kind.SCORE, seat, "?") for seat in range(1, MAX_SEATS + 1)),
    STAND_KEY,
    HIT_KEY,
    DOUBLE_KEY,
    *(Token(f"burn={face}", Kind.BURN, card) for face, card in _FACES.items()),
    Token("burn", Kind.BURN, UNKNOWN_CARD),
    Token("shuffle", Kind.SHUFFLE),
    MIX,
    *(Token(f"refill={cards}", Kind.REFILL, value=cards) for cards in REFILLS),
    NEXT_KEY,
    Token("lost", Kind.LOST),
    Token("only=all", Kind.ONLY),
    *(Token(f"gather={whose}", Kind.GATHER, value=whose) for whose in ("dealer", "all")),
    *(
        Token(f"{name}={word}", Kind.RULE, value=value)
        for name, settings in _RULE_SETTINGS.items()
        for word, value in settings.items()
    ),
]
_ALIASES = {
    "10": "t", "ten": "t", "jack": "j", "queen": "q", "king": "k", "ace": "a",
    "stand": "s", "hit": "h", "double": "d", "burn=10": "burn=t", "burn=?": "burn",
}  # fmt: skip
_BY_SPELLING = {token.text.lower(): token for token in _PLAIN}
_BY_SPELLING |= {alias: _BY_SPELLING[text] for alias, text in _ALIASES.items()}
_NUMBERED = {k.name.lower(): k for k in (Kind.OUT, Kind.IN, Kind.ONLY, Kind.ROUND, Kind.GATHER)}

_TAKES_A_NUMBER = "|".join([*_NUMBERED, *(name for name in _RULES if name not in _RULE_SETTINGS)])
_SETTING = re.compile(rf"({_TAKES_A_NUMBER}|score([0-9]))=([+-]?[0-9]{{1,6}})")
# A spreadsheet may add semicolons and quotes. Suits mean nothing, whether as text or as emoji.
_WORD = re.compile(r"[^\s,;\"♠-♧\ufe0e\ufe0f]+")


def parse_token(word: str) -> Token:
    spelling = word.lower().replace("−", "-")
    if spelling in _BY_SPELLING:
        return _BY_SPELLING[spelling]
    if not (match := _SETTING.fullmatch(spelling)):
        raise InvalidTokenError(_not_a_token(word))
    name = match[1]
    seat = match[2]
    number = int(match[3])
    text = f"{name}={number}"
    if seat:
        return Token(text, Kind.SCORE, int(seat), number)
    if name in _NUMBERED:
        return Token(text, _NUMBERED[name], number)
    return Token(text, Kind.RULE, value=number)


def parse_lines(text: str, first_line: int = 1) -> list[tuple[int, Token]]:
    """Read a transcript into tokens, each with the number of its line."""
    if len(text) > MAX_CHARACTERS:
        raise InvalidTokenError(f"A transcript may have at most {MAX_CHARACTERS:,} characters.")
    lines = text.removeprefix("\ufeff").splitlines()
    tokens = []
    for number, line in enumerate(lines, first_line):
        words = _WORD.findall(line.partition("#")[0])
        try:
            tokens += [(number, parse_token(word)) for word in words]
        except InvalidTokenError as error:
            error._line = number
            raise
        check_length(len(tokens))
    return tokens


def parse(text: str) -> list[Token]:
    return [token for _, token in parse_lines(text)]


def spelled(tokens: Iterable[Token]) -> str:
    """Write tokens as a transcript, which `parse` reads back."""
    return " ".join([token.text for token in tokens])


def common_length(first: Sequence[Token], second: Sequence[Token]) -> int:
    """Count the tokens with which both begin alike."""
    shorter = min(len(first), len(second))
    if tuple(first[:shorter]) == tuple(second[:shorter]):  # The usual case, and much quicker.
        return shorter
    return next(at for at in range(shorter) if first[at] != second[at])


def check_length(tokens: int) -> None:
    if tokens > MAX_TOKENS:
        raise InvalidTokenError(f"A transcript may have at most {MAX_TOKENS:,} tokens.")


def _not_a_token(word: str) -> str:
    shown = repr(word if len(word) <= 20 else word[:20] + "…")
    if ways := _RULE_SETTINGS.get(word.lower().partition("=")[0]):
        return f"{shown} is not a setting. After the = comes {' or '.join(ways)}."
    if word.lower().startswith("refill"):
        return f"{shown} does not say with what. After refill= comes {' or '.join(REFILLS)}."
    if word.lower().startswith("gather"):
        return f"{shown} does not say whose cards. Write gather=3, gather=dealer or gather=all."
    if word in ("1", "11"):
        return f"{shown} is not a card. Write an ace as A and a ten as T or 10."
    return (
        f"{shown} is not a card or an action. Use A, 2-9, T, J, Q, K, ? (a missed card), "
        "s (stand), d (double), shuffle or next, with spaces between them."
    )
