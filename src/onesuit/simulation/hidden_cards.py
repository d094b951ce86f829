"""The physical cards, which no player sees.

`cards` is a ring. From `top` on it holds the pile, the discards, and the cards on the table,
so the discards rejoin the pile without moving. Each draw is one step of a Fisher-Yates
shuffle, so cards that are never drawn cost nothing.
"""

from typing import Annotated

from onesuit.blackjack.cards import CARDS_IN_A_SUIT, Cards, copies, one
from onesuit.blackjack.pile import Pile
from onesuit.blackjack.rules import MAX_SUITS, House
from onesuit.compiling import Fixed, int64, jitable, separate, uint64
from onesuit.simulation.chance import RandomGenerator, Seed, child_seed, random_below

_MOST_CARDS = CARDS_IN_A_SUIT * MAX_SUITS


class HiddenCards:
    rng: RandomGenerator
    seed: Seed
    decks_used: int
    hole: int
    top: int
    cards: Annotated[list[int], Fixed(_MOST_CARDS, "int8")]
    in_order: Annotated[list[int], Fixed(_MOST_CARDS, "int8")]


@jitable
def bring_new_deck(hidden: HiddenCards, house: House) -> None:
    """Open the game's next deck. Its order ignores the play, so all agents meet the same one."""
    hidden.decks_used += 1
    hidden.top = 0
    hidden.rng.state = child_seed(hidden.seed, hidden.decks_used)
    for place in range(house.deck_size):
        hidden.cards[place] = hidden.in_order[place]


@jitable
def draw(hidden: HiddenCards, house: House, pile: Pile) -> int:
    picked = hidden.top + random_below(hidden.rng, pile.left)
    picked -= house.deck_size * (picked >= house.deck_size)
    # Unsigned places spare the compiled code a check for negative ones.
    here = uint64(picked)
    top = uint64(hidden.top)
    card = hidden.cards[here]
    hidden.cards[here] = hidden.cards[top]
    hidden.cards[top] = card
    hidden.top = (hidden.top + 1) * (hidden.top + 1 < house.deck_size)
    return int64(card)


@separate
def move_to_discards(hidden: HiddenCards, house: House, pile: Pile, cards: Cards) -> None:
    """Bring these cards to the front of those on the table, which is where the discards end."""
    front = hidden.top + pile.left + pile.discards
    for place in range(front, hidden.top + house.deck_size):
        here = place % house.deck_size
        there = front % house.deck_size
        card = int64(hidden.cards[here])
        if copies(cards, card) > 0:
            hidden.cards[here], hidden.cards[there] = hidden.cards[there], hidden.cards[here]
            cards -= one(card)
            front += 1
