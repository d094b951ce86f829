"""Nothing that was keyed is ever lost, whatever corrections come together."""

import contextlib

import pytest

from onesuit import Rules
from onesuit.blackjack.rules import HABITS
from onesuit.live.adviser import Adviser
from onesuit.live.commands import Edit, Enter, Fill, Step, Submit, Swap
from onesuit.live.live_game import LiveGame
from onesuit.live.questions.ranking import ranked_mends
from onesuit.live.views.game import round_view
from tests.support.card_dealer import CardDealer, loose_game
from tests.support.live_table import (
    ANY_AGENT,
    answer,
    asked,
    game_after,
    hands,
    key,
    keyed,
    offers,
    restarted,
    said,
    scores,
    shown,
    waiting,
)
from tests.support.slipping_student import FAULTS, Night, play_nights

PACK = {"seats": 2, "suits": 4}
UNDO = Step("undo")


def test_the_laws_hold_for_a_student_who_slips():
    met = play_nights(20, seed=1)
    assert min(met[what] for what in ("slips", "corrections", "undos", "statements")) > 5


@pytest.mark.parametrize("fault", [None, *FAULTS])
def test_that_student_notices_a_broken_law(monkeypatch, fault):
    """These steps are fixed, to be quick. The benchmark lets Hypothesis find each fault."""
    if fault:
        monkeypatch.setattr(*FAULTS[fault])
    with pytest.raises(AssertionError) if fault else contextlib.nullcontext():
        for seed in range(2):
            night = Night()
            night.sit_down(Rules(shortfall="finished"), seed, False, "right", 25, "doubled", "A")
            night.state_a_rule(("seats", 3), ["deal", "round"], 3)
            night.key_on(30)
            night.restart()


@pytest.mark.parametrize(
    "correction", [Edit(0, 1, "6"), Submit("table", {"suits": "4"}), Edit(0, 1, "")]
)
def test_a_refused_key_goes_in_once_a_correction_lets_it(correction):
    table = game_after("7 8 9 T 7", seats=2)
    assert shown(table).waiting == "7"
    table.do(correction)
    assert (keyed(table)[-7:], waiting(table)) == ("8 9 T 7", "")
    assert "7 went in." in said(table)
    table.do(UNDO)
    assert (keyed(table), waiting(table)) == ("7 8 9 T 7", "7")


def test_a_swap_keeps_a_refused_key():
    table = game_after("7 8 9 T 7", seats=2)
    table.do(Swap(0, 1))
    assert (keyed(table), said(table)) == (
        "8 7 9 T 7",
        "Swapped 7 (seat 1, round 1) and 8 (seat 2, round 1).",
    )


def test_a_second_refused_key_waits_behind_the_first():
    table = game_after("8 7 9 T A T 5 s s T 4 T 8 7", seats=3, known=HABITS)
    assert shown(table).waiting == "8 7"
    answer(table, "shuffled before round 2")
    assert hands(table)[:2] == ["8", "7"]


@pytest.mark.parametrize("first", ["T", "?"])
def test_keying_a_seats_deal_first_fills_its_empty_place(first):
    table = game_after(f"{first} 5 7")
    table.do(Fill(1, 0, "9"))
    assert hands(table)[:3] == [f"{first} 9", "5 _", "7 _"]


def test_keying_only_my_cards_leaves_waiting_keys_with_their_owners():
    table = game_after("2 3 4 5 6 7 8 s", seats=3)
    key(table, "2 9 s s")
    table.do(Submit("only"))
    assert (keyed(table), shown(table).table.prompt) == ("only=1 2 5 6 s", "Dealer, hole card")
    assert "Also deleted 8 Stand 2 9 Stand." in said(table)


def test_undo_and_a_restart_keep_the_next_place_to_fill():
    table = game_after("2", seats=3, suits=4)
    table.do(Fill(1, 1, "3"))
    key(table, "4 8")
    table.do(UNDO)
    assert said(table) == "Undo: Took back 8 (seat 2, round 1)."
    key(table, "5")
    table = restarted(table)
    key(table, "6 7 9")
    assert hands(table) == ["2 3", "4 5", "6 7", "9"]


def test_a_card_that_its_place_refuses_waits_for_that_place():
    table = game_after("2", seats=2)
    table.do(Fill(1, 1, "3"))
    key(table, "3")
    assert (waiting(restarted(table)), shown(table).table.prompt) == ("3", "Seat 2, first card")
    table.do(Edit(3, 1, "4"))
    assert hands(table) == ["2 4", "3 _", "_"]
    assert "Deleted" not in said(table)


def test_undo_takes_back_a_correction_after_a_restart():
    table = game_after("T 5 9", **PACK)
    table.do(Edit(1, 1, "6"))
    key(table, "4")
    table = restarted(table)
    table.do(UNDO)
    table.do(UNDO)
    assert (keyed(table), said(table)) == ("T 5 9", "Undo: Changed 6 to 5 (seat 2, round 1).")


def test_moving_back_to_my_seat_from_the_start_brings_my_score_back():
    table = game_after("T 5 9 T 4 s s 8", seats=2)
    table.do(Submit("table", {"seat": "2", "since": "round"}))
    table.do(Submit("table", {"seat": "1"}))
    assert [(s.score, s.mine) for s in shown(table).table.seats] == [(1, True), (-1, False)]


def test_a_corrected_deck_lets_in_every_key_that_was_pressed():
    table = game_after("3 5 3 T T 7 T T T T s 7 T s T 9 8 8 5 6 4 6 5 2 s s", seats=4)
    table.do(Submit("table", {"suits": "4"}))
    assert (scores(table), waiting(table)) == ([0, -1, -1, 0], "")


def test_changing_a_card_back_gives_the_same_game():
    table = game_after("6 T 9 7 5 T 8 T 4 2 s", seats=4, suits=4)
    before = table.game, shown(table).question
    table.do(Edit(9, 1, "7"))
    assert said(table) == "Changed 2 to 7 (seat 1, round 1). Moved Stand to seat 2."
    assert offers(table) == ["Remove that Stand", "Undo that correction"]
    table.do(Edit(9, 1, "2"))
    assert (table.game, shown(table).question) == before


def test_the_follow_up_removes_a_stand_or_adds_one():
    table = game_after("T 5 7 2 T 9 T T A s 3 s", seats=4, seat=3, suits=4)
    table.do(Edit(10, 1, "8"))
    answer(table, "Remove that Stand")
    assert shown(table).table.my_turn
    key(table, "2")
    table.do(Edit(10, 1, "3"))
    answer(table, "Add a Stand for seat 2")
    assert hands(table)[1:3] == ["5 T 3", "7 T 2"]


def test_stands_wait_when_a_card_of_the_deal_is_deleted():
    table = game_after("T T 8 7 5 9 2 s s", seats=3)
    table.do(Edit(6, 1, ""))
    assert waiting(table) == "s s"
    table.do(Fill(3, 1, "3"))
    assert keyed(table) == "T T 8 7 5 9 3 s s"


def test_a_shuffle_after_a_refused_card_is_offered_before_it():
    table = game_after("T 2 4 T A T 7 s 3 5 s 6 s 9 T 4 shuffle", seats=3)
    assert (waiting(table), offers(table)[0]) == (
        "4 shuffle",
        "The dealer shuffled before that 4: swap them",
    )
    answer(table, "swap them")
    assert (keyed(table)[-11:], waiting(table)) == ("T shuffle 4", "")


def test_two_neighbours_are_swapped_as_a_mend():
    table = game_after("T 9 8 T s 7", seats=2)
    answer(table, "The wrong order")
    assert keyed(table) == "T 9 8 T 7 s"


def test_a_typo_that_switched_the_guess_is_still_offered_as_the_slip():
    table = game_after("8 T 5 T T 2 4 s d A T s 6 3 7 9 3 T 5 9 6 8 s T s d", seats=3)
    assert table.game.log.rules != Rules(seats=3)
    assert offers(table)[1] == "The 9 in round 2 was another card (seat 2's second card)"
    answer(table, "another card", card="2")
    assert (waiting(table), table.game.log.rules) == ("", Rules(seats=3))


@pytest.mark.parametrize("command", [Edit(5, 0, "K"), Fill(1, 2, "K")])
def test_a_skipped_bust_card_gives_the_stand_to_the_seat_that_made_it(command):
    table = game_after("T 9 7 6 T s T", **PACK)
    table.do(command)
    assert (keyed(table), scores(table)) == ("T 9 7 6 T K s T", [-1, 1])
    assert "Moved Stand to seat 2, 10 to dealer." in said(table)


def test_a_hit_that_the_table_advised_is_never_doubted():
    table = game_after("T 5 9 T 4", **PACK)
    table.do(Submit("agent", {"agent": "tests.support.slipping_student:always_hit"}))
    advised = LiveGame(table.saved, Adviser(), ANY_AGENT)
    advised.adviser.prepare(advised.game).wait()
    assert advised.view(patience=100).advice.action == "hit"
    key(advised, "7")
    assert asked(restarted(advised)) is None


def test_a_questions_first_buttons_answer_it():
    doubts = 0
    for seed in range(3):
        dealer, table = CardDealer(Rules(), seed), game_after()
        for word in dealer.play(3, lambda seat, rng=dealer.rng: rng.choice(["hit", "stand"])):
            key(table, word)
            if asked(table) and asked(table).topic == "stand":
                doubts += 1
                assert offers(table)[:2] == ["Yes, it stood", "No, it hit"]
                answer(table, "No")
    assert doubts > 3


def test_a_mend_for_a_hard_total_does_not_hide_one_for_the_soft():
    game = game_after("A T T 5 7 3 9 8 6 T 7 d", seats=4, suits=4).game
    texts = [mend.text for _, mend in ranked_mends(game, 11, 12, 20_000)]
    assert "Seat 1 stood on hard 14 in round 1: add Stand" in texts
    assert "Seat 1 stood on soft 14 in round 1: add Stand" in texts
    assert len(set(texts)) == len(texts)


def test_undo_is_among_the_mends_that_are_shown_after_a_correction():
    table = game_after("2 3 4 5 6", seats=2)
    table.do(Edit(0, 1, "4"))
    first = [mend.text for mend in shown(restarted(table)).trouble.mends if mend.key]
    assert (len(first), first[-1]) == (4, "Undo that correction")
    answer(table, "Just go on")
    table.do(UNDO)
    answer(table, "Undo")
    assert keyed(table) == "2 3 4 5 6"
    table.do(UNDO)
    assert keyed(table) == "2 3 4 5"


@pytest.mark.parametrize("since", ["start", "round"])
def test_no_message_names_a_setting(since):
    table = game_after("2 3", seats=2)
    rules = {"order": "pairs yes late", "hit-soft-17": "yes", "cut": "4", "clear-busts": "yes"}
    table.do(Submit("table", rules | {"since": since}))
    assert "the dealer's cards come first" in said(table).lower()
    assert not any(word in said(table) for word in ("dealer-first", "yes", "late", "=", "cut"))


def test_pasting_past_the_last_round_asks():
    table = game_after(seats=2, rounds=1)
    table.do(Enter(" ".join(loose_game(Rules(seats=2), 1, rounds=3))))
    assert (shown(table).table.over, offers(table)[0]) == (True, "Play 2 extra rounds")
    answer(table, "extra rounds")
    assert (shown(table).table.rounds, waiting(table)) == (3, "")


def test_an_earlier_round_is_brought_onto_the_felt():
    table = game_after("T 5 9 T 4 s s 8  2 3 4 5 6 s s T T  7", **PACK)
    felt = round_view(table.game, 1).table
    assert (felt.round, [seat.cards for seat in felt.seats]) == (1, [["T", "T"], ["5", "4"]])
    table.do(Edit(felt.seats[1].targets[-1].at["index"], 0, "T"))
    assert scores(table) == [2, 2]
