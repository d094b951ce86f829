"""Two ways to compare players: in turn in one seat, or together at one table."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, field

import numpy as np

from onesuit.game.rules import Rules, check_seat
from onesuit.simulation.batches import Plan, play_batches
from onesuit.simulation.players import Player
from onesuit.simulation.statistics import Mean, Record, grades_of

Entrant = Callable[[int], Player]  # The player for a seat, from 1. A learner may differ by seat.


def lineup_of(rules: Rules, entrant: Entrant, seat: int, opponent: Entrant) -> list[Player]:
    check_seat(rules, seat)
    return [(entrant if at == seat else opponent)(at) for at in range(1, rules.seats + 1)]


class Evaluation:
    """Each player in turn takes `seat`, from 1, and meets the same shuffles."""

    def __init__(
        self, plan: Plan, players: Sequence[Entrant], seat: int, opponent: Entrant
    ) -> None:
        self.records = [Record(plan.rounds) for _ in players]
        self._lineups = [lineup_of(plan.rules, player, seat, opponent) for player in players]
        self._plan, self._seat = plan, seat - 1

    def run(self) -> Generator[int, None, None]:
        """Yields the games of each batch. The records are whole at every yield."""
        for batch in play_batches(self._plan, self._lineups):
            for record, scores, counts, seconds in zip(self.records, *batch, strict=True):
                record.add(scores, batch.scores[0], self._seat)
                record.counts += counts[self._seat]
                record.seconds += float(seconds)
            yield batch.scores.shape[1]


def evaluate(plan: Plan, players: Sequence[Entrant], seat: int, opponent: Entrant) -> list[Record]:
    evaluation = Evaluation(plan, players, seat, opponent)
    for _ in evaluation.run():
        pass
    return evaluation.records


@dataclass
class Standing:
    """The results of an agent over all seats, or of a seat over all agents."""

    points: Mean = field(default_factory=Mean)
    grade: Mean = field(default_factory=Mean)


class Tournament:
    """One player for each seat. Every game is replayed with the players moved one seat on."""

    def __init__(self, plan: Plan, players: Sequence[Entrant]) -> None:
        self.players = [Standing() for _ in players]
        self.seats = [Standing() for _ in players]
        # leads[a][b]: the points a round by which a beats b, game by game.
        self.leads = [[Mean() for _ in players] for _ in players]
        rotations = [[*players[turn:], *players[:turn]] for turn in range(len(players))]
        self._lineups = [[player(at) for at, player in enumerate(order, 1)] for order in rotations]
        self._plan = plan

    def run(self) -> Generator[int, None, None]:
        count = len(self.players)
        turns = np.arange(count)
        for batch in play_batches(self._plan, self._lineups):
            # Both are [rotation, seat, game].
            points = batch.scores.transpose(0, 2, 1) / self._plan.rounds
            grades = np.array([[grades_of(s, seat) for seat in range(count)] for s in batch.scores])
            by_player = [points[turns, (index - turns) % count].mean(0) for index in range(count)]
            for index, (player, seat) in enumerate(zip(self.players, self.seats, strict=True)):
                player.points.add(by_player[index])
                player.grade.add(grades[turns, (index - turns) % count].mean(0))
                seat.points.add(points[:, index].mean(0))
                seat.grade.add(grades[:, index].mean(0))
                for lead, theirs in zip(self.leads[index], by_player, strict=True):
                    lead.add(by_player[index] - theirs)
            yield batch.scores.shape[1]
