"""Many games side by side, each waiting for one outside seat. An episode is one round."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from onesuit.blackjack.counting import HI_LO_TAGS, Tags
from onesuit.blackjack.features import COLUMNS, write_columns
from onesuit.blackjack.round import ACTIONS, DOUBLE, HIT, OVER, points
from onesuit.blackjack.rules import Rules
from onesuit.compiling import kernel
from onesuit.simulation.chance import Seed
from onesuit.simulation.lineup import PackedLineup, pack_lineup, play_seats, search_for
from onesuit.simulation.onlooker import Onlooker
from onesuit.simulation.policies import Policy
from onesuit.simulation.state import (
    GameState,
    act,
    begin_game,
    begin_round,
    end_round,
    is_chairs_turn,
    new_games,
    position_of,
    take_chair,
)
from onesuit.solver.search import Search

_SKIP = -1


class Steps(NamedTuple):
    """What each game shows after a step."""

    rows: NDArray[np.int64]  # `features.COLUMNS`. A round's end repeats its last decision.
    rewards: NDArray[np.float64]
    ended: NDArray[np.bool_]
    masks: NDArray[np.int8]  # 1 for each legal action.


class View(NamedTuple):
    """Who is outside, and what it is shown."""

    seat: int  # From 1, or 0 for another in each game.
    features: int
    tags: Tags = HI_LO_TAGS


@kernel
def _begin(games: list[GameState], root: Seed, seat: int, chosen: Any) -> None:
    for number in range(len(games)):
        if chosen[number]:
            begin_game(games[number], root, number)
            take_chair(games[number], seat)
            games[number].seen.this_round.phase = OVER


@kernel
def _step(
    games: list[GameState],
    seats: PackedLineup,
    search: Search | None,
    view: View,
    actions: Any,
    out: Steps,
) -> bool:
    """Each action becomes `_SKIP`, unless its game stops for an opponent in Python."""
    waits = False
    for index in range(len(games)):
        game = games[index]
        action = actions[index]
        round = game.seen.this_round
        actions[index] = _SKIP
        if action == _SKIP:
            continue
        if round.phase != OVER:
            act(game, min(action, DOUBLE if round.first_action else HIT))
        else:
            if game.seen.rounds_left == 0:
                begin_game(game, game.hidden.seed, -1)
                take_chair(game, view.seat)
            begin_round(game)
        if not play_seats(game, seats, search):
            end_round(game)
            out.rewards[index] = points(round, game.chair - 1)
            out.ended[index] = True
        elif is_chairs_turn(game):
            write_columns(out.rows[index], view.features, position_of(game.seen), view.tags)
            out.masks[index, DOUBLE] = round.first_action
        else:
            actions[index] = 0
            waits = True
    return waits


class VectorGame:
    """The step after a round's end only deals the next round. An illegal double is a hit."""

    def __init__(
        self, rules: Rules, lineup: Sequence[Policy], view: View, count: int, rounds: int
    ) -> None:
        self.games = new_games(rules, rounds, count)
        self.onlooker = Onlooker(rules, self.games)
        self._lineup = lineup
        self._seats = pack_lineup(lineup)
        self._view = view
        self._rows = np.zeros((count, len(COLUMNS[view.features])), np.int64)
        self._masks = np.ones((count, len(ACTIONS)), np.int8)

    def begin(self, root: Seed, chosen: NDArray[np.bool_] | None = None) -> Steps:
        """New games with new decks, dealt up to the first decision: all, or the chosen ones."""
        chosen = np.ones(len(self.games), np.bool_) if chosen is None else chosen
        _begin(self.games, root, self._view.seat, chosen)
        return self.step(np.where(chosen, 0, _SKIP))

    def step(self, actions: NDArray[np.int64]) -> Steps:
        count = len(self.games)
        actions = actions.astype(np.int64)
        search = search_for(self._lineup)
        out = Steps(self._rows, np.zeros(count), np.zeros(count, np.bool_), self._masks)
        while _step(self.games, self._seats, search, self._view, actions, out):
            for index in np.flatnonzero(actions != _SKIP).tolist():
                actions[index] = self.onlooker.ask(self._lineup, index)
        return Steps(self._rows.copy(), out.rewards, out.ended, self._masks.copy())
