import pytest

from onesuit import OnesuitError, Rules
from onesuit.blackjack.grading import grade
from tests.support.helpers import table_after


@pytest.mark.parametrize(
    ("transcript", "scores"),
    [
        ("A 7 K s 7 7", [0]),  # A natural is an ordinary 21.
        ("7 A 7 7 s K", [0]),
        ("A T K s 9", [1]),
        ("T T 6 T 6 T", [-1]),  # A bust loses even when the dealer busts.
        ("T T 6 d T 6 T", [-2]),
        ("9 T 2 A 7 A s T", [0]),  # Every ace can count 1.
        ("T T A A s 7", [-1]),
        ("T 2 7 s 4 A", [0]),  # The dealer's drawn ace counts 11.
        ("A T 5 T s 7", [-1]),
        ("5 6 6 d T T T", [2]),
        ("A 6 K h 5 5 s T 2", [1]),  # Hitting on 21 is legal.
        ("2 T 9 3 T 4 T s s T", [0, 1]),
        ("T 9 6 6 9 T s T 2", [-1, 0]),
    ],
)
def test_a_round_is_scored_and_over(transcript, scores):
    table = table_after(transcript, seats=len(scores), suits=4)
    assert (table.scores, table.rounds_played) == (scores, 1)


def test_the_dealer_draws_on_soft_17_only_if_the_rule_says_so():
    assert table_after("T A 8 s 6", seats=1, suits=4).scores == [1]
    assert table_after("T A 8 s 6 2", seats=1, suits=4, hit_soft_17=True).scores == [-1]


def test_pairs_are_dealt_two_at_a_time():
    seen = table_after("2 3 4 5 9", seats=2, deal="pairs").observe()
    assert (seen.hands, seen.up_card) == (((2, 3), (4, 5)), 9)


@pytest.mark.parametrize(("cut", "pile"), [(0, 5), (9, 5), (10, 9), (13, 9)])
def test_the_cut_shuffles_a_short_pile_before_the_deal(cut, pile):
    assert table_after("T T 9 s 8  2 3 4", seats=1, cut=cut).observe().pile == pile


@pytest.mark.parametrize(
    "bad",
    [{"seats": 0}, {"seats": 6}, {"suits": 33}, {"suits": 1.5}, {"cut": 14}, {"deal": "x"}],
)
def test_bad_rules_are_named(bad):
    with pytest.raises(OnesuitError, match=next(iter(bad))):
        Rules(**bad)


def test_the_grade_bands():
    assert [grade(gap) for gap in (0, 10, 11, 15, 16)] == [25, 25, 20, 20, 15]


@pytest.mark.parametrize(
    ("rules", "hands", "up_card"),
    [
        ({"dealer_first": True}, ((3, 5), (4, 6)), 2),
        ({"hole": "first"}, ((2, 4), (3, 5)), 6),
        ({"hole": "first", "dealer_first": True}, ((2, 5), (3, 6)), 4),
        ({"hole": "late"}, ((2, 5), (3, 6)), 4),
        ({"deal": "pairs", "dealer_first": True}, ((3, 4), (5, 6)), 2),
    ],
)
def test_each_order_of_the_deal(rules, hands, up_card):
    seen = table_after("2 3 4 5 6", seats=2, **rules).observe()
    late = rules.get("hole") == "late"
    assert (seen.hands, seen.up_card) == (hands, up_card)
    assert (seen.pile, bool(seen.hole_odds)) == (7 + late, not late)
