"""The pile, what refills it, and the tally of cards that anyone watching can keep.

The table, the simulator and the solver each hold the cards in their own way. All three ask
`next_pile` what follows an empty pile, `refills_at_once` when, and `is_cleared` whether a hand
leaves the table.
"""

from dataclasses import dataclass, field
from typing import Annotated

from onesuit.blackjack.cards import UNKNOWN_CARD, Cards, copies, lowest, one, size
from onesuit.blackjack.deal import DEALER
from onesuit.blackjack.hands import Hand, is_bust
from onesuit.blackjack.rules import SHORTFALLS, House
from onesuit.compiling import Fixed, jitable

# What can become the next pile. The first three are in the order of `SHORTFALLS`.
NEW_DECK, FINISHED, FACE_UP, DISCARDS = range(len(SHORTFALLS) + 1)


@dataclass(slots=True)
class Pile:
    """Where the current deck's cards are. Cards of a replaced deck are in none of these."""

    left: int = 0  # How many can still be drawn.
    on_table: int = 0
    discards: int = 0
    unseen: Cards = 0  # Those left, and any that were dealt without being seen.
    # The seen ones among those on the table, by the place where they lie.
    face_up: Annotated[list[Cards], Fixed(DEALER + 1)] = field(
        default_factory=lambda: [0] * (DEALER + 1)
    )

    def copy(self) -> "Pile":
        return Pile(self.left, self.on_table, self.discards, self.unseen, self.face_up[:])


@jitable
def next_pile(house: House, has_discards: bool, has_finished: bool) -> int:
    """The refill policy. `has_finished`: a seat whose turn is over has cards on the table."""
    if not house.reuses_discards:
        return NEW_DECK
    if has_discards:
        return DISCARDS
    return FACE_UP if house.shortfall == FINISHED and not has_finished else house.shortfall


@jitable
def refills_at_once(house: House, source: int) -> bool:
    """Whether the dealer makes this `next_pile` before a card is needed.

    It is asked when the deal or a seat's card has emptied the pile. A bust or a double's card has
    ended that seat's turn by then.
    """
    return house.shuffles_when_empty and source in (DISCARDS, FINISHED)


@jitable
def places_taken(source: int, finished_seats: int) -> int:
    """How many places, from the first seat on, give their face-up cards to that next pile."""
    if source == FINISHED:
        return finished_seats
    return DEALER + 1 if source == FACE_UP else 0


@jitable
def is_cleared(house: House, hand: Hand) -> bool:
    """Whether a seat's cards go to the discards now, before the round's end."""
    return house.clears_busts and is_bust(hand)


@jitable
def deduce_hole(pool: Cards) -> int:
    """The hole card, if the unseen cards that it is among are all alike. Else `UNKNOWN_CARD`."""
    card = lowest(pool)
    return card if pool == copies(pool, card) * one(card) else UNKNOWN_CARD


@jitable
def face_up_cards(pile: Pile, places: int) -> Cards:
    """The seen cards that lie in the first `places` places."""
    cards = 0
    for place in range(places):
        cards += pile.face_up[place]
    return cards


@jitable
def reshuffle(pile: Pile, house: House, whole_deck: bool) -> None:
    """Bring in a whole new deck, or mix the discards into the pile."""
    if whole_deck:
        clear_table(pile)
    pile.left = house.deck_size - pile.on_table
    pile.discards = 0
    pile.unseen = house.deck - face_up_cards(pile, DEALER + 1)


@jitable
def take_card(pile: Pile) -> None:
    """A card, seen or not, goes from the pile to the table."""
    pile.left -= 1
    pile.on_table += 1


@jitable
def see_card(pile: Pile, card: int, place: int) -> None:
    """A card of the current deck shows its face on the table."""
    pile.unseen -= one(card)
    pile.face_up[place] += one(card)


def burn_card(pile: Pile, card: int) -> None:
    """A card goes straight from the pile to the discards. It may be `UNKNOWN_CARD`."""
    pile.left -= 1
    pile.discards += 1
    if card != UNKNOWN_CARD:
        pile.unseen -= one(card)


@jitable
def discard_hand(pile: Pile, place: int, missed: int) -> None:
    """A place's seen cards, and the `missed` ones that lie with them, go to the discards."""
    count = size(pile.face_up[place]) + missed
    pile.on_table -= count
    pile.discards += count
    pile.face_up[place] = 0


@jitable
def clear_table(pile: Pile) -> None:
    pile.discards += pile.on_table
    pile.on_table = 0
    for place in range(DEALER + 1):
        pile.face_up[place] = 0


@jitable
def is_past_cut(pile: Pile, house: House) -> bool:
    """Whether the whole deck is shuffled before the next deal."""
    return pile.left < house.cut


@jitable
def seen_discards(pile: Pile, house: House) -> Cards:
    return house.deck - pile.unseen - face_up_cards(pile, DEALER + 1)
