"""The pile and its reshuffles, and the tally of cards that anyone watching can keep."""

from dataclasses import dataclass

from onesuit.compiling import jitable
from onesuit.game.cards import UNKNOWN_CARD, Cards, one
from onesuit.game.rules import House


@dataclass(slots=True)
class Pile:
    """Where the current deck's cards are. Cards of a replaced deck are in none of these."""

    left: int = 0  # How many can still be drawn.
    on_table: int = 0
    discards: int = 0
    unseen: Cards = 0  # Those left, and any that were dealt without being seen.
    face_up: Cards = 0  # The seen ones among those on the table.


@jitable
def takes_discards(house: House, discards: int) -> bool:
    """Whether an empty pile is replaced by the discards. If not, it is by a whole deck."""
    return house.reuses_discards and discards > 0


@jitable
def reshuffle(pile: Pile, house: House, whole_deck: bool) -> None:
    """Bring in a whole new deck, or mix the discards into the pile."""
    if whole_deck:
        pile.on_table = 0
        pile.face_up = 0
    pile.left = house.deck_size - pile.on_table
    pile.discards = 0
    pile.unseen = house.deck - pile.face_up


@jitable
def take_card(pile: Pile) -> None:
    """A card, seen or not, goes from the pile to the table."""
    pile.left -= 1
    pile.on_table += 1


@jitable
def see_card(pile: Pile, card: int) -> None:
    """A card of the current deck shows its face on the table."""
    pile.unseen -= one(card)
    pile.face_up += one(card)


def burn_card(pile: Pile, card: int) -> None:
    """A card goes straight from the pile to the discards. It may be `UNKNOWN_CARD`."""
    pile.left -= 1
    pile.discards += 1
    if card != UNKNOWN_CARD:
        pile.unseen -= one(card)


@jitable
def clear_table(pile: Pile) -> None:
    pile.discards += pile.on_table
    pile.on_table = 0
    pile.face_up = 0


@jitable
def is_past_cut(pile: Pile, house: House) -> bool:
    """Whether the whole deck is shuffled before the next deal."""
    return pile.left < house.cut


@jitable
def seen_discards(pile: Pile, house: House) -> Cards:
    return house.deck - pile.unseen - pile.face_up
