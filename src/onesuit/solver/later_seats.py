"""How the round ends once I have stopped: the later seats play, and then the dealer.

While the pile cannot run out, later seats drop out of the sum exactly: the dealer's cards
are equally random whether or not someone took others first. They matter only by bringing
on a reshuffle, or when their own results count towards my grade.
"""

from onesuit.compiling import jitable, kernel
from onesuit.game.cards import ACE, TEN, Cards, copies, size
from onesuit.game.charts import CELLS, HANDS, cell
from onesuit.game.deal import MAX_SEATS
from onesuit.game.hands import (
    BEST_TOTAL,
    DEALER_STANDS,
    EMPTY_HAND,
    Hand,
    add_card,
    hard_total,
    is_bust,
    outcome,
)
from onesuit.game.pile import FINISHED
from onesuit.game.round import DOUBLE, DOUBLED_STAKE, STAND
from onesuit.solver.dealer import dealer_is_done, dealer_totals
from onesuit.solver.memo import NOT_FOUND, Row, recall, remember
from onesuit.solver.queue import NOBODY_WAITS, Queue, front, push, rest
from onesuit.solver.search import DEALER_TOTALS, RESULTS, Search, ready_to_draw, turn_ends
from onesuit.solver.state import (
    IN_THE_POOL,
    TAKEN,
    ChanceState,
    Returns,
    chance,
    dealers_turn,
    seat_draws,
    state_key,
    with_returns,
)


@jitable
def chart_action(search: Search, seat: int, hand: Hand, can_double: bool) -> int:
    if is_bust(hand):
        return STAND
    return search.charts[seat * CELLS + cell(hand, can_double, search.up_card)]


@jitable
def is_watched(search: Search, seat: int) -> bool:
    return (search.watched >> seat) & 1 == 1


@jitable
def most_cards(pool: Cards, room: int, hands: int) -> int:
    """The most cards that `hands` drawing hands can take from the pool.

    Each hand's last card may be anything. All the others together fit in `room` points.
    """
    count = hands
    for card in range(ACE, TEN + 1):
        taken = min(copies(pool, card), room // card)
        count += taken
        room -= taken * card
    return count


@jitable
def line_up(search: Search) -> None:
    """Queue each scenario's later seats, without those that just stand and cannot matter."""
    search.highest_hit = 0
    for seat in range(search.seat + 1, search.house.seats):
        for hand in HANDS:
            first, later = (
                chart_action(search, seat, hand, True),
                chart_action(search, seat, hand, False),
            )
            if first != STAND or later != STAND:
                search.highest_hit = max(search.highest_hit, hard_total(hand))
    house = search.house
    search.finished_return = (
        house.reuses_discards and house.shortfall == FINISHED and _can_fall_short(search)
    )
    search.hands_return = search.finished_return or (house.reuses_discards and house.clears_busts)
    for index in range(search.scenario_count):
        scenario = search.scenarios[index]
        scenario.queue = NOBODY_WAITS
        for seat in range(MAX_SEATS - 1, search.seat, -1):
            hand = scenario.hands[seat]
            if hand != EMPTY_HAND and (
                search.finished_return
                or is_watched(search, seat)
                or chart_action(search, seat, hand, True) != STAND
            ):
                scenario.queue = push(scenario.queue, seat, hand, True)


@jitable
def _can_fall_short(search: Search) -> bool:
    """Whether the hands that are still to play could take the pile and the discards too."""
    hands = search.house.seats - search.seat + 1
    spare = search.left + size(search.scenarios[0].discards)
    return most_cards(search.house.deck, hands * (BEST_TOTAL - 2), hands) > spare


@jitable
def _next_pile_matters(search: Search, state: ChanceState, queue: Queue) -> bool:
    """Whether the pile can run out before a card that I care about is drawn."""
    if search.watched == 0 and dealer_is_done(search, state):
        return False
    room, hands = max(0, DEALER_STANDS - 1 - hard_total(state.dealer)), 1
    while queue != NOBODY_WAITS:
        room += max(0, search.highest_hit - hard_total(front(queue)[1]))
        hands += 1
        queue = rest(queue)
    needed = most_cards(state.pool, room, hands)
    return needed * search.caution > state.left + (state.hole == IN_THE_POOL)


@jitable
def _level(search: Search, seat: int, hand: Hand, stake: int, column: int) -> int:
    """A watched seat's new score, counted from the least that the leading one can end on."""
    result = stake * outcome(hand, DEALER_STANDS + column)
    return search.standings.leads[seat] + result - search.watched_lead + DOUBLED_STAKE


@jitable
def _add(
    search: Search, row: Row, weight: float, onward: tuple[Row, int], done: tuple[int, Hand, int]
) -> None:
    """Add `onward` to `row`. `done` is a seat, its hand, and its stake if it has finished."""
    numbers, (source, levels), (seat, hand, stake) = search.memo.numbers, onward, done
    for column in range(DEALER_TOTALS):
        least = 0
        if stake > 0 and is_watched(search, seat):
            least = _level(search, seat, hand, stake, column)
        for level in range(levels):
            share = weight * numbers[source + level * DEALER_TOTALS + column]
            numbers[row + max(level, least) * DEALER_TOTALS + column] += share


@kernel
def endings(search: Search, state: ChanceState, queue: Queue) -> tuple[Row, int]:
    """The chance of each dealer's total, for each level that the best watched seat ends on.

    Returns the row and how many levels it has, which is 1 when nobody is watched.
    """
    if queue != NOBODY_WAITS and not _next_pile_matters(search, state, queue):
        state = with_returns(state, Returns(0, 0, 0, TAKEN)) if search.exact else state
        while queue != NOBODY_WAITS and not is_watched(search, front(queue)[0]):
            queue = rest(queue)
    if queue == NOBODY_WAITS:
        return dealer_totals(search, dealers_turn(state)), 1
    levels = RESULTS if search.watched != 0 else 1
    key = state_key(state, queue)
    row = recall(search.memo, key)
    if row != NOT_FOUND:
        return row, levels
    row = remember(search.memo, key, levels * DEALER_TOTALS)

    seat, hand, can_double = front(queue)
    action = chart_action(search, seat, hand, can_double)
    if action == STAND:
        onward = endings(search, turn_ends(search, state, seat, hand), rest(queue))
        _add(search, row, 1.0, onward, (seat, hand, 1))
        return row, levels
    state = ready_to_draw(search, state)
    for card in range(ACE, TEN + 1):
        if copies(state.pool, card) == 0:
            continue
        new_hand, waiting, stake = add_card(hand, card), rest(queue), 0
        if action == DOUBLE:
            stake = DOUBLED_STAKE
        elif chart_action(search, seat, new_hand, False) == STAND:
            stake = 1
        else:
            waiting = push(waiting, seat, new_hand, False)
        after = seat_draws(state, card, search.hands_return)
        if stake > 0:
            after = turn_ends(search, after, seat, new_hand)
        onward = endings(search, after, waiting)
        _add(search, row, chance(state, card), onward, (seat, new_hand, stake))
    return row, levels
