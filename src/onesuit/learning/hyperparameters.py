"""All that decides how a learner turns out, apart from how long it trains."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache, cached_property
from itertools import product
from numbers import Real
from typing import Any

from onesuit.blackjack.counting import Tags, count_name, tags_of
from onesuit.blackjack.deal import MAX_SEATS
from onesuit.blackjack.features import FEATURE_SETS, FEATURES
from onesuit.blackjack.rules import CLASS_ROUNDS, OPTIONS, Rules, check_rounds, check_seat
from onesuit.errors import OnesuitError, require_choice, require_range
from onesuit.files.settings import ADDED_LATER, KEEPS_CASE
from onesuit.simulation.chance import MAX_SEED

ANY_SEAT = "any"
MAX_EPISODES = 10**12

_SHARES = ("alpha", "alpha_decay", "gamma", "epsilon", "epsilon_min", "epsilon_decay")
_ABOVE_ZERO = ("alpha", "epsilon_decay")
_DRAWN = {name: option.values for name, option in OPTIONS.items() if option.topic != "deck"}
_MIXES = [dict(zip(_DRAWN, values, strict=True)) for values in product(*_DRAWN.values())]
# A fresh deck never falls short, so it counts as a fourth shortfall and not as half of all tables.
_TABLES = [mix for mix in _MIXES if mix["reshuffle"] != "fresh" or mix["shortfall"] == "new-deck"]


def is_own(name: str) -> bool:
    """Whether a method or a feature set is the user's own code, as in `file.py:name`."""
    return ":" in name or is_own_file(name)


def is_own_file(name: str) -> bool:
    """Whether a method is a whole file of the user's, and not one function in it."""
    return name.lower().endswith(".py")


def same_method(label: str, other: str) -> bool:
    """The user's function goes by its own name, since its file may have moved."""
    if is_own_file(label) and is_own_file(other):
        return True
    return is_own(label) == is_own(other) and label.split(":")[-1] == other.split(":")[-1]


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
    """Each is checked here on its own. A learner's class refuses those that do not suit it."""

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
    # Each game is at another table. `rules` then give the deck, and where the curve is measured.
    any_table: bool = field(default=False, metadata=ADDED_LATER)

    def __post_init__(self) -> None:
        for name in ("algorithm", "features"):
            if not is_own(value := getattr(self, name)):
                object.__setattr__(self, name, value.lower())
        if not is_own(self.features):
            require_choice("features", self.features, FEATURES)
        object.__setattr__(self, "count", count_name(self.count))
        chair_of(self.rules, self.seat)
        check_rounds(self.rounds)
        require_range("seed", self.seed, 0, MAX_SEED)
        # A file could not be read again if it said double=0 or alpha=1/2.
        for name in ("double", "any_table"):
            object.__setattr__(self, name, _switch(name, getattr(self, name)))
        if self.any_table and self.seat != ANY_SEAT:
            raise OnesuitError(
                f"any-table draws my seat for each game: leave out seat {self.seat}."
            )
        for name in _SHARES:
            object.__setattr__(self, name, _share(name, getattr(self, name)))
        if self.epsilon_min > self.epsilon:
            raise OnesuitError(
                f"epsilon-min ({self.epsilon_min}) is above epsilon ({self.epsilon})."
            )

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
    def tables(self) -> tuple[Rules, ...]:
        """Those that it trains at."""
        return every_table(self.rules) if self.any_table else (self.rules,)

    @property
    def fullest_table(self) -> Rules:
        """It has a seat for each opponent that training may need."""
        return replace(self.rules, seats=MAX_SEATS) if self.any_table else self.rules

    @property
    def where(self) -> str:
        """Where it trains, such as "in seat 3"."""
        if self.any_table:
            return "at tables of one to five seats, under every kind of dealer"
        return f"in seat {self.seat}" if self.chair else "in every seat"

    @property
    def own_labels(self) -> dict[str, str]:
        """The user's own code, by its role. A learner's file holds its features too."""
        if is_own_file(self.algorithm):
            return {"algorithm": self.algorithm}
        labels = {"algorithm": self.algorithm, "features": self.features}
        return {role: label for role, label in labels.items() if is_own(label)}


def settings_among(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """Those of a function's arguments that are hyperparameters, apart from the rules."""
    names = {each.name for each in fields(Hyperparameters)} - {"rules"}
    return {name: value for name, value in arguments.items() if name in names}


def _switch(name: str, value: object) -> bool:
    if value not in (True, False):
        raise OnesuitError(f"{name} must be True or False, not {value!r}.")
    return bool(value)


def _share(name: str, value: object) -> float:
    if isinstance(value, Real) and 0 < float(value) <= 1:
        return float(value)
    if isinstance(value, Real) and float(value) == 0 and name not in _ABOVE_ZERO:
        return 0.0
    least = "above 0 and at most" if name in _ABOVE_ZERO else "from 0 to"
    raise OnesuitError(f"{name.replace('_', '-')} must be {least} 1, not {value!r}.")


@cache
def every_table(rules: Rules) -> tuple[Rules, ...]:
    """With this deck and its cut: every number of seats, under every mix of the other options."""
    return tuple(replace(rules, **table) for table in _TABLES)
