"""A learner's own update, as a sum for the quiz. The target is worked out by its own rule."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from onesuit.blackjack.cards import RANKS, card_name
from onesuit.blackjack.hands import hand_name
from onesuit.blackjack.observation import Observation
from onesuit.blackjack.round import HIT, STAND
from onesuit.explain.calculations import Calculation
from onesuit.explain.wording import a_card, situation
from onesuit.learning.learner import Learner
from onesuit.learning.linear.model import Linear, terms_of
from onesuit.learning.update_rules.base import Experience, update

_ALPHA = 0.5
_EPSILON = 0.2
_STEP = 0.2
_CAN_BUST = 12  # From this hard total on.
_MADE_UP = (-0.2, -0.6)  # Values for a state whose own are equal, as in an untrained learner.
_MADE_UP_WEIGHT = 0.1
_THREE_DECIMALS = 0.00051


def table_updates(table: Learner, game: Sequence[Observation]) -> Iterator[Calculation]:
    rule = table.rule
    assert rule is not None
    for before, after in _safe_hits(game):
        step = _experience(table, after)
        old = _short(table.read(before).values[HIT])
        target = rule.target(step)
        new = update(old, target, _ALPHA)
        sentences = [
            f"Suppose that with {situation(before)}, Q(hit) = {old}.",
            _outcome(after, step),
            rule.givens(step),
            f"With α = {_ALPHA} and γ = {step.gamma:g}, what is that Q(hit) after one "
            f"{rule.title} update?",
        ]
        yield Calculation(
            " ".join(filter(None, sentences)),
            new,
            f"The target is {rule.formula}, which is {target:.4g}. "
            f"New Q = {old} + {_ALPHA} × ({target:.4g} − ({old})) = {new:.4g}.",
        )


def weight_updates(linear: Learner, game: Sequence[Observation]) -> Iterator[Calculation]:
    rule = linear.rule
    assert rule is not None
    for before, after in _safe_hits(game):
        step = _experience(linear, after)
        terms = terms_of(before)
        card = max(RANKS, key=lambda rank: abs(terms[rank]))
        term = _short(terms[card])
        weight = _MADE_UP_WEIGHT
        which = "one term"  # The user's own features and weights may be in any order.
        if isinstance(linear, Linear):
            weight = _short(linear.weights_at(linear.state(before))[HIT][card])
            which = f"the rank {card_name(card)}"
        value = _short(linear.read(before).values[HIT])
        target = rule.target(step)
        new = weight + _STEP * (target - value) * term
        if abs(new - weight) < 10 * _THREE_DECIMALS:  # The old weight would pass for the answer.
            continue
        yield Calculation(
            f"Suppose that with {situation(before)}, Q(hit) = w · x = {value}. In that sum, "
            f"{which} has the weight {weight} and the feature x = {term}. "
            f"{_outcome(after, step)} With a step of {_STEP} and γ = {step.gamma:g}, what is that "
            "weight after one semi-gradient update, to three decimals?",
            new,
            f"The target is {rule.formula}, which is {target:.4g}, so the TD error is "
            f"{target:.4g} − ({value}) = {target - value:.4g}. New weight = {weight} + {_STEP} × "
            f"({target - value:.4g}) × ({term}) = {new:.4f}. The row's other weights move too, "
            "each by its own feature.",
            _THREE_DECIMALS,
        )


def network_errors(network: Learner, game: Sequence[Observation]) -> Iterator[Calculation]:
    """A network has no update to do on paper, but its loss is made of these."""
    rule = network.rule
    assert rule is not None
    for before, after in _safe_hits(game):
        step = _experience(network, after)
        value = _short(network.read(before).values[HIT])
        target = rule.target(step)
        yield Calculation(
            f"Suppose that with {situation(before)}, the network has Q(hit) = {value}. "
            f"{_outcome(after, step)} There the target network has {step.other_values[STAND]} for "
            f"standing and {step.other_values[HIT]} for hitting. With γ = {step.gamma:g}, what is "
            "this step's TD error?",
            target - value,
            "The network picks the next action, and the target network values it, so the target "
            f"is {target:.4g}. The TD error is {target:.4g} − ({value}) = {target - value:.4g}.",
        )


def _safe_hits(game: Sequence[Observation]) -> Iterator[tuple[Observation, Observation]]:
    """A hit and the decision after it, where either action could lose the round."""
    for before, after in pairwise(game):
        if len(after.cards) > 2 and not after.soft and after.total >= _CAN_BUST:
            yield before, after


def _experience(learner: Learner, after: Observation) -> Experience:
    """It then explores by the worse action, and loses. That gives each rule another target."""
    values = [_short(value) for value in learner.read(after).values]
    if values[STAND] == values[HIT]:
        values = list(_MADE_UP)
    worse = values.index(min(values))
    return Experience(
        gamma=learner.hyperparameters.gamma,
        epsilon=_EPSILON,
        next_values=values,
        next_action=worse,
        other_values=[_short(values[STAND] - 0.1), _short(values[HIT] + 0.1)],
        later_values=[values[worse]],
        final_reward=-1.0,
    )


def _outcome(after: Observation, step: Experience) -> str:
    return (
        f"You hit, draw {a_card(after.cards[-1])} and have {hand_name(after.position.hand)}, where "
        f"Q(stand) = {step.next_values[STAND]} and Q(hit) = {step.next_values[HIT]}."
    )


def _short(value: float) -> float:
    return round(value, 2) + 0.0  # The sum turns -0.0 into 0.0.
