"""The student need not know the dealer's habits beforehand."""

import pytest

from onesuit import Rules
from onesuit.blackjack.rules import HABITS
from onesuit.live.commands import Step, Submit
from tests.support.card_dealer import CardDealer, loose_game
from tests.support.clean_night import DEALERS, clean_night
from tests.support.live_table import (
    answer,
    asked,
    game_after,
    key,
    offers,
    restarted,
    said,
    scores,
    shown,
    waiting,
)

PILE_IS_EMPTY = "2 3 4 5 T 9 6 7 8 T T s s A s"


def test_the_first_empty_pile_is_asked_about_and_the_answer_is_remembered():
    game = game_after(PILE_IS_EMPTY)
    assert asked(game).text == "The pile is empty. What did the dealer shuffle?"
    assert offers(game) == ["A new deck", "All face-up cards", "The finished hands"]
    answer(game, "finished")
    game = restarted(game)
    assert asked(game) is None
    assert (game.game.setup.rules, game.game.setup.known) == (Rules(shortfall="finished"), ())


@pytest.mark.parametrize("keys", ["answer shuffle s", "shuffle answer s", "shuffle s answer"])
def test_a_shuffle_at_once_takes_the_hands_that_are_finished_then(keys):
    game = game_after("T 9 8 7 6 5 T 2 T T A s 3")
    for word in keys.split():
        answer(game, "finished") if word == "answer" else key(game, word)
    assert (shown(game).table.pile, shown(game).table.possible) == (2, ["T"])


def test_no_two_answers_are_the_same_cards_and_none_states_a_habit():
    game = game_after("T T 9 8 7 2 6 3 4 5 A T")
    assert offers(game) == ["A new deck", "All face-up cards", "The finished hands"]
    answer(game, "finished")
    assert (game.game.setup.rules.clear_busts, game.game.setup.known) == (False, ())


@pytest.mark.parametrize("words", ["A new deck", "All face-up cards"])
def test_one_answer_closes_the_question(words):
    game = game_after("2 T T 9 8 7 3 T 6 5 A 4")
    answer(game, words)
    assert asked(game) is None
    key(game, "s")
    assert asked(game) is None


@pytest.mark.parametrize("shortfall", ["new-deck", "finished", "face-up"])
def test_buttons_keep_their_places_whatever_the_guess_and_as_seats_finish(shortfall):
    game = game_after("2 T T 9 8 7 3 T 6 5 A 4", shortfall=shortfall)
    assert offers(game) == ["A new deck", "All face-up cards"]
    key(game, "s")
    assert offers(game) == ["A new deck", "All face-up cards", "The finished hands"]


def test_a_card_that_disproves_a_guess_switches_it_but_never_a_stated_habit():
    game = game_after(f"{PILE_IS_EMPTY} 5", shortfall="finished")
    assert (waiting(game), game.game.setup.rules.shortfall) == ("", "face-up")
    assert "I now guess that with no discards, the dealer shuffles all face-up" in said(game)
    game.do(Step("undo"))
    game.do(Submit("habits", {"shortfall": "finished", "reshuffle": "discards"}))
    key(game, "5")
    assert (waiting(game), game.game.setup.rules.shortfall) == ("5", "finished")


def test_an_answer_holds_for_its_shuffle_and_is_only_a_guess_at_later_ones():
    game = game_after(PILE_IS_EMPTY)
    answer(game, "finished")
    key(game, "5")
    assert waiting(game) == "5"
    game = game_after()
    dealer = CardDealer(Rules(shortfall="finished"), seed=2)
    for word in dealer.play(1, dealer.loosely):
        if asked(game) and asked(game).topic == "habit":
            answer(game, "finished")
        key(game, word)
    dealer.rules = Rules(shortfall="face-up")
    key(game, " ".join(dealer.play(5, dealer.loosely)))
    assert (waiting(game), scores(game)) == ("", dealer.scores)


@pytest.mark.parametrize("rules", DEALERS, ids=str)
@pytest.mark.parametrize("at_once", [False, True])
@pytest.mark.parametrize("answers", [False, True])
def test_a_clean_night_refuses_no_card_and_true_answers_keep_the_count(rules, at_once, answers):
    night = clean_night(rules, seed=1, at_once=at_once, answers=answers, rounds=5)
    assert (night["refused"], night["wrong scores"], night["decisions"] > 20) == (0, 0, True)
    assert night["miscounted"] == 0 or not answers


def test_the_next_card_accepts_the_guess_but_the_advice_still_says_that_it_is_one():
    game = game_after(f"{PILE_IS_EMPTY} 2", seat=4)
    assert (asked(game), game.game.setup.rules) == (None, Rules())
    assert "rests on a guess" in shown(game).guess


def test_habits_that_were_stated_are_neither_asked_nor_called_a_guess():
    game = game_after(PILE_IS_EMPTY, seat=4, known=HABITS)
    assert (asked(game), shown(game).guess) == (None, "")


@pytest.mark.parametrize(
    "habits",
    [{"shortfall": "face-up"}, {"shortfall": "finished", "clear_busts": True}, {"suits": 4}],
)
def test_a_student_who_takes_the_suggestions_ends_with_the_true_rules_and_scores(habits):
    dealer, game = CardDealer(Rules(**habits), seed=3), game_after()
    for word in dealer.play(20, dealer.loosely):
        key(game, word)
        if waiting(game):
            answer(game, "Wrong setting")
        elif asked(game) and asked(game).topic == "rules":
            answer(game, "Switch")
    assert (game.game.setup.rules, scores(game)) == (dealer.rules, dealer.scores)
    assert shown(game).table.counted


def test_other_rules_are_offered_and_never_taken_silently():
    game = game_after(suits=4, seats=2)
    for word in loose_game(Rules(seats=2), seed=1):
        key(game, word)
        if asked(game) and asked(game).topic == "rules":
            break
    assert asked(game).text == "The cards suggest that the deck has 13 cards."
    assert game.game.setup.rules.suits == 4
    answer(game, "Keep")
    assert (asked(restarted(game)), game.game.setup.rules.suits) == (None, 4)


def test_one_typo_does_not_pass_for_a_rule():
    game = game_after(" ".join(loose_game(Rules(seats=2), seed=1, rounds=4)), seats=2)
    possible = shown(game).table.possible
    key(game, next(card for card in "23456789" if card not in possible))
    assert "Wrong setting" not in offers(game)[0]
    assert game.game.setup.rules == Rules(seats=2)
