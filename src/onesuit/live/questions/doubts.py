"""A forgotten stand that nothing refuses: the next seat's card is taken for a hit.

The seats' choices give it away. Where they make far more sense with a stand before some hit,
the table asks.
"""

import math
from collections.abc import Collection
from typing import NamedTuple

from onesuit.blackjack.cards import RANKS
from onesuit.blackjack.deal import DEALER
from onesuit.blackjack.hands import Hand, add_card, dealer_draws, outcome, total
from onesuit.live.questions.plausibility import Budget, chance_of_choice
from onesuit.transcript.log import Log, Slot
from onesuit.transcript.state import State
from onesuit.transcript.styles import play_in
from onesuit.transcript.tokens import STAND_KEY, Kind

ROUNDS = 2  # This one and the last. Nobody remembers further back.

_ODDS = 30  # Two choices that are off the chart are enough.
_ODDS_IF_ABSURD = 0.1  # A hit that nobody would make is asked about, unless later keys bear it out.
_ODDS_IF_COUNTED = 300  # For a hit that someone who counts the cards might make.
_GOOD_REASON = 0.6
_ANOTHER_STAND = 0.15  # The chance that whoever forgot one stand forgets the next too.
_WORK = 3000


class Doubt(NamedTuple):
    at: int  # The index of the card that was taken for a hit.
    seat: int  # From 0.
    hand: Hand  # Before that card.
    round: int
    stands: int  # How many seats in a row stood there.


def doubtful_hit(log: Log, advised: Collection[Slot] = ()) -> Doubt | None:
    """A hit that was `advised`, or keyed with `h` before it, is meant, and never doubted."""
    start = log.round_starts[-ROUNDS:][0]
    state = log.state_before(start)
    budget = Budget(_WORK)
    suspects = []
    choices = []
    for index, token in enumerate(log.tokens[start:], start):
        choices.append(chance_of_choice(state, token))
        is_odd = token.kind == Kind.CARD and choices[-1] < 0.5
        if is_odd and log.spots[index].place not in advised:
            suspects.append((index, state.copy()))
        if not budget.chance_of(state, [token]):
            return None
    best = 0.0
    doubt = None
    for index, before in suspects:
        as_keyed = math.prod(choices[index - start :])
        needed = _odds_needed(before, log, index)
        turn = before.round.turn
        for stands in range(1, before.round.seats - turn + 1):
            keys = [*[STAND_KEY] * stands, *log.tokens[index:]]
            chance = budget.chance_of(before.copy(), keys, cards=False)
            odds = chance * _ANOTHER_STAND ** (stands - 1) / as_keyed
            if odds > max(best, needed):
                best = odds
                round = log.spots[index].round
                doubt = Doubt(index, before.due, before.round.hands[turn], round, stands)
    return doubt


def _odds_needed(before: State, log: Log, index: int) -> float:
    if before.counted and _counter_might_hit(before.upcoming()):
        return _ODDS_IF_COUNTED
    play = play_in(before.round, log.tokens[index])
    return _ODDS_IF_ABSURD if play and play.is_absurd else _ODDS


def _counter_might_hit(state: State) -> bool:
    """Whether, by the count, the next card probably helps or standing probably loses."""
    hand = state.round.hands[state.round.turn]
    helps = sum(state.tally.chance(c) for c in RANKS if outcome(add_card(hand, c), hand) > 0)
    loses = 0.0
    for hole, chance in state.tally.hole_odds().items():
        dealer = add_card(state.round.hands[DEALER], hole)
        if total(dealer) > total(hand) and not dealer_draws(dealer, state.rules.hit_soft_17):
            loses += chance
    return helps + loses > _GOOD_REASON
