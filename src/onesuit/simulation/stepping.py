"""A simulated game that is played step by step from Python."""

from collections import deque
from collections.abc import Iterable, Sequence

import numpy as np

from onesuit.compiling import kernel
from onesuit.errors import AgentError
from onesuit.game.cards import card_name
from onesuit.game.observation import Observation
from onesuit.game.policies import Policy
from onesuit.game.round import ACTIONS, CHOICE, OVER
from onesuit.game.rules import Rules
from onesuit.simulation.game import (
    ACTION_EVENTS,
    Game,
    act,
    begin_game,
    begin_round,
    end_round,
    new_games,
    reshuffle,
)
from onesuit.simulation.lineup import PackedLineup, pack_lineup, play_seats, search_for
from onesuit.simulation.onlooker import Onlooker
from onesuit.solver.search import Search
from onesuit.table.log import Log
from onesuit.table.observing import observe
from onesuit.table.tokens import Token, parse_token

_NO_ACTION = -1
_TOKENS = [*map(parse_token, [*map(card_name, range(ACTION_EVENTS)), *ACTIONS])]  # By event.


@kernel
def _begin(game: Game, root: np.uint64, number: int) -> None:
    begin_game(game, root, number)
    game.seen.this_round.phase = OVER


@kernel
def _advance(
    games: list[Game], seats: PackedLineup, search: Search | None, action: int, on: bool
) -> bool:
    """Whether an outside policy must act. With `on`, it plays on past a round's end."""
    game = games[0]
    if action != _NO_ACTION:
        act(game, action)
    while True:
        if game.seen.this_round.phase == OVER:
            begin_round(game)
        if play_seats(game, seats, search):
            return True
        end_round(game)
        if not on or game.seen.rounds_left == 0:
            return False


@kernel
def _shuffle_early(game: Game) -> None:
    reshuffle(game, not game.seen.house.reuses_discards)


class SteppedGame:
    """The one way from a simulated game to a table's log.

    Each step runs to an outside policy's turn or the round's end. What happened waits in
    `untold` until it is told to the log: at once, or a token at a time for someone who watches.
    """

    def __init__(self, rules: Rules, policies: Sequence[Policy], rounds: int) -> None:
        self._games = new_games(rules, rounds)
        self._rules, self._policies, self._rounds = rules, policies, rounds
        self._seats, self.onlooker = pack_lineup(policies), Onlooker(rules, self._games)
        self.log, self.untold = Log(rules), deque[Token]()

    @property
    def record(self) -> Game:
        """Never kept: in a copy of this object, a kept record would part from its array."""
        return self._games[0]

    @property
    def turn(self) -> int | None:
        """The outside seat, from 0, that must act."""
        round = self.record.seen.this_round
        return int(round.turn) if round.phase == CHOICE else None

    def begin(self, root: np.uint64, number: int) -> None:
        _begin(self.record, root, number)
        self.log, self.untold = Log(self._rules), deque()

    def deal(self) -> None:
        self._step(_NO_ACTION, 0)

    def act(self, action: int) -> None:
        self._step(action, self.record.event_count)

    def shuffle_early(self) -> None:
        """Only between rounds: compiled policies assume that a hole card's pile runs out."""
        _shuffle_early(self.record)
        self.untold.append(parse_token("shuffle"))

    def tell(self, count: int | None = None) -> None:
        """Move this many tokens to the log, or all."""
        self.log.extend([self.untold.popleft() for _ in range(count or len(self.untold))])

    def observe(self) -> Observation:
        """The decision that is due, to one who was told everything."""
        self.tell()
        return observe(self.log.state, self._rounds)

    def play(self, root: np.uint64, number: int) -> list[int]:
        """A whole game at speed, of which the log is told nothing. Returns the outside actions."""
        _begin(self.record, root, number)
        search, actions = search_for(self._policies), [_NO_ACTION]
        try:
            while _advance(self._games, self._seats, search, actions[-1], True):
                actions.append(self.onlooker.ask(self._policies))
        except AgentError as error:
            self.replay(root, number, actions[1:])
            so_far = "\n".join(self.log.lines())
            error.args = (f"{error}\nThe game so far ({self._rules}):\n{so_far}",)
            raise
        return actions[1:]

    def replay(self, root: np.uint64, number: int, actions: Iterable[int]) -> None:
        """Tell the log of a game, as far as these outside actions take it."""
        self.begin(root, number)
        left = deque(actions)
        while left if self.turn is not None else self.record.seen.rounds_left:
            if self.turn is None:
                self.deal()
            else:
                self.act(left.popleft())
        self.tell()

    def _step(self, action: int, first_event: int) -> None:
        _advance(self._games, self._seats, search_for(self._policies), action, False)
        events = self.record.events[first_event : self.record.event_count]
        self.untold += (_TOKENS[event] for event in events)
