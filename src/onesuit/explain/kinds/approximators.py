"""The learners that approximate a function: linear weights, and a network.

The weights are told as each missing card's push on a decision.
"""

from collections import Counter
from itertools import product
from operator import sub
from statistics import correlation

from onesuit.blackjack.cards import RANKS, Cards, card_name, copies, one, size, spread
from onesuit.blackjack.charts import cell
from onesuit.blackjack.counting import tag_of
from onesuit.blackjack.features import COMPOSITION_CELLS, STAGES, known_dealer, weighted
from onesuit.blackjack.hands import hand_name
from onesuit.blackjack.observation import Observation
from onesuit.blackjack.round import ACTIONS, DOUBLE, HIT, STAND
from onesuit.blackjack.rules import house_of
from onesuit.document import Document, Section
from onesuit.explain.calculations import Maker, network_error, weight_update, with_update
from onesuit.explain.kinds.base import LearnerKind, borrows, lead_for
from onesuit.explain.wording import (
    DOING,
    a_card,
    count_title,
    counted_cards,
    in_words,
    runner_up,
    signed,
    situation,
    spoken,
)
from onesuit.learning.dqn.model import Network
from onesuit.learning.learner import OWN_ROW, Reading
from onesuit.learning.linear.model import Linear, pushes
from onesuit.learning.storage.state_names import LINEAR_COLUMNS, linear_names
from onesuit.learning.training.steps import Update
from onesuit.learning.update_rules.base import factor
from onesuit.transcript.wording import signed as signed_whole

_DIGITS = 3
# The decisions that a count is mostly used for: an action, its rival, and the hard totals.
_CLOSE_CALLS = {
    "stand, not hit, on hard 12 to 16": (STAND, HIT, range(12, 17)),
    "double, not hit, on hard 9 to 11": (DOUBLE, HIT, range(9, 12)),
}


class LinearKind(LearnerKind[Linear]):
    method_key = "linear"
    features_key = "linear"

    def reasons(self, seen: Observation, reading: Reading, note: str) -> Document:
        row = self.learned.state(seen)
        state = note or f"It uses the weights for {self.state_in_words(row)}."
        return _pushes_on(seen, reading, self.learned.weights_at(row), state)

    def state_in_words(self, state: int) -> str:
        return in_words(LINEAR_COLUMNS, linear_names(int(state)))

    def update_in_words(self, update: Update, working: str) -> list[str]:
        old, target, new = (factor(value) for value in (update.old, update.target, update.new))
        step = f"{update.step_size:.6g}"
        square = f"{weighted(update.terms, update.terms):.6g}"
        return [
            f"target = {working} = {target}",
            "The row's weights move by step × (target − old) × x. So Q ← old + step × (x · x) × "
            f"(target − old) = {old} + {step} × {square} × ({target} − {old}) = {new}",
        ]

    def where_unsure(self) -> list[str]:
        return borrows("For a row that training never met")

    def sections(self) -> list[Section]:
        return [weights_section(self.learned)]

    def traits(self) -> set[str]:
        return super().traits() | {"linear", "sees hole"}

    def sums(self) -> dict[str, Maker]:
        return with_update(weight_update, self.learned)


def _pushes_on(
    seen: Observation, reading: Reading, weights: list[list[float]], state: str
) -> Document:
    position = seen.position
    values = dict(zip(ACTIONS, reading.values, strict=False))
    best = ACTIONS[reading.action]
    rival = runner_up(values, best)
    gap = list(map(sub, weights[ACTIONS.index(best)], weights[ACTIONS.index(rival)]))
    missing = house_of(seen.rules).deck - position.drawable
    drawable = size(position.drawable)
    groups: dict[float, Cards] = {}  # Ranks that push alike share a term.
    for card in RANKS if drawable else ():
        if count := copies(missing, card):
            push = round(pushes(gap)[card - 1] / drawable, _DIGITS + 1)
            groups[push] = groups.get(push, 0) + count * one(card)
    moved = {cards: push * size(cards) for push, cards in groups.items()}
    usual = round(gap[0], _DIGITS)
    parts = [round(push, _DIGITS) for push in moved.values()]
    added = sum(parts)
    rows = [
        [counted_cards(cards), signed(push, _DIGITS + 1), signed(moved[cards])]
        for push, cards in groups.items()
    ]
    terms = " ".join(f"{'−' if part < 0 else '+'} {abs(part):.3f}" for part in parts or [0])
    margin = f"the margin of {DOING[best]} over {DOING[rival]}"
    working = Section(
        "The sum",
        [
            state,
            f"With every rank at its usual share, {margin} is {signed(usual)}. Each card "
            "that cannot be drawn pushes that up or down."
            if drawable
            else "No card of this pile is left to draw, so it takes the next to be a full deck.",
        ],
        [["missing", "each pushes", "in all"], *rows] if rows else [],
        [f"{best} − {rival} = {usual:.3f} {terms} = {signed(usual + added)}"],
    )
    # Not "my model": to an examiner, a model is the game's chances, which a learner lacks.
    lead = lead_for(seen, " and these unseen cards", "my linear function", reading)
    if any(parts) and reading.source == OWN_ROW and all(reading.visits):
        most = max(moved, key=lambda cards: abs(moved[cards]))
        way = "towards" if moved[most] > 0 else "against"
        hole = f", and {a_card(position.known_hole)} in the hole" if position.known_hole else ""
        lead = (
            f"With {situation(seen)}{hole}, I {best}. With the usual cards, {margin} would be "
            f"{signed(usual)} points. The missing cards add {signed(added)}, which makes "
            f"{signed(usual + added)}. The largest push, {signed(moved[most])}, is {way} "
            f"{DOING[best]}, and comes from the missing {_in_words(most)}."
        )
    return Document(lead, [working])


def _in_words(cards: Cards) -> str:
    """Such as "ace, 4 and tens"."""
    counts = Counter(map(spoken, spread(cards)))
    *first, last = (name if count == 1 else f"{name}s" for name, count in counts.items())
    return f"{', '.join(first)} and {last}" if first else last


def learned_tags(linear: Linear, action: int, rival: int, totals: range) -> list[float]:
    """Each missing rank's push towards `action`, averaged by visits. The largest is ±1."""
    tags = [0.0] * len(RANKS)
    for stage, total, up_card in product(range(len(STAGES)), totals, RANKS):
        if row := linear.rows.get(stage * COMPOSITION_CELLS + cell(total, True, up_card)):
            visits = min(row.visits[action], row.visits[rival])
            gap = list(map(sub, row.numbers[action], row.numbers[rival]))
            tags = [tag + visits * push for tag, push in zip(tags, pushes(gap), strict=True)]
    largest = max(map(abs, tags))
    return [tag / largest for tag in tags] if largest else tags


def weights_section(linear: Linear) -> Section:
    title = count_title(linear.hyperparameters.count)
    tags = [tag_of(card, linear.hyperparameters.tags) for card in RANKS]
    found = {name: learned_tags(linear, *call) for name, call in _CLOSE_CALLS.items()}
    found = {name: numbers for name, numbers in found.items() if any(numbers)}
    rows = [[name, *(signed(n, 1) for n in numbers)] for name, numbers in found.items()]
    alike = [
        f"{correlation(numbers, tags):+.2f} for “{name}”"
        for name, numbers in found.items()
        if len(set(tags)) > 1
    ]
    return Section(
        "The count that it found",
        [
            "Each number is how much one missing card of that rank pushes it towards the action "
            "that the row names first, where the hole card is not known. It is averaged over those "
            "hands by their visits, and scaled so that the largest is ±1. Nobody told it any tags."
        ],
        [
            ["a missing", *map(card_name, RANKS)],
            *rows,
            [f"{title}'s tag", *(signed_whole(t) for t in tags)],
        ],
        [
            f"The correlation with {title}'s tags is {', and '.join(alike)}. A counting system "
            "uses the same tags for all decisions. This learner has its own for each decision."
            if alike
            else "It has not met these hands with the hole card unknown."
        ],
    )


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
