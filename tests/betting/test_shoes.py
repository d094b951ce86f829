"""The compiled shoes, against a plain blackjack that shares only the order of the cards."""

from collections import Counter
from functools import cache
from typing import NamedTuple

import numpy as np
import pytest

from onesuit import Rules, load_agent
from onesuit.betting.bettors import CountBettor, LinearBettor
from onesuit.betting.shoes import Shoes
from onesuit.blackjack.cards import ONE_SUIT, gather, size
from onesuit.blackjack.counting import HI_LO_TAGS
from onesuit.simulation.hidden_cards import draw
from onesuit.simulation.state import begin_game, new_games

PACK = Rules(seats=1, suits=4, cut=13)
ROOT = np.uint64(7)
ROUNDS = 3000


class Dealt(NamedTuple):
    unseen: list
    mine: list
    dealers: list
    doubled: bool


def total(cards):
    return sum(cards) + 10 if 1 in cards and sum(cards) <= 11 else sum(cards)


def is_natural(cards):
    return sorted(cards) == [1, 10]


def choice(cards):
    """It would spoil a natural, if it were asked."""
    if len(cards) == 2 and total(cards) in (10, 11):
        return "double"
    return "hit" if total(cards) < 17 or is_natural(cards) else "stand"


@cache
def order_of(shoe):
    game = new_games(PACK, 1)[0]
    with np.errstate(over="ignore"):
        begin_game(game, ROOT, shoe)
        hidden, house, pile = game.hidden, game.seen.house, game.seen.pile
        cards = []
        for left in range(52, 0, -1):
            pile.left = left
            cards.append(draw(hidden, house, pile))
    return cards


def dealt_from(pile, naturals_stand):
    unseen = pile[:]
    first, up, second, hole = (pile.pop(0) for _ in range(4))
    mine, dealers = [first, second], [up, hole]
    doubled = choice(mine) == "double"
    if doubled:
        mine.append(pile.pop(0))
    elif not (naturals_stand and is_natural(mine)):
        while choice(mine) == "hit":
            mine.append(pile.pop(0))
    while total(dealers) < 17:
        dealers.append(pile.pop(0))
    return Dealt(unseen, mine, dealers, doubled)


@cache
def played(natural):
    """The product's rounds, and the same ones as the plain blackjack dealt them."""
    policy = load_agent(lambda seen: choice(seen.cards)).policy(1)
    rounds = Shoes(PACK, natural, policy, HI_LO_TAGS, ROOT).play(ROUNDS)
    dealt = []
    for shoe in range(rounds.shoes[-1] + 1):
        pile = order_of(shoe)[:]
        while len(pile) >= 13:
            dealt.append(dealt_from(pile, natural != "1:1"))
    return rounds, dealt


def class_points(each):
    stake = 2 if each.doubled else 1
    if total(each.mine) > 21:
        return -stake
    if total(each.dealers) > 21:
        return stake
    return stake * np.sign(total(each.mine) - total(each.dealers))


def kind_of(cards, doubled=False):
    if is_natural(cards):
        return "natural"
    if doubled:
        return "double"
    return "21" if total(cards) == 21 else "other"


@pytest.mark.parametrize(
    ("natural", "mine", "dealers", "points"),
    [
        ("3:2", "natural", "other", 1.5),
        ("3:2", "natural", "21", 1.5),
        ("3:2", "natural", "natural", 0),
        ("3:2", "21", "natural", -1),
        ("3:2", "other", "natural", -1),
        ("3:2", "double", "natural", -2),
        ("3:2", "21", "21", 0),
        ("6:5", "natural", "other", 1.2),
        ("6:5", "natural", "natural", 0),
        ("6:5", "21", "natural", -1),
        ("1:1", "21", "natural", 0),
    ],
)
def test_each_case_of_a_natural(natural, mine, dealers, points):
    rounds, dealt = played(natural)
    paid = {
        won
        for won, each in zip(rounds.points, dealt, strict=True)
        if (kind_of(each.mine, each.doubled), kind_of(each.dealers)) == (mine, dealers)
    }
    assert paid == {points}


def test_every_other_round_is_scored_as_in_the_class_game():
    rounds, dealt = played("3:2")
    for won, each in zip(rounds.points, dealt, strict=True):
        if not is_natural(each.mine) and not is_natural(each.dealers):
            assert won == class_points(each)
    rounds, dealt = played("1:1")
    assert rounds.points.tolist() == list(map(class_points, dealt))
    assert any(is_natural(each.mine[:2]) and len(each.mine) > 2 for each in dealt)


def test_a_bettor_is_shown_the_cards_that_were_unseen_before_the_deal():
    rounds, dealt = played("3:2")
    assert rounds.unseen.tolist() == [gather(each.unseen) for each in dealt]
    for count, each in zip(rounds.true_counts, dealt, strict=True):
        left = Counter(each.unseen)
        running = left[1] + left[10] - sum(left[card] for card in range(2, 7))
        assert abs(count - 52 * running / len(each.unseen)) <= 0.5


def test_decks_that_differ_only_from_the_next_card_on_get_equal_bets():
    """With one suit, many shoes have lost the very same cards, and go on differently."""
    policy = load_agent("basic").policy(1)
    rounds = Shoes(Rules(seats=1, cut=5), "3:2", policy, HI_LO_TAGS, ROOT).play(50_000)
    learner, rival = LinearBettor(ONE_SUIT), CountBettor()
    learner.learn(rounds)
    rival.learn(rounds)
    for bets in (learner.bets(rounds.unseen, 8), rival.bets(rounds.true_counts, 8)):
        assert set(bets) == {1, 8}
        assert len(set(zip(rounds.unseen, bets, strict=True))) == len(set(rounds.unseen))
    assert len(set(zip(rounds.unseen, rounds.points, strict=True))) > 2 * len(set(rounds.unseen))


@pytest.mark.parametrize(("suits", "cut"), [(1, 0), (1, 3), (1, 13), (4, 0), (4, 1), (32, 0)])
def test_a_shoe_starts_full_and_ends_at_the_cut_or_when_the_pile_runs_out(suits, cut):
    rules, policy = Rules(seats=1, suits=suits, cut=cut), load_agent("random").policy(1)
    rounds = Shoes(rules, "3:2", policy, HI_LO_TAGS, ROOT).play(5000)
    sizes = np.array([size(int(unseen)) for unseen in rounds.unseen])
    is_first = np.diff(rounds.shoes, prepend=-1) == 1
    assert ((sizes == 13 * suits) == is_first).all()
    assert (np.diff(sizes)[~is_first[1:]] <= -4).all()
    assert max(1, cut) <= sizes.min() <= cut + 4


def test_the_shoes_are_the_same_however_they_are_asked_for():
    policy = load_agent("random").policy(1)
    whole, parts = (Shoes(PACK, "3:2", policy, HI_LO_TAGS, ROOT) for _ in range(2))
    points = np.concatenate([parts.play(rounds).points for rounds in (1, 100, 30)])
    assert whole.play(len(points)).points.tolist() == points.tolist()
