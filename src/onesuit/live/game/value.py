"""A game at the table as one immutable value. All else about it is worked out from this."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from onesuit.blackjack.round import DEALING
from onesuit.blackjack.rules import Rules
from onesuit.errors import OnesuitError
from onesuit.live.storage.saved_game import Setup, rounds_begun
from onesuit.transcript.log import Log, Slot
from onesuit.transcript.state import State
from onesuit.transcript.tokens import Kind, Token, check_length


@dataclass(frozen=True)
class Game:
    """The keys that make sense are its `log`. The first that does not, and all after it, wait."""

    setup: Setup
    keys: tuple[Token, ...] = ()
    cursor: Slot | None = None  # The next place to fill, while a deal is keyed seat by seat.
    advised: tuple[Slot, ...] = ()  # Where the table lately told me to hit.
    keeps_rules: bool = False  # The user has declined other rules.
    # The latest replay under each set of rules. Later games share it, and it only saves work.
    _replays: dict[Rules, Log] = field(default_factory=dict, compare=False, repr=False)

    @cached_property
    def log(self) -> Log:
        log = self.replay(self.setup.rules, self.keys)
        if self.cursor or log.state.rounds_played >= self.setup.rounds:
            for at, spot in enumerate(log.spots):
                past_the_end = spot.round > self.setup.rounds
                past_the_deal = (
                    spot.phase != DEALING and self.cursor and spot.round == self.cursor.round
                )
                if log.tokens[at].kind == Kind.CARD and (past_the_end or past_the_deal):
                    return log.following(self.keys[:at])
        return log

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
    def in_force(self) -> Setup:
        """The set-up, with the rules of the next deal."""
        return replace(self.setup, rules=self.state.next_rules)

    def replay(self, rules: Rules, keys: Sequence[Token], most_work: float = math.inf) -> Log:
        log = (self._replays.get(rules) or Log(rules)).following(keys, most_work)
        self._replays[rules] = log
        return log

    def edited(self, index: int, remove: int, insert: Sequence[Token] = ()) -> "Game":
        """At `index`, take out `remove` keys and put in `insert`."""
        if not 0 <= index <= index + remove <= len(self.keys):
            raise OnesuitError("There is no such place in the game.")
        check_length(len(self.keys) - remove + len(insert))
        return replace(self, keys=(*self.keys[:index], *insert, *self.keys[index + remove :]))

    def appended(self, *keys: Token) -> "Game":
        return self.edited(len(self.keys), 0, keys)

    def long_enough(self) -> "Game":
        """With as many rounds as its keys take."""
        rounds = rounds_begun(self.replay(self.setup.rules, self.keys))
        return self.set_up(rounds=max(rounds, self.setup.rounds))

    def set_up(self, **changes: Any) -> "Game":
        """As if it had been so from the first card."""
        return replace(self, setup=replace(self.setup, **changes))
