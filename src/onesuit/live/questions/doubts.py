"""How likely the keys are, and the forgotten stands that make them unlikely.

Nothing refuses such a slip, as the next seat's card is taken for a hit. The seats' choices give it
away. Where they make far more sense with a stand before some hit, the table asks.
"""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from onesuit.blackjack.cards import RANKS
from onesuit.blackjack.deal import DEALER
from onesuit.blackjack.hands import Hand, add_card, dealer_draws, outcome, total
from onesuit.errors import TranscriptError
from onesuit.live.game.game import Game
from onesuit.transcript.log import Log, Slot, spot_in
from onesuit.transcript.state import State
from onesuit.transcript.styles import chance_of_play, play_in
from onesuit.transcript.tokens import STAND_KEY, Kind, Token

_ROUNDS = 2  # This one and the last. Nobody remembers further back.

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
    """Find the hit likeliest to be a forgotten stand. One `advised` or keyed with `h` never is."""
    start = log.round_starts[-_ROUNDS:][0]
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


def advised_to_hit(game: Game) -> Game:
    """Remember that the table has advised the hit that is due, so as never to doubt it."""
    place = spot_in(game.state).place
    recent = (each for each in game.advised if each.round > place.round - _ROUNDS and each != place)
    return replace(game, advised=(*recent, place))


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


class Budget:
    """The work that a search may still do, in units of `State.work`."""

    def __init__(self, work: int) -> None:
        self.left = work

    def chance_of(self, state: State, tokens: Sequence[Token], cards: bool = True) -> float:
        """Apply the tokens. Their chance is 0 if one is refused, or if the budget runs out."""
        chance = 1.0
        for token in tokens:
            self.left -= state.work
            if self.left < 0:
                return 0.0
            chance *= chance_of_choice(state, token)
            try:
                of_card = state.apply(token)
            except TranscriptError:
                return 0.0
            chance *= of_card if cards else 1.0
        return chance


def chance_of_choice(state: State, token: Token) -> float:
    play = play_in(state.round, token)
    return chance_of_play(state.styles[state.due], play) if play else 1.0
