import shutil
from collections import defaultdict
from itertools import product

import gymnasium
import numpy as np
import pytest
from gymnasium import wrappers
from gymnasium.utils.env_checker import check_env

import onesuit
from onesuit import AgentError, OnesuitError, Rules, Table, from_policy
from tests.support.helpers import DATA

STATES = [
    (total, up_card, ace)
    for total, up_card, ace in product(range(4, 22), range(1, 11), (0, 1))
    if total >= 12 or not ace
]


def make(**options):
    return gymnasium.make("onesuit.envs:ClassBlackjack-v0", **options)


def rule(state):
    """It reads each of the three numbers, so that a wrong order shows."""
    total, up_card, ace = state[:3]
    return int(total < (18 if ace else 17 if up_card >= 7 else 13))


def values(state):
    return [10.0, 10 + (2 * rule(state) - 1) * 1e-11]


def decisions(env, act, episodes=150):
    env.reset(seed=1)
    for _ in range(episodes):
        (state, info), over = env.reset(), False
        while not over:
            yield state, info["observation"]
            state, _, over, _, info = env.step(act(state))


def reopened(agent):
    agent.save("mine.csv")
    return onesuit.load_agent("mine.csv")


def test_its_spaces_are_blackjack_v1s():
    ours, theirs = make(sab=True, natural=False), gymnasium.make("Blackjack-v1")
    assert ours.observation_space == theirs.observation_space
    assert ours.action_space == theirs.action_space


@pytest.mark.parametrize("options", [{}, {"count": "zen", "double": True, "suits": 4, "seat": 2}])
def test_gymnasiums_checker(options):
    check_env(make(**options).unwrapped)


def test_a_state_is_what_the_table_shows_in_any_seat():
    env = make(count="hi-lo", double=True, with_observation=True)
    met = list(decisions(env, rule))
    for state, seen in met:
        assert state == (seen.total, seen.up_card, seen.soft, seen.running_count, seen.can_double)
    assert {seen.seat for _, seen in met} == {1, 2, 3, 4, 5}


def test_the_last_state_shows_the_hand_as_it_ended():
    env = make(render_mode="ansi")
    for seed in range(20):
        (state, _), over = env.reset(seed=seed), False
        while not over:
            state, reward, over, _, _ = env.step(1)
        mine = next(line for line in env.render().splitlines() if "(me)" in line)
        cards = mine.partition("(me)")[2].partition("bust")[0].split()
        assert (state[0], state[2], reward) == (sum(map("?A23456789T".index, cards)), 0, -1)


@pytest.mark.parametrize(
    ("options", "cause"), [({"natural": True}, "no bonus"), ({"features": "total"}, "OneSuit-v0")]
)
def test_an_option_that_it_cannot_honour_is_refused(options, cause):
    with pytest.raises(OnesuitError, match=cause):
        make(**options)


def as_array(answer, *shape):
    array = np.zeros((32, 11, 2, *shape))
    for state in STATES:
        array[state] = answer(state)
    return array


POLICIES = {
    "function": rule,
    "function of values": values,
    "names": lambda state: ["Stand", "hit"][rule(state)],
    "actions": {state: np.int64(rule(state)) for state in STATES},
    "values": {(*state[:2], bool(state[2])): np.array(values(state)) for state in STATES},
    "nested": {state: dict(enumerate(values(state))) for state in STATES},
    "pairs": {(state, action): values(state)[action] for state in STATES for action in (0, 1)},
    "spare keys": {state: rule(state) for state in product(range(32), range(12), range(2))},
    "array of actions": as_array(rule),
    "array of values": as_array(values, 2),
    "lists": as_array(values, 2).tolist(),
}


@pytest.mark.parametrize("name", POLICIES)
def test_each_form_of_a_policy_plays_as_it_would_have(name):
    env = make(with_observation=True)
    made = from_policy(POLICIES[name], env)
    assert "knows 280 of 280 states>" in repr(made)
    agent = reopened(made)
    for state, seen in decisions(env, rule, 60):
        assert agent.act(seen) == ["stand", "hit"][rule(state)]


def test_the_count_and_the_double_reach_the_table_and_the_simulator():
    def policy(state):  # It doubles even where that is played as a hit.
        return 2 if state[0] in (10, 11) else int(state[0] + state[3] < 16)

    def twin(seen):
        state = seen.total, 0, 0, seen.running_count
        return min(policy(state), len(seen.legal_actions) - 1)

    env = make(count="hi-lo", double=True, seats=3, with_observation=True)
    agent = reopened(from_policy(policy, env))
    assert agent.rules == Rules(seats=3)
    for _, seen in decisions(env, policy):
        assert agent.act(seen) == seen.legal_actions[twin(seen)]
    table, function = onesuit.evaluate([agent, twin], agent.rules, seat=2, games=30)
    assert table.ev_per_round == function.ev_per_round


def test_a_policy_is_asked_through_its_observation_wrappers():
    def policy(one_hot):  # As Stable-Baselines3 needs it, and answers.
        assert one_hot.shape == (45,)
        return np.array(int(one_hot[:32].argmax() < 15))

    agent = from_policy(
        policy, wrappers.RecordEpisodeStatistics(wrappers.FlattenObservation(make()))
    )
    for hand, action in (("T 4", "hit"), ("T 5", "stand")):
        assert agent.act(Table.from_position(Rules(), hand, "9").observe()) == action


def test_states_that_it_never_met_borrow_and_are_counted():
    q = defaultdict(lambda: np.zeros(2), {state: np.array(values(state)) for state in STATES})
    del q[6, 9, 0]
    q[6, 8, 0] = np.zeros(2)
    agent = from_policy(q, make())
    assert ((6, 9, 0) in q, "278 of 280 states, and borrows" in repr(agent)) == (False, True)
    advice = onesuit.advise(Table.from_position(Rules(), "2 4", "9"), agent=reopened(agent))
    assert (advice.action, "It never met this state" in advice.note) == ("hit", True)


@pytest.mark.parametrize(
    ("policy", "cause"),
    [
        ({(16, 9, 0, 1): 1}, r"\(16, 9, 0, 1\) is no state .* \(total, up-card, usable ace\)"),
        ({(9, 16, 0): 1}, "is no state"),
        ({"16 9": 1}, "learned nothing"),
        (np.zeros((32, 11, 2, 2)), "learned nothing"),
        (np.ones((10, 10, 2, 2)), r"shape \(10, 10, 2, 2\)"),
        (np.ones((32, 11, 2, 3)), "nor 2 values"),
        (np.full((32, 11, 2), 0.3), "neither an action"),
        (lambda state: 2, r"gives 2. That is neither an action \(0 stand, 1 hit\)"),
        (lambda state: (np.array(1), None), "neither an action"),
        (lambda state: [np.nan, 0], "nan"),
        (lambda state: None, "returned nothing"),
        (lambda state: state[3], r"IndexError.* for the state \(4, 1, 0\)"),
        (object(), "a mapping, an array or a function"),
    ],
)
def test_a_wrong_policy_is_told_its_fault(policy, cause):
    with pytest.raises(AgentError, match=cause):
        from_policy(policy, make())


def test_a_wrong_environment_is_named():
    with pytest.raises(OnesuitError, match="not Blackjack-v1"):
        from_policy(rule, gymnasium.make("Blackjack-v1"))
    swapped = wrappers.TransformAction(make(), lambda action: 1 - action, None)
    with pytest.raises(OnesuitError, match="TransformAction"):
        from_policy(rule, swapped)


def test_a_version_1_policy_opens_and_cannot_train_on():
    path = shutil.copy(DATA / "formats" / "policy-1.csv", "old.csv")
    seen = Table.from_position(Rules(), "T 6", "9").observe()
    assert onesuit.load_agent(path).learned.read(seen).values == [-0.5, -0.25]
    with pytest.raises(OnesuitError, match="cannot train on"):
        onesuit.train(resume=path)
