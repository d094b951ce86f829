"""The payoff for the grade: what each way of ending this round makes my expected grade.

Every seat meets the same dealer's hand, so the grade is worked out for each dealer's total.
The rounds still to come are summed up by a normal approximation. In the last round there
is nothing to approximate.
"""

import math
from typing import Annotated, Any

from onesuit.blackjack.cards import ACE, CARDS_IN_A_SUIT, ONE_SUIT, TEN, copies
from onesuit.blackjack.deal import MAX_SEATS
from onesuit.blackjack.grading import GRADES, WIDEST_GAPS
from onesuit.blackjack.hands import (
    BEST_TOTAL,
    DEALER_STANDS,
    EMPTY_HAND,
    SOFT,
    UNKNOWN_HAND,
    Hand,
    add_card,
    outcome,
)
from onesuit.blackjack.round import DOUBLE, DOUBLED_STAKE, STAND
from onesuit.compiling import Fixed, jitable, separate
from onesuit.solver.payoff import (
    DEALER_TOTALS,
    RESULTS,
    Payoff,
    Value,
    is_watched,
    level_count,
    write_value,
)
from onesuit.solver.question import SearchQuestion, chart_action

# How far one seat's round strays from the table's, as a standard deviation in points.
SEAT_DEVIATION = 0.9
# What a point counts for beside the grade. It breaks ties between equal grades, and before the
# last round it also stands in for what the approximation misses in its tails.
WEIGHT_OF_POINTS = 1e-3
WEIGHT_OF_LAST_POINTS = 1e-7

# Gauss-Hermite quadrature: a few values of my own future score, in deviations, and their chances.
_QUADRATURE = (
    (-3.7504397177257425, 0.000548268855972217),
    (-2.366759410734541, 0.03075712396758652),
    (-1.1544053947399682, 0.2401231786050127),
    (0.0, 0.45714285714285724),
    (1.1544053947399682, 0.2401231786050127),
    (2.366759410734541, 0.03075712396758652),
    (3.7504397177257425, 0.000548268855972217),
)
_NODES, _NODE_CHANCES = zip(*_QUADRATURE, strict=True)
_NODE_COUNT = len(_QUADRATURE)
_SWING = 2 * DOUBLED_STAKE  # The most that one round can change a gap.


class Outlook:
    """Working space for `pay_grade`."""

    # [dealer's total, seat, result]: the chance of each seat's result in this round.
    results: Annotated[Any, Fixed((DEALER_TOTALS, MAX_SEATS, RESULTS), float)]
    # [band, seat, their result less mine, node]: the chance to end within the band of them.
    within: Annotated[Any, Fixed((len(WIDEST_GAPS), MAX_SEATS, 2 * _SWING + 1, _NODE_COUNT), float)]
    reached: Annotated[list[float], Fixed(UNKNOWN_HAND, float)]  # The chance of each hand.
    modelled: Annotated[list[int], Fixed(MAX_SEATS)]  # 1 for a rival that is not watched.


@separate
def pay_grade(payoff: Payoff, question: SearchQuestion, outlook: Outlook, may_watch: bool) -> None:
    """Make each ending worth the grade that I can expect after it."""
    is_last = question.standings.rounds_left == 0
    watched_lead = _choose_watched(payoff, question, may_watch and is_last)
    for seat in range(MAX_SEATS):
        is_rival = seat != question.seat and seat < question.house.seats
        outlook.modelled[seat] = is_rival and not is_watched(payoff, seat)
    _work_out_results(outlook, question)
    _work_out_futures(outlook, question)

    weight = WEIGHT_OF_LAST_POINTS if is_last else WEIGHT_OF_POINTS
    payoff.only_my_result = False
    payoff.best_win = payoff.best_loss = -math.inf
    for mine in range(RESULTS):
        points = float(mine - DOUBLED_STAKE)
        for column in range(DEALER_TOTALS):
            near = _within_all(outlook, 0, column, mine)
            far = _within_all(outlook, 1, column, mine)
            for level in range(level_count(payoff)):
                gap = watched_lead + level - mine if payoff.watched != 0 else 0
                top = near if gap <= WIDEST_GAPS[0] else 0.0
                top_two = far if gap <= WIDEST_GAPS[1] else 0.0
                # The goal leaves out the lowest grade, which is certain.
                goal = (GRADES[0] - GRADES[1]) * top + (GRADES[1] - GRADES[2]) * top_two
                value = Value(goal + weight * points, points, top, top_two - top)
                write_value(payoff.values[mine][level][column], 0, value)
                if abs(points) <= 1:
                    payoff.best_win = max(payoff.best_win, value.goal)
                if points == -1:
                    payoff.best_loss = max(payoff.best_loss, value.goal)


@jitable
def _has_result(hand: Hand) -> bool:
    return hand != EMPTY_HAND and hand != UNKNOWN_HAND


@jitable
def _choose_watched(payoff: Payoff, question: SearchQuestion, watch: bool) -> int:
    """Watch the later seats within one round's swing of a band's edge. Returns their best lead."""
    leads = question.standings.leads
    best_lead = 0
    payoff.watched = 0
    for seat in range(question.seat + 1, MAX_SEATS if watch else 0):
        for widest in WIDEST_GAPS:
            is_near = leads[seat] - _SWING <= widest < leads[seat] + _SWING
            if is_near and _has_result(question.standings.hands[seat]):
                best_lead = max(best_lead, leads[seat])
                payoff.watched |= 1 << seat
    for seat in range(MAX_SEATS):  # Level 0 is the least that the leading one can end on.
        payoff.handicaps[seat] = leads[seat] - best_lead + DOUBLED_STAKE
    return best_lead


@jitable
def _work_out_futures(outlook: Outlook, question: SearchQuestion) -> None:
    """Fill `Outlook.within`."""
    standings = question.standings
    spread = SEAT_DEVIATION * math.sqrt(standings.rounds_left)
    for band in range(len(WIDEST_GAPS)):
        for seat in range(MAX_SEATS):
            if not outlook.modelled[seat]:
                continue
            for swing in range(-_SWING, _SWING + 1):
                room = WIDEST_GAPS[band] + 0.5 - standings.leads[seat] - swing
                room += standings.edge * standings.rounds_left
                for node in range(_NODE_COUNT):
                    if spread > 0:
                        chance = _normal_below(room / spread + _NODES[node])
                    else:
                        chance = 1.0 if room > 0 else 0.0
                    outlook.within[band][seat][swing + _SWING][node] = chance


@jitable
def _normal_below(deviations: float) -> float:
    return math.erfc(-deviations / math.sqrt(2)) / 2


@jitable
def _within_all(outlook: Outlook, band: int, column: int, mine: int) -> float:
    """The chance that I end within the band of every rival that is not watched.

    Given my own future, the rivals' futures are independent, so their chances multiply.
    """
    results = outlook.results[column]
    within = outlook.within[band]
    overall = 0.0
    for node in range(_NODE_COUNT):
        product = _NODE_CHANCES[node]
        for seat in range(MAX_SEATS):
            if outlook.modelled[seat]:
                chance = 0.0
                for theirs in range(RESULTS):
                    chance += results[seat][theirs] * within[seat][theirs - mine + _SWING][node]
                product *= chance
        overall += product
    return overall


@jitable
def _work_out_results(outlook: Outlook, question: SearchQuestion) -> None:
    """Fill `Outlook.results`."""
    for column in range(DEALER_TOTALS):
        for seat in range(MAX_SEATS):
            for result in range(RESULTS):
                outlook.results[column][seat][result] = 0.0
    for seat in range(question.house.seats):
        hand = question.standings.hands[seat]
        if seat > question.seat and _has_result(hand):
            _play_out(outlook, question, seat, hand)
        else:
            stake = question.standings.stakes[seat] if _has_result(hand) else 0
            _finish(outlook, seat, hand, stake, 1.0)


@jitable
def _finish(outlook: Outlook, seat: int, hand: Hand, stake: int, chance: float) -> None:
    for column in range(DEALER_TOTALS):
        result = stake * outcome(hand, DEALER_STANDS + column)
        outlook.results[column][seat][DOUBLED_STAKE + result] += chance


@jitable
def _play_out(outlook: Outlook, question: SearchQuestion, seat: int, start: Hand) -> None:
    """A later seat follows its chart. Its cards are taken as if from an endless deck."""
    reached = outlook.reached
    for hand in range(UNKNOWN_HAND):
        reached[hand] = 1.0 if hand == start else 0.0
    for hard in range(2, BEST_TOTAL + TEN + 1):  # A card always raises the hard total.
        for hand in (hard, min(SOFT + hard + TEN, UNKNOWN_HAND - 1)):
            if reached[hand] == 0.0:
                continue
            action = chart_action(question, seat, hand, hand == start)
            if action == STAND:
                _finish(outlook, seat, hand, 1, reached[hand])
                continue
            for card in range(ACE, TEN + 1):
                chance = reached[hand] * copies(ONE_SUIT, card) / CARDS_IN_A_SUIT
                if action == DOUBLE:
                    _finish(outlook, seat, add_card(hand, card), DOUBLED_STAKE, chance)
                else:
                    reached[add_card(hand, card)] += chance
