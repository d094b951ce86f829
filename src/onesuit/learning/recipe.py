"""All that decides how a learner turns out, apart from how long it trains."""

from dataclasses import dataclass, field

from onesuit.errors import OnesuitError, require_choice, require_range
from onesuit.game.features import FEATURES
from onesuit.game.rules import CLASS_ROUNDS, Rules, check_rounds, check_seat
from onesuit.simulation.chance import MAX_SEED

TABULAR = ("q-learning", "sarsa", "expected-sarsa", "double-q", "monte-carlo")
Q_LEARNING, SARSA, EXPECTED_SARSA, DOUBLE_Q, MONTE_CARLO = range(len(TABULAR))
ALGORITHMS = (*TABULAR, "dqn")
MAX_EPISODES = 10**12

_EPISODES = 10_000_000
_COMPOSITION_EPISODES = 100_000_000
_DQN_EPISODES = 20_000_000


@dataclass(frozen=True, kw_only=True)
class Recipe:
    algorithm: str = "q-learning"
    features: str = "hi-lo"
    rules: Rules = field(default_factory=Rules)
    seat: int = 1
    opponents: tuple[str, ...] = ("basic",)  # One for all, or a list by seat.
    rounds: int = CLASS_ROUNDS
    seed: int = 0
    alpha: float = 1.0  # For `dqn`, Adam's first learning rate.
    alpha_decay: float = 0.9
    gamma: float = 1.0
    epsilon: float = 1.0
    epsilon_min: float = 0.1
    epsilon_decay: float = 0.8  # The share of the episodes over which ε falls.
    double: bool = True

    def __post_init__(self) -> None:
        require_choice("algorithm", self.algorithm, ALGORITHMS)
        require_choice("features", self.features, FEATURES)
        check_seat(self.rules, self.seat)
        check_rounds(self.rounds)
        require_range("seed", self.seed, 0, MAX_SEED)
        for name in ("alpha", "alpha_decay", "gamma", "epsilon", "epsilon_min", "epsilon_decay"):
            value, positive = getattr(self, name), name in ("alpha", "epsilon_decay")
            if not 0 <= value <= 1 or (positive and value == 0):
                least = "above 0 and at most" if positive else "from 0 to"
                raise OnesuitError(f"{name.replace('_', '-')} must be {least} 1, not {value}.")
        if self.epsilon_min > self.epsilon:
            raise OnesuitError(
                f"epsilon-min ({self.epsilon_min}) is above epsilon ({self.epsilon})."
            )
        if self.algorithm == "dqn" and self.features != "composition":
            raise OnesuitError("dqn reads the unseen cards: its features are always composition.")
        if self.algorithm != "dqn" and self.features == "composition" and self.rules.suits > 1:
            suits = self.rules.suits
            raise OnesuitError(
                f"{suits} suits have {(suits + 1) ** 9 * (4 * suits + 1):,} compositions, too "
                "many for a table. Use --features true-count, or --algorithm dqn."
            )

    @property
    def feature_set(self) -> int:
        return FEATURES.index(self.features)

    @property
    def usual_episodes(self) -> int:
        if self.algorithm == "dqn":
            return _DQN_EPISODES
        return _COMPOSITION_EPISODES if self.features == "composition" else _EPISODES


def usual_recipe(algorithm: str) -> Recipe:
    if algorithm == "dqn":
        return Recipe(algorithm="dqn", features="composition", alpha=1e-3, alpha_decay=0.0)
    if algorithm in ("sarsa", "expected-sarsa", "monte-carlo"):
        # On-policy values include the cost of exploring, so it has to die away early.
        return Recipe(algorithm=algorithm, epsilon_min=0.05, epsilon_decay=0.3, alpha_decay=0.7)
    return Recipe(algorithm=algorithm)
