"""A game as a list of tokens. Undo, editing and resuming are all a replay of that list."""

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from copy import copy
from itertools import pairwise
from typing import NamedTuple

from onesuit.blackjack.rules import Rules
from onesuit.errors import TranscriptError
from onesuit.transcript.state import State
from onesuit.transcript.tokens import Token, check_length, common_length, spelled


class Slot(NamedTuple):
    """A card's place on the felt."""

    round: int
    owner: int
    slot: int


class Spot(NamedTuple):
    """Where a token fell."""

    round: int  # From 1.
    owner: int  # Whose card was due: a seat, from 0, or `DEALER`.
    phase: int
    slot: int  # How many cards that hand held.
    ran_out: bool  # The pile was empty, or has just been refilled.

    @property
    def hand(self) -> tuple[int, int]:
        return self.round, self.owner

    @property
    def place(self) -> Slot:
        return Slot(self.round, self.owner, self.slot)


class Log:
    """The tokens that were accepted, with the state at each round's start to replay from."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules  # Those that the game began with.
        self.tokens: list[Token] = []
        self.spots: list[Spot] = []  # Each token's.
        self.round_starts = [0]
        self.state = State.start(rules)
        self.refused: tuple[Token, TranscriptError] | None = None  # Set by `following`.
        self._checkpoints = [self.state]  # The state at each of `round_starts`.
        self.log_chances = [0.0]  # Of the cards before each token, and of all of them.

    @property
    def log_chance(self) -> float:
        """The logarithm of the chance that the rules give to the cards so far."""
        return self.log_chances[-1]

    def copy(self) -> "Log":
        """Make a log that can go on by itself. It shares the states, as none is ever changed."""
        twin = copy(self)
        vars(twin).update({name: v[:] for name, v in vars(self).items() if isinstance(v, list)})
        return twin

    def following(self, tokens: Sequence[Token]) -> "Log":
        """Return a log of as many of these tokens as are possible, reusing this one's work."""
        same = common_length(self.tokens, tokens)
        onward = list(tokens[same : same + 1])
        stopped_at = [self.refused[0]] if self.refused else []
        if same == len(self.tokens) and onward == stopped_at:
            return self
        log = self.copy()
        log.cut(same)
        refusal = log.take_while_possible(tokens[same:])
        log.refused = (tokens[len(log.tokens)], refusal) if refusal else None
        return log

    def up_to(self, length: int) -> "Log":
        """A log of the first `length` tokens."""
        return self if length == len(self.tokens) else self.following(self.tokens[:length])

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
            budget -= state.work
            if budget < 0:
                break
            last = state.last
            spot = spot_in(state)
            try:
                chance = state.apply(token)
            except TranscriptError as refusal:
                refusal._index = len(self.tokens)
                self.state = self.state_before(len(self.tokens))
                return refusal
            self.tokens.append(token)
            self.spots.append(spot)
            self.log_chances.append(self.log_chances[-1] + math.log(chance))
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
            del self.spots[length:], self.log_chances[length + 1 :]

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
        bounds = pairwise([*self.round_starts, len(self.tokens)])
        return [spelled(self.tokens[start:end]) for start, end in bounds if end > start]


def spot_in(state: State) -> Spot:
    """Where the next token will fall."""
    due = state.due
    ran_out = state.tally.pile.left == 0 or state.hole_took_a_shuffle
    return Spot(state.rounds_played + 1, due, state.round.phase, len(state.hands[due]), ran_out)
