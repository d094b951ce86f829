"""A forgotten stand that nothing refuses: the next seat's card is taken for a hit.

The seats' choices give it away. Where they make far more sense with a stand before some hit,
the table asks.
"""

import math
from typing import NamedTuple

from onesuit.game.hands import Hand
from onesuit.table.log import Log
from onesuit.table.plausibility import Budget, chance_of_choice
from onesuit.table.styles import play_in
from onesuit.table.tokens import Kind, parse_token

_STAND = parse_token("s")
_ODDS = 30  # Two choices that are off the chart are enough.
_ODDS_IF_ABSURD = 0.1  # A hit that nobody would make is asked about, unless later keys bear it out.
_ANOTHER_STAND = 0.15  # The chance that whoever forgot one stand forgets the next too.
_WORK = 3000
_ROUNDS = 2  # This one and the last. Nobody remembers further back.


class Doubt(NamedTuple):
    at: int  # The index of the card that was taken for a hit.
    seat: int  # From 0.
    hand: Hand  # Before that card.
    round: int
    stands: int  # How many seats in a row stood there.


def doubtful_hit(log: Log) -> Doubt | None:
    """A hit that was keyed with `h` before it is meant, and never doubted."""
    start, budget = log.round_starts[-_ROUNDS:][0], Budget(_WORK)
    state, suspects, choices = log.state_before(start), [], []
    for index, token in enumerate(log.tokens[start:], start):
        choices.append(chance_of_choice(state, token))
        if token.kind == Kind.CARD and choices[-1] < 0.5 and (play := play_in(state.round, token)):
            suspects.append((index, state.copy(), _ODDS_IF_ABSURD if play.is_absurd else _ODDS))
        if not budget.chance_of(state, [token]):
            return None
    best, doubt = 0.0, None
    for index, before, needed in suspects:
        as_keyed, turn = math.prod(choices[index - start :]), before.round.turn
        for stands in range(1, before.round.seats - turn + 1):
            keys = [*[_STAND] * stands, *log.tokens[index:]]
            chance = budget.chance_of(before.copy(), keys, cards=False)
            odds = chance * _ANOTHER_STAND ** (stands - 1) / as_keyed
            if odds > max(best, needed):
                round = log.spots[index].round
                best, doubt = (
                    odds,
                    Doubt(index, before.due, before.round.hands[turn], round, stands),
                )
    return doubt
