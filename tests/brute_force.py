"""A slow solver that shares no logic with the real one. It lists every world, card by card."""

from collections import Counter, defaultdict
from functools import cache
from typing import NamedTuple

from onesuit.game.charts import CHARTS, mark
from onesuit.game.deal import DEALER, HOLE
from onesuit.game.hands import hand_of
from onesuit.game.round import DEALING, HOLE_CARD
from onesuit.table.tokens import Kind


class World(NamedTuple):
    pile: tuple
    table: tuple = ((),) * 7  # The current deck's cards: each seat's, the dealer's, and the hole.
    discards: tuple = ()
    hole: int = 0  # While it is face down.
    hands: tuple = ((),) * 6


def value(cards):
    return sum(cards) + 10 * (1 in cards and sum(cards) <= 11)


def plus(cards, *more):
    return tuple(sorted(cards + more))


def put(groups, place, cards):
    return tuple(plus(cards) if at == place else group for at, group in enumerate(groups))


def gathered(world, places):
    for place in places:
        discards = plus(world.discards, *world.table[place])
        world = world._replace(table=put(world.table, place, ()), discards=discards)
    return world


def turned_up(world):
    table = put(world.table, DEALER, world.table[DEALER] + world.table[HOLE])
    hands = put(world.hands, DEALER, world.hands[DEALER] + (world.hole,) * (world.hole > 0))
    return world._replace(table=put(table, HOLE, ()), hands=hands, hole=0)


class BruteForce:
    def __init__(self, table, opponents):
        self.rules, self.seen = rules, _ = table.rules, table.observe()
        self.charts = [CHARTS[name] for name in opponents]
        self.deck = plus((*range(1, 10), 10, 10, 10, 10) * rules.suits)
        self.worlds = {World(self.deck): 1.0}
        self.endings = cache(self._endings)
        # How many face-up cards are dealt before the hole card.
        seats = rules.seats if rules.deal == "round-robin" else 0
        self.before_hole = {
            ("second", False): 2 * rules.seats + 1,
            ("second", True): seats + 1,
            ("first", False): seats or 2 * rules.seats,
            ("first", True): 0,
        }.get((rules.hole, rules.dealer_first))
        self.has_hole = self.shuffled_for_hole = False
        for index, state, token in table._log.steps():
            self.watch(state, token, index + 1 in table._log.round_starts)

    def shuffled(self, world):
        if self.rules.reshuffle == "fresh":
            return World(self.deck, hole=world.hole, hands=world.hands)
        return world._replace(pile=plus(world.pile, *world.discards), discards=())

    def refilled(self, world, finished):
        if not world.discards and self.rules.shortfall == "finished":
            world = gathered(world, range(finished))
        if not world.discards and self.rules.shortfall != "new-deck":
            world = gathered(world, range(HOLE))
        world = self.shuffled(world)
        return world if world.pile else World(self.deck, hole=world.hole, hands=world.hands)

    def draws(self, world, to, finished):
        world = world if world.pile else self.refilled(world, finished)
        for card, count in Counter(world.pile).items():
            at = world.pile.index(card)
            after = world._replace(pile=world.pile[:at] + world.pile[at + 1 :])
            if to == "discards":
                after = after._replace(discards=plus(world.discards, card))
            else:
                after = after._replace(table=put(world.table, to, (*world.table[to], card)))
            if to == HOLE:
                after = after._replace(hole=card)
            elif to != "discards":
                after = after._replace(hands=put(world.hands, to, (*world.hands[to], card)))
            yield count / len(world.pile), card, after

    def dealt(self, worlds, to, finished, shown=0):
        after = defaultdict(float)
        for world, weight in worlds.items():
            for chance, card, new in self.draws(world, to, finished):
                if shown in (0, card):
                    after[new] += weight * chance
        return after

    def cleared(self, world, seat):
        bust = self.rules.clear_busts and value(world.hands[seat]) > 21
        return gathered(world, [seat] * bust)

    def change(self, how):
        after = defaultdict(float)
        for world, weight in self.worlds.items():
            after[how(world)] += weight
        self.worlds = after

    def deal_hole(self):
        self.worlds, self.has_hole = self.dealt(self.worlds, HOLE, 0), True

    def watch(self, state, token, ends_round):
        dealing, face_up = state.round.phase == DEALING, sum(map(len, state.hands))
        finished, left = 0 if dealing else state.due, len(next(iter(self.worlds)).pile)
        hole_is_due = dealing and face_up == self.before_hole and not self.has_hole
        already, self.shuffled_for_hole = self.shuffled_for_hole, False
        if token.kind == Kind.SHUFFLE and not already:
            if hole_is_due and left == 1 and face_up:
                self.deal_hole()
            self.change(self.shuffled)
        elif token.kind == Kind.GATHER:
            whose = {"all": range(HOLE), "dealer": [DEALER]}.get(token.value, [token.number - 1])
            self.change(lambda world: gathered(world, whose))
        elif token.kind == Kind.BURN:
            self.worlds = self.dealt(self.worlds, "discards", finished, token.number)
        elif token.kind == Kind.CARD and state.round.phase == HOLE_CARD:
            self.worlds = {w: p for w, p in self.worlds.items() if token.number in (0, w.hole)}
            self.change(turned_up)
        elif token.kind == Kind.CARD:
            if hole_is_due:
                self.deal_hole()
            self.worlds = self.dealt(self.worlds, state.due, finished, token.number)
            if dealing and face_up + 1 == self.before_hole == 2 * self.rules.seats + 1:
                self.shuffled_for_hole = not next(iter(self.worlds)).pile
                self.deal_hole()
            if state.due != DEALER and all(t.number for t in (*state.hands[state.due], token)):
                self.change(lambda world: self.cleared(world, state.due))
        if ends_round:
            self.has_hole = False
            self.change(lambda w: World(w.pile, discards=gathered(w, range(HOLE + 1)).discards))
            self.change(lambda w: World(self.deck) if len(w.pile) < self.rules.cut else w)

    def _endings(self, world, seat, results=()):
        """The chance of each (dealer's total, later seats' totals and stakes)."""
        if seat == self.rules.seats:
            world = turned_up(world)
            dealer = world.hands[DEALER]
            soft_17 = value(dealer) == 17 and sum(dealer) == 7
            if value(dealer) >= 17 and not (soft_17 and self.rules.hit_soft_17):
                return {(value(dealer), results): 1.0}
            onward = [(p, after, seat, results) for p, _, after in self.draws(world, DEALER, seat)]
        else:
            cards, chart = world.hands[seat], self.charts[seat]
            text = "S" if value(cards) > 21 else mark(chart, hand_of(cards), self.seen.up_card)
            doubles = text[0] == "D" and len(cards) == 2
            if text in ("S", "Ds") and not doubles:
                return self.endings(world, seat + 1, (*results, (value(cards), 1)))
            onward = [
                (
                    p,
                    self.cleared(after, seat),
                    seat + doubles,
                    results + ((value(after.hands[seat]), 2),) * doubles,
                )
                for p, _, after in self.draws(world, seat, seat)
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
            for ending, chance in self.endings(
                self.cleared(world, self.seen.seat - 1), self.seen.seat
            ).items()
        )

    def take(self, worlds, cards, payoff, stake):
        total = 0.0
        for card in range(1, 11):
            if after := self.dealt(worlds, self.seen.seat - 1, self.seen.seat - 1, card):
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
