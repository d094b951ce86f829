"""What a screen shows of a game, as plain data."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from onesuit.agents.advice import Advice
from onesuit.blackjack.cards import RANKS, card_name, copies
from onesuit.blackjack.deal import DEALER
from onesuit.blackjack.grading import grade
from onesuit.blackjack.hands import UNKNOWN_HAND, hand_of, is_bust, is_soft, total
from onesuit.blackjack.round import CHOICE, DOUBLED_STAKE, HOLE_CARD
from onesuit.live.views.controls import Target
from onesuit.transcript.state import State
from onesuit.transcript.tokens import Token

WaitsFor = Literal["action", "deal", "step", "nothing"]


@dataclass(frozen=True)
class HandView:
    name: str
    cards: list[str]
    total: str
    due: bool = False
    mine: bool = False
    doubled: bool = False
    out: bool = False
    score: int = 0
    flagged: bool = False  # Some hand of this seat scored 0 for want of its cards.
    result: int | None = None  # Of the last round, while its cards are still shown.
    # At the live table, what can be pointed at:
    indexes: list[int] = field(default_factory=list)  # Each card's place among the game's keys.
    open: list[int] = field(default_factory=list)  # The places in the hand that can be filled.
    targets: list[Target] = field(default_factory=list)  # For each card, then each open place.
    seat_target: Target | None = None
    score_target: Target | None = None


@dataclass(frozen=True)
class TableView:
    rules: str
    round: int
    rounds: int
    over: bool
    prompt: str
    dealer: HandView
    hole_is_down: bool
    seats: list[HandView]
    unseen: dict[str, int]  # If the pile is empty, the next pile's.
    possible: list[str]
    pile: int
    counted: bool
    why_uncounted: str
    can_stand: bool
    can_double: bool
    my_turn: bool
    gap: int | None  # None if no seat is mine, or the others' scores are not keyed.
    grade: int | None
    scores_are_sure: bool  # If not, neither are the gap and the grade.


@dataclass(frozen=True)
class PracticeView:
    name: str
    at: int  # How many tokens are on show.
    table: TableView
    waits_for: WaitsFor
    dealing: bool
    watching: bool
    seed: int | None  # Only at the end, as it gives away the cards' order.
    notice: str


@dataclass(frozen=True)
class RehearsalView:
    recent: list[str]  # The latest cues, oldest first.
    done: bool
    paused: bool
    hands: list[HandView]  # As they lie in front of the dealer, the dealer's own first.


@dataclass(frozen=True)
class AdviceView:
    """The advice for my turn. `advice` is None while it is `pending`, or if none can be given.

    `action` is then only the basic chart's, which `note` says. No screen shows it as the answer.
    """

    action: str
    advice: Advice | None
    note: str
    pending: bool = False


def table_view(state: State, seat: int | None, rounds: int, names: Sequence[str] = ()) -> TableView:
    """The table as it lies or, between rounds, as it last lay. `seat` is mine, from 1."""
    phase = state.round.phase
    last = state.last if state.between_rounds else None
    hands, stakes = (last.hands, last.stakes) if last else (state.hands, state.stakes)
    dealers = hands[DEALER]
    upcoming = state.upcoming()
    unseen, possible = _next_card(upcoming)
    behind = None if seat is None else state.gap_of(seat)
    return TableView(
        rules=str(state.rules),
        round=state.rounds_played + 1,
        rounds=rounds,
        over=state.is_over(rounds),
        prompt=state.prompt + (" (an extra round)" if state.rounds_played >= rounds else ""),
        dealer=HandView("Dealer", _faces(dealers), _total(dealers), state.due == DEALER),
        hole_is_down=upcoming.round.hole_is_down and not state.between_rounds,
        seats=[
            HandView(
                name=names[at] if names else f"Seat {at + 1}",
                cards=_faces(hands[at]),
                total=_total(hands[at]),
                due=state.due == at and not state.is_over(rounds),
                mine=at + 1 == seat,
                doubled=stakes[at : at + 1] == (DOUBLED_STAKE,),
                out=at not in state.playing,
                score=state.scores[at],
                flagged=state.unsettled[at] > 0,
                result=last.points[at] if last else None,
            )
            for at in range(state.rules.seats)
        ],
        unseen=unseen,
        possible=possible,
        pile=0 if upcoming.tally.refill and not state.tally.refill else upcoming.tally.pile.left,
        counted=upcoming.counted,
        why_uncounted="" if upcoming.counted else _why_uncounted(upcoming),
        can_stand=phase == CHOICE,
        can_double=phase == CHOICE and state.round.first_action,
        my_turn=phase == CHOICE and state.due + 1 == seat,
        gap=behind,
        grade=None if behind is None else grade(behind),
        scores_are_sure=state.scores_are_sure,
    )


def _why_uncounted(state: State) -> str:
    if state.unkeyed:
        return "Only my cards are keyed, so advice is an estimate."
    return "The count is lost, so advice is an estimate. Key the next shuffle to restore it."


def _faces(cards: Sequence[Token]) -> list[str]:
    return [token.text for token in cards]


def _total(cards: Sequence[Token]) -> str:
    hand = hand_of(token.number for token in cards)
    if len(cards) < 2 or hand == UNKNOWN_HAND:
        return ""
    return f"{'bust ' if is_bust(hand) else 'soft ' if is_soft(hand) else ''}{total(hand)}"


def _next_card(state: State) -> tuple[dict[str, int], list[str]]:
    tally = state.tally
    is_hole = state.round.phase == HOLE_CARD
    odds = tally.hole_odds() if is_hole else {card: tally.chance(card) for card in RANKS}
    sure = state.counted and tally.belief.complete
    unseen = {card_name(card): copies(tally.pile.unseen, card) for card in RANKS}
    if is_hole and not tally.hole_of_this_deck:
        unseen = {card_name(card): int(card in odds) for card in RANKS}
    return unseen, [card_name(card) for card in RANKS if odds.get(card) or not sure]
