"""One round as a state machine. Cards and actions are its inputs: it never draws a card."""

from dataclasses import dataclass, field
from typing import Annotated

from onesuit.blackjack.deal import DEALER, HOLE, MAX_SEATS
from onesuit.blackjack.hands import (
    EMPTY_HAND,
    UNKNOWN_HAND,
    Hand,
    add_card,
    dealer_draws,
    is_bust,
    outcome,
)
from onesuit.blackjack.rules import House
from onesuit.compiling import Fixed, jitable

STAND, HIT, DOUBLE = range(3)
ACTIONS = ("stand", "hit", "double")
DOUBLED_STAKE = 2

# What a round waits for.
DEALING, CHOICE, HIT_CARD, DOUBLE_CARD, HOLE_CARD, DEALER_CARD, OVER = range(7)


@dataclass(slots=True)
class Round:
    """How far a round has come, and the hands and stakes in it."""

    seats: int = 0
    phase: int = DEALING
    dealt: int = 0  # The steps of the deal that are done, the hole card among them.
    hole_is_down: bool = False
    turn: int = 0
    first_action: bool = True  # Whether the seat on turn has yet to act.
    hands: Annotated[list[Hand], Fixed(DEALER + 1)] = field(
        default_factory=lambda: [EMPTY_HAND] * (DEALER + 1)
    )
    stakes: Annotated[list[int], Fixed(MAX_SEATS)] = field(default_factory=lambda: [1] * MAX_SEATS)

    def copy(self) -> "Round":
        progress = self.phase, self.dealt, self.hole_is_down, self.turn, self.first_action
        return Round(self.seats, *progress, self.hands[:], self.stakes[:])


@jitable
def start_round(round: Round, seats: int) -> None:
    round.seats = seats
    round.phase = DEALING
    round.dealt = 0
    round.hole_is_down = False
    round.turn = 0
    round.first_action = True
    round.hands[DEALER] = EMPTY_HAND
    for seat in range(MAX_SEATS):
        round.hands[seat] = EMPTY_HAND
        round.stakes[seat] = 1


@jitable
def receiver(round: Round, house: House) -> int:
    """The place that the next card goes to. In the deal that may be `HOLE`."""
    if round.phase == DEALING:
        return house.deal[round.dealt]
    return DEALER if round.phase >= HOLE_CARD else round.turn


@jitable
def hole_is_next(round: Round, house: House) -> bool:
    return receiver(round, house) == HOLE


@jitable
def give_hole(round: Round, house: House) -> None:
    """The hole card is dealt. The round learns which it is only when it is shown."""
    round.hole_is_down = True
    _advance_deal(round, house)


@jitable
def give_card(round: Round, house: House, card: int) -> None:
    """Put a face-up card in the hand that is due one. On a seat's turn that is a hit."""
    place = receiver(round, house)
    hand = round.hands[place] = add_card(round.hands[place], card)
    if round.phase == DEALING:
        _advance_deal(round, house)
    elif round.phase >= HOLE_CARD:
        round.hole_is_down = False
        round.phase = DEALER_CARD if dealer_draws(hand, house.hit_soft_17) else OVER
    else:
        _await_choice(round, (round.phase == DOUBLE_CARD) | is_bust(hand))


@jitable
def choose(round: Round, action: int) -> None:
    """The seat whose turn it is takes a legal action."""
    if action == STAND:
        _await_choice(round, True)
    else:  # Selected, not branched on: the processor cannot predict a hit against a double.
        round.stakes[round.turn] = DOUBLED_STAKE if action == DOUBLE else 1
        round.phase = DOUBLE_CARD if action == DOUBLE else HIT_CARD


@jitable
def legal_actions(can_double: bool) -> int:
    """How many actions are legal. They are always the first ones of `ACTIONS`."""
    return DOUBLE + 1 if can_double else DOUBLE


@jitable
def is_settled(round: Round, seat: int) -> bool:
    """Whether the seat's result is known. A missed card or an early end leaves it open."""
    return is_bust(round.hands[seat]) | (
        (round.phase == OVER) & (round.hands[seat] != UNKNOWN_HAND)
    )


@jitable
def points(round: Round, seat: int) -> int:
    """What the seat scores for the round. An unsettled hand scores 0."""
    result = round.stakes[seat] * outcome(round.hands[seat], round.hands[DEALER])
    return result * is_settled(round, seat)


@jitable
def _await_choice(round: Round, of_next_seat: bool) -> None:
    """Pass the turn on, or keep it. It is arithmetic, as a branch slows the simulator."""
    round.turn += of_next_seat
    round.first_action = of_next_seat
    dealers_turn = HOLE_CARD if round.hole_is_down else DEALER_CARD
    round.phase = CHOICE if round.turn < round.seats else dealers_turn


@jitable
def _advance_deal(round: Round, house: House) -> None:
    round.dealt += 1
    if round.dealt == house.deal_length:
        round.phase = CHOICE
