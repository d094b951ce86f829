"""The student need not know the dealer's habits beforehand."""

import pytest
from card_dealer import CardDealer, loose_game
from live_table import answer, game_after, key, offers, scores, shown

from onesuit import Rules
from onesuit.session.session import Session
from onesuit.table.saved_game import HABITS, Setup

PILE_IS_EMPTY = "2 3 4 5 T 9 6 7 8 T T s s A s"


def test_the_first_empty_pile_is_asked_about_and_the_answer_is_remembered():
    game = game_after(PILE_IS_EMPTY)
    assert game.question.text == "The pile is empty. What did the dealer shuffle?"
    assert offers(game) == ["A new deck", "The finished hands", "All face-up cards"]
    answer(game, "finished")
    assert game.question is None
    setup = Session.open(game.session.file.path, Setup()).setup
    assert (setup.rules, "shortfall" in setup.known) == (Rules(shortfall="finished"), True)


def test_the_next_card_accepts_the_guess_but_the_advice_still_says_that_it_is_one():
    game = game_after(f"{PILE_IS_EMPTY} 2", seat=4)
    assert (game.question, game.session.setup.rules) == (None, Rules())
    assert "rests on a guess" in shown(game).guess


def test_habits_that_were_stated_are_neither_asked_nor_called_a_guess():
    game = game_after(PILE_IS_EMPTY, seat=4, known=HABITS)
    assert (game.question, shown(game).guess) == (None, "")


@pytest.mark.parametrize(
    "habits",
    [{"shortfall": "face-up"}, {"shortfall": "finished", "clear_busts": True}, {"suits": 4}],
)
def test_a_student_who_takes_the_suggestions_ends_with_the_true_rules_and_scores(habits):
    dealer, game = CardDealer(Rules(**habits), seed=3), game_after()
    for word in dealer.play(20, dealer.loosely):
        key(game, word)
        if game.refusal:
            answer(game, "Wrong setting")
        elif game.question and game.question.topic == "rules":
            answer(game, "Switch")
    assert (game.session.setup.rules, scores(game)) == (dealer.rules, dealer.scores)
    assert shown(game).table.counted


def test_other_rules_are_offered_and_never_taken_silently():
    game = game_after(suits=4, seats=2)
    for word in loose_game(Rules(seats=2), seed=1):
        key(game, word)
        if game.question and game.question.topic == "rules":
            break
    assert game.question.text == "The cards suggest that the deck has 13 cards."
    assert game.session.setup.rules.suits == 4
    answer(game, "Keep")
    assert (game.question, game.session.setup.rules.suits) == (None, 4)


def test_one_typo_does_not_pass_for_a_rule():
    game = game_after(" ".join(loose_game(Rules(seats=2), seed=1, rounds=4)), seats=2)
    possible = shown(game).table.possible
    key(game, next(card for card in "23456789" if card not in possible))
    assert "Wrong setting" not in offers(game)[0]
    assert game.session.setup.rules == Rules(seats=2)
