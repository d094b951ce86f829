"""A simulated game that is played step by step from Python."""

from collections.abc import Sequence

import numpy as np

from onesuit.compiling import kernel
from onesuit.errors import AgentError
from onesuit.game.players import Player
from onesuit.game.round import CHOICE, OVER
from onesuit.game.rules import Rules
from onesuit.simulation.game import (
    Game,
    act,
    begin_game,
    begin_round,
    end_round,
    new_games,
    reshuffle,
    tokens_since,
)
from onesuit.simulation.onlooker import Onlooker
from onesuit.simulation.players import Seats, play_seats, search_for, seat_players
from onesuit.solver.search import Search
from onesuit.table.table import Table

_NO_ACTION = -1


@kernel
def _begin(game: Game, root: np.uint64, number: int) -> None:
    begin_game(game, root, number)
    game.seen.this_round.phase = OVER


@kernel
def _advance(games: list[Game], seats: Seats, search: Search | None, action: int, on: bool) -> bool:
    """Whether an outside player must act. With `on`, it plays on past a round's end."""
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
    """Each step runs to an outside player's turn or the round's end, and returns its tokens."""

    def __init__(self, rules: Rules, players: Sequence[Player], rounds: int) -> None:
        self._games = new_games(rules, rounds)
        self._rules, self._players, self._rounds = rules, players, rounds
        self._seats, self.onlooker = seat_players(players), Onlooker(rules, self._games)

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

    def deal(self) -> list[str]:
        _advance(self._games, self._seats, search_for(self._players), _NO_ACTION, False)
        return tokens_since(self.record, 0)

    def act(self, action: int) -> list[str]:
        before = self.record.event_count
        _advance(self._games, self._seats, search_for(self._players), action, False)
        return tokens_since(self.record, before)

    def shuffle_early(self) -> list[str]:
        """Only between rounds: compiled players assume that a hole card's pile runs out."""
        _shuffle_early(self.record)
        return ["shuffle"]

    def play(self, root: np.uint64, number: int) -> Table:
        """A whole game. The table that is returned was told its transcript."""
        return self._retold(root, number, self.play_untold(root, number))

    def play_untold(self, root: np.uint64, number: int) -> list[int]:
        """A whole game, with no table to tell. Returns the outside players' actions."""
        self.begin(root, number)
        search, actions = search_for(self._players), [_NO_ACTION]
        try:
            while _advance(self._games, self._seats, search, actions[-1], True):
                actions.append(self.onlooker.ask(self._players))
        except AgentError as error:
            so_far = self._retold(root, number, actions[1:]).transcript
            error.args = (f"{error}\nThe game so far ({self._rules}):\n{so_far}",)
            raise
        return actions[1:]

    def _retold(self, root: np.uint64, number: int, actions: list[int]) -> Table:
        """The game again, as far as these actions take it. `record` is left as it was."""
        again, left = SteppedGame(self._rules, self._players, self._rounds), iter(actions)
        again.begin(root, number)
        table = Table(self._rules, rounds=self._rounds)
        for _ in range(self._rounds):
            table.enter(" ".join(again.deal()))
            while again.turn is not None:
                if (action := next(left, None)) is None:
                    return table
                table.enter(" ".join(again.act(action)))
        return table
