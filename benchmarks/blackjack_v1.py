"""The peer: Gymnasium's own Blackjack-v1, and the exact value of a policy for it."""

import random
import time
from collections import defaultdict
from functools import cache

import gymnasium

OPTIMUM = -0.0431131054  # The known value of its best policy, in Sutton and Barto's Example 5.3.
_CHANCES = {card: (4 if card == 10 else 1) / 13 for card in range(1, 11)}


def environment():
    env = gymnasium.make("Blackjack-v1", sab=True)
    env.reset(seed=0)
    return env


def rates(hands=5000):
    """Hands a second, and steps a second, when it hits below 17."""
    env, steps, started = environment(), 0, time.perf_counter()
    for _ in range(hands):
        state, over = env.reset()[0], False
        while not over:
            state, _, over, _, _ = env.step(int(state[0] < 17))
            steps += 1
    seconds = time.perf_counter() - started
    return hands / seconds, steps / seconds


def dictionary_q_learning_rate(episodes=5000):
    env, table, rng = environment(), defaultdict(lambda: [0.0, 0.0]), random.Random(0)
    started = time.perf_counter()
    for _ in range(episodes):
        state, over = env.reset()[0], False
        while not over:
            values = table[state]
            action = rng.randrange(2) if rng.random() < 0.1 else int(values[1] > values[0])
            state, reward, over, _, _ = env.step(action)
            values[action] += 0.05 * (reward + (0 if over else max(table[state])) - values[action])
    return episodes / (time.perf_counter() - started)


def _total(hard, has_ace):
    return hard + 10 * (has_ace and hard <= 11)


@cache
def _standing(mine, hard, has_ace, cards, natural):
    total = _total(hard, has_ace)
    if cards == 2 and natural:
        return float(total != 21)
    if cards >= 2 and total >= 17:
        return 1.0 if total > 21 else float((mine > total) - (mine < total))
    onward = (
        (p, (hard + card, has_ace or card == 1, min(cards + 1, 3))) for card, p in _CHANCES.items()
    )
    return sum(p * _standing(mine, *dealer, natural) for p, dealer in onward)


def exact_value(hits):
    """The expected reward of the policy `hits(total, up_card, soft)`."""

    @cache
    def value(hard, has_ace, cards, up):
        total = _total(hard, has_ace)
        if total > 21:
            return -1.0
        if cards >= 2 and not hits(total, up, total != hard):
            return _standing(total, up, up == 1, 1, cards == 2 and total == 21)
        more = min(cards + 1, 3)
        return sum(p * value(hard + c, has_ace or c == 1, more, up) for c, p in _CHANCES.items())

    return sum(p * value(0, False, 0, up) for up, p in _CHANCES.items())
