"""The one fallback: how a search that overruns its budget is made smaller.

Every try maximises what was asked for, points or the grade, and the answer names its try.
"""

from typing import NamedTuple

from onesuit.blackjack.belief import MAX_WORLDS

MOST_WORLDS = 2 * MAX_WORLDS  # A belief that was thinned has only about `MAX_WORLDS`.


class Effort(NamedTuple):
    # Later seats are played out if this share of the most cards that they and the dealer
    # could take would empty the pile.
    lookahead: float
    worlds: int  # About how many of the belief's worlds are kept.


EXACT = 0  # The first try. Only it can follow rivals card by card.
EFFORTS = (
    Effort(1.0, MOST_WORLDS),
    Effort(0.5, MOST_WORLDS),
    Effort(0.0, MOST_WORLDS),
    Effort(0.0, 250),
    Effort(0.0, 30),
    Effort(0.0, 1),
)
