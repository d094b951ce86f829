"""Expectimax over my own decisions: the best of standing and hitting, after every card.

    stand  = the sum, over the ways the round can end, of chance x payoff
    hit    = the sum, over the next card, of chance x max(stand, hit) with that card
    double = the sum, over the next card, of chance x stand at twice the stake

Each value here is already multiplied by the chance of the cards that lead to it. Summing
over the scenarios is then Bayes' rule: those that make my cards likely weigh more. The
maximum is taken after that sum, so no decision relies on a card that I cannot see.
"""

from typing import NamedTuple

from onesuit.compiling import inlined, jitable, kernel
from onesuit.game.cards import ACE, TEN, Cards, copies, one
from onesuit.game.hands import DEALER_STANDS, Hand, add_card, is_bust, outcome
from onesuit.game.round import DOUBLE, DOUBLED_STAKE, HIT, STAND
from onesuit.solver.later_seats import endings
from onesuit.solver.memo import NOT_FOUND, recall, remember
from onesuit.solver.search import (
    DEALER_TOTALS,
    Search,
    Value,
    first_state,
    ready_to_draw,
    turn_ends,
)
from onesuit.solver.state import ChanceState, chance, seat_draws

_NOTHING = Value(0.0, 0.0, 0.0, 0.0)
_FIELDS = len(_NOTHING)


class Line(NamedTuple):
    """My hand after the first `length` cards of `Search.drawn`.

    Which pile each card came from says something. Their order within a pile does not.
    """

    hand: Hand
    length: int
    # By pile, the latest first. A hand can span this one, the discards, the finished hands and
    # the face-up cards.
    cards: tuple[Cards, Cards, Cards, Cards]


@jitable
def _plus(value: Value, weight: float, other: Value) -> Value:
    return Value(
        value.goal + weight * other.goal,
        value.points + weight * other.points,
        value.top_band + weight * other.top_band,
        value.middle_band + weight * other.middle_band,
    )


@jitable
def _read(numbers: list[float], start: int) -> Value:
    return Value(numbers[start], numbers[start + 1], numbers[start + 2], numbers[start + 3])


@jitable
def _write(numbers: list[float], start: int, value: Value) -> None:
    for field in range(_FIELDS):
        numbers[start + field] = value[field]


@kernel
def follow(search: Search, scenario: int, length: int) -> tuple[float, ChanceState]:
    """The chance of this scenario together with my first cards, and the state after them."""
    weight, state = search.scenarios[scenario].weight, first_state(search, scenario)
    for index in range(length):
        state, card = ready_to_draw(search, state), search.drawn[index]
        if copies(state.pool, card) == 0:
            return 0.0, state
        weight *= chance(state, card)
        state = seat_draws(state, card, search.hands_return)
    return weight, state


@kernel
def _stop(search: Search, line: Line, stake: int) -> Value:
    """The value of taking no more cards."""
    value = _NOTHING
    for scenario in range(search.scenario_count):
        weight, state = follow(search, scenario, line.length)
        if weight == 0.0:
            continue
        if is_bust(line.hand) and not search.for_grade:  # Then the rest does not matter to me.
            value = _plus(value, weight, _read(search.payoff[DOUBLED_STAKE - stake, 0, 0], 0))
            continue
        state = turn_ends(search, state, search.seat, line.hand)
        row, levels = endings(search, state, search.scenarios[scenario].queue)
        for column in range(DEALER_TOTALS):
            result = DOUBLED_STAKE + stake * outcome(line.hand, DEALER_STANDS + column)
            for level in range(levels):
                likelihood = weight * search.memo.numbers[row + level * DEALER_TOTALS + column]
                value = _plus(value, likelihood, _read(search.payoff[result, level, column], 0))
    return value


@kernel
def _next_cards(search: Search, line: Line) -> tuple[int, bool]:
    """The cards that can come next, a bit for each, and whether a reshuffle comes first."""
    possible, reshuffles = 0, False
    for scenario in range(search.scenario_count):
        weight, state = follow(search, scenario, line.length)
        if weight > 0.0:
            reshuffles = state.left == 0
            pool = ready_to_draw(search, state).pool
            for card in range(ACE, TEN + 1):
                possible |= (copies(pool, card) > 0) << card
    return possible, reshuffles


@jitable
def _take(search: Search, line: Line, card: int, reshuffles: bool) -> Line:
    search.drawn[line.length] = card
    hand, length, cards = line
    latest, earlier = (0, cards[:3]) if reshuffles else (cards[0], cards[1:])
    return Line(add_card(hand, card), length + 1, (latest + one(card),) + earlier)


@kernel
def _best(search: Search, line: Line) -> Value:
    """The value of a hand that has hit, with best play from here."""
    if is_bust(line.hand):
        return _stop(search, line, 1)
    key = line.cards + (-1, 0)  # Never a state's key, whose queue is not negative.
    row = recall(search.memo, key)
    if row != NOT_FOUND:
        return _read(search.memo.numbers, row)

    stand, hit = _stop(search, line, 1), _NOTHING
    possible, reshuffles = _next_cards(search, line)
    for card in range(ACE, TEN + 1):
        if (possible >> card) & 1:
            hit = _plus(hit, 1.0, _best(search, _take(search, line, card, reshuffles)))
    best = hit if hit.goal > stand.goal else stand
    _write(search.memo.numbers, remember(search.memo, key, _FIELDS), best)
    return best


@inlined
def value_actions(search: Search) -> None:
    """Fill `search.values` with the value of standing, hitting and doubling now."""
    start = Line(search.hand, 0, (0, 0, 0, 0))
    hit = double = _NOTHING
    possible, reshuffles = _next_cards(search, start)
    for card in range(ACE, TEN + 1):
        after_hit = after_double = _NOTHING
        if (possible >> card) & 1:
            line = _take(search, start, card, reshuffles)
            after_hit = _best(search, line)
            if search.can_double:
                after_double = _stop(search, line, DOUBLED_STAKE)
        hit, double = _plus(hit, 1.0, after_hit), _plus(double, 1.0, after_double)
        _write(search.after_card[card, HIT], 0, after_hit)
        _write(search.after_card[card, DOUBLE], 0, after_double)
    _write(search.values[STAND], 0, _stop(search, start, 1))
    _write(search.values[HIT], 0, hit)
    _write(search.values[DOUBLE], 0, double)
