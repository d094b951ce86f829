"""What a linear learner is shown: a row of weights to use, and the numbers that they multiply.

The row is my hand, whether it is my first action, the dealer, and roughly how many cards can be
drawn. The numbers are a constant, and for each rank how far its share of the drawable cards is
from its share of a full deck.
"""

from typing import Any

from onesuit.blackjack.cards import ACE, CARDS_IN_A_SUIT, ONE_SUIT, TEN, Cards, copies, size
from onesuit.blackjack.features import COMPOSITION, COMPOSITION_CELLS, Position, cell_of
from onesuit.compiling import jitable

TERMS = TEN + 1
SCALE = 3.0  # It makes a share's term about as large as the constant, so both learn as fast.
# Among very few cards, one card decides a hand. Among many, it only nudges the odds.
STAGES = ("0 to 2", "3 to 5", "6 or more")
USUAL_ROWS = len(STAGES) * COMPOSITION_CELLS
# With no hole card among them, so few cards last one draw longer. Only a learner that meets both
# kinds of dealer has rows of its own for that.
ALL_STAGES = (*STAGES, "0 to 2 with no hole card", "3 to 5 with no hole card")
LINEAR_ROWS = len(ALL_STAGES) * COMPOSITION_CELLS


@jitable
def linear_row(position: Position) -> int:
    """The position's row. A learner that has only the `USUAL_ROWS` takes it modulo those."""
    stage = min(size(position.drawable) // 3, len(STAGES) - 1)
    if stage < len(STAGES) - 1 and not position.has_hole:
        stage += len(STAGES)
    return stage * COMPOSITION_CELLS + cell_of(COMPOSITION, position)


@jitable
def write_terms(terms: Any, drawable: Cards) -> None:
    """Fill `terms`. With no card left to draw, the next pile is taken to be like a full deck."""
    count = size(drawable)
    each = SCALE / count if count else 0.0
    usual = SCALE / CARDS_IN_A_SUIT if count else 0.0
    terms[0] = 1.0
    for card in range(ACE, TEN + 1):
        terms[card] = each * copies(drawable, card) - usual * copies(ONE_SUIT, card)


@jitable
def weighted(weights: Any, terms: Any) -> float:
    value = 0.0
    for term in range(TERMS):
        value += weights[term] * terms[term]
    return value
