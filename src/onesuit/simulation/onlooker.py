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
from onesuit.compiling import allocate_many, jitable, kernel
from onesuit.simulation.policies import Policy
from onesuit.simulation.state import ACTION_EVENTS, MOST_EVENTS, GameState


@jitable
def _write_hands(game: GameState, replay: Round, cards: Any) -> int:
    """Replay the round's events to sort its cards by place. A 0 ends each place's hand."""
    seen = game.seen
    length = 0
    places = cards[-MOST_EVENTS:]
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
        for event in range(game.event_count):
            cards[length] = game.events[event]
            length += (places[event] == place) & (game.events[event] <= TEN)
        cards[length] = 0
        length += 1
    return length


@kernel
def _look(
    games: list[GameState], index: int, replays: list[Round], cards: Any, by_place: Any
) -> Any:
    """All of an `Observation` in one call, since NumPy is slow to read a record's fields."""
    game = games[index]
    seen = game.seen
    round = seen.this_round
    pile = seen.pile
    for place in range(DEALER + 1):
        by_place[0, place] = pile.face_up[place]
    for seat in range(MAX_SEATS):
        by_place[1, seat] = round.stakes[seat]
        by_place[2, seat] = seen.scores[seat]
    length = _write_hands(game, replays[0], cards)
    sizes = int(pile.left), int(pile.on_table), int(pile.discards), int(pile.unseen)
    hole = bool(round.hole_is_down), int(seen.deduced_hole), bool(seen.hole_of_this_deck)
    return length, game.table, int(round.turn), int(seen.rounds_left), sizes, hole


@cache
def _belief(hole_is_down: bool, known_hole: int, of_this_deck: bool) -> Belief:
    """What is known of the hole card. No card is missed here, so there is a single world."""
    if known_hole == UNKNOWN_CARD:
        return Belief(pooled=(HOLE,) if hole_is_down else ())
    world = (
        PossibleWorld().holding(HOLE, known_hole, False)
        if of_this_deck
        else PossibleWorld(known_hole)
    )
    return Belief({world: 1.0})


class Onlooker:
    """Makes the observations that a `Table` would make of a game, in a tenth of the time.

    It reads only each game's `Seen` and its events.
    """

    def __init__(self, tables: Sequence[Rules], games: list[GameState]) -> None:
        self._tables = tables
        self._games = games
        self._replays = allocate_many(Round, 1)
        self._cards = np.zeros(2 * MOST_EVENTS + DEALER + 1, np.uint8)
        self._by_place = np.zeros((3, DEALER + 1), np.int64)

    def hands(self, index: int = 0) -> tuple[tuple[int, ...], ...]:
        """The face-up cards at each place, the dealer's last."""
        length, *_ = _look(self._games, index, self._replays, self._cards, self._by_place)
        return self._split_hands(length)

    def observe(self, index: int = 0, may_double: bool = True) -> Observation:
        """The decision that is due in this game."""
        looked = _look(self._games, index, self._replays, self._cards, self._by_place)
        length, table, turn, rounds_left, (left, on_table, discards, unseen), hole = looked
        face_up, stakes, scores = self._by_place.tolist()
        hands = self._split_hands(length)
        rules = self._tables[table]
        return Observation(
            rules,
            turn + 1,
            hands[: rules.seats],
            tuple(stakes[: rules.seats]),
            hands[DEALER][0],
            tuple(scores[: rules.seats]),
            rounds_left,
            Pile(left, on_table, discards, unseen, face_up),
            _belief(*hole),
            may_double=may_double,
        )

    def ask(self, policies: Sequence[Policy], index: int = 0) -> int:
        """The action of the policy on turn."""
        seen = self.observe(index)
        return policies[seen.seat - 1].decide(seen)

    def _split_hands(self, length: int) -> tuple[tuple[int, ...], ...]:
        return tuple(map(tuple, self._cards[: length - 1].tobytes().split(b"\0")))
