"""A simulated game that is played step by step from Python, and seen only through a table."""

from collections.abc import Sequence

import numpy as np

from onesuit.compiling import kernel
from onesuit.errors import AgentError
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
from onesuit.simulation.players import Player, Seats, play_seats, search_for, seat_players
from onesuit.solver.search import Search
from onesuit.table.table import Table

_NO_ACTION = -1


@kernel
def _begin(game: Game, root: np.uint64, number: int) -> None:
    begin_game(game, root, number)
    game.seen.this_round.phase = OVER


@kernel
def _advance(game: Game, seats: Seats, search: Search | None, action: int) -> None:
    if action == _NO_ACTION:
        begin_round(game)
    else:
        act(game, action)
    if not play_seats(game, seats, search):
        end_round(game)


@kernel
def _shuffle_early(game: Game) -> None:
    reshuffle(game, not game.seen.house.reuses_discards)


class SteppedGame:
    """Each step runs to an outside player's turn or the round's end, and returns its tokens."""

    def __init__(self, rules: Rules, players: Sequence[Player], rounds: int) -> None:
        self.record = new_games(rules, rounds)[0]
        self._rules, self._players, self._rounds = rules, players, rounds
        self._seats, self._round = seat_players(players), self.record.seen.this_round

    @property
    def turn(self) -> int | None:
        """The outside seat, from 0, that must act."""
        return int(self._round.turn) if self._round.phase == CHOICE else None

    def begin(self, root: np.uint64, number: int) -> None:
        _begin(self.record, root, number)

    def deal(self) -> list[str]:
        _advance(self.record, self._seats, search_for(self._players), _NO_ACTION)
        return tokens_since(self.record, 0)

    def act(self, action: int) -> list[str]:
        before = self.record.event_count
        _advance(self.record, self._seats, search_for(self._players), action)
        return tokens_since(self.record, before)

    def shuffle_early(self) -> list[str]:
        """Only between rounds: compiled players assume that a hole card's pile runs out."""
        _shuffle_early(self.record)
        return ["shuffle"]

    def play(self, root: np.uint64, number: int) -> Table:
        """A whole game. The table that is returned was told its transcript."""
        self.begin(root, number)
        table = Table(self._rules, rounds=self._rounds)
        for _ in range(self._rounds):
            table.enter(" ".join(self.deal()))
            while (turn := self.turn) is not None:
                table.enter(" ".join(self.act(self._ask(turn, table))))
        return table

    def _ask(self, turn: int, table: Table) -> int:
        decide = self._players[turn].act
        assert decide is not None
        try:
            return decide(table.observe())
        except AgentError as error:
            error.args = (f"{error}\nThe game so far ({self._rules}):\n{table.transcript}",)
            raise
