"""Who sits in a simulated seat. A compiled policy is handed `Seen`, and never `HiddenCards`."""

from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple

import numpy as np

from onesuit.blackjack.cards import UNKNOWN_CARD
from onesuit.blackjack.charts import CELLS, cell
from onesuit.blackjack.counting import without_hole
from onesuit.blackjack.deal import DEALER, MAX_SEATS
from onesuit.blackjack.features import state_of
from onesuit.blackjack.hands import EMPTY_HAND, add_card
from onesuit.blackjack.pile import seen_discards
from onesuit.blackjack.round import CHOICE, DOUBLE, HIT, STAND, legal_actions
from onesuit.blackjack.rules import Rules
from onesuit.compiling import Fixed, allocate_many, int64, jitable
from onesuit.simulation.chance import random_below, uniform
from onesuit.simulation.models import linear_action, network_action
from onesuit.simulation.policies import (
    CHART,
    EXACT,
    GRADE,
    LINEAR,
    NETWORK,
    OUTSIDE,
    RANDOM,
    TABLE,
    Policy,
)
from onesuit.simulation.state import GameState, Seen, act, is_chairs_turn, position_of, up_card
from onesuit.solver.decide import decide
from onesuit.solver.engines import thread_search
from onesuit.solver.question import SearchQuestion
from onesuit.solver.search import Search
from onesuit.solver.state import IN_THE_POOL


class PackedPolicy:
    """A `Policy`, as compiled code reads it."""

    kind: int
    features: int
    tags: int
    edge: float
    may_double: bool
    epsilon: float
    start: int  # Of its part of `PackedLineup.actions` or `PackedLineup.weights`.
    charts: Annotated[list[int], Fixed(MAX_SEATS * CELLS, np.int8)]  # Its own, or every seat's.


class PackedLineup(NamedTuple):
    """The policies of one table, as compiled code reads them."""

    at: list[PackedPolicy]
    actions: Any  # The tables, end to end.
    weights: Any  # The same for linear learners and networks.


def pack_lineup(policies: Sequence[Policy]) -> PackedLineup:
    at = allocate_many(PackedPolicy, MAX_SEATS)
    actions = [np.zeros(0, np.int8)]
    weights = [np.zeros(0, np.float32)]
    for seat, policy in zip(at, policies, strict=False):
        seat.kind = policy.kind
        seat.features = policy.features
        seat.tags = policy.tags
        seat.edge = policy.edge
        seat.may_double = policy.may_double
        seat.epsilon = policy.epsilon
        numbers = np.ravel(policy.numbers)
        if policy.kind == TABLE:
            doubles = (DOUBLE, DOUBLE) if policy.may_double else (HIT, STAND)
            seat.start = sum(map(len, actions))
            actions.append(np.array([STAND, HIT, *doubles], np.int8)[numbers])
        elif policy.kind in (LINEAR, NETWORK):
            seat.start = sum(map(len, weights))
            weights.append(numbers.astype(np.float32))
        elif policy.kind == CHART and not policy.may_double:
            seat.charts[:CELLS] = np.repeat(numbers[::2], 2).tolist()
        else:
            seat.charts[: len(numbers)] = numbers
    return PackedLineup(at, np.concatenate(actions), np.concatenate(weights))


def slowdown(policies: Sequence[Policy], rules: Rules) -> float:
    """Roughly how many times as long a round takes as where every action is looked up."""
    kinds = {policy.kind for policy in policies}
    solves = not kinds.isdisjoint((EXACT, GRADE))
    if solves and rules.suits > 1:
        return 200
    if any(policy.act for policy in policies):
        return 50
    return 20 / 3 if solves or NETWORK in kinds else 1


def search_for(policies: Sequence[Policy]) -> Search | None:
    """The solver's record, or None where nobody needs it. It is then not even compiled."""
    return thread_search() if any(policy.kind in (EXACT, GRADE) for policy in policies) else None


@jitable
def play_seats(game: GameState, seats: PackedLineup, search: Search | None) -> bool:
    """Play until an outside policy must act, which returns True, or all have finished."""
    seen = game.seen
    round = game.seen.this_round
    while round.phase == CHOICE:
        seat = seats.at[np.uintp(round.turn)]
        if is_chairs_turn(game):
            return True
        if seat.kind == CHART:
            place = cell(round.hands[round.turn], round.first_action, up_card(seen))
            action = int64(seat.charts[place])
        elif seat.kind <= RANDOM:
            action = _without_search(game, seats, seat)
        elif search is None or seat.kind == OUTSIDE:  # numba drops the solver if it is None.
            return True
        else:
            _pose(search.question, seat, seen)
            action = decide(search)
        act(game, action)
    return False


@jitable
def _without_search(game: GameState, seats: PackedLineup, seat: PackedPolicy) -> int:
    legal = legal_actions(game.seen.this_round.first_action and seat.may_double)
    if seat.kind == RANDOM or (seat.epsilon > 0 and uniform(game.rng) < seat.epsilon):
        return random_below(game.rng, legal)
    position = position_of(game.seen)
    if seat.kind == TABLE:
        return int(seats.actions[seat.start + state_of(seat.features, position, seat.tags)])
    weights = seats.weights[seat.start :]
    if seat.kind == LINEAR:
        return linear_action(weights, position, legal, game.scratch)
    return network_action(weights, position, game.seen.house.deck, legal, game.scratch)


@jitable
def _pose(question: SearchQuestion, seat: PackedPolicy, seen: Seen) -> None:
    """Fill the solver's question. No card is ever missed here, so there is a single world."""
    round = seen.this_round
    pile = seen.pile
    hole = seen.deduced_hole
    question.house = seen.house
    question.seat = round.turn
    question.hand = round.hands[round.turn]
    question.can_double = round.first_action and seat.may_double
    question.up_card = up_card(seen)
    question.left = pile.left
    question.leftovers_return = False
    question.for_grade = seat.kind == GRADE
    question.only_action = True
    for place in range((round.turn + 1) * CELLS, MAX_SEATS * CELLS):
        question.charts[place] = seat.charts[place]

    question.world_count = 1
    world = question.worlds[0]
    standings = question.standings
    for effort in range(len(world.weights)):
        world.weights[effort] = 1.0
    world.hole = IN_THE_POOL if round.hole_is_down and hole == UNKNOWN_CARD else hole
    world.pool = without_hole(pile.unseen, hole, seen.hole_of_this_deck)
    world.pool_size = pile.left + (world.hole == IN_THE_POOL)
    world.discards = seen_discards(pile, seen.house)
    world.dealer = round.hands[DEALER]
    if hole != UNKNOWN_CARD:
        world.dealer = add_card(world.dealer, hole)
    standings.rounds_left = seen.rounds_left
    standings.edge = seat.edge
    for other in range(MAX_SEATS):
        world.hands[other] = round.hands[other] if other > round.turn else EMPTY_HAND
        world.lying[other] = pile.face_up[other]
        standings.hands[other] = round.hands[other]
        standings.stakes[other] = round.stakes[other]
        standings.leads[other] = seen.scores[other] - seen.scores[round.turn]
