"""The state at a chance node: the cards and the seats still to come, and how play changes them."""

from typing import NamedTuple, TypeAlias

from onesuit.blackjack.cards import UNKNOWN_CARD, Cards, copies, one, size
from onesuit.blackjack.hands import Hand, add_card
from onesuit.blackjack.pile import DISCARDS, FACE_UP, FINISHED, deduce_hole, next_pile
from onesuit.blackjack.rules import House
from onesuit.compiling import jitable
from onesuit.solver.hash_table import Key

# The later seats that have yet to play, packed in one integer so as to fit a memo's key.
Queue: TypeAlias = int

NOBODY_WAITS = 0
_SEAT_BITS = 10  # Of a queue.
IN_THE_POOL = -1  # As `ChanceState.hole`: it is face down, and counting has not given it away.
TAKEN = -1  # As `Returns.dealt`: a refill has taken those cards, or they cannot matter.


class Returns(NamedTuple):
    """The cards that can come back as a later pile."""

    discards: Cards
    finished: Cards  # Those that lie in front of the seats whose turn is over.
    drawn: Cards  # Those that the seat on turn has taken.
    dealt: int  # The world that says which other cards lie in front of each seat, or `TAKEN`.


class ChanceState(NamedTuple):
    """The pile, the piles after it, and the dealer's hand.

    The pool is the pile plus the cards that were dealt from it unseen. Any of its cards is
    as likely as any other to come next, so the hole card can wait in it until it is shown.
    """

    pool: Cards
    pool_size: int
    left: int  # How many can be drawn before the pile is empty.
    dealer: Hand  # With the hole card, if that is known.
    hole: int  # The face-down card, `IN_THE_POOL`, or `UNKNOWN_CARD` if there is none.
    returns: Returns


@jitable
def chance(state: ChanceState, card: int) -> float:
    return copies(state.pool, card) / state.pool_size


@jitable
def in_reach(state: ChanceState) -> int:
    """How many of the pool's cards can still be played: the pile, and a hole card among them."""
    return state.left + (state.hole == IN_THE_POOL)


@jitable
def with_returns(state: ChanceState, returns: Returns) -> ChanceState:
    return ChanceState(state.pool, state.pool_size, state.left, state.dealer, state.hole, returns)


@jitable
def seat_draws(state: ChanceState, card: int, may_return: bool) -> ChanceState:
    pool, pool_size, left, dealer, hole, (discards, finished, drawn, dealt) = state
    returns = Returns(discards, finished, drawn + one(card) if may_return else drawn, dealt)
    return ChanceState(pool - one(card), pool_size - 1, left - 1, dealer, hole, returns)


@jitable
def dealers_turn(state: ChanceState) -> ChanceState:
    """The state as the dealer begins. A hole card in the pool is the first card drawn from it."""
    pool, pool_size, left, dealer, hole, (discards, finished, _, _) = state
    returns = Returns(discards, finished, 0, TAKEN)
    return ChanceState(pool, pool_size, left, dealer, min(hole, UNKNOWN_CARD), returns)


@jitable
def next_source(state: ChanceState, house: House, leftovers_return: bool) -> int:
    """What replaces this empty pile, as `next_pile` names it."""
    has_leftovers = leftovers_return and state.hole != IN_THE_POOL and state.pool > 0
    has_discards = has_leftovers or state.returns.discards > 0
    return next_pile(house, has_discards, state.returns.finished > 0)


@jitable
def refilled(state: ChanceState, house: House, leftovers_return: bool) -> ChanceState:
    """The state with the next pile, once this one is empty.

    What is left in the pool then was dealt unseen. That is just the hole card, which gives
    it away, or else missed cards, which return with the discards if they lie there.
    """
    leftovers, _, _, dealer, hole, (discards, finished, drawn, dealt) = state
    if hole == IN_THE_POOL:
        hole = deduce_hole(leftovers)
        dealer = add_card(dealer, hole)
    elif leftovers_return:
        discards += leftovers
    source = next_source(state, house, leftovers_return)
    if source == DISCARDS:
        pile = discards
        returns = Returns(0, finished, drawn, dealt)
    elif source == FINISHED:
        pile = finished
        returns = Returns(0, 0, drawn, dealt)
    else:  # With no pile and no discards, the face-up cards are the deck but for the hole card.
        face_down = one(hole) if source == FACE_UP and hole != UNKNOWN_CARD else 0
        pile = house.deck - face_down
        returns = Returns(0, 0, 0, TAKEN)
    return ChanceState(pile, size(pile), size(pile), dealer, hole, returns)


@jitable
def push(queue: Queue, seat: int, hand: Hand, first_action: bool) -> Queue:
    """Put a seat at the front."""
    return (queue << _SEAT_BITS) + (seat << 7) + (hand << 1) + first_action


@jitable
def front(queue: Queue) -> tuple[int, Hand, bool]:
    """The next seat to play, its hand, and whether this is its first action."""
    return (queue >> 7) & 7, (queue >> 1) & 63, queue & 1 == 1


@jitable
def rest(queue: Queue) -> Queue:
    return queue >> _SEAT_BITS


@jitable
def state_key(state: ChanceState, queue: Queue) -> Key:
    """The memo's key for this state with these later seats."""
    discards, finished, drawn, dealt = state.returns
    small = (((dealt - TAKEN) * 512 + state.left) * 64 + state.dealer) * 16 + state.hole
    return state.pool, discards, finished, drawn, queue, small
