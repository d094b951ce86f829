"""Many games on threads. A game's cards follow from the seed and its number alone."""

import os
import time
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from onesuit.blackjack.round import STAND
from onesuit.blackjack.rules import CLASS_ROUNDS, Rules, check_rounds
from onesuit.compiling import kernel
from onesuit.errors import require_range
from onesuit.simulation.chance import Purpose, Seed, root_seed
from onesuit.simulation.lineup import PackedLineup, pack_lineup, play_seats, search_for, slowdown
from onesuit.simulation.policies import OUTSIDE, Policy
from onesuit.simulation.state import GameState, begin_game, begin_round, end_round, new_games
from onesuit.simulation.stepping import Games
from onesuit.solver.search import Search

MAX_GAMES = 10**10
MAX_THREADS = 256
_ROUNDS_A_BATCH = 100_000  # Where every action is looked up.

Lineup = Sequence[Policy]  # One policy for each seat.


@dataclass(frozen=True)
class Series:
    """Which games to play."""

    rules: Rules
    games: int
    seed: int = 0
    rounds: int = CLASS_ROUNDS
    threads: int | None = None  # By default, one for each processor.
    purpose: Purpose = Purpose.EVALUATION

    def __post_init__(self) -> None:
        require_range("games", self.games, 2, MAX_GAMES)
        require_range("threads", 1 if self.threads is None else self.threads, 1, MAX_THREADS)
        check_rounds(self.rounds)

    def part(self, number: int, parts: int) -> range:
        """The numbers of an even share of the games."""
        return range(number * self.games // parts, (number + 1) * self.games // parts)


class Batch(NamedTuple):
    """The same games, played by each lineup."""

    scores: NDArray[np.int64]  # [lineup, game, seat]
    counts: NDArray[np.int64]  # [lineup, seat, a column of `GameState.counts`]
    seconds: NDArray[np.float64]  # [lineup]: its share of the time since the last batch.


@kernel
def _play_games(
    game: GameState, seats: PackedLineup, search: Search | None, root: Seed, first: int, scores: Any
) -> None:
    for number in range(len(scores)):
        begin_game(game, root, first + number)
        for _ in range(game.rounds):
            begin_round(game)
            play_seats(game, seats, search)
            end_round(game)
        for seat in range(game.seen.house.seats):
            scores[number, seat] = game.seen.scores[seat]


def play_batches(
    series: Series, lineups: Sequence[Lineup], games: range | None = None
) -> Iterator[Batch]:
    """The games in order, a fraction of a second's worth at a time: all, or these."""
    games = range(series.games) if games is None else games
    seated = [pack_lineup(lineup) for lineup in lineups]
    slowest = max(slowdown(lineup, series.rules) for lineup in lineups)
    size = max(1, round(_ROUNDS_A_BATCH / slowest / series.rounds))
    # Python agents keep state of their own, so they meet the games one by one.
    threads = 1 if any(map(_has_outsider, lineups)) else series.threads or os.cpu_count() or 1
    _compile(series, lineups, seated)  # Before the clock starts.
    clock = time.perf_counter()
    starts = iter(games[::size])
    pending: deque[Future[Batch]] = deque()
    pool = ThreadPoolExecutor(threads)
    try:
        while True:
            while len(pending) < 3 * threads and (first := next(starts, None)) is not None:
                numbers = range(first, min(first + size, games.stop))
                pending.append(pool.submit(_play_batch, series, lineups, seated, numbers))
            if not pending:
                return
            batch = pending.popleft().result()
            before = clock
            clock = time.perf_counter()
            yield batch._replace(seconds=batch.seconds / batch.seconds.sum() * (clock - before))
    finally:
        pool.shutdown(cancel_futures=True)


def _has_outsider(lineup: Lineup) -> bool:
    return any(policy.kind == OUTSIDE for policy in lineup)


def _compile(series: Series, lineups: Sequence[Lineup], seated: Sequence[PackedLineup]) -> None:
    """Play a round that does not count. No agent in Python sees it, as each may keep state."""
    stand_ins = [[replace(each, act=lambda _: STAND) for each in lineup] for lineup in lineups]
    _play_batch(replace(series, rounds=1), stand_ins, seated, range(1))


def _play_batch(
    series: Series, lineups: Sequence[Lineup], seated: Sequence[PackedLineup], numbers: range
) -> Batch:
    root = root_seed(series.seed, series.purpose)
    scores = np.zeros((len(lineups), len(numbers), series.rules.seats), np.int64)
    counts = []
    seconds = []
    for lineup, seats, into in zip(lineups, seated, scores, strict=True):
        started = time.perf_counter()
        if _has_outsider(lineup):
            stepped = Games([series.rules], lineup, series.rounds)
            game = stepped.states[0]
            for row, number in enumerate(numbers):
                stepped.play(root, number)
                into[row] = game.seen.scores[: series.rules.seats]
        else:
            game = new_games(series.rules, series.rounds)[0]
            _play_games(game, seats, search_for(lineup), root, numbers.start, into)
        counts.append(np.array(game.counts))
        seconds.append(time.perf_counter() - started)
    return Batch(scores, np.array(counts), np.array(seconds))
