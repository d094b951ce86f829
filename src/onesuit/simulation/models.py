"""Learner weights as compiled players. Each gives the best of the first `legal` actions."""

from typing import Any

from onesuit.blackjack.cards import ACE, TEN, Cards, copies, size
from onesuit.blackjack.features import (
    TERMS,
    Position,
    known_dealer,
    linear_row,
    weighted,
    write_terms,
)
from onesuit.blackjack.hands import EMPTY_HAND, is_soft, total
from onesuit.blackjack.round import ACTIONS
from onesuit.compiling import jitable, kernel
from onesuit.simulation.policies import HIDDEN

_OUTPUTS = len(ACTIONS)
# Where each part of `learning.dqn.layers.inputs` begins. Totals begin at 4, and cards at 1.
_TOTAL = -4
_SOFT = 18
_FIRST_ACTION = 19
_UP_CARD = 19
_DEALER = 26
_DEALER_SOFT = 48
_LEFT = 48
_CHANCE = 58
_ALL_LEFT = 69
_INPUTS = 70
_SECOND_LAYER = (_INPUTS + 1) * HIDDEN
_LAST_LAYER = _SECOND_LAYER + (HIDDEN + 1) * HIDDEN


@kernel
def linear_action(weights: Any, position: Position, legal: int, scratch: Any) -> int:
    terms = scratch[0]
    values = scratch[1]
    write_terms(terms, position.drawable)
    first = linear_row(position) * _OUTPUTS * TERMS
    for action in range(legal):
        values[action] = weighted(weights[first + action * TERMS :], terms)
    return _best(values, legal)


@kernel
def network_action(weights: Any, position: Position, deck: Cards, legal: int, scratch: Any) -> int:
    """The network's action. Most inputs and half of the hidden units are 0, and are skipped."""
    first = scratch[0]
    second = scratch[1]
    dealer = known_dealer(position)
    inputs = second
    left = size(position.drawable)
    inputs[:] = 0
    inputs[_TOTAL + total(position.hand)] = 1
    inputs[_SOFT] = is_soft(position.hand)
    inputs[_FIRST_ACTION] = position.first_action
    inputs[_UP_CARD + position.up_card] = 1
    if dealer != EMPTY_HAND:
        inputs[_DEALER + total(dealer)] = 1
        inputs[_DEALER_SOFT] = is_soft(dealer)
    for card in range(ACE, TEN + 1):
        inputs[_LEFT + card] = copies(position.drawable, card) / copies(deck, card)
        inputs[_CHANCE + card] = copies(position.drawable, card) / max(left, 1)
    inputs[_ALL_LEFT] = left / size(deck)

    _layer(weights, inputs, _INPUTS, first, HIDDEN)
    _layer(weights[_SECOND_LAYER:], first, HIDDEN, second, HIDDEN)
    _layer(weights[_LAST_LAYER:], second, HIDDEN, first, _OUTPUTS)
    return _best(first, legal)


@jitable
def _layer(weights: Any, inputs: Any, fan_in: int, outputs: Any, fan_out: int) -> None:
    """Work out one dense layer. Skipping the inputs that are not above 0 is the ReLU."""
    biases = weights[fan_in * fan_out :]
    for unit in range(fan_out):
        outputs[unit] = biases[unit]
    for source in range(fan_in):
        strength = inputs[source]
        if strength > 0:
            row = weights[source * fan_out :]
            for unit in range(fan_out):
                outputs[unit] += strength * row[unit]


@jitable
def _best(values: Any, legal: int) -> int:
    best = 0
    for action in range(1, legal):
        if values[action] > values[best]:
            best = action
    return best
