import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from helpers import EVERY_RULE, table_after

from onesuit import IllegalActionError, OnesuitError
from onesuit.envs import OneSuitAECEnv
from onesuit.game.features import FEATURES

needs_pettingzoo = pytest.mark.skipif(sys.version_info >= (3, 15), reason="PettingZoo refuses 3.15")


@pytest.mark.parametrize("features", FEATURES)
@pytest.mark.parametrize("options", [{}, {"seats": 2, "seat": 2, "suits": 4, "cut": 20}])
def test_gymnasiums_checker(features, options):
    env = gymnasium.make("onesuit.envs:OneSuit-v0", features=features, **options)
    check_env(env.unwrapped)
    assert env.reset(seed=1)[1]["action_mask"].dtype == np.int8


@needs_pettingzoo
@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("features", FEATURES)
def test_pettingzoos_checkers(features):
    from pettingzoo.test import api_test, seed_test

    api_test(OneSuitAECEnv(features=features), num_cycles=300)
    seed_test(lambda: OneSuitAECEnv(features=features, seats=3))


def test_without_pettingzoo_its_environment_says_why(monkeypatch):
    monkeypatch.setattr("onesuit.envs.multi.AECEnv", object)
    with pytest.raises(OnesuitError, match="needs PettingZoo"):
        OneSuitAECEnv()


@needs_pettingzoo
def test_all_seats_are_paid_what_the_table_scores():
    env, totals = OneSuitAECEnv(seats=3), dict.fromkeys(["seat_1", "seat_2", "seat_3"], 0)
    env.reset(seed=4)
    for name in env.agent_iter():
        seen, reward, over, _, _ = env.last()
        totals[name] += reward
        env.step(None if over else 2 * int(seen["observation"][0] < 15))
    table = table_after(env.render(), seats=3)
    assert (list(totals.values()), table.rounds_played) == (table.scores, 20)


def test_the_vector_environment_earns_what_the_simulator_does():
    envs = gymnasium.make_vec("OneSuit-v0", 2000, opponents="dealer", seat=5)
    rows, _ = envs.reset(seed=0)
    points = rounds = 0
    ended = np.zeros(2000, bool)
    for _ in range(1000):
        only_reset = ended
        rows, rewards, ended, _, _ = envs.step((rows[:, 0] < 17).astype(int))
        assert not (ended & only_reset).any()
        points, rounds = points + rewards.sum(), rounds + ended.sum()
    assert points / rounds == pytest.approx(-0.0792, abs=0.005)  # The reference for `dealer`.


@pytest.mark.parametrize("rules", EVERY_RULE[::7], ids=str)
def test_observations_stay_in_their_space_and_are_fresh_arrays(rules):
    envs = gymnasium.make_vec("OneSuit-v0", 50, rules=rules, features="composition")
    before, _ = envs.reset(seed=1)
    envs.action_space.seed(1)
    for _ in range(100):
        rows = envs.step(envs.action_space.sample())[0]
        assert rows in envs.observation_space
        assert not np.shares_memory(rows, before)


def test_a_late_double_is_a_hit_and_a_wrong_action_an_error():
    def play(second):
        env = gymnasium.make("OneSuit-v0", seats=1, suits=4)
        for seed in range(30):
            env.reset(seed=seed)
            if not env.step(1)[2]:
                rows, *rest, _ = env.step(second)
                yield rows.tolist(), rest

    assert list(play(2)) == list(play(1)) != []
    with pytest.raises(IllegalActionError):
        list(play(3))
