"""A seeded game in plain Python, a step at a time. It deals the cards that the simulator does."""

from collections import deque
from collections.abc import Callable
from copy import copy

from onesuit.blackjack.cards import card_name
from onesuit.blackjack.observation import Observation
from onesuit.blackjack.round import ACTIONS, CHOICE, OVER
from onesuit.blackjack.rules import Rules
from onesuit.compiling import copied
from onesuit.simulation.chance import Seed
from onesuit.simulation.state import (
    ACTION_EVENTS,
    GameState,
    act,
    begin_game,
    begin_round,
    end_round,
    new_game,
    reshuffle,
)
from onesuit.transcript.log import Log
from onesuit.transcript.table import observe
from onesuit.transcript.tokens import Token, parse_token

_TOKENS = [*map(parse_token, [*map(card_name, range(ACTION_EVENTS)), *ACTIONS])]  # By event.


def tokens_of(game: GameState, first_event: int = 0) -> list[Token]:
    """This round's events, as a table would be told them."""
    return [_TOKENS[event] for event in game.events[first_event : game.event_count]]


class Dealer:
    """A simulated game and its log. The caller decides for every seat.

    Each step runs to the next decision or the round's end. What happened waits in `untold` until
    it is told to the log: at once, or a token at a time for someone who watches.
    """

    def __init__(self, rules: Rules, rounds: int) -> None:
        self._rules = rules
        self._rounds = rounds
        self.record = new_game(rules, rounds)
        self.log = Log(rules)
        self.untold = deque[Token]()

    @property
    def turn(self) -> int | None:
        """The seat, from 0, that must act."""
        round = self.record.seen.this_round
        return int(round.turn) if round.phase == CHOICE else None

    def begin(self, root: Seed, number: int) -> None:
        begin_game(self.record, root, number)
        self.record.seen.this_round.phase = OVER
        self.log = Log(self._rules)
        self.untold = deque()

    def deal(self) -> None:
        begin_round(self.record)
        self._end_step(0)

    def act(self, action: int) -> None:
        first_event = self.record.event_count
        act(self.record, action)
        self._end_step(first_event)

    def shuffle_early(self) -> None:
        """Shuffle between rounds. Within one, compiled policies assume that the pile runs out."""
        reshuffle(self.record, not self.record.seen.house.reuses_discards)
        self.untold.append(parse_token("shuffle"))

    def tell(self, count: int | None = None) -> None:
        """Move this many tokens to the log, or all."""
        self.log.extend([self.untold.popleft() for _ in range(count or len(self.untold))])

    def observe(self) -> Observation:
        """The decision that is due, to one who was told everything."""
        self.tell()
        return observe(self.log.state, self._rounds)

    def fork(self) -> "Dealer":
        """A game that goes on from here by itself, with the same cards to come."""
        twin = copy(self)
        twin.record = copied(self.record)
        twin.log = self.log.copy()
        twin.untold = self.untold.copy()
        return twin

    def play_with(self, root: Seed, number: int, decide: Callable[[Observation], str]) -> None:
        """A whole game, which is then in the log."""
        self.begin(root, number)
        for _ in range(self._rounds):
            self.deal()
            while self.turn is not None:
                self.act(ACTIONS.index(decide(self.observe())))
        self.tell()

    def _end_step(self, first_event: int) -> None:
        if self.turn is None:
            end_round(self.record)
        self.untold += tokens_of(self.record, first_event)
