"""From the table's state to what the seat on turn is told."""

from onesuit.blackjack.cards import UNKNOWN_CARD
from onesuit.blackjack.deal import DEALER
from onesuit.blackjack.observation import Observation, without_count
from onesuit.blackjack.round import CHOICE
from onesuit.errors import NoDecisionError
from onesuit.transcript.state import State


def observe(state: State, rounds: int) -> Observation:
    """The decision that is due in a game of this many rounds."""
    if state.is_over(rounds):
        raise NoDecisionError("There is nothing to decide. The game is over.")
    if state.round.phase != CHOICE:
        raise NoDecisionError(f"There is nothing to decide. The table waits for: {state.prompt}.")
    hands = tuple(tuple(token.number for token in cards) for cards in state.hands)
    if UNKNOWN_CARD in hands[state.due] + hands[DEALER]:
        raise NoDecisionError(
            f"Advice needs seat {state.due + 1}'s own cards and the up-card. "
            "They lie face up: replace the ? with the card."
        )
    seen = Observation(
        rules=state.rules,
        seat=state.due + 1,
        hands=hands[: state.rules.seats],
        stakes=state.stakes,
        up_card=hands[DEALER][0],
        scores=state.scores[: state.rules.seats],
        rounds_left=max(0, rounds - state.rounds_played - 1),
        deck=state.tally.pile.copy(),
        belief=state.tally.belief,
        others_keyed=not state.unkeyed,
        scores_known=state.scores_are_sure and not state.unkeyed,
    )
    return seen if state.counted else without_count(seen)
