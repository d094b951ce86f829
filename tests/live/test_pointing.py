"""Pointing at what is wrong, and keys that go in in order."""

import pytest

from onesuit import OnesuitError
from onesuit.live.commands import DEALER_SEAT, Edit, Fill, Score, Step, Swap, Turn
from tests.support.live_table import (
    answer,
    asked,
    game_after,
    hands,
    key,
    keyed,
    offers,
    said,
    scores,
    shown,
    waiting,
)

PACK = {"seats": 2, "suits": 4}


def test_a_card_on_the_felt_is_changed_and_the_table_says_what_came_of_it():
    game = game_after("T 5 9 T 4 s s 8", **PACK)
    game.do(Edit(shown(game).table.seats[0].indexes[1], 1, "2"))
    assert hands(game) == ["T 2", "5 4", "9 8"]
    assert said(game) == "Changed 10 to 2 (seat 1, round 1). Scores: seat 1 from +1 to -1."


def test_swapping_two_cards_is_one_correction():
    game = game_after("T 5 9 7", **PACK)
    game.do(Swap(3, 1))
    assert hands(game) == ["T 5", "7", "9"]
    game.do(Step("undo"))
    assert keyed(game) == "T 5 9 7"


def test_the_deal_can_be_keyed_seat_by_seat():
    game = game_after(seats=3)
    game.do(Fill(1, 0, "2"))
    game.do(Fill(1, 1, "3"))
    assert shown(game).table.prompt == "Seat 2, first card"
    key(game, "4 5 6 7 8")
    assert keyed(game) == "2 4 6 8 3 5 7"
    assert shown(game).table.my_turn


def test_a_card_that_cannot_be_there_leaves_the_place_empty():
    game = game_after("2", seats=3)
    with pytest.raises(OnesuitError, match="No 2 is left"):
        game.do(Fill(DEALER_SEAT, 0, "2"))
    assert keyed(game) == "2"


def test_cards_that_were_face_down_are_filled_in_at_the_showdown():
    game = game_after("T ? 9 T ? s ? s 8", **PACK)
    assert shown(game).table.seats[1].flagged
    for slot, card in enumerate("T6K"):
        game.do(Edit(shown(game).table.seats[1].indexes[slot], 1, card))
    answer(game, "Remove that Stand")
    assert (keyed(game), scores(game)) == ("T T 9 T 6 s K 8", [1, -1])
    assert shown(game).table.scores_are_sure


def test_a_deal_that_lacks_a_card_is_not_mended_by_removing_a_stand():
    game = game_after("T T 8 7 5 9 2 s s", seats=3)
    game.do(Edit(6, 1, ""))
    assert (waiting(game), offers(game)[0]) == ("s s", "A card was skipped")


def test_a_seat_is_given_the_turn_and_can_have_it_back():
    game = game_after("2 3 4 5 6 7 8", seats=3)
    game.do(Turn(3))
    assert keyed(game).endswith("8 s s")
    game.do(Turn(2))
    assert keyed(game).endswith("8 s")
    key(game, "A")
    with pytest.raises(OnesuitError, match="Cards were keyed since"):
        game.do(Turn(1))


def test_a_score_is_set_and_the_history_names_each_seat():
    game = game_after("T 5 9 T 4 s s 8", **PACK)
    game.do(Score(2, 4))
    assert scores(game) == [1, 4]
    assert [e.place for e in shown(game).recent if e.text == "s"] == ["seat 1", "seat 2"]


def test_an_absurd_hit_is_asked_about_without_stopping_the_keying():
    game = game_after("T 5 9 T 4 7", **PACK)
    assert asked(game).text == "Did seat 1 stand on hard 20?"
    key(game, "2")
    answer(game, "Yes")
    assert hands(game) == ["T T", "5 4 7 2", "9"]


@pytest.mark.parametrize(("on_13", "is_asked"), [("s", True), ("6 s", False)])
def test_a_hit_off_the_chart_is_asked_about_if_that_seat_has_kept_to_the_chart(on_13, is_asked):
    earlier = f"T 9 5 3 9 {on_13} s T 4 " * 12
    game = game_after(f"{earlier} T 2 5 4 3 2", seats=2, suits=24)
    text = asked(game) and asked(game).text
    assert text == ("Did seat 1 stand on hard 14?" if is_asked else None)


def test_a_hit_that_was_meant_is_asked_about_once():
    game = game_after("T 5 9 T 4 7", **PACK)
    answer(game, "No")
    assert (asked(game), hands(game)[0]) == (None, "T T 7")


def test_a_key_goes_behind_those_that_wait():
    game = game_after("7 8 9 10 A 10")
    game.do(Edit(0, 1, "8"))
    key(game, "5")
    game.do(Edit(1, 1, "7"))
    assert (keyed(game), waiting(game)) == ("8 7 9 T A T 5", "")


def test_undo_after_a_refused_key_takes_back_only_that_key():
    game = game_after("2 3 2")
    game.do(Step("undo"))
    key(game, "4 5")
    assert keyed(game) == "2 3 4 5"


def test_each_undo_takes_back_one_of_the_keys_that_wait():
    game = game_after("2 3")
    key(game, "2 4")
    for left in ("2 3 2", "2 3", "2"):
        game.do(Step("undo"))
        assert keyed(game) == left


def test_keys_tapped_before_a_refusal_was_seen_keep_their_order():
    game = game_after("2")
    key(game, "3 2 4 5 10 9")
    key(game, "6 7")
    assert offers(game)[0] == "Drop that 2, and enter the rest"
    answer(game, "Drop that 2")
    assert keyed(game) == "2 3 4 5 T 9 6 7"
