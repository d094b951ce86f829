"""A neural network."""

from onesuit.blackjack.features import known_dealer
from onesuit.blackjack.hands import hand_name
from onesuit.blackjack.observation import Observation
from onesuit.document import Document, Section
from onesuit.explain.calculations import Maker, network_error, with_update
from onesuit.explain.kinds.base import LearnerKind, lead_for
from onesuit.explain.wording import counted_cards, situation
from onesuit.learning.dqn.model import Network
from onesuit.learning.learner import Reading


class NetworkKind(LearnerKind[Network]):
    method_key = "network"

    def reasons(self, seen: Observation, reading: Reading, note: str) -> Document:
        position = seen.position
        layers = self.learned.layers
        sizes = [len(layers[0][0]), *(len(biases) for _, biases in layers)]
        dealer = hand_name(known_dealer(position)) if position.known_hole else "not known"
        when = "as my first action" if position.first_action else "after a hit"
        inputs = [
            f"I have {situation(seen)}, {when}. The dealer's hand is {dealer}. "
            f"Drawable cards: {counted_cards(position.drawable)}.",
            "The dealer's hand is known only where counting gives the hole card away. Totals and "
            "the up-card are one-hot and the drawable cards are shares. "
            f"The layers: {' → '.join(map(str, sizes))}.",
        ]
        return Document(
            lead_for(seen, " and these unseen cards", "my network", reading),
            [Section("The network's inputs", inputs)],
        )

    def traits(self) -> set[str]:
        return super().traits() | {"network", "sees hole"}

    def sums(self) -> dict[str, Maker]:
        return with_update(network_error, self.learned)
