"""One decision: run the search within its budget, and pick the best action."""

from onesuit.blackjack.round import STAND, legal_actions
from onesuit.compiling import jitable, separate
from onesuit.solver.grade import pay_grade
from onesuit.solver.later_seats import line_up
from onesuit.solver.memo import forget
from onesuit.solver.payoff import TIE, pay_points
from onesuit.solver.player import value_actions
from onesuit.solver.question import EFFORTS, EXACT
from onesuit.solver.search import Search

NO_ANSWER = len(EFFORTS)  # As `SearchAnswer.effort`: even the last try overran.

_LOOKAHEADS = tuple(effort.lookahead for effort in EFFORTS)


@separate
def decide(search: Search) -> int:
    """The best action for `search.question`. It fills `search.answer`."""
    question = search.question
    answer = search.answer
    work = search.work
    for effort in range(len(_LOOKAHEADS)):
        answer.effort = effort
        answer.met_reshuffle = False
        work.lookahead = _LOOKAHEADS[effort]
        if question.for_grade:
            pay_grade(search.payoff, question, work.outlook, effort == EXACT)
        else:
            pay_points(search.payoff)
        line_up(search)
        forget(work.memo, work.budgets[effort])
        value_actions(search)
        if not work.memo.full:
            answer.action = _best_action(search)
            return answer.action
    answer.effort = NO_ANSWER
    return STAND


@jitable
def _best_action(search: Search) -> int:
    """The action with the highest goal. Between equal ones, stand comes first, then hit."""
    values = search.answer.values
    best = STAND
    for action in range(legal_actions(search.question.can_double)):
        if values[action][0] > values[best][0] + TIE:
            best = action
    return best
