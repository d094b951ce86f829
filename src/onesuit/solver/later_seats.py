"""How the round ends once I have stopped: the later seats play, and then the dealer.

While the pile cannot run out, later seats drop out of the sum exactly: the dealer's cards
are equally random whether or not someone took others first. They matter only by bringing
on a reshuffle, or when the payoff depends on their own results.
"""

from onesuit.blackjack.cards import ACE, TEN, Cards, copies, size
from onesuit.blackjack.charts import HANDS
from onesuit.blackjack.deal import MAX_SEATS
from onesuit.blackjack.hands import (
    BEST_TOTAL,
    DEALER_STANDS,
    EMPTY_HAND,
    Hand,
    add_card,
    hard_total,
    outcome,
)
from onesuit.blackjack.pile import FINISHED
from onesuit.blackjack.round import DOUBLE, DOUBLED_STAKE, STAND
from onesuit.compiling import jitable, separate
from onesuit.solver.dealer import dealer_is_done, dealer_totals
from onesuit.solver.hash_table import NOT_FOUND
from onesuit.solver.memo import Row, recall, remember
from onesuit.solver.payoff import DEALER_TOTALS, is_watched, level_count
from onesuit.solver.question import EXACT, SearchQuestion, chart_action
from onesuit.solver.search import Search, last_card_taken, ready_to_draw, turn_ends
from onesuit.solver.state import (
    NOBODY_WAITS,
    TAKEN,
    ChanceState,
    Queue,
    Returns,
    chance,
    dealers_turn,
    front,
    in_reach,
    push,
    rest,
    seat_draws,
    state_key,
    with_returns,
)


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
    """Queue each world's later seats, without those that just stand and cannot matter."""
    question = search.question
    work = search.work
    house = search.question.house
    work.highest_hit = _highest_hit(question)
    work.finished_return = (
        house.reuses_discards and house.shortfall == FINISHED and _can_fall_short(question)
    )
    work.hands_return = work.finished_return or (house.reuses_discards and house.clears_busts)
    for world in range(question.world_count):
        queue = NOBODY_WAITS
        for seat in range(MAX_SEATS - 1, question.seat, -1):
            hand = question.worlds[world].hands[seat]
            if hand != EMPTY_HAND and (
                work.finished_return
                or is_watched(search.payoff, seat)
                or chart_action(question, seat, hand, True) != STAND
            ):
                queue = push(queue, seat, hand, True)
        work.queues[world] = queue


@jitable
def _highest_hit(question: SearchQuestion) -> int:
    highest = 0
    for seat in range(question.seat + 1, question.house.seats):
        for hand in HANDS:
            for first_action in (True, False):
                if chart_action(question, seat, hand, first_action) != STAND:
                    highest = max(highest, hard_total(hand))
    return highest


@jitable
def _can_fall_short(question: SearchQuestion) -> bool:
    """Whether the hands that are still to play could take the pile and the discards too."""
    hands = question.house.seats - question.seat + 1
    spare = question.left + size(question.worlds[0].discards)
    return most_cards(question.house.deck, hands * (BEST_TOTAL - 2), hands) > spare


@jitable
def _next_pile_matters(search: Search, state: ChanceState, queue: Queue) -> bool:
    """Whether the pile can run out before a card that I care about is drawn."""
    if search.payoff.watched == 0 and dealer_is_done(search, state):
        return False
    room = max(0, DEALER_STANDS - 1 - hard_total(state.dealer))
    hands = 1
    while queue != NOBODY_WAITS:
        room += max(0, search.work.highest_hit - hard_total(front(queue)[1]))
        hands += 1
        queue = rest(queue)
    needed = most_cards(state.pool, room, hands)
    return needed * search.work.lookahead > in_reach(state)


@jitable
def _add(
    search: Search, row: Row, weight: float, onward: tuple[Row, int], done: tuple[int, Hand, int]
) -> None:
    """Add `onward` to `row`. `done` is a seat, its hand, and its stake if it has finished."""
    numbers = search.work.memo.numbers
    source, levels = onward
    seat, hand, stake = done
    watched = stake > 0 and is_watched(search.payoff, seat)
    for column in range(DEALER_TOTALS):
        least = 0
        if watched:
            least = search.payoff.handicaps[seat] + stake * outcome(hand, DEALER_STANDS + column)
        for level in range(levels):
            share = weight * numbers[source + level * DEALER_TOTALS + column]
            numbers[row + max(level, least) * DEALER_TOTALS + column] += share


@separate
def endings(search: Search, state: ChanceState, queue: Queue) -> tuple[Row, int]:
    """The chance of each dealer's total, for each level that the best watched seat ends on.

    Returns the row and how many levels it has, which is 1 when nobody is watched.
    """
    if queue != NOBODY_WAITS and not _next_pile_matters(search, state, queue):
        if search.answer.effort == EXACT:  # No later pile is needed, so more states are alike.
            state = with_returns(state, Returns(0, 0, 0, TAKEN))
        while queue != NOBODY_WAITS and not is_watched(search.payoff, front(queue)[0]):
            queue = rest(queue)
    if queue == NOBODY_WAITS:
        return dealer_totals(search, dealers_turn(state)), 1
    levels = level_count(search.payoff)
    key = state_key(state, queue)
    row = recall(search.work.memo, key)
    if row != NOT_FOUND:
        return row, levels
    row = remember(search.work.memo, key, levels * DEALER_TOTALS)

    seat, hand, first_action = front(queue)
    action = chart_action(search.question, seat, hand, first_action)
    if action == STAND:
        onward = endings(search, turn_ends(search, state, seat, hand), rest(queue))
        _add(search, row, 1.0, onward, (seat, hand, 1))
        return row, levels
    state = ready_to_draw(search, state)
    for card in range(ACE, TEN + 1):
        if copies(state.pool, card) == 0:
            continue
        new_hand = add_card(hand, card)
        waiting = rest(queue)
        stake = 0
        if action == DOUBLE:
            stake = DOUBLED_STAKE
        elif chart_action(search.question, seat, new_hand, False) == STAND:
            stake = 1
        else:
            waiting = push(waiting, seat, new_hand, False)
        after = seat_draws(state, card, search.work.hands_return)
        if stake > 0:
            after = last_card_taken(search, after, seat, new_hand, stake)
        onward = endings(search, after, waiting)
        _add(search, row, chance(state, card), onward, (seat, new_hand, stake))
    return row, levels
