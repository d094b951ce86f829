"""The latest statement holds, from its round on."""

import pytest

from onesuit.live.commands import Fill, Score, Submit
from onesuit.live.views.game import round_view
from tests.support.live_table import game_after, hands, key, keyed, said, scores, shown, waiting

ROUND = "T 5 9 T 4 s s 8"  # For two seats: +1 and -1.


def seats_now_and_next(table):
    return table.game.state.rules.seats, table.game.state.next_rules.seats


def test_own_cards_on_off_and_on():
    table = game_after("2 T 9 3 T", seats=2, suits=4)
    for _ in range(3):
        table.do(Submit("only"))
    key(table, "s 8")
    assert (shown(table).only_mine, keyed(table)) == (True, "only=1 2 9 3 s 8")


def test_own_cards_on_and_off_between_rounds_keeps_the_count():
    table = game_after(ROUND, seats=2)
    table.do(Submit("only"))
    table.do(Submit("only"))
    assert (keyed(table), shown(table).table.counted) == (ROUND, True)


@pytest.mark.parametrize(
    ("seats", "since"), [(4, "round"), (3, "round"), (5, "round"), (4, "start"), (3, "start")]
)
def test_a_later_choice_of_seats_replaces_one_from_the_next_deal(seats, since):
    table = game_after("2 3")
    table.do(Submit("table", {"seats": "3", "since": "deal"}))
    table.do(Submit("table", {"seats": str(seats), "since": since}))
    assert seats_now_and_next(table) == (seats, seats)


def test_a_seat_that_is_back_this_round_plays_the_next_too():
    table = game_after("2 3")
    table.do(Submit("out", {"seat": "5"}))
    table.do(Submit("out", {"seat": "5", "since": "round"}))
    assert keyed(table) == "2 3"


@pytest.mark.parametrize("since", ["start", "round"])
def test_a_score_that_i_set_moves_with_me(since):
    table = game_after(f"{ROUND} 2", seats=2)
    table.do(Score(1, 7))
    table.do(Submit("table", {"seat": "2", "since": since}))
    assert [seat.score for seat in shown(table).table.seats if seat.mine] == [7]


def test_a_second_move_in_a_round_replaces_the_first():
    table = game_after("T 5 6 9 T 4 2 s s s 8", seats=3)
    for seat in "23":
        table.do(Submit("table", {"seat": seat, "since": "round"}))
    assert keyed(table).endswith("8 swap=1-3")


def test_an_earlier_round_marks_the_hand_that_was_mine():
    table = game_after(ROUND, seats=2)
    table.do(Submit("table", {"seat": "2", "since": "round"}))
    assert [seat.mine for seat in round_view(table.game, 1).table.seats] == [True, False]


def test_hands_that_are_right_are_kept_through_a_change_of_order():
    table = game_after(f"{ROUND} 2 3 6", seats=2)
    table.do(Submit("order", {"order": "pairs no second", "hands": "right"}))
    assert (hands(table), scores(table)) == (["2 _", "3 _", "6"], [1, -1])


def test_a_deal_that_is_keyed_seat_by_seat_is_kept_unless_i_say_otherwise():
    table = game_after("2", seats=2)
    table.do(Fill(1, 1, "3"))
    table.do(Submit("order", {"order": "pairs no second"}))
    key(table, "4 5 6")
    assert keyed(table) == "2 3 4 5 6"


def test_losing_track_between_rounds_marks_the_scores_that_i_do_not_give():
    table = game_after(ROUND, seats=2)
    table.do(Submit("resynchronise", {"score1": "0"}))
    assert [seat.flagged for seat in shown(table).table.seats] == [False, True]
    assert "+0" not in said(table)


@pytest.mark.parametrize(("choice", "cards"), [("delete", ""), ("keep", "2")])
def test_losing_track_asks_about_the_keys_that_wait(choice, cards):
    table = game_after("2 2", seats=2)
    table.do(Submit("resynchronise", {"waiting": choice}))
    assert (hands(table)[0] if cards else "", waiting(table)) == (cards, "")
    assert keyed(table).endswith("2") == bool(cards)


def test_a_habit_that_is_stated_from_a_round_on_leaves_the_earlier_ones_to_the_cards():
    table = game_after(ROUND, seats=2)
    table.do(Submit("table", {"shortfall": "new-deck", "since": "round"}))
    assert (table.game.setup.known, table.game.known) == ((), ("shortfall",))
    table.do(Submit("habits", {"shortfall": "unknown"}))
    assert (keyed(table), table.game.known) == (ROUND, ())


def test_keeping_the_hands_is_not_reported_as_a_change_of_cards():
    table = game_after("T 5 6 4 9 8 7", seats=3, suits=4)
    table.do(Submit("order", {"order": "pairs no second", "hands": "right"}))
    assert said(table) == (
        "Every hand stays as it is. From the first card, cards are dealt two at a time."
    )
