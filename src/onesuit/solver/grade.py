"""What each way of ending the round is worth to me: its points, or the grade that it leads to.

Every seat meets the same dealer's hand, so the grade is worked out for each dealer's total.
The rounds still to come are summed up by a normal approximation. In the last round there
is nothing to approximate.
"""

import math
from typing import Any

import numpy as np

from onesuit.compiling import jitable, kernel
from onesuit.game.cards import ACE, CARDS_IN_A_SUIT, ONE_SUIT, TEN, copies
from onesuit.game.deal import MAX_SEATS
from onesuit.game.grading import GRADES, WIDEST_GAPS
from onesuit.game.hands import (
    BEST_TOTAL,
    DEALER_STANDS,
    EMPTY_HAND,
    SOFT,
    UNKNOWN_HAND,
    Hand,
    add_card,
    outcome,
)
from onesuit.game.round import DOUBLE, DOUBLED_STAKE, STAND
from onesuit.solver.later_seats import chart_action, is_watched
from onesuit.solver.search import DEALER_TOTALS, LUCKS, RESULTS, Search

# How far one seat's round strays from the table's, as a standard deviation in points.
OWN_LUCK = 0.9
# Points break ties between equal grades. Before the last round they also stand in for
# what the approximation misses in its tails.
_WEIGHT_OF_POINTS, _WEIGHT_OF_LAST_POINTS = 1e-3, 1e-7
# Gauss-Hermite quadrature: a few values of my own future luck, and their chances.
_LUCK, _LUCK_WEIGHTS = np.polynomial.hermite_e.hermegauss(LUCKS)
_LUCK_CHANCES = _LUCK_WEIGHTS / _LUCK_WEIGHTS.sum()
_SWING = 2 * DOUBLED_STAKE  # The most that one round can change a gap.


@jitable
def pay_points(search: Search) -> None:
    search.watched = 0
    for result in range(RESULTS):
        for column in range(DEALER_TOTALS):
            _pay(search.payoff[result, 0, column], result, 0.0, 0.0, 1.0)


@kernel
def pay_grade(search: Search, watch: bool) -> None:
    _choose_watched(search, watch and search.standings.rounds_left == 0)
    _work_out_results(search)
    _work_out_futures(search)
    weight = _WEIGHT_OF_POINTS if search.standings.rounds_left > 0 else _WEIGHT_OF_LAST_POINTS
    for mine in range(RESULTS):
        for column in range(DEALER_TOTALS):
            top, middle = _within_all(search, 0, column, mine), _within_all(search, 1, column, mine)
            for level in range(RESULTS if search.watched != 0 else 1):
                gap = search.watched_lead + level - mine if search.watched != 0 else 0
                _pay(
                    search.payoff[mine, level, column],
                    mine,
                    top * (gap <= WIDEST_GAPS[0]),
                    middle * (gap <= WIDEST_GAPS[1]),
                    weight,
                )


@jitable
def _pay(value: Any, result: int, top: float, top_or_middle: float, weight: float) -> None:
    """Write one `Value`. Its goal leaves out the lowest grade, which is certain."""
    points = result - DOUBLED_STAKE
    grade = (GRADES[0] - GRADES[1]) * top + (GRADES[1] - GRADES[2]) * top_or_middle
    value[0], value[1] = grade + weight * points, points
    value[2], value[3] = top, top_or_middle - top


@jitable
def _has_result(hand: Hand) -> bool:
    return hand != EMPTY_HAND and hand != UNKNOWN_HAND


@jitable
def _choose_watched(search: Search, watch: bool) -> None:
    """Watch the later seats whose lead is within one round's swing of a band's edge."""
    search.watched = 0
    for seat in range(search.seat + 1, MAX_SEATS if watch else 0):
        lead = search.standings.leads[seat]
        for widest in WIDEST_GAPS:
            if lead - _SWING <= widest < lead + _SWING and _has_result(
                search.standings.hands[seat]
            ):
                search.watched_lead = max(search.watched_lead, lead) if search.watched else lead
                search.watched |= 1 << seat


@jitable
def _work_out_futures(search: Search) -> None:
    standings = search.standings
    spread = OWN_LUCK * math.sqrt(standings.rounds_left)
    for band in range(len(WIDEST_GAPS)):
        for seat in range(search.house.seats):
            if not _is_modelled(search, seat):
                continue
            for swing in range(-_SWING, _SWING + 1):
                room = WIDEST_GAPS[band] + 0.5 - standings.leads[seat] - swing
                room += standings.edge * standings.rounds_left
                for luck in range(LUCKS):
                    chance = _normal_below(room / spread + _LUCK[luck]) if spread else room > 0
                    search.outlook.within[band, seat, swing + _SWING, luck] = chance


@jitable
def _is_modelled(search: Search, seat: int) -> bool:
    """A rival whose result the search does not follow card by card."""
    return seat != search.seat and not is_watched(search, seat)


@jitable
def _normal_below(deviations: float) -> float:
    return math.erfc(-deviations / math.sqrt(2)) / 2


@jitable
def _within_all(search: Search, band: int, column: int, mine: int) -> float:
    """Given my luck, the rivals' futures are independent, so their chances multiply."""
    results, within, overall = search.outlook.results, search.outlook.within, 0.0
    for luck in range(LUCKS):
        product = _LUCK_CHANCES[luck]
        for seat in range(search.house.seats):
            if _is_modelled(search, seat):
                chance = 0.0
                for theirs in range(RESULTS):
                    swing = theirs - mine + _SWING
                    chance += results[column, seat, theirs] * within[band, seat, swing, luck]
                product *= chance
        overall += product
    return overall


@jitable
def _work_out_results(search: Search) -> None:
    search.outlook.results.fill(0.0)
    for seat in range(search.house.seats):
        hand = search.standings.hands[seat]
        if seat > search.seat and _has_result(hand):
            _play_out(search, seat, hand)
        else:
            _finish(search, seat, hand, search.standings.stakes[seat] * _has_result(hand), 1.0)


@jitable
def _finish(search: Search, seat: int, hand: Hand, stake: int, chance: float) -> None:
    for column in range(DEALER_TOTALS):
        result = stake * outcome(hand, DEALER_STANDS + column)
        search.outlook.results[column, seat, DOUBLED_STAKE + result] += chance


@jitable
def _play_out(search: Search, seat: int, start: Hand) -> None:
    """A later seat follows its chart. Its cards are taken as if from an endless deck."""
    reached = search.outlook.reached
    for hand in range(UNKNOWN_HAND):
        reached[hand] = hand == start
    for hard in range(2, BEST_TOTAL + TEN + 1):  # A card always raises the hard total.
        for hand in (hard, min(SOFT + hard + TEN, UNKNOWN_HAND - 1)):
            if reached[hand] == 0.0:
                continue
            action = chart_action(search, seat, hand, hand == start)
            if action == STAND:
                _finish(search, seat, hand, 1, reached[hand])
                continue
            for card in range(ACE, TEN + 1):
                chance = reached[hand] * copies(ONE_SUIT, card) / CARDS_IN_A_SUIT
                if action == DOUBLE:
                    _finish(search, seat, add_card(hand, card), DOUBLED_STAKE, chance)
                else:
                    reached[add_card(hand, card)] += chance
