"""What can be known about cards that were dealt unseen: the hole card and missed cards.

Until the next reshuffle an unseen card is as likely to be any card of the *pool*, which is
the pile plus the cards dealt unseen from it. So it needs no bookkeeping: it is *pooled*.
A reshuffle ends that symmetry. Each pooled card on the table is then *pinned*: the belief
splits into one world for each card that it could be. Cards seen later reweigh the worlds.
"""

import random
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import accumulate
from typing import NamedTuple

from onesuit.blackjack.cards import RANKS, UNKNOWN_CARD, Cards, copies, one, size
from onesuit.blackjack.deal import DEALER, HOLE

MAX_WORLDS = 1000

_NOTHING: tuple[Cards, ...] = (0,) * (HOLE + 1)


class PossibleWorld(NamedTuple):
    """One way that the pinned cards could be."""

    hole: int = UNKNOWN_CARD
    held: tuple[Cards, ...] = _NOTHING  # What each seat that had yet to play was dealt.
    lying: tuple[Cards, ...] = _NOTHING  # The current deck's that are on the table, by place.
    pinned: Cards = 0  # All the current deck's: those, and the ones among the discards.

    @property
    def discarded(self) -> Cards:
        return self.pinned - sum(self.lying)

    def pool(self, unseen: Cards) -> Cards:
        return unseen - self.pinned

    def holding(self, place: int, card: int, plays: bool) -> "PossibleWorld":
        hole = card if place == HOLE else self.hole
        held = _plus(self.held, place, one(card)) if plays else self.held
        return PossibleWorld(
            hole, held, _plus(self.lying, place, one(card)), self.pinned + one(card)
        )

    def moving(self, place: int, to: int | None) -> "PossibleWorld":
        """The cards at `place` go to another place or, with None, to the discards."""
        lying = _plus(self.lying, place, -self.lying[place])
        return self._replace(lying=lying if to is None else _plus(lying, to, self.lying[place]))


def _plus(by_place: tuple[Cards, ...], place: int, cards: Cards) -> tuple[Cards, ...]:
    return (*by_place[:place], by_place[place] + cards, *by_place[place + 1 :])


@dataclass(frozen=True, slots=True)
class Belief:
    """Each world's probability. Every method takes the pile's `unseen` cards as they stand."""

    worlds: Mapping[PossibleWorld, float] = field(default_factory=lambda: {PossibleWorld(): 1.0})
    pooled: tuple[int, ...] = ()  # The places of the pooled cards on the table.
    complete: bool = True  # False once worlds were dropped to stay within `MAX_WORLDS`, or guessed.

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
                if world.hole != UNKNOWN_CARD:  # None is face down.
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

    def after_missing(self, place: int) -> "Belief":
        return Belief(self.worlds, (*self.pooled, place), self.complete)

    def after_showing_hole(self, unseen: Cards, card: int) -> "Belief":
        """The belief once the hole card is turned up. If it is missed, it stays unseen."""
        if card == UNKNOWN_CARD:
            turned = self.moving([HOLE], DEALER)
            return turned._with((w._replace(hole=card), p) for w, p in turned.worlds.items())
        if HOLE in self.pooled:
            return self.after_seeing(unseen, card)._without(HOLE)
        return self._with(
            (
                PossibleWorld(
                    UNKNOWN_CARD, w.held, w.moving(HOLE, None).lying, w.pinned - w.lying[HOLE]
                ),
                p,
            )
            for w, p in self.worlds.items()
            if w.hole == card
        )

    def after_gathering(self, unseen: Cards, place: int, waiting: range) -> "Belief":
        """A hand's missed cards go to the discards. A `waiting` seat will still play them."""
        still_played = [place] * self.pooled.count(place) if place in waiting else []
        return self.pinning(unseen, still_played, waiting).moving([place], None)

    def after_reshuffle(self, unseen: Cards, whole_deck: bool, waiting: range) -> "Belief":
        """Discards rejoin the pool. With a whole new deck, nothing pinned belongs to it."""
        places = [at for at in self.pooled if at == HOLE or at in waiting or not whole_deck]
        pinned = self.pinning(unseen, places, waiting)
        return Belief(pinned.worlds, (), pinned.complete)._with(
            (
                PossibleWorld(w.hole, w.held) if whole_deck else w._replace(pinned=sum(w.lying)),
                weight,
            )
            for w, weight in pinned.worlds.items()
        )

    def after_round(self) -> "Belief":
        cleared = Belief(self.worlds, (), self.complete)._with(
            (PossibleWorld(pinned=world.pinned), weight) for world, weight in self.worlds.items()
        )
        return Belief() if list(cleared.worlds) == [PossibleWorld()] else cleared

    def guessing_hole(self, deck: Cards) -> "Belief":
        """Take the hole card to be any card of the deck, as nobody counted its pile."""
        return replace(self, complete=False)._with(
            (PossibleWorld(hole=card), copies(deck, card)) for card in RANKS
        )

    def moving(self, places: Sequence[int], to: int | None) -> "Belief":
        """The unseen cards at these places go to another or, with None, to the discards."""
        pooled = (to if place in places else place for place in self.pooled)
        return replace(self, pooled=tuple(place for place in pooled if place is not None))._with(
            (reduce(lambda moved, place: moved.moving(place, to), places, world), weight)
            for world, weight in self.worlds.items()
        )

    def pinning(self, unseen: Cards, places: Iterable[int], waiting: range) -> "Belief":
        """Split the worlds by what the pooled card at each of these places is."""
        belief = self
        for place in sorted(places, key=lambda place: place != HOLE):
            belief = belief._without(place)._with(
                (world.holding(place, card, place in waiting), weight * count)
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
        by_hole: dict[int, list[tuple[PossibleWorld, float]]] = defaultdict(list)
        for world, weight in sorted(self.worlds.items()):
            by_hole[world.hole].append((world, weight))
        kept = (pick for group in by_hole.values() for pick in _evenly_spaced(group, most))
        return replace(self, complete=False)._with(kept)

    def _without(self, place: int) -> "Belief":
        at = self.pooled.index(place)
        return Belief(self.worlds, self.pooled[:at] + self.pooled[at + 1 :], self.complete)

    def _with(self, weighted: Iterable[tuple[PossibleWorld, float]]) -> "Belief":
        merged: dict[PossibleWorld, float] = defaultdict(float)
        for world, weight in weighted:
            if weight > 0:
                merged[world] += weight
        whole = sum(merged.values())
        worlds = {world: weight / whole for world, weight in merged.items()}
        return Belief(worlds, self.pooled, self.complete)


def _evenly_spaced(
    group: list[tuple[PossibleWorld, float]], per_unit: int
) -> list[tuple[PossibleWorld, float]]:
    """Stratified sampling: one world from each equal stretch of the group's running weight.

    The same place in every stretch would pick the same last card each time. So the place is
    scattered, by a generator that the worlds themselves seed.
    """
    running = list(accumulate(weight for _, weight in group))
    count = max(1, round(running[-1] * per_unit))
    step = running[-1] / count
    scatter = random.Random(sum(world.pinned for world, _ in group))
    places = (
        bisect(running, (n + scatter.random()) * step, hi=len(group) - 1) for n in range(count)
    )
    return [(group[place][0], step) for place in places]
