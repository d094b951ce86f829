"""Many games side by side, each waiting for one outside seat. An episode is one round."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from onesuit.compiling import kernel
from onesuit.game.features import COLUMNS, write_columns
from onesuit.game.round import ACTIONS, DOUBLE, HIT, OVER, points
from onesuit.game.rules import Rules
from onesuit.simulation.game import (
    Game,
    act,
    begin_game,
    begin_round,
    end_round,
    new_games,
    position_of,
)
from onesuit.simulation.players import Player, Seats, play_seats, search_for, seat_players
from onesuit.solver.search import Search


class Steps(NamedTuple):
    """What each game shows after a step."""

    rows: NDArray[np.int64]  # `features.COLUMNS`. A round's end repeats its last decision.
    rewards: NDArray[np.float64]
    ended: NDArray[np.bool_]
    masks: NDArray[np.int8]  # 1 for each legal action.


@kernel
def _begin(games: list[Game], root: np.uint64) -> None:
    for number in range(len(games)):
        begin_game(games[number], root, number)
        games[number].seen.this_round.phase = OVER


@kernel
def _step(
    games: list[Game], seats: Seats, search: Search | None, features: int, actions: Any, out: Steps
) -> None:
    for index in range(len(games)):
        game = games[index]
        round, seat = game.seen.this_round, game.seen.this_round.turn
        if round.phase != OVER:
            act(game, min(actions[index], DOUBLE if round.can_double else HIT))
        else:
            if game.seen.rounds_left == 0:
                begin_game(game, game.shoe.seed, -1)
            begin_round(game)
        if play_seats(game, seats, search):
            write_columns(out.rows[index], features, position_of(game.seen))
            out.masks[index, DOUBLE] = round.can_double
        else:
            end_round(game)
            out.rewards[index], out.ended[index] = points(round, seat), True


class VectorGame:
    """The step after a round's end only deals the next round. An illegal double is a hit."""

    def __init__(
        self, rules: Rules, lineup: Sequence[Player], features: int, count: int, rounds: int
    ) -> None:
        self._games = new_games(rules, rounds, count)
        self._lineup, self._seats, self._features = lineup, seat_players(lineup), features
        self._rows = np.zeros((count, len(COLUMNS[features])), np.int64)
        self._masks = np.ones((count, len(ACTIONS)), np.int8)

    def begin(self, root: np.uint64) -> Steps:
        """New games with new decks, dealt up to the first decision."""
        _begin(self._games, root)
        return self.step(np.zeros(len(self._games), np.int64))

    def step(self, actions: NDArray[np.int64]) -> Steps:
        count = len(self._games)
        out = Steps(self._rows, np.zeros(count), np.zeros(count, np.bool_), self._masks)
        _step(self._games, self._seats, search_for(self._lineup), self._features, actions, out)
        return out._replace(rows=self._rows.copy(), masks=self._masks.copy())
