"""A correction changes only what it names, and says what it did."""

import pytest

from onesuit import OnesuitError, Rules
from onesuit.live.commands import Enter, Step, Submit
from onesuit.transcript.tokens import parse
from tests.support.card_dealer import loose_game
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

ROUND = "2 T 9 3 T 4 T s s T"


def after_rounds(rounds, **rules):
    game = game_after(**rules)
    game.do(Enter(" ".join(loose_game(Rules(**rules), 1, rounds))))
    return game


def test_a_seat_sits_out_from_the_next_deal_unless_this_round_is_named():
    game = game_after("2 3 4 5 6 7 8")
    before = hands(game)
    game.do(Submit("out", {"seat": "5"}))
    assert (hands(game), said(game)) == (before, "Seat 5 sits out from round 2 on.")
    game.do(Step("undo"))
    game.do(Submit("out", {"seat": "5", "since": "round"}))
    assert hands(game) == ["2 7", "3 8", "4", "5", "", "6"]
    assert "Moved 6 to dealer, 7 to seat 1, 8 to seat 2" in said(game)


def test_keying_only_my_cards_keeps_my_hand_and_the_up_card():
    game = game_after("2 T 9 3 T 4 s", seats=2, seat=2)
    game.do(Submit("only"))
    assert hands(game) == ["", "T T", "9"]
    assert shown(game).table.my_turn


def test_my_score_moves_with_me():
    game = game_after("T 5 9 T 4 s s 8", seats=2)
    game.do(Submit("table", {"seat": "2", "since": "round"}))
    assert [(s.score, s.mine) for s in shown(game).table.seats] == [(-1, False), (1, True)]


def test_resynchronising_in_a_round_goes_on_with_the_next_and_flags_the_scores():
    game = after_rounds(7, seats=2)
    key(game, "?")
    game.do(Submit("resynchronise", {"score1": "3"}))
    table = shown(game).table
    assert (table.round, table.counted, table.scores_are_sure) == (9, False, False)
    assert [seat.flagged for seat in table.seats] == [False, True]
    assert table.seats[0].score == 3
    game.do(Step("undo"))
    assert keyed(game).endswith("?")


def test_applying_the_form_again_changes_nothing():
    game = after_rounds(3, seats=3)
    game.do(Submit("table", {"seats": "2", "since": "round"}))
    before = keyed(game), game.game.setup
    game.do(Submit("table"))
    assert (keyed(game), game.game.setup, said(game)) == (*before, "Nothing was changed.")


def test_scores_that_were_not_keyed_stay_marked_until_they_are_set():
    game = game_after(seats=2, rounds=2, suits=4)
    game.do(Submit("only"))
    key(game, "T 9 T s 8")
    game.do(Submit("only"))
    key(game, ROUND)
    assert (shown(game).table.over, shown(game).table.scores_are_sure) == (True, False)
    game.do(Submit("scores", {"score2": "+9"}))
    assert (shown(game).table.gap, shown(game).table.scores_are_sure) == (8, True)


def test_a_stray_tap_after_the_last_round_leaves_the_result():
    game = game_after(f"{ROUND} 5", seats=2, rounds=1)
    assert (shown(game).table.over, waiting(game)) == (True, "5")
    answer(game, "extra round")
    assert (shown(game).table.rounds, keyed(game)) == (2, f"{ROUND} 5")


def test_the_rules_are_corrected_from_the_start_or_from_this_round():
    game = game_after(f"{ROUND} 5", seats=2)
    game.do(Submit("table", {"seats": "3", "suits": "4", "since": "round"}))
    assert scores(game) == [0, 1, 0]
    game.do(Step("undo"))
    game.do(Submit("table", {"suits": "4", "seat": "2"}))
    assert (game.game.setup.seat, shown(game).table.pile) == (2, 43)


def test_a_correction_from_the_start_touches_only_the_rule_that_it_names():
    game = game_after(f"{ROUND} seats=3", seats=2)
    game.do(Submit("table", {"hit-soft-17": "yes"}))
    assert (game.game.setup.rules, scores(game)) == (Rules(seats=2, hit_soft_17=True), [0, 1, 0])
    game.do(Submit("table", {"seats": "2"}))
    assert scores(game) == [0, 1]


@pytest.mark.parametrize("since", ["start", "round"])
def test_keying_only_my_cards_follows_my_seat(since):
    game = game_after("only=3 T 9 6", seat=3)
    game.do(Submit("table", {"seats": "2", "seat": "2", "since": since}))
    assert (shown(game).table.prompt, waiting(game)) == ("Seat 2, a card, stand or double", "")


def test_the_deals_order_is_changed_without_keying_again():
    game = game_after("2 3 4 5 6", seats=2)
    game.do(Submit("order", {"order": "pairs yes late"}))
    assert hands(game) == ["3 4", "5 6", "2"]


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"rounds": "twenty"}, "The rounds must be a whole number, not 'twenty'."),
        ({"seats": "2", "seat": "4"}, "A table of 2 has no seat 4."),
    ],
)
def test_a_refused_form_says_why_in_plain_words(values, message):
    with pytest.raises(OnesuitError) as refusal:
        game_after().do(Submit("table", values))
    assert str(refusal.value) == message


@pytest.mark.parametrize(
    ("keys", "rules", "suggestion", "card", "mended"),
    [
        ("T 5 9 T 6 h A d", {"seats": 2}, "stood on hard 21", None, "T 5 9 T 6 h A s d"),
        ("2 3 4 5 2", {"seats": 2}, "another card", "7", "7 3 4 5 2"),
        (
            "T J Q 9 6 5 4 K 7 8 3 2 6",
            {"seats": 3},
            "did not play out round 1: add Next",
            None,
            "T J Q 9 6 5 4 K 7 8 next 3 2 6",
        ),
        ("T 9 8 T 7 s", {"seats": 5}, "2 seats play", None, "T 9 8 T 7 s"),
    ],
)
def test_the_first_suggestion_mends_the_slip(keys, rules, suggestion, card, mended):
    game = game_after(keys, **rules)
    assert (offers(game)[0][:9], suggestion in offers(game)[1]) == ("Undo that", True)
    assert len(set(offers(game))) == len(offers(game))
    answer(game, suggestion, card=card)
    assert (game.game.log.tokens, waiting(game)) == (parse(mended), "")


def test_two_forgotten_stands_are_one_mend():
    game = game_after("T J 2 5 9 8 3 A d", seats=3)
    answer(game, "Seats 1 and 2 both stood")
    assert (keyed(game).count("s"), shown(game).table.prompt) == (2, "Seat 3, the double's card")


def test_two_forgotten_stands_that_nothing_refuses_are_asked_about():
    game = game_after("T J 2 5 9 8 3 A 4", seats=3)
    assert asked(game).text == "Did seat 1 stand on hard 19, and the next seat too?"
    answer(game, "Yes")
    assert hands(game) == ["T 9", "J 8", "2 3 A 4", "5"]


def test_a_card_skipped_in_the_deal_is_put_where_the_student_says():
    game = game_after("T 9 T 8 s", seats=2)
    assert asked(game).options[1].places[1] == "Round 1, seat 2's first card: keyed 9"
    answer(game, "skipped", card="4", place=1)
    assert keyed(game) == "T 4 9 T 8 s"


def test_the_student_can_always_go_on():
    game = game_after("2 3 4 5 2", seats=2)
    answer(game, "Just go on")
    assert keyed(game) == "2 3 4 5 lost 2"


def test_a_refused_key_waits_until_it_is_undone():
    game = game_after("2 3 3", seats=2)
    assert offers(game)[0] == "Undo that 3"
    key(game, "4")
    assert (waiting(game), offers(game)[0]) == (
        "3 4",
        "Keyed twice in round 1: delete the dealer's up-card (3)",
    )
    game.do(Step("undo"))
    answer(game, "Undo that 3")
    game.do(Step("redo"))
    assert keyed(game) == "2 3 3"


def test_a_stray_stand_after_the_last_round_is_told_that_the_game_is_over():
    game = game_after(f"{ROUND} s", seats=2, rounds=1)
    assert (asked(game).text[:16], offers(game)) == ("The game is over", ["Undo that Stand"])


def test_a_burned_card_is_offered_beside_a_skipped_one():
    game = game_after("T 9 J s 8  7 6 Q s 5 4 2  3 A 9", seats=1)
    option = next(o for o in asked(game).options if "burned" in o.text)
    place = max((n for n, text in enumerate(option.places) if "burned" in text), default=0)
    answer(game, option.text, card="?", place=place)
    assert ("burn" in keyed(game), waiting(game), shown(game).table.counted) == (True, "", True)


def test_the_number_of_seats_is_asked_for_when_several_fit():
    game = game_after("T J 9 Q K 7", seats=2)
    option = next(o for o in asked(game).options if "number of seats" in o.text)
    assert option.places[1:] == [f"{n} seats play" for n in (3, 4, 5)]
    answer(game, "number of seats", place=2)
    assert game.game.setup.rules.seats == 4
