"""One decision: run the search within its budget, and pick the best action."""

from onesuit.compiling import jitable, kernel
from onesuit.game.round import STAND, legal_actions
from onesuit.solver.grade import pay_grade, pay_points
from onesuit.solver.later_seats import line_up
from onesuit.solver.memo import forget
from onesuit.solver.player import value_actions
from onesuit.solver.search import Search

TIE = 1e-12  # Values closer than this differ only by rounding.

# The tries of a search that overruns its budget, each one cheaper. See `Search.caution`.
_CAUTIONS = (1.0, 0.5, 0.0)


@kernel
def decide(search: Search) -> int:
    """The best action, with the working left in `search`. If its memo is full, there is none."""
    for caution in _CAUTIONS:
        search.caution, search.met_reshuffle = caution, False
        search.exact = caution == _CAUTIONS[0]
        if search.for_grade:
            pay_grade(search, search.exact)
        else:
            pay_points(search)
        line_up(search)
        forget(search.memo)
        value_actions(search)
        if not search.memo.full:
            break
    return _best_action(search)


@jitable
def _best_action(search: Search) -> int:
    """Between equal values, stand comes first, then hit."""
    best = STAND
    for action in range(legal_actions(search.can_double)):
        if search.values[action, 0] > search.values[best, 0] + TIE:
            best = action
    return best
