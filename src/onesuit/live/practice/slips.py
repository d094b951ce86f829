"""What a student keyed in a rehearsal, held against what the dealer did."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from onesuit.blackjack.cards import card_name
from onesuit.live.game.alignment import aligned
from onesuit.transcript.log import Log
from onesuit.transcript.tokens import (
    HIT_KEY,
    ON_THE_KEYPAD,
    Kind,
    Token,
    common_length,
    parse,
    parse_token,
)
from onesuit.transcript.wording import key_name, key_names, who


class Slip(NamedTuple):
    at: int  # Its place in the script.
    kind: Literal["wrong", "left out", "extra"]
    keyed: str


def called_out(log: Log, waiting: Sequence[Token] = ()) -> dict[int, Token]:
    """The keys that a dealer calls for, by their index, with every ten alike.

    The shuffle of an empty pile may be keyed or not.
    """
    keys = {}
    for at, token in enumerate([*log.tokens, *waiting]):
        is_optional = token.kind == Kind.SHUFFLE and at < len(log.spots) and log.spots[at].ran_out
        if token.kind == Kind.CARD and token.text in "JQK":
            keys[at] = parse_token(card_name(token.number))
        elif token.kind in ON_THE_KEYPAD and token != HIT_KEY and not is_optional:
            keys[at] = token
    return keys


class Marker:
    """Finds a student's slips, in keys as `called_out` gives them."""

    def __init__(self, script: Log) -> None:
        self._script = script
        wanted = called_out(script)
        self._places = [*wanted, len(script.tokens)]
        self._wanted = list(wanted.values())

    def reach(self, keys: int) -> int:
        """Count the script's tokens that this many keys answer. Some need no key."""
        return self._places[min(keys, len(self._wanted))]

    def slips_in(self, keyed: list[Token], reach: int | None = None) -> tuple[list[Slip], int]:
        """The likeliest slips that turn the script's start into `keyed`, and how far that reaches.

        Without a known `reach`, the last key may be a wrong one or follow one that was left out.
        """
        meant = self._wanted if reach is None else self._wanted[: self._places.index(reach)]
        at = common_length(keyed, meant)
        slips = []
        for was, should_be in aligned(keyed, meant, to_the_end=reach is not None):
            if was is None:
                slips.append(Slip(self._places[at], "left out", ""))
            elif should_be is None:
                slips.append(Slip(self._places[at], "extra", keyed[was].text))
            elif keyed[was] != meant[should_be]:
                slips.append(Slip(self._places[at], "wrong", keyed[was].text))
            if should_be is not None:
                at += 1
        return slips, self._places[at]

    def mended(self, before: list[Token], after: list[Token], was_undone: bool) -> list[Slip]:
        """The slips in `before` that `after` lacks. Unless keys were undone, both reach as far."""
        left, reach = self.slips_in(after)
        found, _ = self.slips_in(before, None if was_undone else reach)
        return [slip for slip in found if slip not in left]

    def rows(self, slips: list[Slip]) -> Iterator[tuple[Slip, str, str, str]]:
        """Each slip with its round, whose key it was and what it was. Two swapped cards are one."""
        tokens = self._script.tokens
        spots = self._script.spots
        told = set()
        for slip in slips:
            if slip in told:
                continue
            at = min(slip.at - 1 if slip.kind == "extra" and slip.at else slip.at, len(tokens) - 1)
            wanted = key_name(tokens[at])
            keyed = key_names(parse(slip.keyed))
            if partner := next((other for other in slips if self._swapped(slip, other)), None):
                told.add(partner)
                whose = self._whose([at, partner.at], "and")
                words = f"swapped {wanted} and {keyed}"
            elif slip.kind == "wrong":
                whose = self._whose([at])
                words = f"keyed {keyed} for {wanted}"
            elif slip.kind == "left out":
                whose = self._whose(self._run_at(at))
                words = f"left out {wanted}"
            else:
                whose = self._whose(self._run_at(at) if keyed == wanted else [at])
                words = f"an extra {keyed}"
            yield slip, str(spots[at].round), whose, words

    def _swapped(self, slip: Slip, other: Slip) -> bool:
        tokens = self._script.tokens
        spots = self._script.spots
        if not (slip.kind == other.kind == "wrong" and slip.at < other.at):
            return False
        crossed = (slip.keyed, other.keyed) == (tokens[other.at].text, tokens[slip.at].text)
        are_near = other.at == slip.at + 1 or spots[slip.at].round == spots[other.at].round
        return crossed and are_near

    def _run_at(self, at: int) -> list[int]:
        """The places of the equal keys around this one. A slip could be at any of them."""
        tokens = self._script.tokens
        first = last = at
        while first > 0 and tokens[first - 1] == tokens[at]:
            first -= 1
        while last + 1 < len(tokens) and tokens[last + 1] == tokens[at]:
            last += 1
        return list(range(first, last + 1))

    def _whose(self, places: list[int], joined: str = "or") -> str:
        first, *others = dict.fromkeys(who(self._script.spots[at].owner) for at in places)
        if first != "dealer":
            others = [name.removeprefix("seat ") for name in others]
        return f" {joined} ".join([first, *others])
