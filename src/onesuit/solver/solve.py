"""From an observation to the solver's answer."""

from collections import deque
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

from onesuit.blackjack.belief import Belief
from onesuit.blackjack.cards import RANKS, size, spread
from onesuit.blackjack.charts import SeatCharts
from onesuit.blackjack.deal import HOLE, MAX_SEATS
from onesuit.blackjack.hands import BEST_TOTAL, hand_of
from onesuit.blackjack.observation import Observation
from onesuit.blackjack.pile import NEW_DECK, seen_discards
from onesuit.blackjack.round import ACTIONS
from onesuit.blackjack.rules import house_of
from onesuit.compiling import blank
from onesuit.errors import OnesuitError
from onesuit.solver.decide import NO_ANSWER
from onesuit.solver.engines import Engine, search_now
from onesuit.solver.later_seats import most_cards
from onesuit.solver.payoff import Value
from onesuit.solver.question import EFFORTS, EXACT, PackedWorld, SearchQuestion, Standings
from onesuit.solver.search import SearchAnswer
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


def solve(
    seen: Observation,
    later_seats: SeatCharts,
    edge: float | None = None,
    engine: Engine = search_now,
) -> Solution:
    """Maximise this round's points or, given my `Standings.edge`, the expected grade."""
    for asked, terms, solution in list(_recent):
        if asked is seen and terms == (later_seats, edge, engine):
            return solution
    belief, leftovers_return = _pinned(seen)
    worlds = _packed_worlds(seen, belief)
    question = blank(
        SearchQuestion,
        house=house_of(seen.rules),
        seat=seen.seat - 1,
        hand=hand_of(seen.cards),
        can_double=seen.can_double,
        up_card=seen.up_card,
        left=seen.pile,
        leftovers_return=leftovers_return,
        for_grade=edge is not None,
        standings=_standings(seen, edge or 0.0),
        charts=_in_a_row(later_seats),
        world_count=len(worlds),
        worlds=worlds,
    )
    solution = _read(engine(question), seen, belief.complete and seen.counted)
    _recent.append((seen, (later_seats, edge, engine), solution))
    return solution


def _standings(seen: Observation, edge: float) -> Standings:
    seats = len(seen.hands)
    standings = blank(Standings, rounds_left=seen.rounds_left, edge=edge)
    standings.hands[:seats] = map(hand_of, seen.hands)
    standings.leads[:seats] = [score - seen.scores[seen.seat - 1] for score in seen.scores]
    standings.stakes[:seats] = seen.stakes
    return standings


@lru_cache
def _in_a_row(charts: SeatCharts) -> bytearray:
    return bytearray(chain(*charts))


def _pinned(seen: Observation) -> tuple[Belief, bool]:
    """Pin the unseen cards that a reshuffle in this round could tell apart from the pool.

    Also says whether those that stay in the pool would return with the discards.
    """
    belief = seen.belief
    deck = seen.deck
    house = house_of(seen.rules)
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


def _packed_worlds(seen: Observation, belief: Belief) -> list[PackedWorld]:
    deck = seen.deck
    discards = seen_discards(deck, house_of(seen.rules))
    kept = [belief.thinned(effort.worlds).worlds for effort in EFFORTS]
    worlds = []
    for world in kept[EXACT]:
        packed = blank(PackedWorld)
        packed.weights = [weights.get(world, 0.0) for weights in kept]
        packed.pool = world.pool(deck.unseen)
        packed.pool_size = size(packed.pool)
        packed.discards = discards + world.discarded
        packed.hole = IN_THE_POOL if HOLE in belief.pooled else world.hole
        packed.lying = [deck.face_up[at] + world.lying[at] for at in range(MAX_SEATS)]
        packed.dealer = hand_of(card for card in (seen.up_card, world.hole) if card)
        for seat in range(seen.seat, len(seen.hands)):
            if seat not in belief.pooled:  # If it is, the pile cannot run out.
                cards = [*filter(None, seen.hands[seat]), *spread(world.held[seat])]
                packed.hands[seat] = hand_of(cards)
        worlds.append(packed)
    return worlds


def _read(answer: SearchAnswer, seen: Observation, all_is_known: bool) -> Solution:
    """Copy the answer into Python's own numbers, as the next compiled search overwrites it."""
    if answer.effort == NO_ANSWER:
        raise OnesuitError("Too many cards were dealt unseen for even an estimate. Key a shuffle.")
    chances = [float(chance) for chance in answer.next_card]
    next_card = {card: chances[card] for card in RANKS if chances[card] > 0}
    values = zip(seen.legal_actions, answer.values, strict=False)
    return Solution(
        action=ACTIONS[answer.action],
        values={name: Value(*map(float, value)) for name, value in values},
        exact=bool(answer.effort == EXACT) and all_is_known,
        met_reshuffle=bool(answer.met_reshuffle),
        next_card=next_card,
        after_card={
            name: {card: float(part[card]) / chance for card, chance in next_card.items()}
            for name, part in zip(seen.legal_actions, answer.after_card, strict=False)
            if name != "stand"
        },
        dealer_totals=[float(chance) for chance in answer.dealer_totals],
    )
