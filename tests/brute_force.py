"""A slow solver that shares no logic with the real one. It lists every world, card by card."""

from collections import Counter, defaultdict
from functools import cache
from typing import NamedTuple

from onesuit.game.charts import CHARTS, mark
from onesuit.game.hands import hand_of
from onesuit.game.round import DEALER, DEALING, HOLE_CARD
from onesuit.table.tokens import Kind


class World(NamedTuple):
    pile: tuple
    table: tuple = ()  # Of the current deck.
    discards: tuple = ()
    hole: int = 0
    hands: tuple = ((),) * 6


def value(cards):
    return sum(cards) + 10 * (1 in cards and sum(cards) <= 11)


def plus(cards, *more):
    return tuple(sorted(cards + more))


class BruteForce:
    def __init__(self, table, opponents):
        self.rules, self.chart, self.seen = table.rules, CHARTS[opponents], table.observe()
        self.deck = plus((*range(1, 10), 10, 10, 10, 10) * self.rules.suits)
        self.worlds = {World(self.deck): 1.0}
        self.endings = cache(self._endings)
        for index, state, token in table._log.steps():
            self.watch(state, token, index + 1 in table._log.round_starts)

    def shuffled(self, world, pile_is_empty):
        if self.rules.reshuffle == "fresh" or (pile_is_empty and not world.discards):
            return world._replace(pile=self.deck, table=(), discards=())
        return world._replace(pile=plus(world.pile, *world.discards), discards=())

    def draws(self, world, to):
        world = world if world.pile else self.shuffled(world, True)
        for card, count in Counter(world.pile).items():
            at = world.pile.index(card)
            after = world._replace(pile=world.pile[:at] + world.pile[at + 1 :])
            if to == "discards":
                after = after._replace(discards=plus(world.discards, card))
            else:
                after = after._replace(table=plus(world.table, card))
            if to == "hole":
                after = after._replace(hole=card)
            elif to != "discards":
                hands = tuple(plus(h, card) if n == to else h for n, h in enumerate(world.hands))
                after = after._replace(hands=hands)
            yield count / len(world.pile), card, after

    def dealt(self, worlds, to, shown=0):
        after = defaultdict(float)
        for world, weight in worlds.items():
            for chance, card, new in self.draws(world, to):
                if shown in (0, card):
                    after[new] += weight * chance
        return after

    def change(self, how):
        after = defaultdict(float)
        for world, weight in self.worlds.items():
            after[how(world)] += weight
        self.worlds = after

    def watch(self, state, token, ends_round):
        if token.kind == Kind.SHUFFLE:
            self.change(lambda world: self.shuffled(world, False))
        elif token.kind == Kind.BURN:
            self.worlds = self.dealt(self.worlds, "discards", token.number)
        elif token.kind == Kind.CARD and state.round.phase == HOLE_CARD:
            self.worlds = {w: p for w, p in self.worlds.items() if token.number in (0, w.hole)}
        elif token.kind == Kind.CARD:
            self.worlds = self.dealt(self.worlds, state.due, token.number)
            if state.round.phase == DEALING and state.round.dealt == 2 * self.rules.seats:
                self.worlds = self.dealt(self.worlds, "hole")
        if ends_round:
            self.change(lambda world: World(world.pile, (), plus(world.discards, *world.table)))
            self.change(lambda w: World(self.deck) if len(w.pile) < self.rules.cut else w)

    def _endings(self, world, seat, results=()):
        """The chance of each (dealer's total, later seats' totals and stakes)."""
        if seat == self.rules.seats:
            dealer = (*world.hands[DEALER], world.hole)
            soft_17 = value(dealer) == 17 and sum(dealer) == 7
            if value(dealer) >= 17 and not (soft_17 and self.rules.hit_soft_17):
                return {(value(dealer), results): 1.0}
            onward = [(p, after, seat, results) for p, _, after in self.draws(world, DEALER)]
        else:
            cards = world.hands[seat]
            text = "S" if value(cards) > 21 else mark(self.chart, hand_of(cards), self.seen.up_card)
            doubles = text[0] == "D" and len(cards) == 2
            if text in ("S", "Ds") and not doubles:
                return self.endings(world, seat + 1, (*results, (value(cards), 1)))
            onward = [
                (p, after, seat + doubles, results + ((value(after.hands[seat]), 2),) * doubles)
                for p, _, after in self.draws(world, seat)
            ]
        chances = Counter()
        for chance, *position in onward:
            for ending, share in self.endings(*position).items():
                chances[ending] += chance * share
        return chances

    def points(self, mine, dealer, _later):
        return result(mine, dealer)

    def grade(self, mine, dealer, later):
        seen = self.seen
        earlier = [(value(seen.hands[n]), seen.stakes[n]) for n in range(seen.seat - 1)]
        hands = [*earlier, mine, *later]
        scores = [old + result(hand, dealer) for old, hand in zip(seen.scores, hands, strict=True)]
        gap = max(scores) - scores[seen.seat - 1]
        return 25 if gap <= 10 else 20 if gap <= 15 else 15

    def stop(self, worlds, cards, stake, payoff):
        return sum(
            weight * chance * payoff((value(cards), stake), *ending)
            for world, weight in worlds.items()
            for ending, chance in self.endings(world, self.seen.seat).items()
        )

    def take(self, worlds, cards, payoff, stake):
        total = 0.0
        for card in range(1, 11):
            if after := self.dealt(worlds, self.seen.seat - 1, card):
                options = [self.stop(after, (*cards, card), stake, payoff)]
                if stake == 1 and value((*cards, card)) <= 21:
                    options.append(self.take(after, (*cards, card), payoff, 1))
                total += max(options)
        return total

    def values(self, payoff):
        cards, whole = self.seen.cards, sum(self.worlds.values())
        sums = {
            "stand": self.stop(self.worlds, cards, 1, payoff),
            "hit": self.take(self.worlds, cards, payoff, 1),
        }
        if len(cards) == 2:
            sums["double"] = self.take(self.worlds, cards, payoff, 2)
        return {action: total / whole for action, total in sums.items()}


def result(hand, dealer):
    total, stake = hand
    if total > 21:
        return -stake
    return stake if dealer > 21 else stake * ((total > dealer) - (total < dealer))
