import copy
import pickle
import re
import sys
from collections import defaultdict

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from onesuit import IllegalActionError, OnesuitError, load_agent
from onesuit.blackjack.features import FEATURES
from onesuit.envs import OneSuitAECEnv, encode
from tests.support.helpers import EVERY_RULE, table_after

needs_pettingzoo = pytest.mark.skipif(sys.version_info >= (3, 15), reason="PettingZoo refuses 3.15")


@pytest.mark.parametrize("features", FEATURES)
@pytest.mark.parametrize("options", [{}, {"seats": 2, "seat": "any", "suits": 4, "hashable": True}])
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


@pytest.mark.parametrize("features", FEATURES)
def test_encoding_the_observation_gives_the_environments_vector(features):
    options = {"features": features, "count": "zen"}
    envs = gymnasium.make_vec("OneSuit-v0", 8, seat="any", with_observation=True, **options)
    rows, info = envs.reset(seed=1)
    envs.action_space.seed(1)
    assert len({seen.seat for seen in info["observation"]}) > 2
    for _ in range(30):
        assert [encode(seen, **options).tolist() for seen in info["observation"]] == rows.tolist()
        assert envs.action_masks()[:, 2].tolist() == [s.can_double for s in info["observation"]]
        rows, *_, info = envs.step(envs.action_space.sample())


def test_a_dictionary_learner_for_blackjack_v1_runs():
    env = gymnasium.make("OneSuit-v0", features="total", hashable=True, double=False)
    table = defaultdict(lambda: np.zeros(env.action_space.n))
    env.reset(seed=0)
    env.action_space.seed(0)
    for _ in range(1500):
        state, over = env.reset()[0], False
        while not over:
            action = env.action_space.sample()
            after, reward, over, _, _ = env.step(action)
            target = reward + (not over) * table[after].max()
            table[state][action] += 0.2 * (target - table[state][action])
            state = after
    stand, hit = sum(table[20, 0, 1, up_card] for up_card in range(1, 11))
    assert stand > 0 > hit


def test_a_reset_mask_leaves_the_other_games_as_they_were():
    masked, plain = (gymnasium.make_vec("OneSuit-v0", 40) for _ in range(2))
    before, chosen = masked.reset(seed=1)[0], np.arange(40) % 2 == 0
    plain.reset(seed=1)
    rows = masked.reset(options={"reset_mask": chosen})[0]
    assert (rows[~chosen] == before[~chosen]).all()
    assert (rows[chosen] != before[chosen]).any()
    rewards = [envs.step(np.zeros(40, int))[1][~chosen].tolist() for envs in (masked, plain)]
    assert rewards[0] == rewards[1]
    with pytest.raises(OnesuitError, match="reset_mask"):
        masked.reset(options={"reset_mask": chosen[:3]})


def test_an_opponent_in_python_plays_as_its_compiled_twin():
    basic = load_agent("basic")

    def rewards(opponents):
        envs = gymnasium.make_vec("OneSuit-v0", 5, seat=3, opponents=opponents)
        rows = envs.reset(seed=2)[0]
        for _ in range(60):
            rows, paid, *_ = envs.step(rows[:, 0] < 15)
            yield paid.tolist()

    assert list(rewards(basic.act)) == list(rewards("basic"))


def test_a_rendering_shows_the_hole_card_only_after_the_round():
    env = gymnasium.make("OneSuit-v0", seats=2, render_mode="ansi", with_observation=True)
    seen = env.reset(seed=3)[1]["observation"]
    dealer, me, _ = env.render().splitlines()
    assert dealer.split() == ["Dealer", "?A23456789T"[seen.up_card], "?"]
    assert me.startswith("> Seat 1 (me)")
    assert me.endswith(str(seen.total))
    reward = env.step(0)[1]
    assert "?" not in env.render()
    assert env.render().splitlines()[1].endswith(f": {reward:+.0f}")
    env = gymnasium.make("OneSuit-v0", render_mode="rgb_array")
    env.reset(seed=3)
    before = env.render()
    env.step(0)
    assert (before.dtype, before.shape[2], (before != env.render()).any()) == (np.uint8, 3, True)


@needs_pettingzoo
@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copied_environment_plays_on_alike_and_apart(duplicate):
    env, single = OneSuitAECEnv(seats=3, rounds=4), gymnasium.make("OneSuit-v0").unwrapped
    env.reset(seed=1)
    env.step(0)
    twin, start = duplicate(env), env.render()
    for each in (twin, env):
        assert each.render() == start
        for _ in each.agent_iter():
            each.step(None if each.last()[2] else 0)
    assert twin.render() == env.render() != start
    single.reset(seed=1)
    assert duplicate(single).step(0)[1:3] == single.step(0)[1:3]


@pytest.mark.parametrize("games", [1, 3])
def test_human_mode_prints_each_game_once_at_every_reset_and_step(games, capsys):
    def make(mode):
        if games == 1:
            return gymnasium.make("OneSuit-v0", render_mode=mode).unwrapped
        return gymnasium.make_vec("OneSuit-v0", games, render_mode=mode)

    human, silent = make("human"), make("ansi")
    stand = 0 if games == 1 else [0] * games
    for move in (lambda env: env.reset(seed=1), lambda env: env.step(stand)):
        move(silent)
        assert capsys.readouterr().out == ""
        move(human)
        tables = re.sub(r"Game \d\n", "", capsys.readouterr().out).split("\n\n")[:-1]
        assert tables == ([silent.render()] if games == 1 else list(silent.render()))


@needs_pettingzoo
def test_human_mode_prints_every_deal_and_result_of_a_pettingzoo_game(capsys):
    env = OneSuitAECEnv(seats=1, rounds=2, render_mode="human")
    env.reset(seed=1)
    rewards = []
    for _ in range(2):
        env.step(0)
        rewards.append(f"{env.rewards['seat_1']:+d}")
    env.step(None)
    tables = capsys.readouterr().out.split("\n\n")[:-1]
    assert ["?" in table for table in tables] == [True, False, True, False]
    assert [table[-2:] for table in tables[1::2]] == rewards
