from dataclasses import replace

import pytest

from onesuit import ImpossibleCardError, InvalidTokenError, Rules, Table, likely_rules
from tests.support.card_dealer import CardDealer, loose_game
from tests.support.helpers import EVERY_HABIT, table_after

FRESH = [
    replace(rules, reshuffle="fresh", cut=n % 2 * 4) for n, rules in enumerate(EVERY_HABIT[::5])
]


@pytest.mark.parametrize("rules", EVERY_HABIT + FRESH, ids=str)
@pytest.mark.parametrize("manner", [{}, {"says_shuffles": True}, {"at_once": True}], ids=str)
def test_the_table_follows_real_cards(rules, manner):
    dealer, table = CardDealer(rules, 1, **manner), Table(rules, rounds=12)

    def decide(seat):
        seen = table.observe()
        assert (seen.seat, seen.pile) == (seat + 1, len(dealer.pile))
        assert seen.hole_odds[dealer.hole.number] > 0 if dealer.hole else not seen.hole_odds
        return dealer.loosely(seat)

    for word in dealer.play(12, decide):
        table.enter(word)
    assert table.scores == dealer.scores


def test_likely_rules_are_bayes_rule_on_paper():
    found = likely_rules("5 6", Rules(seats=2))
    one_suit, pack = 1 / 13 * 1 / 12, 4 / 52 * 4 / 51
    assert [rules.suits for rules, _ in found] == [1] * 13 + [4] * 5
    assert found[0] == (Rules(seats=2), pytest.approx(one_suit / (13 * one_suit + 5 * pack)))
    assert sum(chance for _, chance in found) == pytest.approx(1)


@pytest.mark.parametrize(
    "habits",
    [
        {},
        {"shortfall": "finished"},
        {"shortfall": "finished", "shuffle_when": "empty"},
        {"shortfall": "face-up"},
        {"reshuffle": "fresh"},
    ],
)
def test_a_whole_game_gives_the_dealers_habits_away(habits):
    rules = Rules(hole="first", **habits)
    found = likely_rules(" ".join(loose_game(rules, 3)), Rules(hole="first"))
    # Unless finished hands are shuffled, the timing seldom shows.
    either_timing = sum(p for r, p in found if replace(r, shuffle_when=rules.shuffle_when) == rules)
    assert (found[0][0], either_timing > 0.75) == (rules, True)


@pytest.mark.parametrize("keyed", ["", "shuffle"])
def test_a_dealer_who_shuffles_at_once_takes_the_hands_that_are_finished_then(keyed):
    keys = f"A 2 6 8 T 5 7 T T 3 T d 4 {keyed} s s"
    seen = table_after(keys, shortfall="finished", shuffle_when="empty").observe()
    assert (seen.pile, seen.hole_odds) == (3, {9: 1})
    assert [card for card, copies in seen.unseen.items() if copies] == [1, 4, 7, 9]


def test_a_transcript_that_no_rules_allow_is_refused():
    with pytest.raises(ImpossibleCardError):
        likely_rules("5 5 5 5 5", Rules(cut=13))
    with pytest.raises(InvalidTokenError):
        likely_rules(None)
