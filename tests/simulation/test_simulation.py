import math
import tracemalloc
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from onesuit import Rules
from onesuit.agents.loading import load_agent, load_opponents
from onesuit.blackjack.cards import spread
from onesuit.blackjack.rules import house_of
from onesuit.simulation.batches import Series, play_batches
from onesuit.simulation.chance import Purpose, root_seed
from onesuit.simulation.contests import Tournament, evaluate
from onesuit.simulation.dealing import Dealer
from onesuit.simulation.policies import OUTSIDE, Policy
from onesuit.simulation.state import position_of
from onesuit.simulation.statistics import Mean
from onesuit.simulation.stepping import Chair, Games
from tests.support.helpers import EVERY_RULE, simulated

CLASS = Rules()


def agent(name, rules=CLASS, opponents="basic"):
    return load_agent(name, rules, load_opponents(opponents, rules, 1))


@pytest.mark.parametrize("rules", EVERY_RULE, ids=str)
def test_the_table_scores_a_simulated_game_alike_and_cards_are_conserved(rules):
    table, game = simulated(rules, rounds=40, agent="random")
    assert table.scores == list(game.seen.scores[: rules.seats])
    house, pile = house_of(rules), table._log.state.tally.pile
    if pile.left < rules.cut:  # The table shuffles when the next deal begins.
        pile = table._log.state.upcoming().tally.pile
    ring = np.roll(game.hidden.cards[: house.deck_size], -game.hidden.top)
    assert sorted(ring) == spread(house.deck)
    assert sorted(ring[: game.seen.pile.left]) == spread(pile.unseen)


@pytest.mark.parametrize("name", ["basic", "exact", "grade"])
@pytest.mark.parametrize("rules", EVERY_RULE[::5], ids=str)
def test_a_compiled_agent_plays_as_it_advises_at_the_table(name, rules):
    compiled = agent(name, rules)
    at_table = load_agent(lambda seen: compiled.choose(seen).action, rules)
    seat, series = (rules.seats + 1) // 2, Series(rules, games=4)
    first, second = evaluate(
        series, [compiled.policy, at_table.policy], seat, agent("basic").policy
    )
    assert (first.points, first.counts.tolist()) == (second.points, second.counts.tolist())


@pytest.mark.parametrize("rules", EVERY_RULE, ids=str)
def test_the_simulator_and_the_table_show_a_learner_the_same_position(rules):
    def act(looked):
        if told.turn is None:
            told.deal()
        seen = told.observe()
        assert position_of(games.states[0].seen) == seen.position == looked.position
        assert replace(looked, belief=seen.belief) == seen
        assert looked.hole_odds == pytest.approx(seen.hole_odds)
        told.act(int(seen.total < 16))
        return int(seen.total < 16)

    root, told = root_seed(1, Purpose.EVALUATION), Dealer(rules, 9)
    games = Games([rules], [Policy(OUTSIDE, act=act)] * rules.seats, 9)
    told.begin(root, 0)
    games.play(root, 0)
    assert told.record.seen.rounds_left == 0


def test_two_deals_that_differ_only_in_the_hole_card_look_the_same():
    rules, by_deal = Rules(seats=1), {}
    game = Games([rules], [Policy(OUTSIDE)], 1, Chair(1))
    for number in range(1500):
        game.begin(root_seed(0, Purpose.EVALUATION), number)
        game.step()
        seen = game.onlooker.hands(), game.states[0].seen.tobytes()
        by_deal.setdefault(seen[0], {})[int(game.states[0].hidden.hole)] = seen[1]
    assert max(map(len, by_deal.values())) > 3
    assert all(len(set(views.values())) == 1 for views in by_deal.values())


def test_the_shuffle_is_fair():
    game, holes = Games([Rules(seats=1)], [Policy(OUTSIDE)], 1, Chair(1)), Counter()
    for number in range(13_000):
        game.begin(np.uint64(0), number)
        game.step()
        holes[int(game.states[0].hidden.hole)] += 1
    expected = {card: 4000 if card == 10 else 1000 for card in range(1, 11)}
    assert sum((holes[card] - n) ** 2 / n for card, n in expected.items()) < 27.9  # χ², p = 0.001


def test_threads_change_nothing_and_the_seed_does():
    def scores(seed, threads):
        series, lineup = (
            Series(CLASS, 12_000, seed, threads=threads),
            [agent("random").policy(1)] * 5,
        )
        return np.concatenate([batch.scores[0] for batch in play_batches(series, [lineup])])

    assert (scores(1, 1) == scores(1, 3)).all()
    assert (scores(1, 1) != scores(2, 1)).any()


def test_training_and_evaluation_never_share_a_seed():
    assert len({root_seed(0, purpose) for purpose in Purpose}) == len(Purpose)


# Independent simulations of the class game, with their 95% intervals.
@pytest.mark.parametrize(
    ("seats", "seat", "name", "opponents", "expected", "margin"),
    [
        (1, 1, "dealer", "dealer", -0.0869, 0.0004),
        (3, 2, "dealer", "dealer", -0.1000, 0.0004),
        (5, 1, "basic", "basic", -0.0162, 0.0002),
        (5, 5, "basic", "basic", -0.0300, 0.0002),
        (5, 5, "exact", "dealer", 0.0838, 0.0016),
    ],
)
def test_whole_games_match_the_reference(seats, seat, name, opponents, expected, margin):
    series = Series(Rules(seats=seats), 10_000 if name == "exact" else 100_000)
    me = agent(name, opponents=opponents)
    points = evaluate(series, [me.policy], seat, agent(opponents).policy)[0].points
    assert abs(points.value - expected) < 3 * math.hypot(points.ci95, margin) / 1.96


def test_an_agent_paired_with_itself_differs_by_nothing():
    players = [agent("basic").policy, agent("basic").policy, agent("dealer").policy]
    _, same, worse = (
        vars(r.result()) for r in evaluate(Series(CLASS, 2000), players, 2, players[0])
    )
    assert same["versus_first"]["ev_per_round"] == same["versus_first"]["ci95"] == 0
    assert worse["versus_first"]["ev_per_round"] < -worse["versus_first"]["ci95"]
    assert same["wins"] + same["draws"] + same["losses"] == pytest.approx(1)
    assert sum(same["bands"].values()) == pytest.approx(1)


def test_a_tournament_follows_each_agent_round_the_table():
    names = ["random", "basic", "dealer"]
    contest = Tournament(Series(Rules(seats=3), 3000), [agent(name).policy for name in names])
    assert sum(contest.run()) == 3000
    random, basic, dealer = (standing.points.value for standing in contest.agents)
    assert random < -0.4 < dealer < -0.05 < basic
    assert contest.leads[1][2].value == pytest.approx(basic - dealer)


def test_a_mean_and_its_interval_on_paper():
    mean = Mean()
    mean.add(np.array([1, 3]))
    mean.add(np.array([5, 7]))
    assert (mean.value, mean.ci95) == (4, pytest.approx(1.96 * math.sqrt(20 / 3) / 2))


def test_a_stepped_game_takes_little_memory():
    Games([CLASS], [Policy(OUTSIDE)] * 5, 20)
    tracemalloc.start()
    games = [Games([CLASS], [Policy(OUTSIDE)] * 5, 20) for _ in range(60)]
    taken = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert taken / len(games) < 50_000
