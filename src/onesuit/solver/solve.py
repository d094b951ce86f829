"""From an observation to the solver's answer."""

import threading
from collections import deque
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from onesuit.compiling import fill
from onesuit.errors import OnesuitError
from onesuit.game.belief import Belief
from onesuit.game.cards import RANKS, size, spread
from onesuit.game.charts import SeatCharts
from onesuit.game.deal import HOLE, MAX_SEATS
from onesuit.game.hands import BEST_TOTAL, EMPTY_HAND, hand_of
from onesuit.game.observation import Observation
from onesuit.game.pile import NEW_DECK, seen_discards
from onesuit.game.round import ACTIONS
from onesuit.game.rules import house_of
from onesuit.solver.decide import NO_ANSWER, decide
from onesuit.solver.effort import EFFORTS, EXACT
from onesuit.solver.later_seats import most_cards
from onesuit.solver.payoff import Value
from onesuit.solver.question import Question, Standings
from onesuit.solver.search import Answer, Search, new_search
from onesuit.solver.state import IN_THE_POOL


@dataclass(frozen=True)
class Solution:
    """The value of each legal action, and the working behind it."""

    action: str
    values: dict[str, Value]
    exact: bool
    met_reshuffle: bool  # Whether the sum drew any card from a later pile.
    next_card: dict[int, float]  # The chance of each card, if I take one.
    after_card: dict[str, dict[int, float]]  # The points from hit and double, given that card.
    dealer_totals: list[float]  # The chance of 17 to 21 and of a bust, if I stand.


# Advice, the agent's choice and its explanation all ask about the same observation.
_recent: deque[tuple[Observation, object, Solution]] = deque(maxlen=4)
_per_thread = threading.local()


def solve(seen: Observation, later_seats: SeatCharts, edge: float | None = None) -> Solution:
    """Maximise this round's points or, given my `Standings.edge`, the expected grade."""
    for asked, terms, solution in list(_recent):
        if asked is seen and terms == (later_seats, edge):
            return solution
    search = thread_search()
    belief = _pose(search.question, seen, later_seats, edge)
    action = ACTIONS[decide(search)]
    solution = _read(search.answer, seen, action, belief.complete and seen.counted)
    _recent.append((seen, (later_seats, edge), solution))
    return solution


def thread_search() -> Search:
    """This thread's memory for searching, which is too large to allocate for each question."""
    if not hasattr(_per_thread, "search"):
        _per_thread.search = new_search()
    search: Search = _per_thread.search
    return search


def _pose(
    question: Question, seen: Observation, later_seats: SeatCharts, edge: float | None
) -> Belief:
    """Write the question. Returns the belief that its worlds come from."""
    fill(question.house, house_of(seen.rules))
    question.seat, question.hand = seen.seat - 1, hand_of(seen.cards)
    question.can_double, question.up_card = seen.can_double, seen.up_card
    question.left, question.for_grade = seen.pile, edge is not None
    question.only_action = False
    question.charts[:] = _in_a_row(later_seats)
    if edge is not None:
        _write_standings(question.standings, seen, edge)
    belief, question.leftovers_return = _pinned(seen)
    _write_worlds(question, seen, belief)
    return belief


def _write_standings(standings: Standings, seen: Observation, edge: float) -> None:
    seats = len(seen.hands)
    standings.rounds_left, standings.edge = seen.rounds_left, edge
    standings.hands[:] = [*map(hand_of, seen.hands), *[EMPTY_HAND] * (MAX_SEATS - seats)]
    standings.leads[:seats] = [score - seen.scores[seen.seat - 1] for score in seen.scores]
    standings.stakes[:seats] = seen.stakes


@lru_cache
def _in_a_row(charts: SeatCharts) -> NDArray[np.int8]:
    return np.array(charts, np.int8).ravel()


def _pinned(seen: Observation) -> tuple[Belief, bool]:
    """Pin the unseen cards that a reshuffle in this round could tell apart from the pool.

    Also says whether those that stay in the pool would return with the discards.
    """
    belief, deck, house = seen.belief, seen.deck, house_of(seen.rules)
    dealt_unseen = belief.pool_size(deck.unseen) - deck.left
    if dealt_unseen == (HOLE in belief.pooled) or not _may_run_out(seen):
        return belief, False
    leftovers_return = house.reuses_discards and dealt_unseen > len(belief.pooled)
    waiting = range(seen.seat, MAX_SEATS)
    all_matter = leftovers_return or house.shortfall != NEW_DECK
    belief = belief.moving(range(1, seen.seat - 1), 0)  # Finished seats share one fate from here.
    places = [at for at in belief.pooled if all_matter or at == HOLE or at in waiting]
    return belief.pinning(deck.unseen, places, waiting), leftovers_return


def _may_run_out(seen: Observation) -> bool:
    drawing = [cards for cards in seen.hands[seen.seat - 1 :] if cards] + [(seen.up_card,)]
    room = sum(max(0, BEST_TOTAL - sum(cards)) for cards in drawing)
    return most_cards(seen.deck.unseen, room, len(drawing)) > seen.pile


def _write_worlds(question: Question, seen: Observation, belief: Belief) -> None:
    deck, discards = seen.deck, seen_discards(seen.deck, house_of(seen.rules))
    kept = [belief.thinned(effort.worlds).worlds for effort in EFFORTS]
    question.world_count = len(kept[EXACT])
    for packed, world in zip(question.worlds, kept[EXACT], strict=False):
        packed.weights[:] = [weights.get(world, 0.0) for weights in kept]
        packed.pool = pool = world.pool(deck.unseen)
        packed.pool_size = size(pool)
        packed.discards = discards + world.discarded
        packed.hole = IN_THE_POOL if HOLE in belief.pooled else world.hole
        packed.lying[:] = [deck.face_up[at] + world.lying[at] for at in range(MAX_SEATS)]
        packed.dealer = hand_of(card for card in (seen.up_card, world.hole) if card)
        hands = [EMPTY_HAND] * MAX_SEATS
        for seat in range(seen.seat, len(seen.hands)):
            if seat not in belief.pooled:  # If it is, the pile cannot run out.
                hands[seat] = hand_of([*filter(None, seen.hands[seat]), *spread(world.held[seat])])
        packed.hands[:] = hands


def _read(answer: Answer, seen: Observation, action: str, all_is_known: bool) -> Solution:
    """A copy of the answer, which the thread's next search overwrites."""
    if answer.effort == NO_ANSWER:
        raise OnesuitError("Too many cards were dealt unseen for even an estimate. Key a shuffle.")
    chances, parts = answer.next_card.tolist(), answer.after_card.tolist()
    next_card = {card: chances[card] for card in RANKS if chances[card] > 0}
    values = zip(seen.legal_actions, answer.values.tolist(), strict=False)
    return Solution(
        action=action,
        values={name: Value(*value) for name, value in values},
        exact=bool(answer.effort == EXACT) and all_is_known,
        met_reshuffle=bool(answer.met_reshuffle),
        next_card=next_card,
        after_card={
            name: {card: part[card] / chance for card, chance in next_card.items()}
            for name, part in zip(seen.legal_actions, parts, strict=False)
            if name != "stand"
        },
        dealer_totals=answer.dealer_totals.tolist(),
    )
