"""A Q-network. Its arithmetic needs numpy, which is imported only once there is one."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any, ClassVar

from onesuit.blackjack.observation import Observation
from onesuit.blackjack.rules import Rules
from onesuit.learning.hyperparameters import Hyperparameters
from onesuit.learning.learner import OWN_ROW, SCHEDULE_RANGES, Learner, Reading, require_composition
from onesuit.simulation.policies import NETWORK, Policy


@dataclass
class Network(Learner):
    FORMAT = "network"
    VERSION = 2
    SUFFIX = ".npz"
    TUNED: ClassVar[Mapping[str, tuple[float, float]]] = {"alpha": (1e-4, 1e-2), **SCHEDULE_RANGES}
    TUNING_GAMES = 1000
    usual_episodes = 4_000_000

    layers: list[tuple[Any, Any]] = field(init=False)  # Each layer's weights and biases.

    def __post_init__(self) -> None:
        from onesuit.learning.dqn.layers import random_layers

        super().__post_init__()
        self.layers = random_layers(self.hyperparameters.seed)

    def check(self, hyper: Hyperparameters) -> None:
        require_composition(hyper)
        super().check(hyper)

    @property
    def file_stem(self) -> str:
        return f"{self.title}-{self.hyperparameters.features}"

    def read(self, seen: Observation) -> Reading:
        from onesuit.learning.dqn.layers import values_of

        return Reading(OWN_ROW, values_of(self.layers, seen)[: self.legal(seen)], [])

    def policy(self, rules: Rules) -> Policy:
        from onesuit.learning.dqn.layers import end_to_end

        numbers = end_to_end(self.layers)
        if numbers is None:
            return super().policy(rules)
        return Policy(NETWORK, numbers, may_double=self.hyperparameters.double)

    def save(self, path: Path) -> None:
        from onesuit.learning.dqn.layers import write_archive

        write_archive(path, [f"version={self.VERSION}", *chain(*self.header_rows())], self.layers)

    def load(self, path: Path, content: list[tuple[Any, Any]]) -> None:
        self.layers = content
