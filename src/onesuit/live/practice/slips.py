"""What a student keyed in a rehearsal, held against what the dealer did."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from onesuit.blackjack.cards import card_name
from onesuit.live.game.alignment import Pair, aligned
from onesuit.transcript.log import Log
from onesuit.transcript.tokens import HIT_KEY, Kind, Token, common_length, parse, parse_token
from onesuit.transcript.wording import key_name, key_names, who

_CALLED_OUT = (Kind.CARD, Kind.ACTION, Kind.SHUFFLE, Kind.NEXT)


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
        elif token.kind in _CALLED_OUT and token != HIT_KEY and not is_optional:
            keys[at] = token
    return keys


class Marker:
    """It finds the slips in keys that `called_out` gives."""

    def __init__(self, script: Log) -> None:
        self._script = script
        wanted = called_out(script)
        self._places = [*wanted, len(script.tokens)]
        self._wanted = list(wanted.values())

    def slips_in(self, keyed: list[Token]) -> tuple[list[Slip], int]:
        """The likeliest slips that turn the script's start into `keyed`, and how far that is."""
        pairs = aligned(keyed, self._wanted, to_the_end=False)
        start = common_length(keyed, self._wanted)
        reach = start + sum(meant is not None for _, meant in pairs)
        return list(self._slips(keyed, self._wanted, pairs, start)), self._places[reach]

    def mended(self, before: list[Token], after: list[Token]) -> list[Slip]:
        """The slips that a correction put right: what it changed, if it brought the keys closer."""
        found, _ = self.slips_in(before)
        left, _ = self.slips_in(after)
        start = common_length(before, after)
        # Only the script can tell what the last keys were.
        if start == len(after) or start == len(before) - 1:
            return [slip for slip in found if slip not in left]
        if len(left) > len(found):
            return []
        _, place = self.slips_in(after[:start])
        changed = self._slips(before, after, aligned(before, after), self._places.index(place))
        return [slip for slip in changed if self._is_true(slip, left)]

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
                places = self._run_at(at) if keyed == wanted else [at]
                whose = self._whose(places)
                words = f"an extra {keyed}"
            yield slip, str(spots[at].round), whose, words

    def _slips(
        self, keyed: list[Token], meant: list[Token], pairs: list[Pair], at: int
    ) -> Iterator[Slip]:
        for was, should_be in pairs:
            place = self._places[min(at, len(self._wanted))]
            if was is None:
                yield Slip(place, "left out", "")
            elif should_be is None:
                yield Slip(place, "extra", keyed[was].text)
            elif keyed[was] != meant[should_be]:
                yield Slip(place, "wrong", keyed[was].text)
            if should_be is not None:
                at += 1

    def _is_true(self, slip: Slip, left: list[Slip]) -> bool:
        """A correction that is itself a slip puts nothing right."""
        is_in_script = slip.at < len(self._script.tokens) or slip.kind == "extra"
        return is_in_script and all(other.at != slip.at for other in left)

    def _swapped(self, slip: Slip, other: Slip) -> bool:
        tokens = self._script.tokens
        spots = self._script.spots
        if not (slip.kind == other.kind == "wrong" and slip.at < other.at):
            return False
        crossed = (slip.keyed, other.keyed) == (tokens[other.at].text, tokens[slip.at].text)
        return crossed and (
            other.at == slip.at + 1 or spots[slip.at].round == spots[other.at].round
        )

    def _run_at(self, at: int) -> list[int]:
        """The keys cannot tell which of several alike in a row it was."""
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
