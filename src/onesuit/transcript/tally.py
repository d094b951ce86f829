"""The count that the table keeps: where the deck's cards are, and what the unseen ones can be."""

from dataclasses import dataclass, field
from typing import NamedTuple

from onesuit.blackjack import pile as piles
from onesuit.blackjack.belief import Belief
from onesuit.blackjack.cards import UNKNOWN_CARD, Cards, copies
from onesuit.blackjack.deal import DEALER, HOLE
from onesuit.blackjack.pile import DISCARDS, FACE_UP, FINISHED, NEW_DECK, Pile
from onesuit.blackjack.rules import House

BURNED = -1  # The place of a card that went straight to the discards.
NOBODY = -1  # Whose `turn` it is during the deal. Later it is a seat's, from 0, or `DEALER`'s.
# For each of `tokens.REFILLS`, as `pile.next_pile` names it. Bust hands go by way of the discards.
SOURCES = {
    "new-deck": NEW_DECK,
    "discards": DISCARDS,
    "face-up": FACE_UP,
    "finished": FINISHED,
    "busts": DISCARDS,
}


class Sighting(NamedTuple):
    card: int
    round: int
    place: int


class Refill(NamedTuple):
    """What replaced an empty pile."""

    source: str  # One of `SOURCES`.
    had_discards: bool  # Of earlier rounds.


@dataclass(slots=True)
class Tally:
    """A `Pile`, and what only a person's keys need: the belief, and where each card was seen."""

    house: House
    pile: Pile = field(default_factory=Pile)
    belief: Belief = field(default_factory=Belief)
    hidden: tuple[int, ...] = ()  # The place of each unseen card of this deck on the table.
    on_table: tuple[Sighting, ...] = ()  # The current deck's seen cards, to explain a refusal.
    discarded: tuple[Sighting, ...] = ()
    cleared: int = 0  # How many of the discards are from this round's bust hands.
    refill: Refill | None = None  # Until a card from that new pile is keyed.

    @classmethod
    def of_full_deck(cls, house: House) -> "Tally":
        tally = cls(house)
        piles.reshuffle(tally.pile, house, True)
        return tally

    def copy(self) -> "Tally":
        cards = self.hidden, self.on_table, self.discarded, self.cleared
        return Tally(self.house, self.pile.copy(), self.belief, *cards, self.refill)

    @property
    def hole_of_this_deck(self) -> bool:
        return HOLE in self.hidden

    def reshuffle(self, whole_deck: bool, turn: int) -> None:
        self.belief = self.belief.after_reshuffle(
            self.pile.unseen, whole_deck, _still_to_play(turn)
        )
        self._mix(whole_deck)

    @property
    def drawable(self) -> tuple[int, Cards]:
        """The pile's size and the unseen cards. Refills that agree on it took the same cards."""
        return self.pile.left, self.pile.unseen

    def usual_source(self, turn: int) -> str:
        """What this dealer makes the next pile of."""
        finished = piles.face_up_cards(self.pile, turn) > 0 or any(
            place < turn for place in self.hidden
        )
        source = piles.next_pile(self.house, self.pile.discards > 0, finished)
        if source == DISCARDS and self.cleared:
            return "busts"
        return next(name for name in SOURCES if SOURCES[name] == source)

    def refill_from(self, source: str, turn: int) -> None:
        self.refill = Refill(source, self.pile.discards > self.cleared)
        for place in range(piles.places_taken(SOURCES[source], turn)):
            self.gather(place, turn)
        self.reshuffle(source == "new-deck", turn)

    def forget(self, whole_deck: bool, hole_is_down: bool, missed: int) -> None:
        """Keep only where this round's cards lie. All the others are taken to be in the pile."""
        self._mix(whole_deck)
        self.belief = Belief(pooled=self.hidden, complete=len(self.hidden) == missed + hole_is_down)
        if hole_is_down and not self.hole_of_this_deck:
            self.belief = self.belief.guessing_hole(self.house.deck)

    def chance(self, card: int, is_hole: bool = False) -> float:
        """The chance that `card` comes off the pile, which is not empty, or is the hole card."""
        if is_hole:
            return self.hole_odds().get(card, 0.0)
        return self.belief.chance(self.pile.unseen, card)

    def hole_odds(self) -> dict[int, float]:
        return self.belief.hole_odds(self.pile.unseen)

    def may_have_dropped(self, card: int, is_hole: bool) -> bool:
        """Whether a card that no world allows may still fit one that was dropped."""
        elsewhere = is_hole and not self.hole_of_this_deck
        return not self.belief.complete and (elsewhere or copies(self.pile.unseen, card) > 0)

    def deal(self, sighting: Sighting) -> None:
        """Move a card from the pile to its place. It is `UNKNOWN_CARD` if it was not seen."""
        card, _, place = sighting
        if place != HOLE:
            self.refill = None
        if card != UNKNOWN_CARD:
            self.belief = self.belief.after_seeing(self.pile.unseen, card)
        if place == BURNED:
            piles.burn_card(self.pile, card)
            self.discarded += (sighting,)
            return
        piles.take_card(self.pile)
        if card == UNKNOWN_CARD:
            self.belief = self.belief.after_missing(place)
            self.hidden += (place,)
        else:
            self._see(sighting)

    def show_hole(self, sighting: Sighting) -> None:
        """Turn up the hole card. If it is missed, it stays unseen among the dealer's cards."""
        self.belief = self.belief.after_showing_hole(self.pile.unseen, sighting.card)
        if self.hole_of_this_deck:
            self.hidden = tuple(place for place in self.hidden if place != HOLE)
            if sighting.card == UNKNOWN_CARD:
                self.hidden += (DEALER,)
            else:
                self._see(sighting)

    def gather(self, place: int, turn: int) -> None:
        """Move a hand's face-up cards to the discards."""
        if missed := self.hidden.count(place):
            self.belief = self.belief.after_gathering(self.pile.unseen, place, _still_to_play(turn))
            self.hidden = tuple(other for other in self.hidden if other != place)
        piles.discard_hand(self.pile, place, missed)
        self.discarded += tuple(seen for seen in self.on_table if seen.place == place)
        self.on_table = tuple(seen for seen in self.on_table if seen.place != place)

    def clear_bust(self, seat: int, turn: int) -> None:
        before = self.pile.discards
        self.gather(seat, turn)
        self.cleared += self.pile.discards - before

    def end_round(self) -> None:
        piles.clear_table(self.pile)
        self.belief = self.belief.after_round()
        self.discarded += self.on_table
        self.on_table = ()
        self.hidden = ()
        self.cleared = 0
        self.refill = None

    def _see(self, sighting: Sighting) -> None:
        piles.see_card(self.pile, sighting.card, sighting.place)
        self.on_table += (sighting,)

    def _mix(self, whole_deck: bool) -> None:
        piles.reshuffle(self.pile, self.house, whole_deck)
        self.discarded = ()
        self.cleared = 0
        if whole_deck:
            self.hidden = ()
            self.on_table = ()


def _still_to_play(turn: int) -> range:
    """The seats that will still play their cards, missed ones included."""
    return range(turn + 1, DEALER)
