"""How likely a stretch of keys is: its cards, and the seats' choices."""

from collections.abc import Sequence

from onesuit.errors import TranscriptError
from onesuit.transcript.state import State
from onesuit.transcript.styles import chance_of_play, play_in
from onesuit.transcript.tokens import Token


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
