"""One round as a state machine. Cards and actions are its inputs: it never draws a card."""

from dataclasses import dataclass, field
from typing import Annotated

from onesuit.compiling import Fixed, jitable
from onesuit.game.hands import (
    EMPTY_HAND,
    UNKNOWN_HAND,
    Hand,
    add_card,
    dealer_draws,
    is_bust,
    outcome,
)
from onesuit.game.rules import MAX_SEATS, House

STAND, HIT, DOUBLE = range(3)
ACTIONS = ("stand", "hit", "double")
DOUBLED_STAKE = 2

DEALER = MAX_SEATS  # The dealer's place in `Round.hands`, after the seats'.

# What a round waits for.
DEALING, CHOICE, HIT_CARD, DOUBLE_CARD, HOLE_CARD, DEALER_CARD, OVER = range(7)


@dataclass(slots=True)
class Round:
    seats: int = 0
    phase: int = DEALING
    dealt: int = 0
    turn: int = 0
    can_double: bool = True
    hands: Annotated[list[Hand], Fixed(DEALER + 1)] = field(
        default_factory=lambda: [EMPTY_HAND] * (DEALER + 1)
    )
    stakes: Annotated[list[int], Fixed(MAX_SEATS)] = field(default_factory=lambda: [1] * MAX_SEATS)


@jitable
def start_round(round: Round, seats: int) -> None:
    round.seats = seats
    round.phase = DEALING
    round.dealt = 0
    round.turn = 0
    round.can_double = True
    round.hands[DEALER] = EMPTY_HAND
    for seat in range(MAX_SEATS):
        round.hands[seat] = EMPTY_HAND
        round.stakes[seat] = 1


@jitable
def receiver(round: Round, house: House) -> int:
    """Who is due the next face-up card: a seat, from 0, or `DEALER`."""
    if round.phase >= HOLE_CARD:
        return DEALER
    if round.phase != DEALING:
        return round.turn
    if house.deals_pairs:
        return DEALER if round.dealt == 2 * round.seats else round.dealt // 2
    if round.dealt == round.seats:
        return DEALER
    return round.dealt if round.dealt < round.seats else round.dealt - round.seats - 1


@jitable
def give_card(round: Round, house: House, card: int) -> None:
    """Put a face-up card in the hand that is due one. On a seat's turn that is a hit."""
    place = receiver(round, house)
    hand = round.hands[place] = add_card(round.hands[place], card)
    if round.phase == DEALING:
        round.dealt += 1
        if round.dealt > 2 * round.seats:
            round.phase = CHOICE
    elif round.phase >= HOLE_CARD:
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
    """The turn passes or stays by arithmetic, as a branch on a bust slows the simulator."""
    round.turn += of_next_seat
    round.can_double = of_next_seat
    round.phase = CHOICE if round.turn < round.seats else HOLE_CARD
