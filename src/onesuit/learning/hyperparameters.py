"""All that decides how a learner turns out, apart from how long it trains."""

from dataclasses import dataclass, field
from functools import cached_property
from numbers import Real

from onesuit.errors import OnesuitError, require_choice, require_range
from onesuit.files.settings import ADDED_LATER, KEEPS_CASE
from onesuit.game.counting import Tags, count_name, tags_of
from onesuit.game.features import FEATURE_SETS, FEATURES
from onesuit.game.rules import CLASS_ROUNDS, Rules, check_rounds, check_seat
from onesuit.learning.algorithms import Algorithm, algorithm_named, is_own
from onesuit.simulation.chance import MAX_SEED

ANY_SEAT = "any"
MAX_EPISODES = 10**12

_COMPOSITION_EPISODES = 100_000_000
_OWN_CODE_EPISODES = 300_000


def chair_of(rules: Rules, seat: int | str) -> int:
    """A seat from 1, or 0 for any."""
    if isinstance(seat, str):
        if seat != ANY_SEAT:
            raise OnesuitError(f"seat must be from 1 to {rules.seats}, or any, not {seat!r}.")
        return 0
    check_seat(rules, seat)
    return int(seat)


@dataclass(frozen=True, kw_only=True)
class Hyperparameters:
    # Either may be the label of the user's own function. That never makes it be imported.
    algorithm: str = field(default="q-learning", metadata=KEEPS_CASE)
    features: str = field(default="hi-lo", metadata=KEEPS_CASE)
    count: str = field(default="hi-lo", metadata=ADDED_LATER)
    rules: Rules = field(default_factory=Rules)
    seat: int | str = 1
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
        for name in ("algorithm", "features"):
            if not is_own(value := getattr(self, name)):
                object.__setattr__(self, name, value.lower())
        object.__setattr__(self, "count", count_name(self.count))
        if self.double not in (True, False):
            raise OnesuitError(f"double must be True or False, not {self.double!r}.")
        # A file could not be read again if it said double=0 or alpha=1/2.
        object.__setattr__(self, "double", bool(self.double))
        self._check_features()
        chair_of(self.rules, self.seat)
        check_rounds(self.rounds)
        require_range("seed", self.seed, 0, MAX_SEED)
        for name in ("alpha", "alpha_decay", "gamma", "epsilon", "epsilon_min", "epsilon_decay"):
            value, positive = getattr(self, name), name in ("alpha", "epsilon_decay")
            if not (isinstance(value, Real) and 0 <= float(value) <= 1) or (
                positive and value == 0
            ):
                least = "above 0 and at most" if positive else "from 0 to"
                raise OnesuitError(f"{name.replace('_', '-')} must be {least} 1, not {value!r}.")
            object.__setattr__(self, name, float(value))
        if self.epsilon_min > self.epsilon:
            raise OnesuitError(
                f"epsilon-min ({self.epsilon_min}) is above epsilon ({self.epsilon})."
            )

    def _check_features(self) -> None:
        model, suits = self.method.model, self.rules.suits
        if not is_own(self.features):
            require_choice("features", self.features, FEATURES)
        if model != "table" and self.features != "composition":
            raise OnesuitError(
                f"{self.algorithm} reads the unseen cards: its features are always composition."
            )
        if model == "table" and self.features == "composition" and suits > 1:
            raise OnesuitError(
                f"{suits} suits have {(suits + 1) ** 9 * (4 * suits + 1):,} compositions, too "
                "many for a table. Use --features true-count, or --algorithm linear or dqn."
            )
        # A linear learner's report sets its weights beside the count's tags.
        if self.count != "hi-lo" and not (self.counts or model == "linear"):
            raise OnesuitError(
                f"The features {self.features} have no count. Use hi-lo or true-count with it."
            )

    @property
    def method(self) -> Algorithm:
        return algorithm_named(self.algorithm)

    @property
    def feature_set(self) -> int:
        return FEATURES.index(self.features)

    @property
    def counts(self) -> bool:
        return not is_own(self.features) and FEATURE_SETS[self.features].counts

    @cached_property
    def tags(self) -> Tags:
        return tags_of(self.count)

    @property
    def chair(self) -> int:
        return chair_of(self.rules, self.seat)

    @property
    def seats(self) -> list[int]:
        """Those that it trains in."""
        return [self.chair] if self.chair else list(range(1, self.rules.seats + 1))

    @property
    def runs_own_code(self) -> bool:
        return is_own(self.algorithm) or is_own(self.features)

    @property
    def usual_episodes(self) -> int:
        if self.runs_own_code:
            return _OWN_CODE_EPISODES
        largest = self.method.model == "table" and self.features == "composition"
        return _COMPOSITION_EPISODES if largest else self.method.episodes


def usual_hyperparameters(algorithm: str) -> Hyperparameters:
    name = algorithm if is_own(algorithm) else algorithm.lower()
    return Hyperparameters(algorithm=name, **algorithm_named(name).changes)
