"""A dealer who moves card objects between piles. It shares no logic with the product."""

import random
from dataclasses import dataclass


@dataclass(eq=False)
class Card:
    face: str
    deck: int

    @property
    def number(self):
        return 1 if self.face == "A" else int(self.face) if self.face.isdigit() else 10


def total(cards):
    hard = sum(card.number for card in cards)
    return hard + 10 * (hard <= 11 and any(card.face == "A" for card in cards))


class CardDealer:
    """`says_shuffles` makes it call out each shuffle of an empty pile.

    One who shuffles `at_once` never waits until a card is needed, even to open a new deck, and
    always calls it out. That goes further than the rules' `shuffle_when`.
    """

    def __init__(self, rules, seed, says_shuffles=False, at_once=False):
        self.at_once, self.shuffled = at_once, None  # The latest new pile's cards, until one shows.
        self.rules, self.rng, self.says_shuffles = rules, random.Random(seed), says_shuffles
        self.scores, self.decks, self.hole, self.turn = [0] * rules.seats, 0, None, None
        self.unsaid = []
        self.open_a_deck()

    def open_a_deck(self):
        self.decks += 1
        self.pile = [Card(face, self.decks) for face in "A23456789TJQK" * self.rules.suits]
        self.discards = []
        self.rng.shuffle(self.pile)

    def sweep(self, spots):
        for spot in spots:
            self.discards += [card for card in spot if card.deck == self.decks]
            spot.clear()

    def refill(self, finished):
        if not self.pile:
            if not self.discards and self.rules.shortfall == "finished":
                self.sweep(self.spots[:finished])
            if not self.discards and self.rules.shortfall != "new-deck":
                self.sweep(self.spots)
            if self.rules.reshuffle == "fresh" or not self.discards:
                self.open_a_deck()
            else:
                self.pile, self.discards = self.discards, []
                self.rng.shuffle(self.pile)
            self.unsaid += ["shuffle"] * (self.says_shuffles or self.at_once)
            self.shuffled = list(self.pile)

    def draw(self, finished):
        self.refill(finished)
        return self.pile.pop()

    def after_a_card(self, finished):
        rules = self.rules
        has_finished = rules.shortfall == "finished" and any(self.spots[:finished])
        looks = rules.shuffle_when == "empty" and rules.reshuffle == "discards"
        if self.at_once or (looks and (self.discards or has_finished)):
            self.refill(finished)
        said, self.unsaid = self.unsaid, []
        yield from said

    def give(self, place, finished):
        card = self.draw(finished)
        self.hands[place].append(card)
        self.spots[place].append(card)
        said, self.unsaid = self.unsaid, []
        return [*said, card.face]

    def deal_order(self):
        rules, seats = self.rules, list(range(self.rules.seats))
        own = {"second": [-1, "hole"], "first": ["hole", -1], "late": [-1]}[rules.hole]
        if rules.deal == "pairs":
            pairs = [seat for seat in seats for _ in range(2)]
            return own + pairs if rules.dealer_first else pairs + own
        if rules.dealer_first:
            return own[:1] + seats + own[1:] + seats
        return seats + own[:1] + seats + own[1:]

    def play(self, rounds, decide):
        """Yields each word to key. `decide(seat)` gives an action once all before it are keyed."""
        for _ in range(rounds):
            if len(self.pile) < self.rules.cut:
                self.open_a_deck()
            seats = self.rules.seats
            self.hands, self.spots = ([[] for _ in range(seats + 1)] for _ in range(2))
            for place in self.deal_order():
                if place == "hole":
                    self.hole = self.draw(0)
                else:
                    yield from self.give(place, 0)
            yield from self.after_a_card(0)
            stakes = []
            for seat in range(seats):
                stakes.append((yield from self.play_seat(seat, decide)))
            yield from self.play_dealer()
            house = total(self.hands[-1])
            for seat, stake in enumerate(stakes):
                mine = total(self.hands[seat])
                won = -1 if mine > 21 else 1 if house > 21 else (mine > house) - (mine < house)
                self.scores[seat] += stake * won
            self.sweep(self.spots)

    def play_seat(self, seat, decide):
        while (action := decide(seat)) != "stand":
            yield from ["d"] * (action == "double")
            words = self.give(seat, seat)
            bust = total(self.hands[seat]) > 21
            self.sweep([self.spots[seat]] * (bust and self.rules.clear_busts))
            yield from words
            yield from self.after_a_card(seat + (bust or action == "double"))
            if bust or action == "double":
                return 1 + (action == "double")
        yield "s"
        return 1

    def play_dealer(self):
        hand = self.hands[-1]
        if self.hole:
            hand.append(self.hole)
            self.spots[-1].append(self.hole)
            self.hole = None
            yield hand[-1].face
        while total(hand) < 17 or (
            self.rules.hit_soft_17 and total(hand) == 17 and sum(c.number for c in hand) == 7
        ):
            yield from self.give(-1, self.rules.seats)

    def loosely(self, seat):
        """A classmate who does anything plausible."""
        hand = self.hands[seat]
        if len(hand) == 2 and total(hand) < 14 and self.rng.random() < 0.2:
            return "double"
        return "hit" if total(hand) < self.rng.randrange(12, 20) else "stand"


def loose_game(rules, seed, rounds=20):
    dealer = CardDealer(rules, seed)
    return list(dealer.play(rounds, dealer.loosely))
