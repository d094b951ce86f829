"""Who sits in a simulated seat. A compiled player is handed `Seen`, and never the shoe."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np

from onesuit.compiling import Fixed, allocate, jitable
from onesuit.errors import AgentError
from onesuit.game.cards import UNKNOWN_CARD
from onesuit.game.charts import CELLS, Chart, cell
from onesuit.game.counting import without_hole
from onesuit.game.deal import DEALER, MAX_SEATS
from onesuit.game.features import MOST_STATES, TOTAL, state_of
from onesuit.game.hands import EMPTY_HAND, add_card
from onesuit.game.observation import Observation
from onesuit.game.pile import seen_discards
from onesuit.game.round import CHOICE, legal_actions
from onesuit.simulation.chance import roll
from onesuit.simulation.game import Game, Seen, act, position_of, up_card
from onesuit.solver.decide import decide
from onesuit.solver.question import Question
from onesuit.solver.search import Search
from onesuit.solver.solve import thread_search
from onesuit.solver.state import IN_THE_POOL

# A LOOKUP player has an action for each state. An OUTSIDE one pauses the game.
LOOKUP, RANDOM, EXACT, GRADE, OUTSIDE = range(5)


@dataclass(frozen=True)
class Player:
    kind: int
    policy: Chart | Any = ()  # LOOKUP: its actions. EXACT and GRADE: each seat's chart.
    features: int = TOTAL
    edge: float = 0.0  # GRADE: see `Standings.edge`.
    act: Callable[[Observation], int] | None = None  # OUTSIDE: who decides, in Python.


class Seat:
    kind: int
    features: int
    edge: float
    policy: Annotated[list[int], Fixed(MOST_STATES, np.int8)]


class Seats:
    """The players of one table, as compiled code reads them."""

    at: Annotated[list[Seat], Fixed(MAX_SEATS, Seat)]


def seat_players(players: Sequence[Player]) -> Seats:
    seats = allocate(Seats)
    for seat, player in zip(seats.at, players, strict=False):
        seat.kind, seat.features, seat.edge = player.kind, player.features, player.edge
        policy = np.ravel(player.policy)
        seat.policy[: len(policy)] = policy
    return seats


def require_compiled(players: Sequence[Player]) -> None:
    """For a learner's table, where the learner is the one outside player."""
    if any(player.act for player in players):
        raise AgentError(
            "A learner's opponents must run compiled: a built-in agent, a chart or a Q-table."
        )


def search_for(players: Sequence[Player]) -> Search | None:
    """None where nobody needs the solver, which is then not even compiled."""
    return thread_search() if any(player.kind in (EXACT, GRADE) for player in players) else None


@jitable
def play_seats(game: Game, seats: Seats, search: Search | None) -> bool:
    """Play until an outside player must act, which returns True, or all have finished."""
    seen = game.seen
    while seen.this_round.phase == CHOICE:
        seat = seats.at[seen.this_round.turn]
        if seat.kind == LOOKUP:
            action = _look_up(seat, seen)
        elif seat.kind == RANDOM:
            action = roll(game.dice, legal_actions(seen.this_round.can_double))
        elif search is None or seat.kind == OUTSIDE:  # numba drops the solver if it is None.
            return True
        else:
            _pose(search.question, seat, seen)
            action = decide(search)
        act(game, action)
    return False


@jitable
def _look_up(seat: Seat, seen: Seen) -> int:
    round = seen.this_round
    if seat.features == TOTAL:  # A shortcut for the commonest player.
        return int(seat.policy[cell(round.hands[round.turn], round.can_double, up_card(seen))])
    return int(seat.policy[state_of(seat.features, position_of(seen))])


@jitable
def _pose(question: Question, seat: Seat, seen: Seen) -> None:
    """No card is ever missed here, so there is a single world."""
    round, pile, hole = seen.this_round, seen.pile, seen.deduced_hole
    question.house = seen.house
    question.seat, question.hand = round.turn, round.hands[round.turn]
    question.can_double, question.up_card, question.left = (
        round.can_double,
        up_card(seen),
        pile.left,
    )
    question.leftovers_return, question.for_grade = False, seat.kind == GRADE
    question.only_action = True
    for place in range((round.turn + 1) * CELLS, MAX_SEATS * CELLS):
        question.charts[place] = seat.policy[place]

    question.world_count = 1
    world, standings = question.worlds[0], question.standings
    world.weights.fill(1.0)
    world.hole = IN_THE_POOL if round.hole_is_down and hole == UNKNOWN_CARD else hole
    world.pool = without_hole(pile.unseen, hole, seen.hole_of_this_deck)
    world.pool_size = pile.left + (world.hole == IN_THE_POOL)
    world.discards = seen_discards(pile, seen.house)
    world.dealer = round.hands[DEALER]
    if hole != UNKNOWN_CARD:
        world.dealer = add_card(world.dealer, hole)
    standings.rounds_left, standings.edge = seen.rounds_left, seat.edge
    for other in range(MAX_SEATS):
        world.hands[other] = round.hands[other] if other > round.turn else EMPTY_HAND
        world.lying[other] = pile.face_up[other]
        standings.hands[other], standings.stakes[other] = round.hands[other], round.stakes[other]
        standings.leads[other] = seen.scores[other] - seen.scores[round.turn]
