"""Each update rule, on numbers that can be checked on paper."""

import pytest

from onesuit.learning.training.steps import alpha_at, epsilon_at
from onesuit.learning.update_rules import (
    RULES,
    double_q,
    expected_sarsa,
    monte_carlo,
    q_learning,
    sarsa,
)
from onesuit.learning.update_rules.base import Experience, update


def test_q_learning_moves_a_step_towards_the_best_next_value():
    target = q_learning.target(Experience(next_values=[0.2, 0.5]))
    assert update(0, target, alpha=0.1) == pytest.approx(0.05)


def test_gamma_discounts_the_next_value_only():
    step = Experience(reward=1, gamma=0.5, next_values=[-0.4, -0.8])
    assert q_learning.target(step) == pytest.approx(0.8)


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)
def test_a_last_step_never_bootstraps(rule):
    last = Experience(reward=-1, gamma=0.5, epsilon=0.3, other_values=[5], final_reward=-1)
    assert update(0, rule.target(last), alpha=0.5) == -0.5


def test_sarsa_uses_the_action_that_was_taken():
    assert sarsa.target(Experience(next_values=[0.2, 0.5], next_action=0)) == 0.2


def test_expected_sarsa_mixes_the_best_and_the_mean():
    step = Experience(next_values=[0.2, 0.6], epsilon=0.5)
    assert expected_sarsa.target(step) == pytest.approx(0.5)


def test_double_q_picks_with_one_table_and_values_with_the_other():
    assert double_q.target(Experience(next_values=[0.2, 0.5], other_values=[0.9, -0.1])) == -0.1


def test_monte_carlo_discounts_the_real_return():
    assert monte_carlo.target(Experience(gamma=0.5, later_values=[9, 9], final_reward=-2)) == -0.5


def test_epsilon_falls_to_its_floor_and_stays():
    assert [epsilon_at(n, 1, 0.2, 100) for n in (0, 50, 100, 900)] == pytest.approx(
        [1, 0.6, 0.2, 0.2]
    )


def test_alpha_is_constant_or_falls_with_visits():
    assert [alpha_at(4, 0.5, decay) for decay in (0, 0.5, 1)] == [0.5, 0.25, 0.125]
