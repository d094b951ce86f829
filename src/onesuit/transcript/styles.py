"""How each seat tends to play: by the basic chart, like the dealer, or in a way of its own.

Nobody hits on 20, and a seat that has followed the chart seldom leaves it. That gives a forgotten
stand away. It only ranks suggestions: the solver never takes choices as evidence.
"""

from functools import cache
from operator import mul
from typing import NamedTuple

from onesuit.blackjack.charts import CHARTS, cell
from onesuit.blackjack.deal import DEALER
from onesuit.blackjack.hands import DEALER_STANDS, UNKNOWN_HAND, Hand, hard_total, total
from onesuit.blackjack.round import CHOICE, HIT, STAND, Round
from onesuit.transcript.tokens import PLAYS, Kind, Token

Style = tuple[float, ...]  # The chance of each of those three ways.
NEW_PLAYER: Style = (0.4, 0.15, 0.45)

_KEEPS_TO_IT = 0.97  # How often a seat that has a chart follows it.
_CHANGES = 0.02  # The chance, at each choice, that a seat takes up another way.
# For a way of its own.
_USUAL = 0.75
_UNUSUAL = 0.15
_ABSURD = 0.005
_UNKNOWN = 0.4


class Play(NamedTuple):
    """One choice of one seat."""

    hand: Hand
    first_action: bool
    dealer: Hand
    action: int

    @property
    def is_absurd(self) -> bool:
        return _chances(self)[-1] == _ABSURD


def play_in(round: Round, token: Token) -> Play | None:
    """The choice that this token stands for, if it is one."""
    if round.phase != CHOICE or token.kind not in PLAYS:
        return None
    action = token.number if token.kind == Kind.ACTION else HIT
    return Play(round.hands[round.turn], round.first_action, round.hands[DEALER], action)


def chance_of_play(style: Style, play: Play) -> float:
    return float(sum(map(mul, style, _chances(play))))


def style_after(style: Style, play: Play) -> Style:
    """Update a seat's style for one choice, by Bayes' rule."""
    scale = (1 - _CHANGES) / chance_of_play(style, play)
    ways = zip(style, _chances(play), NEW_PLAYER, strict=True)
    return tuple(scale * now * chance + _CHANGES * usual for now, chance, usual in ways)


@cache
def _chances(play: Play) -> tuple[float, ...]:
    """The chance of a choice under each way of playing."""
    hand, first_action, dealer, action = play
    if UNKNOWN_HAND in (hand, dealer):
        return (_UNKNOWN,) * len(NEW_PLAYER)
    place = cell(hand, first_action, hard_total(dealer))
    follows = [action == CHARTS[name][place] for name in ("basic", "dealer")]
    if follows[0]:
        own = _USUAL
    elif action == STAND:
        own = _UNUSUAL if hard_total(hand) > 11 or total(hand) >= DEALER_STANDS else _ABSURD
    else:
        is_high = hard_total(hand) >= DEALER_STANDS or total(hand) > 18
        own = _ABSURD if is_high else _UNUSUAL / action**2
    return (*(_KEEPS_TO_IT * does + (1 - _KEEPS_TO_IT) * own for does in follows), own)
