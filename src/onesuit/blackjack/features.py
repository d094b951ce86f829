"""What a learner is shown of a position.

A table's *state* is one number, `detail * cells + cell`. The detail is the count or the
composition. A linear learner gets a row of weights to use, and the terms that they multiply.
"""

from typing import Any, NamedTuple

from onesuit.blackjack.cards import (
    ACE,
    CARDS_IN_A_SUIT,
    ONE_SUIT,
    RANKS,
    TEN,
    UNKNOWN_CARD,
    Cards,
    card_name,
    copies,
    size,
)
from onesuit.blackjack.charts import CELLS, ROWS, cell, hand_row
from onesuit.blackjack.counting import HI_LO_TAGS, Tags, running_count, true_count
from onesuit.blackjack.hands import EMPTY_HAND, Hand, add_card, is_soft, total
from onesuit.compiling import jitable

COUNT_LIMIT = 20  # A count beyond this, either way, is shown as this.
COUNTS = 2 * COUNT_LIMIT + 1
COMPOSITIONS = 2**9 * 5  # Of one suit: each of A-9 is there or not, and 0 to 4 tens are.
# With `composition`, the dealer's known two-card hands follow the ten up-cards.
COMPOSITION_CELLS = CELLS + ROWS * ROWS * 2


class FeatureSet(NamedTuple):
    details: int  # How many values its detail can take.
    columns: tuple[str, ...]  # The same features as a row of numbers, for environments.
    counts: bool = False  # Whether its detail is a count, by some system's tags.


_ALWAYS = ("total", "soft", "can_double", "up_card")
CAN_DOUBLE = _ALWAYS.index("can_double")
_UNSEEN = tuple(f"unseen_{card_name(card)}" for card in RANKS)
FEATURE_SETS = {
    # My hand, whether it is my first action, and the up-card: a chart's cell.
    "total": FeatureSet(1, _ALWAYS),
    # The same, and the running count.
    "hi-lo": FeatureSet(COUNTS, (*_ALWAYS, "running_count"), counts=True),
    # The same, and the running count for each 52 unseen cards.
    "true-count": FeatureSet(COUNTS, (*_ALWAYS, "true_count"), counts=True),
    # The cards that can be drawn and, where counting gives the hole card away, the dealer's total.
    "composition": FeatureSet(COMPOSITIONS, (*_ALWAYS, "dealer_total", "dealer_soft", *_UNSEEN)),
}
FEATURES = tuple(FEATURE_SETS)
TOTAL, HI_LO, TRUE_COUNT, COMPOSITION = range(len(FEATURES))  # As compiled code knows them.
COLUMNS = tuple(entry.columns for entry in FEATURE_SETS.values())


class Position(NamedTuple):
    """A decision, as anyone who has counted the cards knows it."""

    hand: Hand
    first_action: bool  # It is so even in a game with no doubling.
    up_card: int
    unseen: Cards
    known_hole: int  # `UNKNOWN_CARD` unless counting gives it away.
    drawable: Cards  # The unseen cards, less a known hole card that is among them.
    has_hole: bool  # False where the dealer's second card is drawn after the seats.


@jitable
def cell_count(features: int) -> int:
    return COMPOSITION_CELLS if features == COMPOSITION else CELLS


def state_count(features: int) -> int:
    return cell_count(features) * FEATURE_SETS[FEATURES[features]].details


@jitable
def known_dealer(position: Position) -> Hand:
    """The dealer's two-card hand, or `EMPTY_HAND` if the hole card is not known."""
    if position.known_hole == UNKNOWN_CARD:
        return EMPTY_HAND
    return add_card(add_card(EMPTY_HAND, position.up_card), position.known_hole)


@jitable
def cell_of(features: int, position: Position) -> int:
    dealer = position.up_card
    if features == COMPOSITION and position.known_hole != UNKNOWN_CARD:
        dealer = TEN + 1 + hand_row(known_dealer(position))
    return cell(position.hand, position.first_action, dealer)


@jitable
def count_of(features: int, unseen: Cards, tags: Tags) -> int:
    count = running_count(unseen, tags) if features == HI_LO else true_count(unseen, tags)
    return max(-COUNT_LIMIT, min(count, COUNT_LIMIT))


@jitable
def composition_number(cards: Cards) -> int:
    number = copies(cards, TEN)
    for card in range(ACE, TEN):
        number = 2 * number + copies(cards, card)
    return number


@jitable
def state_of(features: int, position: Position, tags: Tags = HI_LO_TAGS) -> int:
    detail = 0
    if features == COMPOSITION:
        detail = composition_number(position.drawable)
    elif features != TOTAL:
        detail = count_of(features, position.unseen, tags) + COUNT_LIMIT
    return detail * cell_count(features) + cell_of(features, position)


@jitable
def write_columns(row: Any, features: int, position: Position, tags: Tags = HI_LO_TAGS) -> None:
    """Fill `row` as `COLUMNS` names it. The dealer's total is 0 while the hole card is unknown."""
    row[0] = total(position.hand)
    row[1] = is_soft(position.hand)
    row[2] = position.first_action
    row[3] = position.up_card
    if features == COMPOSITION:
        dealer = known_dealer(position)
        row[4] = total(dealer)
        row[5] = is_soft(dealer)
        for card in range(ACE, TEN + 1):
            row[5 + card] = copies(position.drawable, card)
    elif features != TOTAL:
        row[4] = count_of(features, position.unseen, tags)


TERMS = TEN + 1
SCALE = 3.0  # It makes a share's term about as large as the constant, so both learn as fast.
# Among very few cards, one card decides a hand. Among many, it only nudges the odds.
STAGES = ("0 to 2", "3 to 5", "6 or more")
USUAL_ROWS = len(STAGES) * COMPOSITION_CELLS
# With no hole card among them, so few cards last one draw longer. Only a learner that meets both
# kinds of dealer has rows of its own for that.
ALL_STAGES = (*STAGES, "0 to 2 with no hole card", "3 to 5 with no hole card")
LINEAR_ROWS = len(ALL_STAGES) * COMPOSITION_CELLS


@jitable
def linear_row(position: Position) -> int:
    """The row for my hand, my first action, the dealer, and roughly how many cards can be drawn.

    A learner that has only the `USUAL_ROWS` takes it modulo those.
    """
    stage = min(size(position.drawable) // 3, len(STAGES) - 1)
    if stage < len(STAGES) - 1 and not position.has_hole:
        stage += len(STAGES)
    return stage * COMPOSITION_CELLS + cell_of(COMPOSITION, position)


@jitable
def write_terms(terms: Any, drawable: Cards) -> None:
    """Fill `terms`: a constant, and how far each rank's share is from its share of a full deck.

    With no card left to draw, the next pile is taken to be like a full deck.
    """
    count = size(drawable)
    each = SCALE / count if count else 0.0
    usual = SCALE / CARDS_IN_A_SUIT if count else 0.0
    terms[0] = 1.0
    for card in range(ACE, TEN + 1):
        terms[card] = each * copies(drawable, card) - usual * copies(ONE_SUIT, card)


@jitable
def weighted(weights: Any, terms: Any) -> float:
    value = 0.0
    for term in range(TERMS):
        value += weights[term] * terms[term]
    return value
