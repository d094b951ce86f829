import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from onesuit import (
    IllegalActionError,
    ImpossibleCardError,
    InvalidTokenError,
    NoDecisionError,
    OnesuitError,
    Rules,
    Table,
    advise,
)
from onesuit.blackjack.cards import size
from onesuit.live.views.table import table_view
from onesuit.transcript.tokens import MAX_CHARACTERS, MAX_TOKENS
from tests.support.helpers import EVERY_RULE, HOLE_IS_TEN, simulated, table_after

WORDS = [*"A23456789TTTKsssssd?h", "shuffle", "next", "burn", "burn=5", "lost", "out=1", "in=1"]
WORDS += ["only=1", "only=all", "seats=2", "suits=2", "score1=3", "reshuffle=fresh", "round=9"]
KEYS = st.lists(st.sampled_from(WORDS), min_size=30, max_size=150)


def snapshot(table):
    return table.transcript, table._log.state.copy()


@pytest.mark.parametrize(
    "text",
    [
        "5 9 3 T 6",
        "5,9,3,10,6",
        "\ufeff5\r\n9\r3 k\t6 # up is 3\n",
        " 5; 9; 3; Jack; 6 ",
        "5 9 3 q 6",
    ],
)
def test_ways_to_write_one_transcript(text):
    assert table_after(text, seats=2).observe().hands == ((5, 10), (9, 6))


@pytest.mark.parametrize(
    ("before", "refused", "error", "cause"),
    [
        ("2 9 3 4", "d", IllegalActionError, "first action"),
        ("A A A A", "A", ImpossibleCardError, "seat 1 in round 1, dealer in round 1"),
        ("2", "s", IllegalActionError, "Dealer, up-card"),
        ("2 9 3 h", "s", IllegalActionError, "the hit's card"),
        ("", "next", IllegalActionError, "no card"),
        ("2", "3 4 x", InvalidTokenError, "'x'"),
        ("2", "1", InvalidTokenError, "ace as A"),
        ("2 9", "3 s T 5 s", IllegalActionError, r"Token 5 \(s\)"),
        ("", "out=1", IllegalActionError, "At least one"),
        ("", "score2=1", IllegalActionError, "seat must be"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(before, refused, error, cause):
    table = table_after(before, seats=1, suits=4)
    expected = snapshot(table)
    with pytest.raises(error, match=cause):
        table.enter(refused)
    assert snapshot(table) == expected


def test_an_impossible_card_comes_with_each_likely_cause():
    with pytest.raises(ImpossibleCardError) as refusal:
        table_after("5 5")
    assert all(cause in str(refusal.value) for cause in ("typo", "forgotten s", "shuffle", "deck"))


def test_the_hole_card_is_known_once_its_pile_has_run_out():
    table = table_after(HOLE_IS_TEN)
    assert table.observe().hole_odds == {10: 1.0}
    with pytest.raises(ImpossibleCardError, match="must be 10"):
        table.enter("s 5")


def test_a_hand_with_a_missed_card_scores_a_flagged_zero_until_corrected():
    table = table_after("? T 9 T T T T s s 9", seats=2, suits=4)
    assert table.scores == [0, 1]
    assert table_view(table._log.state, 1, 20).seats[0].flagged
    table.enter("score1=-1")
    assert table.scores == [-1, 1]
    assert not table_view(table._log.state, 1, 20).seats[0].flagged


def test_next_makes_busts_lose_and_leaves_the_rest_at_zero():
    table = table_after("T T 9 6 T d T s next", seats=2, suits=4)
    assert (table.scores, table.rounds_played) == ([-2, 0], 1)


def test_a_missed_dealers_card_leaves_the_round_open():
    assert table_after("T T 9 s ? T T", seats=1, suits=4).rounds_played == 0


def test_a_burned_card_leaves_the_pile():
    seen = table_after("burn=5 burn T 9 6", seats=1).observe()
    assert (seen.pile, seen.unseen[5]) == (7, 0)


def test_a_seat_that_sits_out_gets_no_cards():
    table = table_after("out=2 T 9 8 T 7 s s T  in=2", seats=3, suits=4)
    assert table.scores == [1, 0, -1]
    table.enter("2 3 4 5 6 7 8")
    assert table.observe().hands == ((2, 6), (3, 7), (4, 8))


def test_a_lost_count_takes_any_card_and_is_exact_again_after_a_shuffle():
    table = table_after("lost round=7 score1=3  5 5 5", seats=1)
    assert (table.rounds_played, table.scores, advise(table).exact) == (6, [3], False)
    table.enter("s T T  shuffle T 9 6")
    assert advise(table) == advise(table_after("T 9 6", seats=1))


def test_keying_only_my_cards_gives_an_estimate_even_after_a_shuffle():
    table = table_after("only=4 shuffle 5 6 6")
    advice = advise(table, agent="grade")
    assert (table.observe().seat, advice.action, advice.exact) == (4, "double", False)


def test_there_is_no_advice_without_a_decision():
    for transcript in ("2", "? 9 6", "T ? 6", "T 9 6 d"):
        with pytest.raises(NoDecisionError):
            table_after(transcript, seats=1).observe()


def test_after_the_last_round_the_game_is_over_until_another_is_dealt():
    table = Table(Rules(seats=1), rounds=1)
    table.enter("T 9 T s T")
    with pytest.raises(NoDecisionError, match="The game is over"):
        table.observe()
    table.enter("2")
    with pytest.raises(NoDecisionError, match="waits for: Dealer"):
        table.observe()


@pytest.mark.parametrize(
    "position", [("T", "9"), ("T 6", "9 2"), ("T 6 K", "9"), ("5 6", "5"), ("T s", "9")]
)
def test_a_bad_position_is_refused(position):
    with pytest.raises(OnesuitError):
        Table.from_position(Rules(), *position)


def test_input_past_the_limits_is_refused():
    for text in ("s " * (MAX_TOKENS + 1), " " * (MAX_CHARACTERS + 1)):
        with pytest.raises(InvalidTokenError, match="at most"):
            Table().enter(text)


@given(st.sampled_from(EVERY_RULE), KEYS)
def test_any_keys_conserve_the_cards_and_can_be_undone(rules, words):
    table = Table(rules)
    for word in words:
        before = snapshot(table)
        try:
            table.enter(word)
        except OnesuitError:
            assert snapshot(table) == before
            continue
        tally = table._log.state.tally
        pile = tally.pile
        assert pile.left + pile.on_table + pile.discards == tally.house.deck_size
        assert 0 <= pile.left <= size(pile.unseen)
        assert sum(tally.belief.worlds.values()) == pytest.approx(1)
        table.undo()
        assert snapshot(table) == before
        table.enter(word)


@given(st.sampled_from(EVERY_RULE), KEYS)
def test_any_decision_that_keys_reach_has_a_sound_answer(rules, words):
    table = Table(rules)
    for index, word in enumerate(words):
        with contextlib.suppress(OnesuitError):
            table.enter(word)
        if index % 7 == 0:
            with contextlib.suppress(NoDecisionError):
                advice = advise(table, agent="grade")
                assert sum(advice.hole.values()) == pytest.approx(int(rules.hole != "late"))
                assert all(abs(value) <= 2 + 1e-9 for value in advice.ev.values())


@given(st.text(max_size=40) | st.from_regex(r"[a-z]{2,7}\d?=-?\w{0,8}", fullmatch=True))
def test_any_text_is_taken_or_gets_our_own_error(text):
    table = Table()
    try:
        table.enter(text)
    except OnesuitError:
        assert table.transcript == ""


def test_a_transcript_replays_to_the_same_table():
    table, _ = simulated(Rules())
    assert snapshot(table_after(table.transcript)) == snapshot(table)
