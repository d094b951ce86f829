"""The physical cards, which no player sees.

`cards` holds the pile, then the cards on the table, then the discards. Each draw is one
step of a Fisher-Yates shuffle, so cards that are never drawn cost nothing.
"""

from typing import Annotated

import numpy as np

from onesuit.compiling import Fixed, jitable
from onesuit.game.cards import CARDS_IN_A_SUIT
from onesuit.game.pile import Pile
from onesuit.game.rules import MAX_SUITS, House
from onesuit.simulation.chance import Dice, child_seed, roll

_MOST_CARDS = CARDS_IN_A_SUIT * MAX_SUITS


class Shoe:
    dice: Dice
    seed: np.uint64
    decks_used: int
    hole: int
    cards: Annotated[list[int], Fixed(_MOST_CARDS, np.int8)]
    in_order: Annotated[list[int], Fixed(_MOST_CARDS, np.int8)]


@jitable
def bring_new_deck(shoe: Shoe, house: House) -> None:
    """A game's nth deck has the same order whatever was played, so agents meet the same ones."""
    shoe.decks_used += 1
    shoe.dice.state = child_seed(shoe.seed, shoe.decks_used)
    for place in range(house.deck_size):
        shoe.cards[place] = shoe.in_order[place]


@jitable
def return_discards(shoe: Shoe, house: House, pile: Pile) -> None:
    """Move the table's cards to the end, which joins the discards to the pile."""
    for step in range(min(pile.on_table, pile.discards)):
        _swap(shoe, pile.left + step, house.deck_size - 1 - step)


@jitable
def draw(shoe: Shoe, pile: Pile) -> int:
    return _swap(shoe, roll(shoe.dice, pile.left), pile.left - 1)


@jitable
def _swap(shoe: Shoe, first: int, second: int) -> int:
    # Unsigned places spare the compiled code a check for negative ones.
    here, there = np.uintp(first), np.uintp(second)
    card = shoe.cards[here]
    shoe.cards[here] = shoe.cards[there]
    shoe.cards[there] = card
    return int(card)
