from collections import defaultdict

import numpy as np
import pytest

from onesuit import OnesuitError, Rules, Table
from onesuit.agents.learners import LearnedAgent
from onesuit.agents.loading import load_agent
from onesuit.blackjack.features import FEATURES
from onesuit.learning.algorithms import TABULAR, untrained, usual_hyperparameters
from onesuit.learning.hyperparameters import Hyperparameters
from onesuit.learning.training.run import Training
from onesuit.learning.training.step_trainer import new_trainee
from onesuit.learning.training.steps import EARLY_VISITS, choose_action, learn
from onesuit.simulation.batches import Series
from onesuit.simulation.contests import evaluate
from tests.support.helpers import table_after, trained

BASIC = load_agent("basic", Rules())


def agent_of(training):
    return LearnedAgent("learner", training.learner)


@pytest.mark.parametrize("algorithm", TABULAR)
def test_each_method_learns_to_beat_basic_by_counting(algorithm):
    agent = agent_of(trained(1_000_000, **vars(usual_hyperparameters(algorithm)) | {"seat": 1}))
    points = evaluate(Series(Rules(), 20_000), [agent.policy], 1, BASIC.policy)[0].points
    assert points.value > 0.03


@pytest.mark.filterwarnings("ignore:overflow")
@pytest.mark.parametrize("visit", [1, 4, EARLY_VISITS, EARLY_VISITS + 1])
def test_the_last_step_moves_towards_the_reward_alone_by_its_visits_alpha(visit):
    hyper = Hyperparameters(alpha=0.5, alpha_decay=0.5, epsilon=0, epsilon_min=0)
    trainee = new_trainee(untrained(hyper), 1)
    values, visits = np.array([[[5.0] * 3, [0.0] * 3]]), np.full((2, 3), visit - 1)
    assert choose_action(trainee, values, 1, 2) == 0
    learn(trainee, values, visits, -1.0)
    assert values[0, 1, 0] == pytest.approx(-0.5 / visit**0.5, rel=1e-9)
    assert visits[1, 0] == visit


def test_epsilon_reaches_its_floor_and_a_seed_repeats():
    first, second, other = trained(5000), trained(5000), trained(5000, seed=1)
    assert first.trainer.epsilon == pytest.approx(0.1)
    assert first.learner.rows == second.learner.rows != other.learner.rows


@pytest.mark.parametrize("features", FEATURES)
def test_evaluation_is_greedy_and_the_same_compiled_as_at_the_table(features):
    agent = agent_of(trained(30_000, features=features, seat=4))
    at_table = load_agent(lambda seen: agent.choose(seen).action, Rules())
    first, second = evaluate(Series(Rules(), 40), [agent.policy, at_table.policy], 4, BASIC.policy)
    assert first.points == second.points


def test_illegal_doubles_are_never_tried():
    rows = trained(20_000).learner.rows
    assert {state % 2 for state, row in rows.items() if row.visits[2]} == {1}
    plain = trained(20_000, double=False)
    assert not any(row.visits[2] for row in plain.learner.rows.values())
    assert agent_of(plain).choose(table_after("5 6 2 3 4 7 8 9 T T T").observe()).action != "double"


def test_a_seldom_visited_state_falls_back_and_says_so():
    agent = agent_of(trained(300_000, rules=Rules(seats=1, suits=4)))
    rare = Table.from_position(Rules(seats=1, suits=4), "T T", "9", "2 3 4 5 6 " * 4).observe()
    choice = agent.choose(rare)
    assert choice.action == "stand"
    assert "coarser" in choice.note


@pytest.mark.parametrize("hand", ["2 2", "A A", "2 2 2"])
def test_a_hand_that_one_suit_never_deals_is_played_like_its_neighbour(hand):
    seen = Table.from_position(Rules(suits=4), hand, "9").observe()
    assert agent_of(trained(300_000)).choose(seen).action == "hit"


def test_a_learner_that_always_knew_the_hole_card_can_advise_after_a_missed_card():
    agent = agent_of(trained(500_000, features="composition", seat=5))
    for hand, action in (("T T", "stand"), ("2 3", "hit")):
        first, second = hand.split()
        seen = table_after(f"? ? ? ? {first} 9 ? ? ? ? {second} s s s s").observe()
        assert agent.choose(seen).action == action


def test_composition_is_refused_for_a_big_deck():
    with pytest.raises(OnesuitError, match=r"33,203,125 compositions.*true-count.*linear"):
        untrained(Hyperparameters(features="composition", rules=Rules(suits=4)))


@pytest.mark.parametrize("bad", [{"alpha": 0}, {"gamma": 1.5}, {"epsilon": float("nan")}])
def test_bad_settings_are_named(bad):
    with pytest.raises(OnesuitError, match=next(iter(bad))):
        Hyperparameters(**bad)


@pytest.mark.parametrize("algorithm", TABULAR)
def test_traced_updates_are_the_ones_that_were_made(algorithm):
    training = trained(40, trace=100, algorithm=algorithm, features="total")
    rows, replayed = training.learner.rows, defaultdict(float)
    assert len(training.trainer.trace) == sum(sum(row.visits) for row in rows.values())
    for update in training.trainer.trace:
        at = update.step.state, update.step.action, update.table
        assert replayed[at] == update.old
        replayed[at] += update.alpha * (update.target - update.old)
    for (state, action, table), value in replayed.items():
        assert rows[state].numbers[action][table] == pytest.approx(value, abs=1e-8)


def test_training_resumes_where_it_was():
    table = trained(3000).learner
    before = table.rows
    sum(Training(table, BASIC.policy, 2000).run())
    assert (table.episodes, table.curve[-1].episodes) == (5000, 5000)
    assert all(table.rows[state].visits >= row.visits for state, row in before.items())
