"""What can be known about cards that were dealt unseen: the hole card and missed cards.

Until the next reshuffle an unseen card is as likely to be any card of the *pool*, which is
the pile plus the cards dealt unseen from it. So it needs no bookkeeping: it is *pooled*.
A reshuffle ends that symmetry. Each pooled card on the table is then *pinned*: the belief
splits into one world for each card that it could be. Cards seen later reweigh the worlds.
"""

import random
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import NamedTuple

from onesuit.game.cards import RANKS, UNKNOWN_CARD, Cards, copies, one, size
from onesuit.game.rules import MAX_SEATS

MAX_WORLDS = 1000

# An unseen card's owner is a seat that has yet to play it, or one of these.
HOLE = -1
NOBODY = -2  # It lies on the table, but no play depends on it.


class World(NamedTuple):
    """One way that the pinned cards could be."""

    hole: int = UNKNOWN_CARD
    seats: tuple[Cards, ...] = (0,) * MAX_SEATS
    on_table: Cards = 0  # The pinned cards of the current deck, by where they lie.
    discarded: Cards = 0

    def pool(self, unseen: Cards) -> Cards:
        return unseen - self.on_table - self.discarded

    def holding(self, owner: int, card: int) -> "World":
        seats = tuple(held + one(card) * (seat == owner) for seat, held in enumerate(self.seats))
        hole = card if owner == HOLE else self.hole
        return World(hole, seats, self.on_table + one(card), self.discarded)


@dataclass(frozen=True, slots=True)
class Belief:
    """Each world's probability. Every method takes the pile's `unseen` cards as they stand."""

    worlds: Mapping[World, float] = field(default_factory=lambda: {World(): 1.0})
    pooled: tuple[int, ...] = ()  # The owners of the pooled cards on the table.
    complete: bool = True  # False once worlds were dropped to stay within `MAX_WORLDS`.

    def chance(self, unseen: Cards, card: int) -> float:
        """The chance that the next card, or any one pooled card, is `card`."""
        shares = (
            weight * copies(world.pool(unseen), card) for world, weight in self.worlds.items()
        )
        return sum(shares) / self.pool_size(unseen)

    def pool_size(self, unseen: Cards) -> int:
        return size(next(iter(self.worlds)).pool(unseen))

    def hole_odds(self, unseen: Cards) -> dict[int, float]:
        odds = dict.fromkeys(RANKS, 0.0)
        if HOLE in self.pooled:
            odds = {card: self.chance(unseen, card) for card in RANKS}
        else:
            for world, weight in self.worlds.items():
                if world.hole != UNKNOWN_CARD:  # It is not dealt yet.
                    odds[world.hole] += weight
        return {card: chance for card, chance in odds.items() if chance > 0}

    def after_seeing(self, unseen: Cards, card: int) -> "Belief":
        """Bayes' rule, for a possible card that came out of the pool."""
        if len(self.worlds) == 1:
            return self
        return self._with(
            (world, weight * copies(world.pool(unseen), card))
            for world, weight in self.worlds.items()
        )

    def after_missing(self, owner: int) -> "Belief":
        return Belief(self.worlds, (*self.pooled, owner), self.complete)

    def after_showing_hole(self, unseen: Cards, card: int, of_this_deck: bool) -> "Belief":
        if HOLE in self.pooled:
            return self.after_seeing(unseen, card)._without(HOLE)
        return self._with(
            (world._replace(on_table=world.on_table - one(card) * of_this_deck), weight)
            for world, weight in self.worlds.items()
            if world.hole == card
        )

    def after_reshuffle(self, unseen: Cards, whole_deck: bool) -> "Belief":
        """Discards rejoin the pool. With a whole new deck, nothing pinned belongs to it."""
        owners = [owner for owner in self.pooled if owner != NOBODY or not whole_deck]
        pinned = self.pinning(unseen, owners)
        return replace(pinned, pooled=())._with(
            (World(world.hole, world.seats, 0 if whole_deck else world.on_table), weight)
            for world, weight in pinned.worlds.items()
        )

    def after_round(self) -> "Belief":
        cleared = replace(self, pooled=())._with(
            (World(discarded=world.discarded + world.on_table), weight)
            for world, weight in self.worlds.items()
        )
        return Belief() if list(cleared.worlds) == [World()] else cleared

    def after_turn(self, seat: int) -> "Belief":
        """Once a seat has played, it stops mattering which of the unseen cards are its."""
        if seat not in self.pooled:
            return self
        return replace(self, pooled=tuple(NOBODY if o == seat else o for o in self.pooled))

    def pinning(self, unseen: Cards, owners: Iterable[int]) -> "Belief":
        """Split the worlds by what these owners' pooled cards are."""
        belief = self
        for owner in sorted(owners, key=lambda owner: owner != HOLE):
            belief = belief._without(owner)._with(
                (world.holding(owner, card), weight * count)
                for world, weight in belief.worlds.items()
                for card in RANKS
                if (count := copies(world.pool(unseen), card))
            )
            belief = belief.thinned(MAX_WORLDS)
        return belief

    def thinned(self, most: int) -> "Belief":
        """About `most` evenly spaced worlds. The hole card's odds stay as they are."""
        if len(self.worlds) <= most:
            return self
        by_hole: dict[int, list[tuple[World, float]]] = defaultdict(list)
        for world, weight in sorted(self.worlds.items()):
            by_hole[world.hole].append((world, weight))
        kept = (pick for group in by_hole.values() for pick in _evenly_spaced(group, most))
        return replace(self, complete=False)._with(kept)

    def _without(self, owner: int) -> "Belief":
        at = self.pooled.index(owner)
        return Belief(self.worlds, self.pooled[:at] + self.pooled[at + 1 :], self.complete)

    def _with(self, weighted: Iterable[tuple[World, float]]) -> "Belief":
        merged: dict[World, float] = defaultdict(float)
        for world, weight in weighted:
            if weight > 0:
                merged[world] += weight
        whole = sum(merged.values())
        worlds = {world: weight / whole for world, weight in merged.items()}
        return Belief(worlds, self.pooled, self.complete)


def _evenly_spaced(group: list[tuple[World, float]], per_unit: int) -> list[tuple[World, float]]:
    """Stratified sampling: one world from each equal stretch of the group's running weight.

    The same place in every stretch would pick the same last card each time. So the place is
    scattered, by a generator that the worlds themselves seed.
    """
    running = list(accumulate(weight for _, weight in group))
    count = max(1, round(running[-1] * per_unit))
    step, scatter = running[-1] / count, random.Random(sum(world.on_table for world, _ in group))
    places = (
        bisect(running, (n + scatter.random()) * step, hi=len(group) - 1) for n in range(count)
    )
    return [(group[place][0], step) for place in places]
