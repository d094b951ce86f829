"""Training games whose table changes from one game to the next, for `--any-table`."""

from collections.abc import Sequence

from onesuit.blackjack.observation import Observation
from onesuit.blackjack.rules import House, Rules, house_of
from onesuit.compiling import allocate_many, fill
from onesuit.simulation.onlooker import Onlooker
from onesuit.simulation.state import GameState


def houses_of(tables: Sequence[Rules]) -> list[House]:
    houses = allocate_many(House, len(tables))
    for house, rules in zip(houses, tables, strict=True):
        fill(house, house_of(rules))
    return houses


class RovingOnlooker(Onlooker):
    """`drawn` holds each game's place in `tables`. Whoever draws them keeps it up to date."""

    def __init__(
        self, tables: Sequence[Rules], drawn: Sequence[int], games: list[GameState]
    ) -> None:
        super().__init__(tables[0], games)
        self._tables = tables
        self._drawn = drawn

    def observe(self, index: int = 0, may_double: bool = True) -> Observation:
        self._rules = self._tables[self._drawn[index]]
        return super().observe(index, may_double)
