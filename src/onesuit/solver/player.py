"""Expectimax over my own decisions: the best of standing and hitting, after every card.

    stand  = the sum, over the ways the round can end, of chance x payoff
    hit    = the sum, over the next card, of chance x max(stand, hit) with that card
    double = the sum, over the next card, of chance x stand at twice the stake

This is the Bellman equation of the round, solved by recursion.

Each value here is already multiplied by the chance of the cards that lead to it. Summing
over the worlds is then Bayes' rule: those that make my cards likely weigh more. The
maximum is taken after that sum, so no decision relies on a card that I cannot see.
"""

from math import inf
from typing import NamedTuple

from onesuit.blackjack.cards import ACE, TEN, Cards, copies, one
from onesuit.blackjack.hands import DEALER_STANDS, Hand, add_card, is_bust, outcome
from onesuit.blackjack.round import DOUBLE, DOUBLED_STAKE, HIT, STAND
from onesuit.compiling import inlined, jitable, separate
from onesuit.solver.hash_table import NOT_FOUND
from onesuit.solver.later_seats import endings
from onesuit.solver.memo import recall, remember, spend
from onesuit.solver.payoff import DEALER_TOTALS, FIELDS, TIE, Value, read_value, write_value
from onesuit.solver.search import Search, first_state, last_card_taken, ready_to_draw, turn_ends
from onesuit.solver.state import ChanceState, chance, seat_draws

_NOTHING = Value(0.0, 0.0, 0.0, 0.0)


class Line(NamedTuple):
    """My hand after the first `length` cards of `Workspace.drawn`.

    Which pile each card came from says something. Their order within a pile does not.
    """

    hand: Hand
    length: int
    stake: int
    # By pile, the latest first. A hand can span this one, the discards, the finished hands and
    # the face-up cards.
    cards: tuple[Cards, Cards, Cards, Cards]


class NextCard(NamedTuple):
    """What one more card can bring."""

    possible: int  # A bit for each card that can come.
    reshuffles: bool  # Whether the pile is refilled first.
    ceiling: float  # What hitting would be worth if every card that does not bust me won.


@inlined
def value_actions(search: Search) -> None:
    """Fill the answer with the value of standing, hitting and doubling now."""
    question = search.question
    answer = search.answer
    start = Line(question.hand, 0, 1, (0, 0, 0, 0))
    for column in range(DEALER_TOTALS):
        answer.dealer_totals[column] = 0.0
    stand = _stop(search, start)
    double = _NOTHING
    if question.can_double:
        double = _one_more(search, Line(start.hand, 0, DOUBLED_STAKE, start.cards), DOUBLE)
    to_beat = max(stand.goal, double.goal) if question.can_double else stand.goal
    least, most = _bounds_on_hitting(search, start) if question.only_action else (-inf, inf)
    if least > to_beat + TIE or most < to_beat - TIE:
        hit = Value(least, 0.0, 0.0, 0.0)  # That is enough to choose by.
    else:
        hit = _one_more(search, start, HIT)
    write_value(answer.values[STAND], 0, stand)
    write_value(answer.values[HIT], 0, hit)
    write_value(answer.values[DOUBLE], 0, double)


@jitable
def _one_more(search: Search, start: Line, action: int) -> Value:
    """The value of taking a card now. It notes each card's part in the answer."""
    coming = _next_card(search, start)
    value = _NOTHING
    for card in range(ACE, TEN + 1):
        part = _NOTHING
        likelihood = 0.0
        if (coming.possible >> card) & 1:
            line = _take(search, start, card, coming.reshuffles)
            part = _best(search, line) if action == HIT else _stop(search, line)
            for world in range(search.question.world_count):
                likelihood += _follow(search, world, line.length)[0]
        value = _plus(value, 1.0, part)
        search.answer.next_card[card] = likelihood
        search.answer.after_card[action][card] = part.points
    return value


@jitable
def _bounds_on_hitting(search: Search, start: Line) -> tuple[float, float]:
    """The least and the most that hitting can be worth, from one card ahead.

    I can always stand there, and hitting on cannot pass its ceiling.
    """
    coming = _next_card(search, start)
    least = most = 0.0
    for card in range(ACE, TEN + 1):
        if (coming.possible >> card) & 1:
            line = _take(search, start, card, coming.reshuffles)
            stand = _stop(search, line).goal
            least += stand
            most += stand if is_bust(line.hand) else max(stand, _next_card(search, line).ceiling)
    return least, most


@separate
def _best(search: Search, line: Line) -> Value:
    """The value of a hand that has hit, with best play from here."""
    if is_bust(line.hand):
        return _stop(search, line)
    memo = search.work.memo
    key = line.cards + (0, 0)  # Never a `state_key`, whose last part is not 0.
    row = recall(memo, key)
    if row != NOT_FOUND:
        return read_value(memo.numbers, row)

    best = _stop(search, line)
    coming = _next_card(search, line)
    if coming.ceiling > best.goal:  # Otherwise hitting need not be summed.
        hit = _NOTHING
        for card in range(ACE, TEN + 1):
            if (coming.possible >> card) & 1:
                hit = _plus(hit, 1.0, _best(search, _take(search, line, card, coming.reshuffles)))
        best = hit if hit.goal > best.goal else best
    write_value(memo.numbers, remember(memo, key, FIELDS), best)
    return best


@separate
def _stop(search: Search, line: Line) -> Value:
    """The value of taking no more cards."""
    payoffs = search.payoff.values
    numbers = search.work.memo.numbers
    value = _NOTHING
    for world in range(search.question.world_count):
        weight, state = _follow(search, world, line.length)
        if weight == 0.0:
            continue
        spend(search.work.memo, search.work.steps_in_a_world)
        if is_bust(line.hand) and search.payoff.only_my_result:
            value = _plus(value, weight, read_value(payoffs[DOUBLED_STAKE - line.stake][0][0], 0))
            continue
        if line.length == 0:
            state = turn_ends(search, state, search.question.seat, line.hand)
        else:
            state = last_card_taken(search, state, search.question.seat, line.hand, line.stake)
        row, levels = endings(search, state, search.work.queues[world])
        for column in range(DEALER_TOTALS):
            for level in range(levels):
                likelihood = weight * numbers[row + level * DEALER_TOTALS + column]
                if likelihood == 0.0:  # With one suit, most are.
                    continue
                result = DOUBLED_STAKE + line.stake * outcome(line.hand, DEALER_STANDS + column)
                value = _plus(value, likelihood, read_value(payoffs[result][level][column], 0))
                if line.length == 0:  # Standing now is the one that explanations show.
                    search.answer.dealer_totals[column] += likelihood
    return value


@separate
def _next_card(search: Search, line: Line) -> NextCard:
    payoff = search.payoff
    possible = 0
    reshuffles = False
    ceiling = 0.0
    for world in range(search.question.world_count):
        weight, state = _follow(search, world, line.length)
        if weight == 0.0:
            continue
        reshuffles = state.left == 0
        state = ready_to_draw(search, state)
        busts = 0
        for card in range(ACE, TEN + 1):
            count = copies(state.pool, card)
            possible |= int(count > 0) << card
            busts += count * is_bust(add_card(line.hand, card))
        bust = busts / state.pool_size
        ceiling += weight * (bust * payoff.best_loss + (1 - bust) * payoff.best_win)
    return NextCard(possible, reshuffles, ceiling)


@separate
def _follow(search: Search, world: int, length: int) -> tuple[float, ChanceState]:
    """The chance of this world together with my first cards, and the state after them."""
    weight = search.question.worlds[world].weights[search.answer.effort]
    state = first_state(search, world)
    for index in range(length if weight > 0.0 else 0):
        state = ready_to_draw(search, state)
        card = search.work.drawn[index]
        if copies(state.pool, card) == 0:
            return 0.0, state
        weight *= chance(state, card)
        state = seat_draws(state, card, search.work.hands_return)
    return weight, state


@jitable
def _take(search: Search, line: Line, card: int, reshuffles: bool) -> Line:
    search.work.drawn[line.length] = card
    hand, length, stake, cards = line
    latest, earlier = (0, cards[:3]) if reshuffles else (cards[0], cards[1:])
    return Line(add_card(hand, card), length + 1, stake, (latest + one(card),) + earlier)


@jitable
def _plus(value: Value, weight: float, other: Value) -> Value:
    return Value(
        value.goal + weight * other.goal,
        value.points + weight * other.points,
        value.top_band + weight * other.top_band,
        value.middle_band + weight * other.middle_band,
    )
