"""A simulated game as someone at the table sees it, for policies that decide in Python."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from onesuit.blackjack.belief import Belief, PossibleWorld
from onesuit.blackjack.cards import TEN, UNKNOWN_CARD
from onesuit.blackjack.deal import DEALER, HOLE, MAX_SEATS
from onesuit.blackjack.observation import Observation
from onesuit.blackjack.pile import Pile
from onesuit.blackjack.round import (
    Round,
    choose,
    give_card,
    give_hole,
    hole_is_next,
    receiver,
    start_round,
)
from onesuit.blackjack.rules import Rules
from onesuit.compiling import allocate_many, kernel
from onesuit.simulation.policies import Policy
from onesuit.simulation.state import ACTION_EVENTS, MOST_EVENTS, GameState

_FACE_UP = 9  # Where these begin among the numbers that `_look` writes.
_STAKES = _FACE_UP + DEALER + 1
_SCORES = _STAKES + MAX_SEATS


@kernel
def _look(
    games: list[GameState], index: int, replays: list[Round], numbers: Any, cards: Any
) -> int:
    """Reads `Seen` and the public events alone. In `cards`, a 0 ends each place's hand."""
    game = games[index]
    seen = game.seen
    replay = replays[0]
    length = 0
    round = seen.this_round
    pile = seen.pile
    places = cards[-MOST_EVENTS:]
    numbers[0] = round.turn
    numbers[1] = seen.rounds_left
    numbers[2] = round.hole_is_down
    numbers[3] = seen.deduced_hole
    numbers[4] = seen.hole_of_this_deck
    numbers[5] = pile.left
    numbers[6] = pile.on_table
    numbers[7] = pile.discards
    numbers[8] = pile.unseen
    for seat in range(MAX_SEATS):
        numbers[_STAKES + seat] = round.stakes[seat]
        numbers[_SCORES + seat] = seen.scores[seat]

    start_round(replay, seen.house.seats)
    for event in range(game.event_count):
        if hole_is_next(replay, seen.house):
            give_hole(replay, seen.house)
        places[event] = receiver(replay, seen.house)
        if game.events[event] <= TEN:
            give_card(replay, seen.house, game.events[event] + 0)
        else:
            choose(replay, game.events[event] - ACTION_EVENTS)
    for place in range(DEALER + 1):
        numbers[_FACE_UP + place] = pile.face_up[place]
        for event in range(game.event_count):
            cards[length] = game.events[event]
            length += (places[event] == place) & (game.events[event] <= TEN)
        cards[length] = 0
        length += 1
    return length


@cache
def _belief(hole_is_down: bool, known_hole: int, of_this_deck: bool) -> Belief:
    """No card is missed here, so there is a single world."""
    if known_hole == UNKNOWN_CARD:
        return Belief(pooled=(HOLE,) if hole_is_down else ())
    world = (
        PossibleWorld().holding(HOLE, known_hole, False)
        if of_this_deck
        else PossibleWorld(known_hole)
    )
    return Belief({world: 1.0})


class Onlooker:
    """It sees just what a `Table` that was told the transcript would, in a tenth of the time."""

    def __init__(self, rules: Rules, games: list[GameState]) -> None:
        self._rules = rules
        self._games = games
        self._replays = allocate_many(Round, 1)
        self._numbers = np.zeros(_SCORES + MAX_SEATS, np.int64)
        self._cards = np.zeros(2 * MOST_EVENTS + DEALER + 1, np.uint8)

    def hands(self, index: int = 0) -> tuple[tuple[int, ...], ...]:
        """The face-up cards at each place, the dealer's last."""
        length = _look(self._games, index, self._replays, self._numbers, self._cards)
        return tuple(map(tuple, self._cards[: length - 1].tobytes().split(b"\0")))

    def observe(self, index: int = 0, may_double: bool = True) -> Observation:
        hands = self.hands(index)
        numbers = self._numbers.tolist()
        seats = self._rules.seats
        return Observation(
            self._rules,
            numbers[0] + 1,
            hands[:seats],
            tuple(numbers[_STAKES : _STAKES + seats]),
            hands[DEALER][0],
            tuple(numbers[_SCORES : _SCORES + seats]),
            numbers[1],
            Pile(numbers[5], numbers[6], numbers[7], numbers[8], numbers[_FACE_UP:_STAKES]),
            _belief(numbers[2], numbers[3], numbers[4]),
            may_double=may_double,
        )

    def ask(self, policies: Sequence[Policy], index: int = 0) -> int:
        """The action of the policy on turn."""
        seen = self.observe(index)
        return policies[seen.seat - 1].decide(seen)
