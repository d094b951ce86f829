"""Compiled games that Python plays step by step.

Every environment, trainer and agent that decides in Python meets the simulator here.
"""

from collections import deque
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from onesuit.blackjack.counting import HI_LO_TAGS, Tags
from onesuit.blackjack.features import COLUMNS, TOTAL, write_columns
from onesuit.blackjack.round import ACTIONS, DOUBLE, HIT, OVER, STAND, points
from onesuit.blackjack.rules import House, Rules, house_of
from onesuit.compiling import allocate_many, fill, kernel
from onesuit.errors import AgentError, IllegalActionError
from onesuit.simulation.chance import Seed
from onesuit.simulation.dealing import tokens_of
from onesuit.simulation.lineup import PackedLineup, pack_lineup, play_seats, search_for
from onesuit.simulation.onlooker import Onlooker
from onesuit.simulation.policies import Policy
from onesuit.simulation.state import (
    NO_CHAIR,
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
from onesuit.transcript.log import Log

MAX_GAMES_AT_ONCE = 1_000_000


class Chair(NamedTuple):
    """The seat that the caller plays, and what it is shown."""

    seat: int = NO_CHAIR  # From 1, or 0 for another in each game.
    features: int = TOTAL
    tags: Tags = HI_LO_TAGS


class Steps(NamedTuple):
    """What each game shows the chair after a step."""

    rows: NDArray[np.int64]  # `features.COLUMNS`. A round's end repeats its last decision.
    rewards: NDArray[np.float64]
    ended: NDArray[np.bool_]
    masks: NDArray[np.int8]  # 1 for each legal action.

    def copy(self) -> "Steps":
        return Steps(self.rows.copy(), self.rewards.copy(), self.ended.copy(), self.masks.copy())


@kernel
def _begin(
    games: list[GameState], index: int, houses: list[House], seat: int, root: Seed, number: int
) -> None:
    begin_game(games[index], root, number)
    take_chair(games[index], houses, seat)
    games[index].seen.this_round.phase = OVER


@kernel
def _advance(
    game: GameState, seats: PackedLineup, search: Search | None, action: int, whole_game: bool
) -> bool:
    """Take this action, or deal, and play on. Returns whether Python must decide next."""
    round = game.seen.this_round
    if round.phase == OVER:
        begin_round(game)
    else:
        act(game, min(action, DOUBLE if round.first_action else HIT))
    while not play_seats(game, seats, search):
        end_round(game)
        if not whole_game or game.seen.rounds_left == 0:
            return False
        begin_round(game)
    return True


@kernel
def _play_on(
    games: list[GameState], seats: PackedLineup, search: Search | None, action: int
) -> bool:
    """Advance the first game. From Python, numba takes an array far sooner than one record."""
    return _advance(games[0], seats, search, action, True)


@kernel
def _step(
    games: list[GameState],
    houses: list[House],
    seats: PackedLineup,
    search: Search | None,
    chair: Chair,
    actions: Any,
    out: Steps,
    first: int,
    stop: int,
) -> int:
    """Step these games. Returns `stop`, or the game in which an opponent in Python must decide."""
    for index in range(first, stop):
        game = games[index]
        round = game.seen.this_round
        if round.phase == OVER and game.seen.rounds_left == 0:
            _begin(games, index, houses, chair.seat, game.hidden.seed, -1)
        out.ended[index] = not _advance(game, seats, search, actions[index], False)
        out.rewards[index] = points(round, game.chair - 1) if out.ended[index] else 0
        if out.ended[index]:
            continue
        if not is_chairs_turn(game):
            return index
        write_columns(out.rows[index], chair.features, position_of(game.seen), chair.tags)
        out.masks[index, DOUBLE] = round.first_action
    return stop


def checked_actions(actions: Any, count: int, choices: int = len(ACTIONS)) -> Any:
    """The actions as an array, or an error. Compiled code does not check its input."""
    array = np.asarray(actions)
    if array.size == count and array.dtype.kind in "iub":
        numbers = array.astype(np.int64).reshape(count)
        if numbers.view(np.uint64).max() < choices:  # A negative number reads as a huge one.
            return numbers
    legal = ", ".join(f"{number} ({name})" for number, name in enumerate(ACTIONS[:choices]))
    raise IllegalActionError(f"Give {count} of {legal}, not {actions}.")


class Games:
    """Games side by side, each at one of `tables`. All seats but the chair play by `lineup`.

    A step takes the chair's action, and runs to its next decision or to the round's end. The step
    after that only deals, and begins a new game if one is due. An illegal double is a hit.
    """

    def __init__(
        self,
        tables: Sequence[Rules],
        lineup: Sequence[Policy],
        rounds: int,
        chair: Chair = Chair(),  # noqa: B008
        count: int = 1,
    ) -> None:
        self.states: Any = new_games(tables[0], rounds, count)
        self.houses = allocate_many(House, len(tables))
        for house, rules in zip(self.houses, tables, strict=True):
            fill(house, house_of(rules))
        self.lineup = lineup
        self.seats = pack_lineup(lineup)
        self.onlooker = Onlooker(tables, self.states)
        self.latest = Steps(  # Each step writes over it.
            np.zeros((count, len(COLUMNS[chair.features])), np.int64),
            np.zeros(count),
            np.ones(count, np.bool_),
            np.ones((count, len(ACTIONS)), np.int8),
        )
        self._rules = tables[0]
        self._chair = chair
        self._needs_search = search_for(lineup) is not None
        self._actions = np.zeros(count, np.int64)

    def begin(self, root: Seed, number: int, index: int = 0) -> None:
        """Put a new game in this place. Its cards follow from `root` and its number alone."""
        _begin(self.states, index, self.houses, self._chair.seat, root, number)

    def begin_all(self, root: Seed, chosen: NDArray[np.bool_] | None = None) -> Steps:
        """New games, dealt up to the chair's first decision: all, or the chosen ones."""
        if chosen is None:
            for index in range(len(self.states)):
                self.begin(root, index, index)
            return self.step_all(STAND)
        for index in np.flatnonzero(chosen).tolist():
            self.begin(root, index, index)
            self.step(STAND, index)
        return self.latest.copy()

    def step(self, action: int = STAND, index: int = 0) -> None:
        """Step one game."""
        self._actions[index] = action
        self._run(index, index + 1)

    def step_all(self, actions: Any) -> Steps:
        """Step every game, each with its own action."""
        self._actions[:] = actions
        self._run(0, len(self.states))
        return self.latest.copy()

    def play(self, root: Seed, number: int) -> list[int]:
        """Play a whole game that has no chair. Returns the actions that Python chose."""
        self.begin(root, number)
        search = search_for(self.lineup)
        actions = [STAND]  # The first step only deals.
        try:
            while _play_on(self.states, self.seats, search, actions[-1]):
                actions.append(self.onlooker.ask(self.lineup))
        except AgentError as error:
            so_far = "\n".join(self.replay(root, number, actions[1:]).lines())
            error.args = (f"{error}\nThe game so far ({self._rules}):\n{so_far}",)
            raise
        return actions[1:]

    def replay(self, root: Seed, number: int, actions: Iterable[int]) -> Log:
        """The log of a game that has no chair, as far as Python's actions take it."""
        self.begin(root, number)
        game = self.states[0]
        search = search_for(self.lineup)
        log = Log(self._rules)
        left = deque(actions)
        waits = False
        while game.seen.rounds_left and not waits:
            waits = _advance(game, self.seats, search, STAND, False)
            while waits and left:
                waits = _advance(game, self.seats, search, left.popleft(), False)
            log.extend(tokens_of(game))
        return log

    def _run(self, first: int, stop: int) -> None:
        search = search_for(self.lineup) if self._needs_search else None
        table = self.states, self.houses, self.seats, search
        while (first := _step(*table, self._chair, self._actions, self.latest, first, stop)) < stop:
            self._actions[first] = self.onlooker.ask(self.lineup, first)
