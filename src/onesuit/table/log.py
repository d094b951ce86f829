"""A game as a list of tokens. Undo, editing and resuming are all a replay of that list."""

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from copy import copy
from itertools import pairwise
from typing import NamedTuple

from onesuit.errors import TranscriptError
from onesuit.game.rules import Rules
from onesuit.table.state import State
from onesuit.table.tokens import Token, check_length


class Spot(NamedTuple):
    """Where a token fell."""

    round: int  # From 1.
    owner: int  # Whose card was due: a seat, from 0, or `DEALER`.
    phase: int
    slot: int  # How many cards that hand held.


class Log:
    """Tokens that were accepted. A replay starts at a round's beginning, not the game's."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules  # Those that the game began with.
        self.tokens: list[Token] = []
        self.spots: list[Spot] = []  # Each token's.
        self.round_starts = [0]
        self.state = State.start(rules)
        self._checkpoints = [self.state]  # The state at each of `round_starts`.
        self._log_chances = [0.0]  # Of the cards before each token, and of all of them.

    @property
    def log_chance(self) -> float:
        """The logarithm of the chance that the rules give to the cards so far."""
        return self._log_chances[-1]

    def copy(self) -> "Log":
        """The states are shared, as none is changed once it is stored."""
        twin = copy(self)
        vars(twin).update({name: v[:] for name, v in vars(self).items() if isinstance(v, list)})
        return twin

    def extend(self, tokens: Sequence[Token]) -> None:
        """Take all the tokens, or none."""
        length = len(self.tokens)
        if refusal := self.take_while_possible(tokens):
            self.cut(length)
            raise refusal

    def take_while_possible(
        self, tokens: Sequence[Token], budget: float = math.inf
    ) -> TranscriptError | None:
        """Take tokens up to the first that is refused, and return that refusal.

        It also stops once their `State.work` comes to more than `budget`.
        """
        check_length(len(self.tokens) + len(tokens))
        state = self.state.copy()
        for token in tokens:
            if (budget := budget - state.work) < 0:
                break
            last, due = state.last, state.due
            spot = Spot(state.rounds_played + 1, due, state.round.phase, len(state.hands[due]))
            try:
                chance = state.apply(token)
            except TranscriptError as refusal:
                refusal._index = len(self.tokens)
                self.state = self.state_before(len(self.tokens))
                return refusal
            self.tokens.append(token)
            self.spots.append(spot)
            self._log_chances.append(self.log_chance + math.log(chance))
            if state.last is not last:
                self.round_starts.append(len(self.tokens))
                self._checkpoints.append(state.copy())
        self.state = state
        return None

    def cut(self, length: int) -> None:
        """Keep only the first `length` tokens."""
        if length < len(self.tokens):
            self.state = self.state_before(length)
            kept = bisect_right(self.round_starts, length)
            del self.tokens[length:], self.round_starts[kept:], self._checkpoints[kept:]
            del self.spots[length:], self._log_chances[length + 1 :]

    def state_before(self, index: int) -> State:
        at = bisect_right(self.round_starts, index) - 1
        state = self._checkpoints[at].copy()
        for token in self.tokens[self.round_starts[at] : index]:
            state.apply(token)
        return state

    def steps(self, start: int = 0) -> Iterator[tuple[int, State, Token]]:
        """Each token from `start`, with its index and the state before it, which then changes."""
        state = self.state_before(start)
        for index in range(start, len(self.tokens)):
            yield index, state, self.tokens[index]
            state.apply(self.tokens[index])

    def lines(self) -> list[str]:
        """The transcript, a round to a line."""
        texts = [token.text for token in self.tokens]
        bounds = pairwise([*self.round_starts, len(texts)])
        return [" ".join(texts[start:end]) for start, end in bounds if end > start]
