"""The count that the table keeps: where the deck's cards are, and what the unseen ones can be."""

from copy import copy
from dataclasses import dataclass, field
from typing import NamedTuple

from onesuit.game import pile as piles
from onesuit.game.belief import HOLE, Belief
from onesuit.game.cards import UNKNOWN_CARD, copies
from onesuit.game.pile import Pile
from onesuit.game.rules import House


class Sighting(NamedTuple):
    card: int
    round: int
    place: str


@dataclass(slots=True)
class Tally:
    house: House
    pile: Pile = field(default_factory=Pile)
    belief: Belief = field(default_factory=Belief)
    hole_of_this_deck: bool = False
    on_table: tuple[Sighting, ...] = ()  # The current deck's seen cards, to explain a refusal.
    discarded: tuple[Sighting, ...] = ()

    @classmethod
    def of_full_deck(cls, house: House) -> "Tally":
        tally = cls(house)
        tally.reshuffle(whole_deck=True)
        return tally

    def copy(self) -> "Tally":
        return Tally(
            self.house,
            copy(self.pile),
            self.belief,
            self.hole_of_this_deck,
            self.on_table,
            self.discarded,
        )

    def reshuffle(self, whole_deck: bool) -> None:
        self.belief = self.belief.after_reshuffle(self.pile.unseen, whole_deck)
        piles.reshuffle(self.pile, self.house, whole_deck)
        self.discarded = ()
        if whole_deck:
            self.hole_of_this_deck, self.on_table = False, ()

    def refill(self) -> None:
        """A card is needed."""
        if self.pile.left == 0:
            self.reshuffle(not piles.takes_discards(self.house, self.pile.discards))

    def chance(self, card: int) -> float:
        """The chance that `card` comes off the pile, which is not empty."""
        return self.belief.chance(self.pile.unseen, card)

    def hole_odds(self) -> dict[int, float]:
        return self.belief.hole_odds(self.pile.unseen)

    def may_have_dropped(self, card: int, is_hole: bool) -> bool:
        """Whether a card that no world allows may still fit one that was dropped."""
        elsewhere = is_hole and not self.hole_of_this_deck
        return not self.belief.complete and (elsewhere or copies(self.pile.unseen, card) > 0)

    def see(self, sighting: Sighting) -> None:
        self.belief = self.belief.after_seeing(self.pile.unseen, sighting.card)
        piles.take_card(self.pile)
        piles.see_card(self.pile, sighting.card)
        self.on_table += (sighting,)

    def miss(self, owner: int) -> None:
        piles.take_card(self.pile)
        self.belief = self.belief.after_missing(owner)
        self.hole_of_this_deck |= owner == HOLE

    def burn(self, sighting: Sighting) -> None:
        if sighting.card != UNKNOWN_CARD:
            self.belief = self.belief.after_seeing(self.pile.unseen, sighting.card)
            self.discarded += (sighting,)
        piles.burn_card(self.pile, sighting.card)

    def show_hole(self, sighting: Sighting) -> None:
        unseen, card = self.pile.unseen, sighting.card
        self.belief = self.belief.after_showing_hole(unseen, card, self.hole_of_this_deck)
        if self.hole_of_this_deck:
            piles.see_card(self.pile, card)
            self.on_table += (sighting,)

    def end_round(self) -> None:
        piles.clear_table(self.pile)
        self.belief = self.belief.after_round()
        self.on_table, self.discarded = (), self.discarded + self.on_table
        self.hole_of_this_deck = False
        if piles.is_past_cut(self.pile, self.house):
            self.reshuffle(whole_deck=True)
