"""The student need not know the dealer's habits beforehand."""

from collections import Counter

import pytest

from onesuit import Rules
from onesuit.blackjack.rules import HABITS
from onesuit.live.commands import Answer, Edit, Submit
from onesuit.live.game.setup import Setup
from tests.support.card_dealer import CardDealer, loose_game
from tests.support.clean_night import DEALERS, clean_night
from tests.support.live_table import (
    advised,
    answer,
    asked,
    game_after,
    key,
    keyed,
    offers,
    restarted,
    scores,
    shown,
    waiting,
)

SWITCHES_THE_GUESS = "T 3 5 T 8 2 9 s 6 7 s T T 4 A 8 4 T T 5 6 s s"  # Its last 4 was a 7.
PILE_IS_EMPTY = "2 3 4 5 T 9 6 7 8 T T s s A s"


def test_the_first_empty_pile_is_asked_about_and_the_answer_is_remembered():
    game = game_after(PILE_IS_EMPTY)
    assert asked(game).text.startswith("The pile is empty. What did the dealer shuffle?")
    assert offers(game) == ["A new deck", "All face-up cards", "The finished hands"]
    answer(game, "finished")
    game = restarted(game)
    assert asked(game) is None
    assert (game.game.log.rules, game.game.setup) == (Rules(shortfall="finished"), Setup())


@pytest.mark.parametrize("keys", ["answer s", "answer shuffle s", "shuffle answer s"])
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


def test_buttons_keep_their_places_as_seats_finish():
    game = game_after("2 T T 9 8 7 3 T 6 5 A 4")
    assert offers(game) == ["A new deck", "All face-up cards"]
    key(game, "s")
    assert offers(game) == ["A new deck", "All face-up cards", "The finished hands"]


def test_an_answer_takes_the_hands_as_they_lie_when_it_is_given():
    game = game_after("A 2 6 8 T 5 7 T T 3 T d 4", seat=4)
    answer(game, "The finished hands")
    key(game, "s s")
    view = advised(game)
    assert (view.table.pile, view.table.possible, view.advice.action) == (3, ["A", "4", "7"], "hit")


def test_a_card_that_disproves_the_guess_switches_it_but_never_a_stated_habit():
    game = game_after(SWITCHES_THE_GUESS, seats=3)
    assert (waiting(game), game.game.log.rules.reshuffle) == ("", "fresh")
    assert game.game.setup == Setup(rules=Rules(seats=3))
    game.do(Submit("habits", {"reshuffle": "discards"}))
    assert waiting(game) != ""


def test_a_mended_typo_leaves_no_guess_behind():
    game = game_after(SWITCHES_THE_GUESS, seats=3, seat=3)
    game.do(Edit(16, 1, "7"))
    clean = game_after(keyed(game), seats=3, seat=3)
    assert (advised(game).advice.action, shown(game).table) == ("stand", shown(clean).table)


def test_an_answer_holds_for_its_shuffle_and_is_only_a_guess_at_later_ones():
    game = game_after(PILE_IS_EMPTY)
    answer(game, "finished")
    key(game, "5")
    assert waiting(game) == "5"
    game = game_after()
    dealer = CardDealer(Rules(shortfall="finished"), seed=2)
    for word in dealer.play(1, dealer.loosely):
        if asked(game) and asked(game).topic == "habit" and word not in "sd":
            answer(game, "finished")
        key(game, word)
    dealer.rules = Rules(shortfall="face-up")
    key(game, " ".join(dealer.play(5, dealer.loosely)))
    assert (waiting(game), scores(game)) == ("", dealer.scores)


def test_a_clean_night_refuses_no_card_under_any_dealer_and_answers_mend_the_count():
    silent, answered = Counter(), Counter()
    for seed, rules in enumerate(DEALERS):
        silent += clean_night(rules, seed, advises=True, rounds=3)
        answered += clean_night(rules, seed, answers=True, rounds=3)
    for night in (silent, answered):
        assert (night["refused"], night["wrong scores"], night["falsely exact"]) == (0, 0, 0)
    assert silent["exact"] > 50
    assert answered["miscounted"] < silent["miscounted"] / 3


def test_an_answer_that_came_too_early_is_offered_as_the_slip():
    game = game_after("A 2 6 8 T 5 7 T T 3 T d 4")
    answer(game, "The finished hands")
    key(game, "s 2")
    answer(game, "the last answer about a shuffle")
    assert (keyed(game)[-7:], waiting(game)) == ("d 4 s 2", "")


@pytest.mark.parametrize("keys", ["T 5 6 9 A 8 7 2 K J Q s 3 7 s", "T 5 6 9 A 8 ? 2 K J Q s 3 7 s"])
def test_advice_on_which_likely_dealers_differ_is_a_guess(keys):
    game = game_after(keys, seat=3)
    view = advised(game)
    assert (view.advice.advice.exact, "rests on a guess" in view.guess) == (False, True)
    assert view.guess in view.advice.advice.note


def test_advice_on_which_they_agree_is_exact_with_no_habit_stated():
    view = advised(game_after("T 9 6", seats=1, suits=4))
    assert (view.advice.advice.exact, view.guess, view.question) == (True, "", None)


def test_a_shuffle_that_decides_my_action_is_asked_about_again():
    game = game_after("A 2 6 8 T 5 7 T T 3 T d 4 s 7", seat=4)
    question = advised(game).question
    assert (question.topic, len(question.mends)) == ("dealer", 2)
    game.do(Answer(1))
    assert game.game.setup.known == ("shuffle_when",)


def test_habits_that_were_stated_are_neither_asked_nor_called_a_guess():
    game = game_after(PILE_IS_EMPTY, seat=4, known=HABITS)
    assert (asked(game), advised(game).guess) == (None, "")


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
    assert (game.game.log.rules, scores(game)) == (dealer.rules, dealer.scores)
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
    assert "Wrong setting" not in offers(game)[1]
    assert game.game.setup.rules == Rules(seats=2)
