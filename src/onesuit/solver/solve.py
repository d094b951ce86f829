"""From an observation to the solver's answer."""

import threading
from collections import deque
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from onesuit.compiling import allocate, fill
from onesuit.game.belief import MAX_WORLDS, Belief
from onesuit.game.cards import size, spread
from onesuit.game.charts import SeatCharts
from onesuit.game.deal import HOLE, MAX_SEATS
from onesuit.game.hands import EMPTY_HAND, hand_of
from onesuit.game.observation import Observation, without_count
from onesuit.game.pile import NEW_DECK, seen_discards
from onesuit.game.round import ACTIONS
from onesuit.game.rules import house_of
from onesuit.solver.decide import decide
from onesuit.solver.later_seats import most_cards
from onesuit.solver.search import Search, Value
from onesuit.solver.state import IN_THE_POOL

# The tries of a search that overruns its budget: at most this many worlds.
_WORLDS = (MAX_WORLDS, 250, 60, 1)
_ROOM_IN_A_HAND = 19  # The most that cards can add to a two-card hand without a bust.
_per_thread = threading.local()


@dataclass(frozen=True)
class Solution:
    """The value of each legal action."""

    action: str
    values: dict[str, Value]
    exact: bool


# Advice, the agent's choice and its explanation all ask about the same observation.
_recent: deque[tuple[Observation, object, Solution]] = deque(maxlen=4)


def solve(seen: Observation, later_seats: SeatCharts, edge: float | None = None) -> Solution:
    """Maximise this round's points or, given my `Standings.edge`, the expected grade."""
    for asked, terms, solution in list(_recent):
        if asked is seen and terms == (later_seats, edge):
            return solution
    solution = search_afresh(seen, later_seats, edge)
    _recent.append((seen, (later_seats, edge), solution))
    return solution


def search_afresh(
    seen: Observation, later_seats: SeatCharts, edge: float | None = None
) -> Solution:
    """It leaves its working in `thread_search`."""
    search = thread_search()
    _pose(search, seen, later_seats, edge)
    belief = _pinned(search, seen)
    for most in _WORLDS:
        belief = belief.thinned(most)
        _list_scenarios(search, seen, belief)
        action = decide(search)
        if not search.memo.full:
            return _read(search, seen, action, belief.complete and seen.counted)
    return search_afresh(without_count(seen), later_seats, edge)  # One scenario, which always fits.


def thread_search() -> Search:
    """This thread's own working space."""
    if not hasattr(_per_thread, "search"):
        _per_thread.search = allocate(Search)
    search: Search = _per_thread.search
    return search


def _pose(search: Search, seen: Observation, later_seats: SeatCharts, edge: float | None) -> None:
    fill(search.house, house_of(seen.rules))
    search.seat, search.hand, search.can_double = seen.seat - 1, seen.position.hand, seen.can_double
    search.up_card, search.left, search.for_grade = seen.up_card, seen.pile, edge is not None
    search.charts[:] = _in_a_row(later_seats)
    if edge is not None:
        standings, seats = search.standings, len(seen.hands)
        standings.rounds_left, standings.edge = seen.rounds_left, edge
        standings.hands[:] = [*map(hand_of, seen.hands), *[EMPTY_HAND] * (MAX_SEATS - seats)]
        standings.leads[:seats] = [score - seen.scores[seen.seat - 1] for score in seen.scores]
        standings.stakes[:seats] = seen.stakes


@lru_cache
def _in_a_row(charts: SeatCharts) -> NDArray[np.int8]:
    return np.array(charts, np.int8).ravel()


def _pinned(search: Search, seen: Observation) -> Belief:
    """Pin the unseen cards that a reshuffle in this round could tell apart from the pool."""
    belief, pile = seen.belief, seen.deck
    unseen_cards = belief.pool_size(pile.unseen) - pile.left
    search.leftovers_return = False
    if unseen_cards == (HOLE in belief.pooled) or not _may_run_out(seen):
        return belief
    search.leftovers_return = search.house.reuses_discards and unseen_cards > len(belief.pooled)
    waiting = range(seen.seat, MAX_SEATS)
    all_matter = search.leftovers_return or search.house.shortfall != NEW_DECK
    belief = belief.moving(range(1, seen.seat - 1), 0)  # Finished seats share one fate from here.
    places = [at for at in belief.pooled if all_matter or at == HOLE or at in waiting]
    return belief.pinning(pile.unseen, places, waiting)


def _may_run_out(seen: Observation) -> bool:
    drawing = [cards for cards in seen.hands[seen.seat - 1 :] if cards] + [(seen.up_card,)]
    room = sum(max(0, _ROOM_IN_A_HAND + 2 - sum(cards)) for cards in drawing)
    return most_cards(seen.deck.unseen, room, len(drawing)) > seen.pile


def _list_scenarios(search: Search, seen: Observation, belief: Belief) -> None:
    discards = seen_discards(seen.deck, house_of(seen.rules))
    search.scenario_count = len(belief.worlds)
    for scenario, (world, weight) in zip(search.scenarios, belief.worlds.items(), strict=False):
        scenario.weight = weight
        scenario.pool = pool = world.pool(seen.deck.unseen)
        scenario.pool_size = size(pool)
        scenario.discards = discards + world.discarded
        scenario.hole = IN_THE_POOL if HOLE in belief.pooled else world.hole
        scenario.lying[:] = [seen.deck.face_up[at] + world.lying[at] for at in range(MAX_SEATS)]
        scenario.dealer = hand_of(card for card in (seen.up_card, world.hole) if card)
        hands = [EMPTY_HAND] * MAX_SEATS
        for seat in range(seen.seat, len(seen.hands)):
            if seat not in belief.pooled:  # If it is, the pile cannot run out.
                hands[seat] = hand_of([*filter(None, seen.hands[seat]), *spread(world.held[seat])])
        scenario.hands[:] = hands


def _read(search: Search, seen: Observation, action: int, complete: bool) -> Solution:
    values = zip(seen.legal_actions, search.values.tolist(), strict=False)
    exact = bool(search.exact) and complete
    return Solution(ACTIONS[action], {name: Value(*value) for name, value in values}, exact)
