"""A Stand belongs to its seat, even when a corrected card changes whether that seat bust."""

from dataclasses import replace

from onesuit.blackjack.deal import DEALER
from onesuit.blackjack.hands import UNKNOWN_HAND
from onesuit.blackjack.round import CHOICE
from onesuit.errors import TranscriptError
from onesuit.live.game.value import Game
from onesuit.live.mends.plausibility import Budget
from onesuit.transcript.log import spot_in
from onesuit.transcript.state import State
from onesuit.transcript.tokens import NEXT_KEY, STAND_KEY, Kind, Token, parse_token

# The odds that the later keys were meant for the seats that the screen showed. After a skipped or
# doubled card, they more often went on with the real table.
_ODDS_AFTER_A_WRONG_CARD = 100
_ODDS_AFTER_A_SKIPPED_CARD = 0.2
_LOOK_AHEAD = 40  # Keys.
_WORK = 5000


def with_turns_kept(before: Game, after: Game, index: int, remove: int) -> Game:
    """`after` has other cards than `before` from `index`, where `remove` were taken out.

    Its later keys stay with their seats, unless they make clearly more sense moved along.
    """
    kept = _each_with_its_seat(before, after, index, remove)
    if kept is None or kept == after:
        return after
    if len(kept.waiting) != len(after.waiting):
        return min(kept, after, key=lambda game: len(game.waiting))
    if len(after.keys) == len(before.keys):
        odds: float = _ODDS_AFTER_A_WRONG_CARD
    elif _takes_my_turn(before, after):
        return kept
    else:
        odds = _ODDS_AFTER_A_SKIPPED_CARD
    return kept if odds * _sense(kept, index) >= _sense(after, index) else after


def _each_with_its_seat(before: Game, after: Game, index: int, remove: int) -> Game | None:
    """Only the key that ends a turn is dropped or added. None if that is not enough."""
    shift = len(after.keys) - len(before.keys)
    start, end = index + remove, len(before.log.tokens)
    if start >= end:
        return None
    keys = list(after.keys[: start + shift])
    state = before.log.state_before(index)
    try:
        # Without a count any card goes in. One that is impossible for now may go in later.
        for token in (parse_token("lost"), *keys[index:]):
            state.apply(token)
        for at in range(start, end):
            tokens = _for_its_seat(state, after.keys[at + shift], before.log.spots[at].hand)
            if tokens is None:
                return None
            for token in tokens:
                state.apply(token)
            keys += tokens
            start = at + 1
    except TranscriptError:
        pass  # The rest waits.
    return replace(after, keys=(*keys, *after.keys[start + shift :]))


def _for_its_seat(state: State, token: Token, hand: tuple[int, int]) -> list[Token] | None:
    due = spot_in(state).hand
    if due == hand or token.kind not in (Kind.CARD, Kind.ACTION, Kind.NEXT):
        return [token]
    if due > hand:
        return [] if token in (STAND_KEY, NEXT_KEY) else None
    if state.round.phase == CHOICE and due[0] == hand[0]:
        return [*(STAND_KEY for seat in state.playing if due[1] <= seat < hand[1]), token]
    if state.due == DEALER and state.round.hands[DEALER] == UNKNOWN_HAND:
        return [NEXT_KEY, token]
    return None


def _takes_my_turn(before: Game, after: Game) -> bool:
    """Whether a rival's Stand, the latest key, would become mine."""
    me = before.setup.seat - 1
    return before.state.due == me == after.log.spots[-1].owner and after.keys[-1] == STAND_KEY


def _sense(game: Game, index: int) -> float:
    """The chance of the seats' choices."""
    keys = game.log.tokens[index : index + _LOOK_AHEAD]
    return Budget(_WORK).chance_of(game.log.state_before(index), keys, cards=False)
