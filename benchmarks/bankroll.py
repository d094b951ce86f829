"""Smallest bets a round, with bets from 1 to 8 and `linear` playing the hands.
Each game is one run: 20 million rounds to learn from, and 20 million others to be judged on. Here
`±` is over whole shoes. The rate counts learning and judging alike, in processor time, and is the
median of turns that alternate with the peer, Gymnasium's Blackjack-v1.
"""

import time
from dataclasses import replace

import numpy as np

import onesuit
from benchmarks import blackjack_v1
from benchmarks.shared import SEED, Grid, Row, at_least, peak_megabytes, rate_rows
from onesuit.betting.bettors import LinearBettor
from onesuit.betting.shoes import Shoes
from onesuit.blackjack.counting import HI_LO_TAGS
from onesuit.blackjack.rules import house_of
from onesuit.explain.wording import with_interval
from onesuit.simulation.chance import Purpose, root_seed

_GAMES = {
    "a pack cut at 13, 3:2": {},
    "the same, hit or stand": {"double": False},
    "a pack, 6:5": {"natural": "6:5"},
    "a pack, 1:1": {"natural": "1:1"},
    "a pack, 1:1, hit or stand": {"natural": "1:1", "double": False},
    "six packs cut at 78, 3:2": {"suits": 24},
}


def game_rows():
    results = {game: onesuit.bankroll(seed=SEED, **options) for game, options in _GAMES.items()}
    lines = []
    for game, result in results.items():
        flat = result.bettors["flat"]
        flat_bets = with_interval(flat.ev_per_round, flat.ci95)
        learned = with_interval(result.ev_per_round, result.ci95)
        lines.append([game, flat_bets, learned, with_interval(result.lead, result.lead_ci95)])
    yield Grid(["game", "flat bets", "learned bets", "learned less Hi-Lo's"], lines)

    usual, plain, *_ = results.values()
    for what, result, least in (("with doubling", usual, 0.055), ("hit or stand", plain, 0.012)):
        met = result.ev_per_round >= least and result.ci95 <= 0.004
        learned = with_interval(result.ev_per_round, result.ci95)
        yield Row(f"learned bets at 3:2, {what}", learned, f"≥ +{least}, ± 0.004 or better", met)
    flat = plain.bettors["flat"]
    flat_bets = with_interval(flat.ev_per_round, flat.ci95)
    yield Row("flat bets at 3:2, hit or stand", flat_bets, "< 0", flat.ev_per_round < -flat.ci95)
    worse = sum(result.lead < -result.lead_ci95 for result in results.values())
    yield Row("games where Hi-Lo's bets lead by more than the interval", str(worse), "0", not worse)
    what = "the found count's correlation with Griffin's, with doubling"
    yield at_least(what, usual.correlation, 0.95, digits=3)
    for what, result in (("with doubling", usual), ("hit or stand", plain)):
        risk, ci95 = risk_of_ruin(result)
        what = f"simulated ruin of its safe bankroll of {result.safe_bankroll:,}, {what}"
        yield Row(what, f"{risk:.1%} ± {ci95:.1%}", "< 5%", risk < 0.05)


def risk_of_ruin(result, lives=40):
    """Its bettor is trained again, and plays lives of five million rounds from other shoes. The
    risk is the share of their first four million starts from which it fell by the whole bankroll.
    """
    rules = onesuit.Rules(seats=1, suits=4, cut=13)
    policy = onesuit.load_agent("linear", rules).policy(1)
    policy = replace(policy, may_double=result.terms.double)
    bettor = LinearBettor(house_of(rules).deck)
    shoes = Shoes(rules, "3:2", policy, HI_LO_TAGS, root_seed(SEED, Purpose.TRAINING))
    for _ in range(result.episodes // 100_000):
        bettor.learn(shoes.play(100_000))
    shoes = Shoes(rules, "3:2", policy, HI_LO_TAGS, root_seed(SEED, Purpose.TUNING))
    risks = []
    for _ in range(lives):
        batches = (shoes.play(100_000) for _ in range(50))
        totals = np.concatenate([bettor.bets(b.unseen, 8) * b.points for b in batches]).cumsum()
        falls = totals - np.minimum.accumulate(totals[::-1])[::-1]
        risks.append(np.mean(falls[:4_000_000] >= result.safe_bankroll))
    return np.mean(risks), 1.96 * np.std(risks, ddof=1) / lives**0.5


def rate(player):
    started = time.process_time()
    result = onesuit.bankroll(player, episodes=2_000_000, test_rounds=2_000_000)
    return (result.episodes + result.rounds) / (time.process_time() - started)


def peers_rate(hands=5000):
    started = time.process_time()
    blackjack_v1.rates(hands)
    return hands / (time.process_time() - started)


def speed_rows():
    player = onesuit.load_agent("linear", onesuit.Rules(seats=1, suits=4, cut=13)).in_seat(1)
    yield from rate_rows("rounds a second, one thread", lambda: rate(player), peers_rate, 200)
    started = time.perf_counter()
    usual = peak_megabytes("bankroll")
    seconds = time.perf_counter() - started
    yield Row("the default run, from launch to exit", f"{seconds:.0f} s", "≤ 60 s", seconds <= 60)
    yield Row("its memory", f"{usual:.0f} MB", "≤ 300 MB", usual <= 300)
    most = peak_megabytes("bankroll", "--episodes", "200000000", "--test-rounds", "200000000")
    yield Row("ten times the rounds", f"{most:.0f} MB", "the same memory", most < 1.05 * usual)


def rows():
    yield from game_rows()
    yield from speed_rows()
