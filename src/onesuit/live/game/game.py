"""A game at the table as one immutable value. All else about it is worked out from this."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from onesuit.blackjack.round import CHOICE, DEALING
from onesuit.blackjack.rules import HABITS, MAX_ROUNDS, Rules
from onesuit.errors import OnesuitError
from onesuit.live.game import guess
from onesuit.live.game.setup import Setup, without_guess
from onesuit.transcript.log import Log, Slot
from onesuit.transcript.state import State
from onesuit.transcript.tokens import ON_THE_KEYPAD, Kind, Token, check_length
from onesuit.transcript.wording import token_in_words


@dataclass(frozen=True)
class Game:
    """The user's keys and statements. The first key that makes no sense waits, with all after it.

    A statement is part of `setup` if it holds from the first card, and is otherwise a key.
    """

    setup: Setup
    keys: tuple[Token, ...] = ()
    cursor: Slot | None = None  # The next place to fill, while a deal is keyed seat by seat.
    # These two shape only which questions are asked.
    advised: tuple[Slot, ...] = ()  # Where the table lately told me to hit.
    keeps_rules: bool = False  # The user has declined other rules.
    # The latest replay under each set of rules. Later games share it, and it only saves work.
    _cache: dict[Rules, Log] = field(default_factory=dict, compare=False, repr=False)

    @cached_property
    def replays(self) -> list[Log]:
        """The keys under each dealer that the statements allow, as far as that dealer can go."""
        logs = []
        for rules in guess.possible_rules(self.setup.rules, self.setup.known):
            self._cache[rules] = (self._cache.get(rules) or Log(rules)).following(self.keys)
            logs.append(self._cache[rules])
        return logs

    @cached_property
    def dealers(self) -> list[guess.LikelyDealer]:
        """The dealers who allow all the keys that are in, likeliest first."""
        length = guess.believed_length(self.replays)
        length = self._length_in_play(guess.weighed(self.replays, length)[0].log, length)
        return [
            guess.LikelyDealer(log.up_to(length), probability)
            for log, probability in guess.weighed(self.replays, length)
        ]

    @property
    def log(self) -> Log:
        """The keys that are in, under the likeliest dealer."""
        return self.dealers[0].log

    @property
    def state(self) -> State:
        return self.log.state

    @property
    def waiting(self) -> tuple[Token, ...]:
        return self.keys[len(self.log.tokens) :]

    @property
    def is_over(self) -> bool:
        return self.state.is_over(self.setup.rounds)

    @property
    def is_my_turn(self) -> bool:
        """Whether my seat must act now, with no key waiting and no place of the deal empty."""
        is_due = self.state.round.phase == CHOICE and self.state.due + 1 == self.setup.seat
        return is_due and not self.waiting and self.cursor is None

    @property
    def known(self) -> tuple[str, ...]:
        """The habits that the user has stated, from the start or from some round on."""
        stated = {token.rule for token in self.log.tokens if token.kind == Kind.RULE}
        return tuple(name for name in HABITS if name in stated or name in self.setup.known)

    @property
    def in_force(self) -> Setup:
        """The set-up, with what the user has stated about the next deal."""
        known = self.known
        rules = without_guess(self.state.next_rules, known)
        return replace(self.setup, rules=rules, known=known)

    def seat_before(self, index: int) -> int:
        """Where I sat before that key. `setup` has the seat in which I sit now."""
        seat = self.setup.seat
        for token in reversed(self.log.tokens[index:]):
            if token.kind == Kind.SWAP and seat in (token.number, token.value):
                seat = token.number + int(token.value) - seat
        return seat

    def meaning_of(self, index: int) -> str:
        """Put that key as a clause, if it is a statement or a burn. Other keys say nothing."""
        if self.keys[index].kind in ON_THE_KEYPAD:
            return ""
        state = self.log.state_before(min(index, len(self.log.tokens)))
        return token_in_words(self.keys[index], state.next_deal)

    def edited(self, index: int, remove: int, insert: Sequence[Token] = ()) -> "Game":
        """At `index`, take out `remove` keys and put in `insert`."""
        if not 0 <= index <= index + remove <= len(self.keys):
            raise OnesuitError("There is no such place in the game.")
        check_length(len(self.keys) - remove + len(insert))
        return replace(self, keys=(*self.keys[:index], *insert, *self.keys[index + remove :]))

    def appended(self, *keys: Token) -> "Game":
        return self.edited(len(self.keys), 0, keys)

    def with_enough_rounds(self) -> "Game":
        """Return the game with as many rounds as its keys take."""
        endless = replace(self.with_setup(rounds=MAX_ROUNDS), cursor=None)
        return self.with_setup(rounds=max(rounds_begun(endless.log), self.setup.rounds))

    def with_setup(self, **changes: Any) -> "Game":
        """Change the set-up, as if it had been so from the first card."""
        return replace(self, setup=replace(self.setup, **changes))

    def _length_in_play(self, log: Log, length: int) -> int:
        """Count the keys before any card past the last round, or past an unfinished deal."""
        if self.cursor is None and log.state.rounds_played < self.setup.rounds:
            return length
        for at, spot in enumerate(log.spots[:length]):
            past_the_end = spot.round > self.setup.rounds
            in_open_round = self.cursor is not None and spot.round == self.cursor.round
            past_the_deal = in_open_round and spot.phase != DEALING
            if log.tokens[at].kind == Kind.CARD and (past_the_end or past_the_deal):
                return at
        return length


def rounds_begun(log: Log) -> int:
    """The number of the last round that has a card, as far as a game can be that long."""
    cards = (at for at in reversed(range(len(log.tokens))) if log.tokens[at].kind == Kind.CARD)
    return min(next((log.spots[at].round for at in cards), 0), MAX_ROUNDS)
