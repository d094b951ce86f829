"""How likely a stretch of keys is: its cards, and the seats' choices.

Nobody hits on 20, which gives a forgotten stand away. This only ranks suggestions. The solver
never takes choices as evidence.
"""

from collections.abc import Sequence

from onesuit.errors import TranscriptError
from onesuit.game.charts import CHARTS, cell
from onesuit.game.deal import DEALER
from onesuit.game.hands import DEALER_STANDS, UNKNOWN_HAND, hard_total, total
from onesuit.game.round import CHOICE, HIT, STAND
from onesuit.table.state import State
from onesuit.table.tokens import Kind, Token

BY_THE_CHART, ABSURD = 0.85, 0.005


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
    """A loose model of a classmate: mostly the chart, and hardly ever something absurd."""
    round = state.round
    if round.phase != CHOICE or token.kind not in (Kind.CARD, Kind.ACTION):
        return 1.0
    action = token.number if token.kind == Kind.ACTION else HIT
    hand, up_card = round.hands[round.turn], hard_total(round.hands[DEALER])
    if UNKNOWN_HAND in (hand, round.hands[DEALER]):
        return 0.4
    if action == CHARTS["basic"][cell(hand, round.can_double, up_card)]:
        return BY_THE_CHART
    if action == STAND:
        return 0.1 if hard_total(hand) > 11 or total(hand) >= DEALER_STANDS else ABSURD
    return ABSURD if hard_total(hand) >= DEALER_STANDS or total(hand) > 18 else 0.1 / action**2
