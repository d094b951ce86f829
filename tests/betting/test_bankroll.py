import json
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from typer.testing import CliRunner

import onesuit
from onesuit import AgentError, OnesuitError, Rules
from onesuit.betting.bettors import CountBettor, LinearBettor
from onesuit.betting.ledger import Account, ShoeMean
from onesuit.betting.shoes import Rounds, Shoes
from onesuit.blackjack.cards import ONE_SUIT, copies, size
from onesuit.blackjack.counting import HI_LO_TAGS
from onesuit.cli.app import app

SHORT = {"episodes": 30_000, "test_rounds": 5000}
# Peter Griffin, The Theory of Blackjack: the effects of removal, A to T and then J, Q and K.
GRIFFIN = [-0.61, 0.38, 0.44, 0.55, 0.69, 0.46, 0.28, 0.0, -0.18, -0.51, -0.51, -0.51, -0.51]


@cache
def long_run():
    return onesuit.bankroll("basic", episodes=2_000_000, test_rounds=1_000_000, seed=1)


def basic_rounds(count):
    policy = onesuit.load_agent("basic").policy(1)
    return Shoes(Rules(seats=1, suits=4, cut=13), "3:2", policy, HI_LO_TAGS, np.uint64(1)).play(
        count
    )


def rounds_of(points, true_counts=()):
    return Rounds((), np.array(true_counts), np.array(points, float), np.arange(len(points)))


def test_it_finds_griffins_count_and_beats_the_dealer_where_flat_bets_lose():
    result = long_run()
    assert result.flat_ev_per_round < -result.bettors["flat"].ci95
    assert result.ev_per_round > result.ci95
    assert result.lead > -result.lead_ci95
    found = [result.removal[card] for card in "A23456789TTTT"]
    assert result.correlation == pytest.approx(np.corrcoef(found, GRIFFIN)[0, 1])
    assert result.correlation > 0.95
    assert np.polyfit(GRIFFIN, found, 1)[0] == pytest.approx(1, abs=0.3)  # Both are in percent.
    assert str(result).startswith(f"The AI beats the dealer here, by {result.ev_per_round:.4f} ±")


def test_the_parts_add_up():
    result = long_run()
    rows = result.by_true_count
    assert sum(row.share * row.mean_bet for row in rows) == pytest.approx(result.mean_bet)
    flat = sum(row.share * row.flat_ev_per_round for row in rows)
    assert flat == pytest.approx(result.flat_ev_per_round)
    assert rows[0].flat_ev_per_round < 0 < rows[-1].flat_ev_per_round
    rivals = result.bettors["count"].ev_per_round
    assert result.lead == pytest.approx(result.ev_per_round - rivals)


@pytest.mark.parametrize(("options", "why"), [({"natural": "1:1"}, "1:1"), ({"suits": 24}, "deck")])
def test_it_says_where_it_loses(options, why):
    result = onesuit.bankroll(
        "basic", double=False, episodes=1_000_000, test_rounds=200_000, **options
    )
    lead = result.document().lead
    assert lead.startswith("The AI does not beat the dealer here: it loses")
    assert why in lead
    assert result.safe_bankroll is None


def test_the_flat_result_does_not_change_with_the_spread():
    one, eight = (onesuit.bankroll("basic", spread=spread, **SHORT) for spread in (1, 8))
    assert one.ev_per_round == one.flat_ev_per_round == eight.flat_ev_per_round
    assert one.mean_bet == 1 < eight.mean_bet


def test_bets_at_random_win_the_flat_result_times_the_mean_bet():
    rounds, account = basic_rounds(500_000), Account(100)
    account.add(rounds, np.random.default_rng(1).choice([1.0, 8.0], len(rounds.points)))
    expected = rounds.points.mean() * account.bets.value
    assert account.mean.value == pytest.approx(expected, abs=account.mean.ci95)


def test_the_safe_bankroll_is_lost_from_under_5_percent_of_the_starts_in_other_shoes():
    rounds, account = basic_rounds(6_000_000), Account(100)
    bets = np.where(rounds.true_counts >= 3, 20.0, 1.0)
    split = np.searchsorted(rounds.shoes, rounds.shoes[-1] // 4)
    account.add(Rounds(*(column[:split] for column in rounds)), bets[:split])
    totals = np.cumsum((bets * rounds.points)[split:])
    deepest_fall = (totals - np.minimum.accumulate(totals[::-1])[::-1])[:-200_000]
    assert np.mean(deepest_fall >= account.safe_bankroll) < 0.05
    assert np.mean(deepest_fall >= account.safe_bankroll / 2) > 0.05  # Half is too little.
    assert f"A bankroll of {long_run().safe_bankroll:,} smallest" in str(long_run())


def test_it_is_judged_on_other_shoes_than_it_learned_from():
    hands = []

    def watcher(seen):
        hands.append((seen.cards, seen.up_card))
        return "stand"

    onesuit.bankroll(watcher, natural="1:1", episodes=0, test_rounds=1000)
    judged = hands[:]
    hands.clear()
    onesuit.bankroll(watcher, natural="1:1", episodes=1000, test_rounds=1000)
    assert hands[-len(judged) :] == judged
    assert hands[:5] != judged[:5]


def test_a_seed_gives_one_result_and_the_rivals_count_never_reaches_the_learner():
    first, again, other = (onesuit.bankroll("basic", seed=seed, **SHORT) for seed in (1, 1, 2))
    assert first == again != other
    zen = onesuit.bankroll("basic", seed=1, count="zen", **SHORT)
    assert (zen.removal, zen.ev_per_round) == (first.removal, first.ev_per_round)
    assert zen.bettors["count"] != first.bettors["count"]


@pytest.mark.parametrize("options", [{"episodes": 0}, {"cut": 52}, {"suits": 1, "cut": 10}])
def test_with_nothing_to_learn_from_it_finds_no_count(options):
    result = onesuit.bankroll("dealer", **SHORT | options)
    assert (set(result.removal.values()), result.correlation, result.mean_bet) == ({0}, None, 1)
    assert "None: it never saw" in str(result)
    json.dumps(result.to_dict(), allow_nan=False)


def test_the_learner_recovers_a_worth_that_was_planted():
    rounds = basic_rounds(5000)
    aces = np.array([copies(int(cards), 1) / size(int(cards)) for cards in rounds.unseen])
    learner = LinearBettor(4 * ONE_SUIT)
    learner.learn(rounds._replace(points=aces - 0.1001))
    assert learner.removal()[0] == pytest.approx(100 * (3 / 51 - 4 / 52), abs=1e-5)
    assert learner.removal()[1:] == pytest.approx(100 * (4 / 51 - 4 / 52), abs=1e-5)
    assert (learner.bets(rounds.unseen, 5) == np.where(aces > 0.1001, 5, 1)).all()


def test_the_rival_raises_from_the_true_count_that_paid_best():
    rival = CountBettor()
    rival.learn(rounds_of([-1, -1], [0, 3]))
    assert rival.bets(np.array([9]), 8).tolist() == [1]
    rival.learn(rounds_of([1, -2, 2, -1, 2], [-2, -1, 1, 2, 3]))
    assert rival.bets(np.array([0, 1, 9]), 8).tolist() == [1, 8, 8]


def test_the_interval_covers_the_truth_although_a_shoes_rounds_are_alike():
    rng, covered = np.random.default_rng(1), 0
    for _ in range(1000):
        mean, rounds = ShoeMean(), rng.integers(1, 20, 200)
        won = rounds * rng.normal(3, 1, 200)
        mean.add(won[:50], rounds[:50])
        mean.add(won[50:], rounds[50:])
        covered += abs(mean.value - 3) < mean.ci95
    assert 930 < covered < 970


def test_a_stretch_is_ruined_at_its_lowest_point_and_behind_at_its_end():
    recovers = [-1] * 10 + [1] * 990
    drifts = [-1] * 9 + [0] * 991
    level = [-1] * 6 + [1.2] * 5 + [0] * 989
    points, account = np.array(recovers + drifts + level + level + [-1] * 999), Account(10)
    for part in np.split(points, [700, 2500]):
        account.add(rounds_of(part), np.ones(len(part)))
    assert (account.ruined.count, account.ruined.total, account.behind.total) == (4, 1, 1)
    assert account.won.deviation == pytest.approx(points.std(ddof=1))


def test_the_plot_ends_on_the_count_that_was_found():
    result = long_run()
    weights, long, _ = result.plot().axes
    assert [line.get_ydata()[-1] for line in weights.lines] == list(result.removal.values())
    assert [line.get_ydata()[0] for line in long.lines[:3]] == [200] * 3


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"spread": 0}, "spread must be from 1 to 1,000"),
        ({"spread": 2.5}, "spread must be a whole number"),
        ({"natural": "2:1"}, "natural must be one of 3:2, 6:5, 1:1"),
        ({"suits": 33}, "suits must be from 1 to 32"),
        ({"cut": 53}, "cut must be from 0 to 52"),
        ({"count": "1 2 3"}, "count must be one of"),
        ({"bankroll": 0}, "bankroll must be from 1"),
        ({"test_rounds": 999}, "test-rounds must be from 1000"),
        ({"episodes": -1}, "episodes must be from 0"),
        ({"seed": -1}, "seed must be from 0"),
        ({"double": "no"}, "double must be True or False"),
    ],
)
def test_silly_options_are_refused_before_the_agent_is_loaded(options, message):
    with pytest.raises(OnesuitError, match=message):
        onesuit.bankroll("nobody", **options)


def test_an_agent_that_fails_is_named():
    with pytest.raises(AgentError, match="chose 'double'"):
        onesuit.bankroll(lambda seen: "double", double=False, **SHORT)


def test_the_command_passes_on_every_option():
    Path("loud.py").write_text("print('hello')\ndef agent(seen): return int(seen.total < 15)")
    words = (
        "bankroll --agent loud.py --suits 8 --cut 20 --natural 6:5 --spread 4 --no-double "
        "--hit-soft-17 --count ko --bankroll 50 --episodes 2000 --test-rounds 1000 --seed 3 --json "
        "--plot plot.svg"
    )
    printed = json.loads(CliRunner().invoke(app, words, catch_exceptions=False).stdout)
    assert list(printed["terms"].values()) == ["loud.py", 8, 20, "6:5", 4, False, True, "ko", 50, 3]
    assert (printed["episodes"] // 1000, printed["rounds"] // 1000) == (2, 1)
    assert {"ev_per_round", "ci95", "flat_ev_per_round", "mean_bet"} < printed.keys()
    assert "".join(printed["removal"]) == "A23456789T"
    assert "<svg" in Path("plot.svg").read_text("utf-8")
