"""The class game in the shape of Gymnasium's Blackjack-v1, for code that was written for that."""

from collections.abc import Sequence
from typing import Any

from gymnasium import spaces

from onesuit.blackjack.cards import TEN
from onesuit.blackjack.counting import count_name
from onesuit.blackjack.features import COUNT_LIMIT
from onesuit.blackjack.hands import BEST_TOTAL, is_soft, total
from onesuit.envs.single import OneSuitEnv
from onesuit.errors import OnesuitError
from onesuit.learning.hyperparameters import ANY_SEAT, Hyperparameters
from onesuit.learning.tabular.model import FROM_POLICY


class ClassBlackjackEnv(OneSuitEnv):
    """A state is (my total, the up-card, usable ace). Actions are 0 stand and 1 hit.

    It takes the table's options, as `OneSuitEnv` does.

    Args:
        count: A counting system, whose running count is then the state's fourth number.
        double: Add action 2 and, as the state's last number, whether that is allowed.
        sab: It changes nothing, as the class pays no bonus for a natural.
    """

    def __init__(
        self,
        *,
        seat: int | str = ANY_SEAT,
        count: str | Sequence[int] | None = None,
        double: bool = False,
        sab: bool = False,
        natural: bool = False,
        **options: Any,
    ) -> None:
        if natural:
            raise OnesuitError("The class pays no bonus for a natural, so leave out natural=True.")
        if "features" in options or "hashable" in options:
            raise OnesuitError(
                "ClassBlackjack-v0 has Blackjack-v1's state, which count= and double= extend. "
                "The options features and hashable are for OneSuit-v0."
            )
        features = "total" if count is None else "hi-lo"
        count = "hi-lo" if count is None else count
        super().__init__(seat=seat, double=double, features=features, count=count, **options)
        names = tuple(agent.name for agent in self.vector.opponents.agents)
        self.settings = Hyperparameters(  # What a file from `from_policy` says of its training.
            algorithm=FROM_POLICY,
            features=features,
            count=count_name(count),
            rules=self.vector.rules,
            seat=seat,
            opponents=names[:1] if len(set(names)) == 1 else names,
            rounds=self.vector.rounds,
            double=bool(double),
        )
        self.parts = {
            "total": range(BEST_TOTAL + TEN + 1),
            "up-card": range(TEN + 1),
            "usable ace": range(2),
        }
        if self.settings.counts:
            self.parts["count"] = range(-COUNT_LIMIT, COUNT_LIMIT + 1)
        if double:
            self.parts["may double"] = range(2)
        self.observation_space = spaces.Tuple(
            spaces.Discrete(len(part), start=part.start) for part in self.parts.values()
        )

    def state_of(self, row: Sequence[int]) -> tuple[int, ...]:
        """The state for these `features.COLUMNS`."""
        my_total, soft, can_double, up_card, *count = row
        state = my_total, up_card, soft, *count
        return (*state, can_double) if self.settings.double else state

    def _observation(self, row: Any) -> tuple[int, ...]:
        numbers = row.tolist()
        if not self._playing:  # Blackjack-v1 shows the hand as it ended.
            game = self.vector.games.states[0]
            hand = int(game["seen"]["this_round"]["hands"][game["chair"] - 1])
            numbers[:3] = total(hand), int(is_soft(hand)), 0
        return self.state_of(numbers)
