import random

import numpy as np
import pytest

from onesuit import Rules
from onesuit.blackjack.observation import by_chart
from onesuit.blackjack.round import ACTIONS, HIT, STAND
from onesuit.simulation.chance import MAX_SEED, Purpose, root_seed
from onesuit.simulation.dealing import Dealer
from onesuit.simulation.policies import OUTSIDE, Policy
from onesuit.simulation.stepping import Games
from tests.support.helpers import EVERY_RULE


def test_a_root_seed_is_numpys():
    rng = random.Random(1)
    for seed in (0, 1, 2**32 - 1, 2**32, MAX_SEED, *(rng.getrandbits(63) for _ in range(20))):
        for more in ((), (0,), (7, 2**40)):
            sequence = np.random.SeedSequence(seed, spawn_key=(Purpose.PLAY.value, *more))
            assert root_seed(seed, Purpose.PLAY, *more) == sequence.generate_state(1, np.uint64)[0]


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(EVERY_RULE)), ids=str)
def test_a_seed_deals_the_same_cards_plain_and_compiled(seed, rules):
    def at_random():
        rng = random.Random(seed)
        return lambda seen: rng.choice(seen.legal_actions)

    root, plain, decide = root_seed(seed, Purpose.PLAY), Dealer(rules, 6), at_random()
    plain.play_with(root, 3, at_random())
    player = Policy(OUTSIDE, act=lambda seen: ACTIONS.index(decide(seen)))
    games = Games([rules], [player] * rules.seats, 6)
    assert plain.log.lines() == games.replay(root, 3, games.play(root, 3)).lines()


def test_a_seed_deals_what_it_always_has():
    dealer = Dealer(Rules(seats=2), 3)
    dealer.play_with(root_seed(2026, Purpose.PLAY), 0, by_chart)
    assert dealer.log.lines() == ["6 4 9 5 8 d A T 3 T", "T 7 2 T 9 s s A 8", "3 4 5 6 T d 2 s T 7"]


def test_a_fork_has_the_same_cards_to_come_and_leaves_the_game_alone():
    game = Dealer(Rules(seats=1, suits=4), 1)
    game.begin(root_seed(0, Purpose.PLAY), 0)
    game.deal()
    before = game.observe()
    stands, hits = game.fork(), game.fork()
    stands.act(STAND)
    stands.tell()
    hits.act(HIT)
    assert game.observe() == before
    game.act(HIT)
    assert game.untold == hits.untold
