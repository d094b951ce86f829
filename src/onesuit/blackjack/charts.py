"""A strategy chart: an action for each hand and up-card, with no counting."""

from collections.abc import Callable
from typing import TypeAlias

from onesuit.blackjack.cards import ACE, RANKS
from onesuit.blackjack.deal import MAX_SEATS
from onesuit.blackjack.hands import BEST_TOTAL, DEALER_STANDS, SOFT, Hand, is_soft, total
from onesuit.blackjack.round import DOUBLE, HIT, STAND
from onesuit.compiling import jitable

# One action for each `cell`.
Chart: TypeAlias = tuple[int, ...]
# How the solver takes each of the `MAX_SEATS` seats to play.
SeatCharts: TypeAlias = tuple[Chart, ...]

_LOWEST_HARD = 4
_LOWEST_SOFT = 12
_HARD_ROWS = BEST_TOTAL - _LOWEST_HARD + 1

# Every hand that can face a decision, in the order of a chart's rows.
HANDS = (
    *range(_LOWEST_HARD, BEST_TOTAL + 1),
    *range(SOFT + _LOWEST_SOFT, SOFT + BEST_TOTAL + 1),
)
ROWS = len(HANDS)
CELLS = len(RANKS) * ROWS * 2
UP_CARDS = (*RANKS[1:], ACE)  # In the order of a printed chart's columns.

# How a cell is written: the first action, and the action once doubling is not allowed.
MARKS = {"S": (STAND, STAND), "H": (HIT, HIT), "D": (DOUBLE, HIT), "Ds": (DOUBLE, STAND)}


@jitable
def hand_row(hand: Hand) -> int:
    """The hand's place in `HANDS`."""
    return total(hand) + (_HARD_ROWS - _LOWEST_SOFT if is_soft(hand) else -_LOWEST_HARD)


@jitable
def cell(hand: Hand, first_action: bool, up_card: int) -> int:
    return ((up_card - ACE) * ROWS + hand_row(hand)) * 2 + first_action


def make_chart(mark_of: Callable[[Hand, int], str]) -> Chart:
    """The chart that has `mark_of(hand, up_card)` in each cell."""
    actions = [STAND] * CELLS
    for hand in HANDS:
        for up_card in RANKS:
            first, later = MARKS[mark_of(hand, up_card)]
            actions[cell(hand, True, up_card)] = first
            actions[cell(hand, False, up_card)] = later
    return tuple(actions)


def mark(chart: Chart, hand: Hand, up_card: int) -> str:
    actions = chart[cell(hand, True, up_card)], chart[cell(hand, False, up_card)]
    return next(name for name, meaning in MARKS.items() if meaning == actions)


_BASIC_ROWS = {
    #           2  3  4  5  6  7  8  9  T  A
    9:         "H  D  D  D  D  H  H  H  H  H",
    10:        "D  D  D  D  D  D  D  D  H  H",
    11:        "D  D  D  D  D  D  D  D  H  H",
    12:        "H  H  S  S  S  H  H  H  H  H",
    13:        "S  S  S  S  S  H  H  H  H  H",
    14:        "S  S  S  S  S  H  H  H  H  H",
    15:        "S  S  S  S  S  H  H  H  H  H",
    16:        "S  S  S  S  S  H  H  H  H  H",
    SOFT + 13: "H  H  H  D  D  H  H  H  H  H",
    SOFT + 14: "H  H  H  D  D  H  H  H  H  H",
    SOFT + 15: "H  H  D  D  D  H  H  H  H  H",
    SOFT + 16: "H  H  D  D  D  H  H  H  H  H",
    SOFT + 17: "H  D  D  D  D  H  H  H  H  H",
    SOFT + 18: "S  Ds Ds Ds Ds S  S  H  H  H",
}  # fmt: skip


def _dealer_mark(hand: Hand, _up_card: int) -> str:
    return "H" if total(hand) < DEALER_STANDS else "S"


def _basic_mark(hand: Hand, up_card: int) -> str:
    if hand in _BASIC_ROWS:
        return _BASIC_ROWS[hand].split()[UP_CARDS.index(up_card)]
    return _dealer_mark(hand, up_card)


CHARTS = {"basic": make_chart(_basic_mark), "dealer": make_chart(_dealer_mark)}
ALL_BASIC: SeatCharts = (CHARTS["basic"],) * MAX_SEATS
